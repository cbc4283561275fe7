"""The preprocessing reference against known values."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris

from support.reference import reference

BIOPSIES = Path(__file__).parents[2] / "data" / "breast_cancer_conNulos.csv"


@pytest.fixture(scope="module")
def solution():
    return reference("preprocessing")


def test_683_of_the_699_biopsies_are_complete(solution):
    X, y = solution.load_clean(BIOPSIES)
    assert len(BIOPSIES.read_text(encoding="utf-8").splitlines()) == 1 + 699
    assert X.shape == (683, 9)
    assert np.bincount(y).tolist() == [444, 239]


def test_the_first_biopsy_standardised(solution):
    Z = solution.standardize(solution.load_clean(BIOPSIES)[0])
    assert Z[0, :3] == pytest.approx([0.197905, -0.702212, -0.741774], abs=1e-6)


def test_the_first_component_of_the_biopsies_is_as_the_model_answer_says(solution):
    _, ratios = solution.pca(solution.standardize(solution.load_clean(BIOPSIES)[0]), 1)
    assert ratios == pytest.approx([0.66], abs=0.005)


def test_the_eigenvalues_and_ratios_of_iris(solution):
    scores, ratios = solution.pca(load_iris().data, 4)
    eigenvalues = [4.228242, 0.242671, 0.078210, 0.023835]
    assert np.cov(scores.T) == pytest.approx(np.diag(eigenvalues), abs=1e-6)
    assert ratios == pytest.approx([0.924619, 0.053066, 0.017103, 0.005212], abs=1e-6)


def test_the_first_correlation_row_of_iris(solution):
    first_row = solution.correlation(load_iris().data)[0]
    assert first_row == pytest.approx([1, -0.117570, 0.871754, 0.817941], abs=1e-6)


def test_the_iris_species_get_their_usual_codes(solution):
    iris = load_iris()
    names = iris.target_names[iris.target]
    assert solution.encode_labels(names[::-1]).tolist() == iris.target[::-1].tolist()


@pytest.mark.parametrize(("strategy", "value"), [("mean", 3.544656), ("median", 1)])
def test_the_16_missing_bare_nuclei_are_imputed(solution, strategy, value):
    X = np.genfromtxt(BIOPSIES, delimiter=",", skip_header=1)
    assert solution.impute(X, strategy)[np.isnan(X)] == pytest.approx([value] * 16, abs=1e-6)
