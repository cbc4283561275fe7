from functools import cache

import numpy as np
import solution
from common import CORRELATION_IGNORED, NO_DETERMINANT
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "gaussian_pdf"
points = 3

CONSTANT_FOR_2D = Mistake(
    "constant_for_2d",
    es=(
        "La constante solo vale para d = 2",
        "La constante lleva `(2π)^(d/2)`, donde `d` es el número de columnas de `X`.",
    ),
    en=(
        "The constant holds only for d = 2",
        "The constant has `(2π)^(d/2)`, where `d` is the number of columns of `X`.",
    ),
)
CONSTANT_FOR_1D = Mistake(
    "constant_for_1d",
    es=("La constante de una dimensión", "En `d` dimensiones, `2π` va elevado a `d/2`, no a 1/2."),
    en=("The constant of one dimension", "In `d` dimensions, `2π` is raised to `d/2`, not 1/2."),
)
NO_ROOT = Mistake(
    "determinant_root",
    es=("Falta la raíz del determinante", "Se divide por la raíz cuadrada del determinante."),
    en=("No root of the determinant", "Divide by the square root of the determinant."),
)
NO_INVERSE = Mistake(
    "no_inverse",
    es=("Covarianza sin invertir", "En el exponente va la matriz inversa: `np.linalg.inv(cov)`."),
    en=("Covariance not inverted", "The exponent takes the inverse matrix: `np.linalg.inv(cov)`."),
)
LOGARITHM = Mistake(
    "log_density",
    es=("El logaritmo de la densidad", "Se pide la densidad: aplica `np.exp` al final."),
    en=("The log of the density", "The density itself is asked for: finish with `np.exp`."),
)


def check_literal(gaussian_pdf, X, mu, cov, expected, determinant, mistakes):
    got = gaussian_pdf(*(np.array(values, dtype=float) for values in (X, mu, cov)))
    close(got, expected, mistakes=rescaled(np.array(expected), len(mu), determinant) | mistakes)


def rescaled(density, d, determinant):
    """What the mistakes outside the exponent give."""
    return {
        CONSTANT_FOR_2D: density * (2 * np.pi) ** (d / 2 - 1),
        CONSTANT_FOR_1D: density * (2 * np.pi) ** ((d - 1) / 2),
        NO_DETERMINANT: density * determinant**0.5,
        NO_ROOT: density / determinant**0.5,
        LOGARITHM: np.log(density),
    }


@cache
def unseen(n, d):
    rng = np.random.default_rng([n, d])
    root = rng.normal(size=(d, d + 2))
    cov = root @ root.T
    # A small determinant keeps the densities far above the tolerance in any dimension.
    cov *= 0.3 / np.linalg.det(cov) ** (1 / d)
    mu = rng.uniform(-5, 5, d)
    X = mu + rng.multivariate_normal(np.zeros(d), cov, n) * np.linspace(0.6, 1 + n / 30, n)[:, None]
    density, determinant = solution.gaussian_pdf(X, mu, cov), np.linalg.det(cov)
    mistakes = rescaled(density, d, determinant) | {
        CORRELATION_IGNORED: solution.gaussian_pdf(X, mu, cov * np.eye(d)),
        NO_INVERSE: solution.gaussian_pdf(X, mu, np.linalg.inv(cov)) / determinant,
    }
    return (X, mu, cov), density, mistakes


def check_unseen(gaussian_pdf, *shapes):
    for shape in shapes:
        arguments, density, mistakes = unseen(*shape)
        close(gaussian_pdf(*arguments), density, mistakes=mistakes)


@test_case(name=Text(es="Tres puntos del plano", en="Three points in the plane"), points=0.5)
def test_plane(gaussian_pdf):
    check_literal(
        gaussian_pdf,
        X=[[1, -1], [2, 0], [2, -2]],
        mu=[1, -1],
        cov=[[2, 0.8], [0.8, 1]],
        expected=[0.136474238, 0.081567425, 0.025152553],
        determinant=1.36,
        mistakes={
            CORRELATION_IGNORED: [0.11253954, 0.053159914, 0.053159914],
            NO_INVERSE: [0.136474238, 0.013682749, 0.067771101],
        },
    )


@test_case(name=Text(es="Dos puntos del espacio", en="Two points in space"), points=0.5)
def test_space(gaussian_pdf):
    check_literal(
        gaussian_pdf,
        X=[[0, 0, 0], [1, 0, -1]],
        mu=[0, 0.5, 0],
        cov=[[1, 0.3, 0], [0.3, 0.5, 0.1], [0, 0.1, 0.8]],
        expected=[0.082214051, 0.020607981],
        determinant=0.318,
        mistakes={
            CORRELATION_IGNORED: [0.078185565, 0.025383137],
            NO_INVERSE: [0.105772613, 0.047526699],
        },
    )


@test_case(
    name=Text(es="Otras normales del plano", en="Other normals in the plane"),
    points=0.75,
    hidden=True,
)
def test_other_planes(gaussian_pdf):
    check_unseen(gaussian_pdf, (60, 2), (35, 2))


@test_case(name=Text(es="Otras dimensiones", en="Other dimensions"), points=0.75, hidden=True)
def test_dimensions(gaussian_pdf):
    check_unseen(gaussian_pdf, (30, 3), (20, 1), (25, 4), (40, 7))


@test_case(name=Text(es="Muy pocas filas", en="Very few rows"), points=0.5, hidden=True)
def test_few_rows(gaussian_pdf):
    check_unseen(gaussian_pdf, (1, 2), (2, 2), (3, 3), (2, 5))
