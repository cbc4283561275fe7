import functools

import numpy as np
import solution
from common import bayes_rule, by_class, show_on_densities
from otter.test_files import test_case

from tarealab.checks import Failure, Mistake, Text, layer, numbers, parts, require, same_labels

OK_FORMAT = False
name = "main"
points = 4

IGNORES_DATA = Mistake(
    "ignores_data",
    es=(
        "No usa los `X, y` recibidos",
        "La predicción no depende de las etiquetas recibidas. Ajusta el árbol a los argumentos "
        "`X, y`: no sortees otra muestra, no reconstruyas `y` ni uses un umbral fijo.",
    ),
    en=(
        "The `X, y` passed in are not used",
        "The prediction does not depend on the labels passed in. Fit the tree to the arguments "
        "`X, y`: do not draw another sample, rebuild `y` or use a fixed threshold.",
    ),
)
SEVERAL_CUTS = Mistake(
    "several_cuts",
    es=(
        "Más de un corte",
        "Con `max_depth=1`, la predicción cambia una sola vez a lo largo de `Xr`.",
    ),
    en=("More than one cut", "With `max_depth=1`, the prediction changes only once along `Xr`."),
)
OTHER_POINTS = Mistake(
    "other_points",
    es=("Predice en otros puntos", "Devuelve una predicción por cada fila del `Xr` recibido."),
    en=("Predicts at other points", "Return one prediction for each row of the `Xr` passed in."),
)
NOT_CLASSES = Mistake(
    "not_classes",
    es=("No son ceros y unos", "Devuelve las clases que da `predict` con un árbol clasificador."),
    en=("Not zeros and ones", "Return the classes that a classifier tree's `predict` gives."),
)
OTHER_MODEL = Mistake(
    "other_model",
    es=(
        "No es el corte de ese árbol",
        "Usa `DecisionTreeClassifier(max_depth=1)` sin más opciones, ajústalo a todos los datos "
        "sin alterarlos y predice en el `Xr` recibido.",
    ),
    en=(
        "Not that tree's cut",
        "Use `DecisionTreeClassifier(max_depth=1)` with no other option, fit it to all the data "
        "unaltered, and predict at the `Xr` passed in.",
    ),
)
LENGTHS = Text(
    es="`Xr` tiene {rows} filas, y el resultado tiene longitud {count}.",
    en="`Xr` has {rows} rows, and the result has length {count}.",
)


def in_own_form(main, train_values):
    """`main`, taking flat `X, y` and receiving them as the student's `train_values` gives them."""
    try:
        sample = train_values(5)
        by_class(sample, 5)
    except Failure:
        return functools.partial(flat_or_column, main)
    own_X, own_y = map(np.asarray, parts(sample, "X", "y"))

    def like(own, values):
        return values.reshape([1 if length == 1 else -1 for length in own.shape])

    return lambda X, y, Xr, m: main(like(own_X, X), like(own_y, y).astype(own_y.dtype), Xr, m)


def flat_or_column(main, X, y, Xr, m):
    """A broken `train_values` does not tell which shape `main` was written for."""
    try:
        return main(X, y, Xr, m)
    except Failure as failure:
        if failure.mistake.code != "raised":
            raise
        try:
            return main(X.reshape(-1, 1), y, Xr, m)
        except Failure as second:
            # scikit-learn's complaint about a flat X would hide the real error.
            raise (second if "2D array" in str(failure) else failure) from None


def labels_at(Xr, result):
    if isinstance(result, np.ndarray) and result.ndim == 1:
        lengths = LENGTHS.format(rows=len(Xr), count=len(result))
        require(len(result) == len(Xr), OTHER_POINTS, lengths)
    yr = numbers(result, (len(Xr),), what="yr")
    require(((yr == 0) | (yr == 1)).all(), NOT_CLASSES)
    return yr


