"""The reference solution of `svm`, against known values and independent computations."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from support.reference import reference


@pytest.fixture(scope="module")
def svm():
    return reference("svm")


@pytest.fixture(scope="module")
def overlapping(svm):
    return svm.X_overlapping[::7], svm.labels[::7]


@pytest.mark.parametrize(
    ("name", "label", "mean", "covariance"),
    [
        ("X_separable", -1, [0, 0], [[1, 0.3], [0.3, 0.7]]),
        ("X_separable", 1, [4, 6], [[1, -0.5], [-0.5, 1.6]]),
        ("X_overlapping", -1, [0, 0], [[1, 0.3], [0.3, 0.7]]),
        ("X_overlapping", 1, [1, 2], [[1, -0.5], [-0.5, 1.6]]),
    ],
)
def test_the_lessons_classes(svm, name, label, mean, covariance):
    points = getattr(svm, name)[svm.labels == label]
    assert points.shape == (200, 2)
    white = np.linalg.solve(np.linalg.cholesky(covariance), (points - mean).T)
    # Three standard errors.
    assert white.mean(axis=1) == pytest.approx(0, abs=3 / 200**0.5)
    assert np.cov(white) == pytest.approx(np.eye(2), abs=3 * (2 / 200) ** 0.5)


def test_only_the_separable_classes_have_a_hard_margin(svm):
    def least_margin(X):
        return svm.margins(X, svm.labels, *svm.fit_linear_svm(X, svm.labels, 10)[:2]).min()

    assert least_margin(svm.X_separable) == pytest.approx(1, abs=1e-4)
    assert least_margin(svm.X_overlapping) < 0


def test_two_points_by_hand(svm):
    X, y = np.array([[1.0, 1.0], [3.0, 1.0]]), np.array([-1, 1])
    w, w0, support = svm.fit_linear_svm(X, y, 10)
    assert [*w, w0] == pytest.approx([1, 0, 2])
    assert sorted(support) == [0, 1]
    assert svm.margins(X, y, w, w0) == pytest.approx([1, 1])
    assert svm.svm_objective(X, y, w, w0, 10) == pytest.approx(1 / 20)


def test_the_objective_holds_the_hinge_loss(svm, overlapping):
    X, y = overlapping
    w = np.array([0.6, 0.8])
    expected = len(y) * hinge_loss(y, X @ w - 1.2) + 1 / (2 * 0.25)
    assert svm.svm_objective(X, y, w, 1.2, 0.25) == pytest.approx(expected)


@pytest.mark.parametrize("C", [0.1, 1, 10])
def test_the_primal_optimum_meets_the_dual(svm, overlapping, C):
    X, y = overlapping
    Z = y[:, None] * X
    dual = minimize(
        lambda a: (0.5 * np.sum((a @ Z) ** 2) - a.sum(), Z @ (a @ Z) - 1),
        np.zeros(len(y)),
        jac=True,
        bounds=[(0, C)] * len(y),
        constraints={"type": "eq", "fun": lambda a: a @ y, "jac": lambda a: y},
        method="SLSQP",
        options={"ftol": 1e-10, "maxiter": 500},
    )
    w, w0, support = svm.fit_linear_svm(X, y, C)
    assert C * svm.svm_objective(X, y, w, w0, C) == pytest.approx(-dual.fun, rel=1e-5)
    assert w == pytest.approx(dual.x @ Z, abs=1e-3)
    assert sorted(support) == list(np.flatnonzero(dual.x > 1e-4))
    on_edge = (dual.x > 1e-4) & (dual.x < C - 1e-4)
    assert on_edge.any()
    assert X[on_edge] @ w - y[on_edge] == pytest.approx(w0, abs=1e-3)


@pytest.mark.parametrize("kind", ["linear", "poly", "sigmoid", "rbf"])
def test_kernels_and_decisions_match_scikit_learn(svm, overlapping, kind):
    X, y = overlapping
    new = svm.X_overlapping[3::40]
    theirs = {"gamma": 1 if kind == "poly" else 0.3, "degree": 2, "coef0": 0.7}
    K = svm.kernel_matrix(new, X, kind, 0.3, 2, 0.7)
    assert pytest.approx(K) == pairwise_kernels(new, X, kind, filter_params=True, **theirs)

    model = SVC(kernel=kind, **theirs).fit(X, y)
    lambdas = np.zeros(len(y))
    lambdas[model.support_] = np.abs(model.dual_coef_[0])
    decisions = svm.dual_decision(K, lambdas, y, -model.intercept_[0])
    assert decisions == pytest.approx(model.decision_function(new))


@pytest.mark.parametrize(
    ("kind", "value"), [("poly", 8), ("sigmoid", np.tanh(2)), ("rbf", np.exp(-1))]
)
def test_kernel_defaults(svm, kind, value):
    assert svm.kernel_matrix(np.array([[1.0]]), np.array([[2.0]]), kind) == pytest.approx(value)


def test_grid_scores_match_a_grid_search(svm, overlapping):
    Cs, gammas = [10, 0.1], [0.1, 1, 10]
    search = GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, cv=5).fit(*overlapping)
    expected = search.cv_results_["mean_test_score"].reshape(2, 3)
    assert svm.rbf_grid_scores(*overlapping, Cs, gammas) == pytest.approx(expected)
