from tarealab.checks import Failure, Mistake, numbers
import numpy as np
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, equal_up_to_sign, layer, numbers, parts, show
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "pca"



NOT_CENTRED = Mistake(
    "not_centred",
    es=("Datos sin centrar", "Resta a cada columna su media, y sigue con los datos ya centrados."),
    en=("Data not centred", "Subtract each column's mean, and carry on with the centred data."),
)


STANDARDISED = Mistake(
    "standardised",
    es=("Columnas estandarizadas", "`pca` centra las columnas, pero no cambia su escala."),
    en=("Standardised columns", "`pca` centres the columns, but leaves their scale alone."),
)


ASCENDING = Mistake(
    "ascending",
    es=("De menor a mayor", "`eigh` da primero los valores propios peque\xf1os. Invierte el orden."),
    en=("Smallest first", "`eigh` gives the small eigenvalues first. Reverse the order."),
    credit="slip",
)


UNSORTED = Mistake(
    "unsorted",
    es=(
        "Componentes sin ordenar",
        "`eig` no ordena los valores propios. Hazlo t\xfa, con sus vectores.",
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
        "Otra proyecci\xf3n",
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
    es=("Proporciones acumuladas", "Devuelve la proporci\xf3n de cada componente por separado."),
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


@test_case(name=Text(es="Seis puntos: `scores`", en="Six points: `scores`"), points=1)
def test_small_scores(pca):
    expected = np.array([[28, 0], [0, 14], [0, 0], [-28, 0], [0, -14], [0, 0]])
    scores, _ = parts(pca(BOX, 2), "scores", "ratios")
    scores = numbers(scores, (6, 2), what="scores")
    reach = 1.2 * max(28, np.abs(scores).max())
    show(
        Text(es="Los seis puntos, proyectados", en="The six points, projected"),
        (-reach, reach, -reach, reach),
        layer("dots", "student", Text(es="tu proyecci\xf3n", en="your projection"), *scores.T),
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


SIGNATURES = {
    'load_clean': 'load_clean(path)',
    'impute': 'impute(X, strategy)',
    'encode_labels': 'encode_labels(labels)',
    'standardize': 'standardize(X)',
    'pca': 'pca(X, k)',
    'correlation': 'correlation(X)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
