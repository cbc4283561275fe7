from functools import cache

import numpy as np
import solution
from common import BY_ROWS, NOT_CENTRED, WHOLE_MATRIX
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close, equal_up_to_sign, layer, numbers, parts, show

OK_FORMAT = False
name = "pca"
points = 6

STANDARDISED = Mistake(
    "standardised",
    es=("Columnas estandarizadas", "`pca` centra las columnas, pero no cambia su escala."),
    en=("Standardised columns", "`pca` centres the columns, but leaves their scale alone."),
)
ASCENDING = Mistake(
    "ascending",
    es=("De menor a mayor", "`eigh` da primero los valores propios pequeños. Invierte el orden."),
    en=("Smallest first", "`eigh` gives the small eigenvalues first. Reverse the order."),
    credit="slip",
)
UNSORTED = Mistake(
    "unsorted",
    es=(
        "Componentes sin ordenar",
        "`eig` no ordena los valores propios. Hazlo tú, con sus vectores.",
    ),
    en=("Components not sorted", "`eig` does not sort the eigenvalues. Do so, with their vectors."),
    credit="slip",
)
WHITENED = Mistake(
    "whitened",
    es=(
        "Proyecciones reescaladas",
        "No las normalices: la varianza de cada una es su valor propio.",
    ),
    en=("Rescaled scores", "Do not normalise them: the variance of each is its eigenvalue."),
    credit="slip",
)
OTHER_PROJECTION = Mistake(
    "other_projection",
    es=(
        "Otra proyección",
        "Resta a cada columna su media (`axis=0`) y proyecta sobre los `k` vectores propios de "
        "mayor valor propio. NumPy devuelve los vectores propios como columnas, no como filas.",
    ),
    en=(
        "Another projection",
        "Subtract from each column its own mean (`axis=0`), and project onto the `k` eigenvectors "
        "of largest eigenvalue. NumPy returns eigenvectors as columns, not as rows.",
    ),
    vague=True,
)
OVER_FIRST_K = Mistake(
    "over_first_k",
    es=(
        "Proporciones que suman 1",
        "Divide por la suma de todos los valores propios, no solo `k`.",
    ),
    en=(
        "Shares that add up to 1",
        "Divide by the sum of all the eigenvalues, not only `k` of them.",
    ),
    credit="slip",
)
EIGENVALUES = Mistake(
    "eigenvalues",
    es=("Varianzas, no proporciones", "Divide cada valor propio por la varianza total."),
    en=("Variances, not shares", "Divide each eigenvalue by the total variance."),
    credit="slip",
)
NOT_SQUARED = Mistake(
    "not_squared",
    es=("Valores singulares", "La varianza es proporcional al cuadrado del valor singular."),
    en=("Singular values", "The variance is proportional to the square of the singular value."),
)
CUMULATIVE = Mistake(
    "cumulative",
    es=("Proporciones acumuladas", "Devuelve la proporción de cada componente por separado."),
    en=("Cumulative shares", "Return each component's share by itself."),
    credit="slip",
)
PERCENT = Mistake(
    "percent",
    es=("Porcentajes", "Devuelve proporciones entre 0 y 1."),
    en=("Percentages", "Return shares between 0 and 1."),
    credit="slip",
)
ALL_RATIOS = Mistake(
    "all_ratios",
    es=("Sobran proporciones", "Devuelve solo las de las `k` primeras componentes."),
    en=("Too many shares", "Return only those of the first `k` components."),
    credit="slip",
)
VECTORS_AS_ROWS = Mistake(
    "vectors_as_rows",
    es=(
        "Filas por columnas en los vectores propios",
        "`eig` y `eigh` los dan como columnas, `V[:, j]`; `svd`, como filas de `Vt`.",
    ),
    en=(
        "Rows for columns in the eigenvectors",
        "`eig` and `eigh` give them as columns, `V[:, j]`, and `svd` as the rows of `Vt`.",
    ),
    credit="slip",
)
VECTORS_NOT_SORTED = Mistake(
    "vectors_not_sorted",
    es=(
        "Ordena los valores propios, pero no sus vectores",
        "Aplica el mismo orden a las columnas: `V[:, orden]`.",
    ),
    en=(
        "The eigenvalues are sorted, but not their vectors",
        "Apply the same order to the columns: `V[:, order]`.",
    ),
)
COMPONENTS = Mistake(
    "components",
    es=(
        "Las componentes en vez de las proyecciones",
        "`scores` son los datos centrados multiplicados por los vectores propios: una fila por "
        "cada fila de `X`.",
    ),
    en=(
        "The components in place of the projections",
        "`scores` is the centred data times the eigenvectors: one row for each row of `X`.",
    ),
)
RECONSTRUCTED = Mistake(
    "reconstructed",
    es=(
        "Los datos reconstruidos",
        "Devuelve las `k` coordenadas de cada fila, sin volver al espacio original.",
    ),
    en=(
        "The data reconstructed",
        "Return each row's `k` coordinates, without going back to the original space.",
    ),
)
OTHER_K = Mistake(
    "other_k",
    es=(
        "Otro número de componentes",
        "`scores` tiene `k` columnas y `ratios`, `k` valores, con el `k` que recibes.",
    ),
    en=(
        "Another number of components",
        "`scores` has `k` columns and `ratios` has `k` values, for the `k` passed in.",
    ),
)
SQUARED_TWICE = Mistake(
    "squared_twice",
    es=("Valores propios al cuadrado", "Los valores propios de la covarianza ya son varianzas."),
    en=("Eigenvalues squared", "The covariance's eigenvalues are already variances."),
)
MIXED_DIVISORS = Mistake(
    "mixed_divisors",
    es=(
        "Mezcla n y n - 1",
        "Divide cada valor propio por la suma de todos. `np.cov` divide por n - 1, y `np.var`, "
        "por n.",
    ),
    en=(
        "Mixes n and n - 1",
        "Divide each eigenvalue by the sum of them all. `np.cov` divides by n - 1, and `np.var` "
        "by n.",
    ),
    credit="slip",
)
TOTAL_SHARE = Mistake(
    "total_share",
    es=("Una sola proporción", "Devuelve la de cada componente, no su suma."),
    en=("A single share", "Return each component's, and not their sum."),
)
OTHER_TOTAL = Mistake(
    "other_total",
    es=(
        "Proporciones de otro total",
        "Divide cada valor propio por la suma de todos, no por el mayor, su media ni su número.",
    ),
    en=(
        "Shares of another total",
        "Divide each eigenvalue by the sum of them all, and not by the largest, their mean or "
        "their number.",
    ),
)

