"""The known values of bayes-1d."""

import numpy as np
import pytest
from scipy import stats

from support.reference import reference

LESSON = (12, 1, 17, 2)


@pytest.fixture(scope="module")
def solution():
    return reference("bayes-1d")


@pytest.fixture(autouse=True)
def seeded():
    state = np.random.get_state()
    np.random.seed(0)
    yield
    np.random.set_state(state)


def best_cuts(samples):
    """The lowest and the highest cut of least Gini cost, for rows of class 0 and then class 1."""
    m = samples.shape[1] // 2
    order = samples.argsort(axis=1)
    x = np.take_along_axis(samples, order, axis=1)
    left = np.arange(1, 2 * m)
    ones = (order >= m).cumsum(axis=1)[:, :-1]
    cost = ones * (1 - ones / left) + (m - ones) * (1 - (m - ones) / (2 * m - left))
    best = cost <= cost.min(axis=1, keepdims=True) + 1e-9
    cuts = (x[:, 1:] + x[:, :-1]) / 2
    return np.where(best, cuts, np.inf).min(axis=1), np.where(best, cuts, -np.inf).max(axis=1)


def test_the_lesson_defines_its_classes(solution):
    assert (solution.mean1, solution.desv1, solution.mean2, solution.desv2) == LESSON
    assert (solution.f1.mean(), solution.f1.std(), solution.f2.mean(), solution.f2.std()) == LESSON


def test_the_densities_cross_twice(solution):
    assert solution.bayes_boundary_1d(*LESSON) == pytest.approx([6.73340, 13.93326], abs=1e-5)


def test_equal_deviations_cross_once(solution):
    assert solution.bayes_boundary_1d(12, 2, 17, 2) == pytest.approx([14.5])


def test_bayes_error(solution):
    threshold = solution.bayes_boundary_1d(*LESSON)[1]
    assert np.mean(solution.error_rates(threshold, *LESSON)) == pytest.approx(0.044597, abs=1e-6)


def test_errors_at_a_grid_point(solution):
    assert solution.error_rates(13.83838, *LESSON) == pytest.approx((0.0330, 0.0570), abs=5e-5)


@pytest.mark.parametrize(("m", "deviation"), [(10, 0.60), (100, 0.30)])
def test_the_stump_scatters_around_the_second_crossing(solution, m, deviation):
    estimates = solution.boundary_experiment(m, 400)
    assert estimates.std() == pytest.approx(deviation, rel=0.15)
    assert estimates.mean() == pytest.approx(13.93326, abs=0.15)
    assert estimates.min() > 10


def test_the_best_cut_is_often_tied_in_a_small_sample(solution):
    lowest, highest = best_cuts(np.array([solution.train_values(10)[0] for _ in range(4000)]))
    assert np.mean(lowest < highest) == pytest.approx(0.13, abs=0.02)


def test_the_simulated_cuts_are_the_trees(solution):
    grid = np.linspace(5, 25, 2001).reshape(-1, 1)
    for _ in range(30):
        X, y = solution.train_values(10)
        (lowest,), (highest,) = best_cuts(X[None])
        estimate = solution.estimate_boundary(grid, solution.main(X, y, grid, 10))
        assert lowest - 0.01 <= estimate <= highest + 0.01


def fits_a_standard_normal(z):
    distance = stats.kstest(z, "norm").statistic
    return abs(z.mean()) <= 0.055 and abs(z.std() - 1) <= 0.04 and distance <= 0.03


def test_the_sampler_meets_bounds_that_near_misses_do_not(solution):
    X, y = solution.train_values(10_000)
    for label, (mean, deviation) in enumerate([LESSON[:2], LESSON[2:]]):
        z = (X[y == label] - mean) / deviation
        assert len(z) == 10_000
        assert fits_a_standard_normal(z)
        assert not fits_a_standard_normal(z + 0.25 / deviation)
        assert not fits_a_standard_normal(z * 1.15)
        assert not fits_a_standard_normal(np.sqrt(12) * (stats.norm.cdf(z) - 0.5))
