"""The kernels reference against what is known about its problems."""

import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC

from support.reference import reference


@pytest.fixture(scope="module")
def solution():
    return reference("kernels")


@pytest.fixture(scope="module")
def sine(solution):
    X, _ = solution.make_sine(120, 0.0)
    return X, np.sin(X[:, 0]) + np.random.RandomState(0).normal(0, 0.2, 120)


def test_the_rules_are_strict(solution):
    X = np.array([[0.5, 0.5], [0.5, 0.75], [0, 2], [0, -2], [-1, 1], [0, 0]])
    assert solution.make_labels(X, "linear").tolist() == [0, 1, 1, 0, 0, 0]
    assert solution.make_labels(X, "xor").tolist() == [0, 0, 1, 0, 1, 0]


def test_a_line_solves_the_linear_rule_and_is_near_chance_on_xor(solution):
    X = solution.points
    assert X.shape == (200, 2)
    assert solution.linear_score(X, solution.make_labels(X, "linear")) > 0.97
    assert solution.linear_score(X, solution.make_labels(X, "xor")) == pytest.approx(0.5, abs=0.1)


def test_a_tuned_rbf_scores_near_096_on_xor_by_nested_cross_validation(solution):
    X = solution.points
    y = solution.make_labels(X, "xor")
    scores = []
    for kept, aside in StratifiedKFold(5).split(X, y):
        C, gamma, _ = solution.tune_rbf(X[kept], y[kept], solution.C_grid, solution.gamma_grid)
        scores.append(SVC(C=C, gamma=gamma).fit(X[kept], y[kept]).score(X[aside], y[aside]))
    assert np.mean(scores) == pytest.approx(0.96, abs=0.02)


def test_the_sine_leaves_out_its_endpoint_and_has_the_stated_noise(solution):
    X, y = solution.make_sine(10_000, 0.2)
    assert X.shape == (10_000, 1)
    assert X[[0, -1], 0] == pytest.approx([0, 2 * np.pi * 0.9999])
    assert np.std(y - np.sin(X[:, 0])) == pytest.approx(0.2, abs=0.012)


def test_all_four_models_follow_the_sine_inside_the_data(solution, sine):
    X, y = sine
    fits = [solution.svr_predict(X, y, X)]
    fits += [solution.ridge_predict(X, y, X, degree) for degree in (3, 5, 8)]
    assert np.sqrt(np.mean((fits - np.sin(X[:, 0])) ** 2, axis=1)).max() < 0.2


def test_far_away_the_svr_is_constant_and_the_polynomials_diverge(solution, sine):
    far = np.array([[20.0], [40.0]])
    assert np.ptp(solution.svr_predict(*sine, far)) < 1e-6
    for degree in (3, 5, 8):
        near, farther = np.abs(solution.ridge_predict(*sine, far, degree))
        assert 10 < near < farther


def test_the_best_c_lies_inside_the_grid(solution):
    for rule in ("linear", "xor"):
        y = solution.make_labels(solution.points, rule)
        C, _, _ = solution.tune_rbf(solution.points, y, solution.C_grid, solution.gamma_grid)
        assert solution.C_grid[0] < C < solution.C_grid[-1]