# Six points that lie in pairs on three perpendicular axes through (10, 20, 30).
ARMS = np.array([[8.0, 12, 24], [6, -12, 4], [6, 2, -3]])
BOX = np.vstack([ARMS, -ARMS]) + [10, 20, 30]


def ratio_slips(variances, k):
    shares, spreads = variances / variances.sum(), np.sqrt(np.abs(variances))
    return {
        OVER_FIRST_K: shares[:k] / shares[:k].sum(),
        EIGENVALUES: variances[:k],
        NOT_SQUARED: spreads[:k] / spreads.sum(),
        CUMULATIVE: shares[:k].cumsum(),
        PERCENT: 100 * shares[:k],
        ALL_RATIOS: shares,
        ASCENDING: shares[::-1][:k],
    }


# Most of the seeds are chosen so that `eig` returns the eigenvalues out of order.
@cache
def cloud(seed, rows, columns):
    """Each component has under a third of the last one's variance, so none is in doubt."""
    random = np.random.RandomState(seed)
    rank = min(rows - 1, columns)
    noise = random.gamma(2.0, size=(rows, rank))
    left = np.linalg.qr(noise - noise.mean(axis=0))[0]
    right = np.linalg.qr(random.normal(size=(columns, rank)))[0]
    spreads = 6 * np.sqrt(rows) * random.uniform(0.45, 0.57, rank).cumprod()
    return left * spreads @ right.T + random.uniform(-8, 8, columns)


@cache
def expected_of(data, k):
    return solution.pca(cloud(*data), k)


def check_scores(pca, data, k):
    got, _ = parts(pca(cloud(*data), k), "scores", "ratios")
    equal_up_to_sign(got, expected_of(data, k)[0], what="scores", otherwise=OTHER_PROJECTION)


def check_ratios(pca, data, k):
    _, got = parts(pca(cloud(*data), k), "scores", "ratios")
    close(got, expected_of(data, k)[1], what="ratios")


@test_case(name=Text(es="Seis puntos: `scores`", en="Six points: `scores`"), points=1)
def test_small_scores(pca):
    expected = np.array([[28, 0], [0, 14], [0, 0], [-28, 0], [0, -14], [0, 0]])
    scores, _ = parts(pca(BOX, 2), "scores", "ratios")
    scores = numbers(scores, (6, 2), what="scores")
    reach = 1.2 * max(28, np.abs(scores).max())
    show(
        Text(es="Los seis puntos, proyectados", en="The six points, projected"),
        (-reach, reach, -reach, reach),
        layer("dots", "student", Text(es="tu proyección", en="your projection"), *scores.T),
        layer("dots", "truth", Text(es="la esperada", en="the expected one"), *expected.T),
        x_label="scores[:, 0]",
        y_label="scores[:, 1]",
        square=True,
    )
    mistakes = {
        NOT_CENTRED: expected + [260 / 7, -30 / 7],
        ASCENDING: [[0, 0], [0, 14], [7, 0], [0, 0], [0, -14], [-7, 0]],
        UNSORTED: [[28, 0], [0, 0], [0, 7], [-28, 0], [0, 0], [0, -7]],
        WHITENED: expected / np.sqrt([313.6, 78.4]),
    }
    equal_up_to_sign(scores, expected, what="scores", mistakes=mistakes, otherwise=OTHER_PROJECTION)


