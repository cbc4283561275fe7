"""The reference solution of bayes-2d against known values and independent routes."""

import numpy as np
import pytest
from scipy import stats

from support.reference import reference

TILTED = np.array([[1, -0.5], [-0.5, 1]])
SEPARATED = (np.array([1.0, 1.0]), np.eye(2), np.array([-1.0, -1.0]), TILTED)
OVERLAPPING = (np.array([-1.2, 0.2]), np.eye(2), np.array([-1.5, 1.5]), TILTED)
KNOWN_ERRORS = [
    (SEPARATED, 0.5, 0.04734),
    (SEPARATED, 10 / 11, 0.02923),
    (OVERLAPPING, 0.5, 0.25337),
]


@pytest.fixture(scope="module")
def solution():
    return reference("bayes-2d")


@pytest.mark.parametrize(("problem", "prior0", "error"), KNOWN_ERRORS)
def test_known_bayes_errors(solution, problem, prior0, error):
    assert solution.bayes_error(*problem, prior0) == pytest.approx(error, abs=1e-5)


@pytest.mark.parametrize(("problem", "prior0", "error"), KNOWN_ERRORS)
def test_the_classifier_makes_the_bayes_error_on_a_sample(solution, problem, prior0, error):
    size = 220_000
    n0 = round(prior0 * size)
    X, y = solution.sample(n0, size - n0, *problem)
    wrong = solution.bayes_predict(X, *problem, prior0) != y
    assert wrong.mean() == pytest.approx(error, abs=6 * np.sqrt(error * (1 - error) / size))


@pytest.mark.parametrize("distance", [0, 1, 3, 30])
def test_equal_covariances_give_the_closed_form_error(solution, distance):
    mu1 = distance * np.linalg.cholesky(TILTED) @ [0.6, 0.8]
    error = solution.bayes_error(np.zeros(2), TILTED, mu1, TILTED)
    assert error == pytest.approx(stats.norm.cdf(-distance / 2), abs=1e-4)


@pytest.mark.parametrize("d", [1, 2, 5])
def test_the_density_is_scipys(solution, d):
    rng = np.random.default_rng(d)
    X, mu, root = rng.normal(size=(20, d)), rng.normal(size=d), rng.normal(size=(d, 2 * d))
    expected = stats.multivariate_normal(mu, root @ root.T).pdf(X)
    np.testing.assert_allclose(solution.gaussian_pdf(X, mu, root @ root.T), expected)


def test_concentric_classes_meet_on_a_circle(solution):
    points = solution.bayes_boundary_2d(np.zeros(2), np.eye(2), np.zeros(2), 4 * np.eye(2), 0.75)
    np.testing.assert_allclose(np.hypot(*points.T), np.sqrt(8 / 3 * np.log(12)), atol=1e-3)
    assert np.diff(np.sort(np.arctan2(*points.T))).max() < 0.05


def test_the_boundary_is_empty_in_a_window_that_it_misses(solution):
    assert solution.bayes_boundary_2d(*SEPARATED, 0.5, (1, 2, 1, 2)).shape == (0, 2)
