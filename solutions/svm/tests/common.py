import numpy as np

from tarealab.checks import Mistake

W0_SIGN = Mistake(
    "w0_sign",
    es=("`w0` con el signo cambiado", "En esta práctica `w0` se resta: `<x, w> - w0`."),
    en=("`w0` with the wrong sign", "In this assignment `w0` is subtracted: `<x, w> - w0`."),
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
)
SCALED = Mistake(
    "scaled",
    es=("Datos escalados", "Aquí se usa `X` tal cual: al escalarla se obtiene otro modelo."),
    en=("Scaled data", "Use `X` as it is here: scaling it gives another model."),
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