@test_case(name=Text(es="Seis puntos: `ratios`", en="Six points: `ratios`"), points=0.5)
def test_small_ratios(pca):
    _, ratios = parts(pca(BOX, 2), "scores", "ratios")
    mistakes = ratio_slips(np.array([313.6, 78.4, 19.6]), 2) | {
        UNSORTED: [16 / 21, 1 / 21],
        STANDARDISED: [0.66103004, 0.27459937],
    }
    close(ratios, [16 / 21, 4 / 21], what="ratios", mistakes=mistakes)


@test_case(name=Text(es="Otros datos: `scores`", en="Other data: `scores`"), points=2, hidden=True)
def test_scores(pca):
    check_scores(pca, (0, 60, 5), 3)
    check_scores(pca, (2, 7, 7), 2)
    check_scores(pca, (201, 6, 9), 4)


@test_case(
    name=Text(es="Otros datos: `ratios`", en="Other data: `ratios`"), points=1.5, hidden=True
)
def test_ratios(pca):
    check_ratios(pca, (0, 60, 5), 3)
    check_ratios(pca, (2, 7, 7), 2)
    check_ratios(pca, (201, 6, 9), 4)


@test_case(
    name=Text(es="Una componente, y todas", en="One component, and all"), points=1, hidden=True
)
def test_extremes(pca):
    for data, k in [((18, 30, 3), 1), ((5, 40, 6), 6)]:
        check_scores(pca, data, k)
        check_ratios(pca, data, k)


def comparable(result, X, k):
    """Either sign is right for a component."""
    scores, ratios = parts(result, "scores", "ratios")
    return np.abs(numbers(scores)), np.abs(numbers(ratios))


def mistaken(X, k):
    centred, covariance = X - X.mean(axis=0), np.cov(X.T)
    scores, ratios = solution.pca(X, k)
    rising, V = np.linalg.eigh(covariance)
    variances, W, total = rising[::-1], V[:, ::-1], rising.sum()
    unsorted, U = map(np.real, np.linalg.eig(covariance))

    def of(matrix, data):
        values, vectors = np.linalg.eigh(matrix)
        return data @ vectors[:, ::-1][:, :k], values[::-1][:k] / values.sum()

    for mistake, wrong in ratio_slips(variances, k).items():
        yield mistake, (scores, wrong)
    yield EIGENVALUES, (scores, variances[:k] * (len(X) - 1) / len(X))
    yield SQUARED_TWICE, (scores, variances[:k] ** 2 / (variances**2).sum())
    yield MIXED_DIVISORS, (scores, ratios * len(X) / (len(X) - 1))
    yield MIXED_DIVISORS, (scores, ratios * (len(X) - 1) / len(X))
    for other in (variances[0], variances.mean(), len(W), k):
        yield OTHER_TOTAL, (scores, variances[:k] / other)
    yield TOTAL_SHARE, (scores, ratios.sum())
    yield NOT_CENTRED, (X @ W[:, :k], ratios)
    yield NOT_CENTRED, of(X.T @ X, X)
    yield WHOLE_MATRIX, of(covariance, X - X.mean())
    for other, mistake in [(X - X.mean(), WHOLE_MATRIX), (X - X.mean(1, keepdims=True), BY_ROWS)]:
        yield mistake, of(other.T @ other, other)
        yield mistake, of(np.cov(other.T), other)
    for data in (centred, centred / X.std(axis=0), centred / X.std(axis=0, ddof=1)):
        yield STANDARDISED, of(np.corrcoef(X.T), data)
    # With more columns than rows, the last eigenvectors are anything but project to 0.
    yield ASCENDING, (centred @ V[:, :k], rising[:k] / total)
    yield ASCENDING, (scores[:, ::-1], ratios[::-1])
    yield ASCENDING, (scores[:, ::-1], ratios)
    yield UNSORTED, (centred @ U[:, :k], unsorted[:k] / total)
    for vectors in (V, U):
        yield VECTORS_NOT_SORTED, (centred @ vectors[:, :k], ratios)
    for ddof in (0, 1):
        yield WHITENED, (scores / scores.std(axis=0, ddof=ddof), ratios)
    yield WHITENED, (scores / np.linalg.norm(scores, axis=0), ratios)
    for wrong in (W[:, :k], W[:, :k].T):
        yield COMPONENTS, (wrong, ratios)
    for shift in (0, X.mean(axis=0)):
        yield RECONSTRUCTED, (scores @ W[:, :k].T + shift, ratios)
    for count in (2, k + 1, k - 1, len(W)):
        yield OTHER_K, (centred @ W[:, :count], variances[:count] / total)
    yield OTHER_K, (centred @ W, ratios)
    # With no more rows than columns, some eigenvectors could be anything.
    Vt, order = np.linalg.svd(centred, full_matrices=False)[2], np.argsort(-unsorted)
    for vectors in (V[::-1].T, W.T, U[order].T, U[:, order].T, Vt, V[::-1], U[order]):
        yield VECTORS_AS_ROWS, ... if len(X) <= len(W) else (centred @ vectors[:, :k], ratios)


CLUES = {BY_ROWS: r"cov\(\w+\)$", STANDARDISED: r"Scaler\(\)|standardize\("}
