import numpy as np
import solution
from common import NOT_CENTRED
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
)
UNSORTED = Mistake(
    "unsorted",
    es=(
        "Componentes sin ordenar",
        "`eig` no ordena los valores propios. Hazlo tú, con sus vectores.",
    ),
    en=("Components not sorted", "`eig` does not sort the eigenvalues. Do so, with their vectors."),
)
WHITENED = Mistake(
    "whitened",
    es=(
        "Proyecciones reescaladas",
        "No las normalices: la varianza de cada una es su valor propio.",
    ),
    en=("Rescaled scores", "Do not normalise them: the variance of each is its eigenvalue."),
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
)
EIGENVALUES = Mistake(
    "eigenvalues",
    es=("Varianzas, no proporciones", "Divide cada valor propio por la varianza total."),
    en=("Variances, not shares", "Divide each eigenvalue by the total variance."),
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
)
PERCENT = Mistake(
    "percent",
    es=("Porcentajes", "Devuelve proporciones entre 0 y 1."),
    en=("Percentages", "Return shares between 0 and 1."),
)
ALL_RATIOS = Mistake(
    "all_ratios",
    es=("Sobran proporciones", "Devuelve solo las de las `k` primeras componentes."),
    en=("Too many shares", "Return only those of the first `k` components."),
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
def cloud(seed, rows, columns):
    """Each component has under a third of the last one's variance, so none is in doubt."""
    random = np.random.RandomState(seed)
    rank = min(rows - 1, columns)
    noise = random.gamma(2.0, size=(rows, rank))
    left = np.linalg.qr(noise - noise.mean(axis=0))[0]
    right = np.linalg.qr(random.normal(size=(columns, rank)))[0]
    spreads = 6 * np.sqrt(rows) * random.uniform(0.45, 0.57, rank).cumprod()
    return left * spreads @ right.T + random.uniform(-8, 8, columns)


def check_scores(pca, X, k):
    expected, _ = solution.pca(X.copy(), k)
    centred = X - X.mean(axis=0)
    components = np.linalg.svd(centred, full_matrices=False)[2]
    mistakes = {
        NOT_CENTRED: lambda: X @ components[:k].T,
        STANDARDISED: lambda: solution.pca(X / X.std(axis=0), k)[0],
        ASCENDING: lambda: centred @ components[::-1][:k].T,
        UNSORTED: lambda: centred @ np.linalg.eig(np.cov(X.T))[1][:, :k].real,
        WHITENED: lambda: expected / expected.std(axis=0, ddof=1),
    }
    got, _ = parts(pca(X, k), "scores", "ratios")
    equal_up_to_sign(got, expected, what="scores", mistakes=mistakes, otherwise=OTHER_PROJECTION)


def check_ratios(pca, X, k):
    mistakes = ratio_slips(np.linalg.eigvalsh(np.cov(X.T))[::-1], k) | {
        UNSORTED: lambda: np.linalg.eigvals(np.cov(X.T))[:k].real / X.var(axis=0, ddof=1).sum(),
        STANDARDISED: lambda: solution.pca(X / X.std(axis=0), k)[1],
        NOT_CENTRED: lambda: np.linalg.svd(X, compute_uv=False)[:k] ** 2 / np.sum(X**2),
    }
    _, got = parts(pca(X, k), "scores", "ratios")
    close(got, solution.pca(X.copy(), k)[1], what="ratios", mistakes=mistakes)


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
    check_scores(pca, cloud(0, 60, 5), 3)
    check_scores(pca, cloud(2, 7, 7), 2)
    check_scores(pca, cloud(201, 6, 9), 4)


@test_case(
    name=Text(es="Otros datos: `ratios`", en="Other data: `ratios`"), points=1.5, hidden=True
)
def test_ratios(pca):
    check_ratios(pca, cloud(0, 60, 5), 3)
    check_ratios(pca, cloud(2, 7, 7), 2)
    check_ratios(pca, cloud(201, 6, 9), 4)


@test_case(
    name=Text(es="Una componente, y todas", en="One component, and all"), points=1, hidden=True
)
def test_extremes(pca):
    for X, k in [(cloud(18, 30, 3), 1), (cloud(5, 40, 6), 6)]:
        check_scores(pca, X, k)
        check_ratios(pca, X, k)
