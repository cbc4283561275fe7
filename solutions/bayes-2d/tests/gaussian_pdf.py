from functools import cache, partial

import numpy as np
import solution
from common import (
    CORRELATION_IGNORED,
    DETERMINANT_SIDE,
    NO_DETERMINANT,
    NO_HALF,
    NO_INVERSE,
    NO_ROOT,
)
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
    credit="slip",
)
CONSTANT_FOR_1D = Mistake(
    "constant_for_1d",
    es=("La constante de una dimensión", "En `d` dimensiones, `2π` va elevado a `d/2`, no a 1/2."),
    en=("The constant of one dimension", "In `d` dimensions, `2π` is raised to `d/2`, not 1/2."),
    credit="slip",
)
LOGARITHM = Mistake(
    "log_density",
    es=("El logaritmo de la densidad", "Se pide la densidad: aplica `np.exp` al final."),
    en=("The log of the density", "The density itself is asked for: finish with `np.exp`."),
    credit="slip",
)
OTHER_CONSTANT = Mistake(
    "other_constant",
    es=(
        "Otra potencia de 2π",
        "La constante lleva `(2π)^(d/2)`: revisa el 2, el exponente y los paréntesis.",
    ),
    en=(
        "Another power of 2π",
        "The constant has `(2π)^(d/2)`: check the 2, the exponent and the brackets.",
    ),
    credit="slip",
)
ROWS_FOR_D = Mistake(
    "rows_for_d",
    es=(
        "Toma por `d` el número de filas",
        "`d` es el número de columnas de `X`, o la longitud de `mu`.",
    ),
    en=(
        "The number of rows is taken for `d`",
        "`d` is the number of columns of `X`, or the length of `mu`.",
    ),
    credit="slip",
)
NO_CONSTANT = Mistake(
    "no_constant",
    es=(
        "Densidad sin normalizar",
        "Falta dividir la exponencial por `(2π)^(d/2)` y por la raíz del determinante.",
    ),
    en=(
        "Density not normalised",
        "The exponential must be divided by `(2π)^(d/2)` and by the root of the determinant.",
    ),
)
OTHER_DETERMINANT = Mistake(
    "other_determinant",
    es=(
        "Eso no es el determinante",
        "`|Σ|` es `np.linalg.det(cov)`: no su norma, su traza ni el producto de su diagonal.",
    ),
    en=(
        "That is not the determinant",
        "`|Σ|` is `np.linalg.det(cov)`: not its norm, its trace or the product of its diagonal.",
    ),
)
EXPONENT_SIGN = Mistake(
    "exponent_sign",
    es=(
        "Falta el signo menos del exponente",
        "La densidad baja al alejarse de la media: el exponente es -1/2 por la forma cuadrática.",
    ),
    en=(
        "The exponent's minus sign is missing",
        "The density falls away from the mean: the exponent is -1/2 times the quadratic form.",
    ),
)
NOT_CENTRED = Mistake(
    "not_centred",
    es=("No resta la media", "La forma cuadrática lleva `x - mu` a los dos lados."),
    en=("The mean is not subtracted", "The quadratic form has `x - mu` on both sides."),
)
NOT_SQUARED = Mistake(
    "not_squared",
    es=(
        "Distancia sin elevar al cuadrado",
        "El exponente lleva la forma cuadrática, que es el cuadrado de la distancia de "
        "Mahalanobis.",
    ),
    en=(
        "Distance not squared",
        "The exponent holds the quadratic form, which is the square of the Mahalanobis distance.",
    ),
)
ALL_PAIRS = Mistake(
    "all_pairs",
    es=(
        "Mezcla unas filas con otras",
        "`D @ inv @ D.T` da una matriz `(n, n)`, de la que solo vale la diagonal. Usa `((D @ inv) "
        "* D).sum(axis=1)`.",
    ),
    en=(
        "The rows are mixed with one another",
        "`D @ inv @ D.T` gives an `(n, n)` matrix, of which only the diagonal is wanted. Use `((D "
        "@ inv) * D).sum(axis=1)`.",
    ),
)
SUMMED_ROWS = Mistake(
    "summed_rows",
    es=("Suma sobre otro eje", "La forma cuadrática da un número por fila: suma con `axis=1`."),
    en=(
        "Summed along another axis",
        "The quadratic form gives one number for each row: sum with `axis=1`.",
    ),
)
SHARES = Mistake(
    "shares",
    es=(
        "Densidades divididas por su suma",
        "Una densidad integra 1, pero sus valores en unos puntos no suman 1.",
    ),
    en=(
        "Densities divided by their sum",
        "A density integrates to 1, but its values at some points do not add up to 1.",
    ),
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
    return (X, mu, cov), solution.gaussian_pdf(X, mu, cov)


def check_unseen(gaussian_pdf, *shapes):
    for shape in shapes:
        arguments, density = unseen(*shape)
        close(gaussian_pdf(*arguments), density)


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


@test_case(name=Text(es="Dos puntos del espacio", en="Two points in space"), points=0.25)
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


@test_case(name=Text(es="Otras dimensiones", en="Other dimensions"), points=1, hidden=True)
def test_dimensions(gaussian_pdf):
    check_unseen(gaussian_pdf, (30, 3), (20, 1), (25, 4), (40, 7))


@test_case(name=Text(es="Muy pocas filas", en="Very few rows"), points=0.5, hidden=True)
def test_few_rows(gaussian_pdf):
    check_unseen(gaussian_pdf, (1, 2), (2, 2), (3, 3), (2, 5))


def mistaken(X, mu, cov):
    (n, d), centred, inverse = X.shape, X - mu, np.linalg.inv(cov)
    right, root, turn = solution.gaussian_pdf(X, mu, cov), np.linalg.det(cov) ** 0.5, 2 * np.pi
    constant, products = turn ** (d / 2) * root, centred @ inverse * centred
    squares = products.sum(axis=1)

    def density(squares):
        return np.exp(-squares / 2) / constant

    yield from rescaled(right, d, root**2).items()
    for other in (
        turn**d,
        turn ** (d // 2),
        np.pi ** (d / 2),
        2 * np.pi ** (d / 2),
        turn**d / 2,
        1,
    ):
        yield OTHER_CONSTANT, right * turn ** (d / 2) / other
    for rows in (n, min(n, d)):
        yield ROWS_FOR_D, right * turn ** ((d - rows) / 2)
    yield NO_CONSTANT, right * constant
    yield DETERMINANT_SIDE, right * root**2
    yield DETERMINANT_SIDE, right * constant**2
    for other in (np.linalg.norm(cov), np.trace(cov), np.diag(cov).prod()):
        yield OTHER_DETERMINANT, right * root / other**0.5
    yield CORRELATION_IGNORED, partial(solution.gaussian_pdf, X, mu, cov * np.eye(d))
    for matrix in (inverse * np.eye(d), np.diag(1 / np.diag(cov))):
        yield CORRELATION_IGNORED, density((centred @ matrix * centred).sum(axis=1))
    for matrix in (cov, 1 / cov, np.eye(d)):
        yield NO_INVERSE, density((centred @ matrix * centred).sum(axis=1))
    yield NO_HALF, density(2 * squares)
    yield EXPONENT_SIGN, density(-squares)
    yield NOT_SQUARED, density(squares**0.5)
    for left in (X, centred):
        yield NOT_CENTRED, density((left @ inverse * X).sum(axis=1))
    pairs = centred @ inverse @ centred.T
    yield ALL_PAIRS, density(pairs)
    yield ALL_PAIRS, density(pairs.sum(axis=1))
    yield SUMMED_ROWS, density(products.sum(axis=0))
    yield SUMMED_ROWS, density(products.sum())
    yield SHARES, right / right.sum()
