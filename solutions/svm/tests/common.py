import numpy as np

from tarealab.checks import Mistake

W0_SIGN = Mistake(
    "w0_sign",
    es=("`w0` con el signo cambiado", "En esta práctica `w0` se resta: `<x, w> - w0`."),
    en=("`w0` with the wrong sign", "In this assignment `w0` is subtracted: `<x, w> - w0`."),
    credit="slip",
)
NO_W0 = Mistake(
    "no_w0",
    es=("Falta `w0`", "Resta el umbral `w0`, una sola vez por punto."),
    en=("`w0` is missing", "Subtract the threshold `w0`, once for each point."),
)
NO_LABELS = Mistake(
    "no_labels",
    es=("Faltan las etiquetas", "En la fórmula, cada término va multiplicado por su `y_i`."),
    en=("The labels are missing", "In the formula, each term is multiplied by its `y_i`."),
)
TRANSPOSED = Mistake(
    "transposed",
    es=("Filas y columnas intercambiadas", "Mira en el enunciado qué representa cada fila."),
    en=("Rows and columns swapped", "Look in the question at what each row stands for."),
    credit="slip",
)
SCALED = Mistake(
    "scaled",
    es=("Datos escalados", "Aquí se usa `X` tal cual: al escalarla se obtiene otro modelo."),
    en=("Scaled data", "Use `X` as it is here: scaling it gives another model."),
)
W0_OUTSIDE = Mistake(
    "w0_outside",
    es=("`w0` fuera del paréntesis", "La etiqueta multiplica también a `w0`: `y * (X @ w - w0)`."),
    en=("`w0` outside the brackets", "The label multiplies `w0` too: `y * (X @ w - w0)`."),
)
DISTANCE = Mistake(
    "distance",
    es=("Distancia en vez de margen", "El margen no se divide entre la norma de `w`."),
    en=("Distance in place of margin", "The margin is not divided by the norm of `w`."),
    credit="slip",
)
UNSIGNED = Mistake(
    "unsigned",
    es=(
        "Márgenes sin signo",
        "Un punto mal clasificado tiene margen negativo: no tomes el valor absoluto ni lo "
        "recortes en 0.",
    ),
    en=(
        "Margins with no sign",
        "A misclassified point has a negative margin: do not take the absolute value, or clip it "
        "at 0.",
    ),
)
TWO_COLUMNS = Mistake(
    "two_columns",
    es=(
        "Solo usa dos columnas",
        "`X` puede tener cualquier número de columnas: usa el producto escalar entero.",
    ),
    en=(
        "Only two columns are used",
        "`X` may have any number of columns: use the whole inner product.",
    ),
)
W0_REPEATED = Mistake(
    "w0_repeated",
    es=("`w0` se resta varias veces", "Se resta una sola vez por punto, fuera de la suma."),
    en=(
        "`w0` is subtracted several times",
        "It is subtracted once for each point, outside the sum.",
    ),
)
ONLY_SIGN = Mistake(
    "only_sign",
    es=("Solo el signo", "Usa el valor de la función de decisión, no la clase que predice."),
    en=(
        "Only the sign",
        "Use the value of the decision function, and not the class that it predicts.",
    ),
)
BROADCAST = Mistake(
    "broadcast",
    es=(
        "Una matriz en vez de un vector",
        "Multiplicar una columna `(n, 1)` por un vector `(n,)` da una matriz `(n, n)`: usa "
        "vectores planos.",
    ),
    en=(
        "A matrix in place of a vector",
        "A column `(n, 1)` times a vector `(n,)` gives an `(n, n)` matrix: use flat vectors.",
    ),
)
BINARY_LABELS = Mistake(
    "binary_labels",
    es=("Etiquetas 0 y 1", "Las etiquetas ya son -1 y +1: úsalas tal cual."),
    en=("Labels 0 and 1", "The labels are already -1 and +1: use them as they are."),
)


def two_clouds(seed, rows, columns, distance=2.0):
    """Classes of unequal sizes, in no order, off the origin, on columns of unequal scales."""
    rng = np.random.default_rng(seed)
    y = rng.choice([-1, 1], rows, p=[0.62, 0.38])
    direction = rng.normal(size=columns)
    X = rng.normal(size=(rows, columns)) + distance * np.outer(
        y > 0, direction / np.linalg.norm(direction)
    )
    return (X + 0.8) * np.linspace(0.6, 1.8, columns), y


def any_line(seed, rows, columns):
    """`X, y, w, w0` with margins on both sides of 0 and of 1."""
    rng = np.random.default_rng([seed, 1])
    return (
        *two_clouds(seed, rows, columns),
        rng.normal(size=columns),
        (-1) ** seed * rng.uniform(0.5, 2),
    )


def mistaken_margins(X, y, w, w0):
    heights = X @ w - w0
    yield W0_SIGN, y * (X @ w + w0)
    yield NO_W0, y * (X @ w)
    yield NO_LABELS, heights
    yield W0_OUTSIDE, y * (X @ w) - w0
    yield W0_REPEATED, y * (X @ w - len(w) * w0)
    yield DISTANCE, y * heights / np.linalg.norm(w)
    yield DISTANCE, y * (X @ w / np.linalg.norm(w) - w0)
    yield UNSIGNED, np.abs(heights)
    yield UNSIGNED, (y * heights).clip(0)
    yield ONLY_SIGN, y * np.sign(heights)
    yield ONLY_SIGN, (y * heights > 0) * 1
    yield BINARY_LABELS, (y > 0) * heights
    yield BINARY_LABELS, (2 * y - 1) * heights
    yield TWO_COLUMNS, y * (X[:, :2] @ w[:2] - w0)
    yield BROADCAST, np.outer(y, heights)
    yield BROADCAST, np.outer(heights, y)