def compare(predict, X, y, Xr, yr, expected):
    if np.array_equal(yr, expected):
        return
    # Any model that learns from the labels answers otherwise when they are exchanged.
    exchanged = labels_at(Xr, predict(X, 1 - y, Xr, len(y) // 2))
    require(np.mean(exchanged == yr) < 0.75, IGNORES_DATA)
    require(np.count_nonzero(np.diff(yr)) <= 1, SEVERAL_CUTS)
    same_labels(yr, expected, what="yr", otherwise=OTHER_MODEL)


@functools.cache
def unseen(labels, start, spacing):
    """Shuffled points whose labels, from left to right, are `labels`; a grid; its predictions.

    A tree's cut depends only on that order, so no seed can bring a tie.
    """
    rng = np.random.default_rng(len(labels))
    x = start + spacing * np.cumsum(rng.uniform(0.5, 1.5, len(labels)))
    # On both sides of each midpoint and never on it, and some way past the data.
    inner = x[:-1, None] + np.diff(x)[:, None] * [0.15, 0.45, 0.55, 0.85]
    Xr = np.concatenate([[x[0] - 9 * spacing], inner.ravel(), [x[-1] + 9 * spacing]])[:, None]
    y = np.array([int(label) for label in labels])
    expected = solution.main(x, y, Xr, len(y) // 2)
    # The cut's neighbours come first and last, so that dropping either end moves it.
    right = np.searchsorted(x, Xr[np.flatnonzero(np.diff(expected))[0], 0])
    order = [right - 1, *(i for i in rng.permutation(len(x)) if i not in (right - 1, right)), right]
    return x[order], y[order], Xr, expected


def check(main, train_values, labels, start, spacing):
    X, y, Xr, expected = unseen(labels, start, spacing)
    predict = in_own_form(main, train_values)
    compare(predict, X, y, Xr, labels_at(Xr, predict(X, y, Xr, len(y) // 2)), expected)


@test_case(name=Text(es="Diez puntos por clase", en="Ten points per class"), points=1)
def test_small_sample(main, train_values):
    zeros = [11.8, 10.4, 12.7, 12.1, 15.1, 11.3, 12.4, 13.0, 11.5, 12.2]
    ones = [17.5, 13.6, 19.2, 16.3, 14.0, 18.0, 20.2, 14.6, 17.6, 16.8]
    X, y = np.array(zeros + ones), np.repeat([0, 1], 10)
    Xr = np.linspace(5, 25, 100).reshape(-1, 1)
    predict = in_own_form(main, train_values)
    yr = labels_at(Xr, predict(X, y, Xr, 10))
    changes = np.flatnonzero(np.diff(yr))[:10]
    cuts = (Xr[changes] + Xr[changes + 1]) / 2
    show_on_densities(
        Text(
            es="Tu umbral y el de Bayes: con tan pocos datos no tienen por qué coincidir",
            en="Your threshold and the Bayes one: with so little data they need not agree",
        ),
        bayes_rule(),
        layer("rule", "student", Text(es="tu umbral", en="your threshold"), cuts),
        layer("dots", "context", Text(es="clase 0", en="class 0"), zeros, [0.44] * 10),
        layer("dots", "missing", Text(es="clase 1", en="class 1"), ones, [0.47] * 10),
    )
    compare(predict, X, y, Xr, yr, Xr.ravel() > 13.3)


# In the next two, Gini has one best cut, and entropy and accuracy each prefer another. Leaving out
# a fifth of the points moves that cut five times in six.
@test_case(name=Text(es="Una muestra grande", en="A large sample"), points=1, hidden=True)
def test_large_sample(main, train_values):
    overlap = "001110001000110100101001101101101010110100000111110010001101"
    check(main, train_values, "0" * 119 + overlap + "1" * 121, start=7, spacing=0.05)


@test_case(name=Text(es="Otras clases", en="Other classes"), points=1, hidden=True)
def test_other_classes(main, train_values):
    overlap = "00101111011001011000000011111110100101010001"
    check(main, train_values, "1" * 9 + overlap + "0" * 9, start=-90, spacing=1.3)


@test_case(name=Text(es="Muy pocos puntos", en="Very few points"), points=1, hidden=True)
def test_few_points(main, train_values):
    # The best cut leaves only two points on one side.
    check(main, train_values, "0011110010", start=0.2, spacing=0.004)
