from functools import cache, partial

import numpy as np
import solution
from common import are_labels, bayes_rule, by_class, show_on_densities
from otter.test_files import test_case
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale
from sklearn.tree import DecisionTreeClassifier

from tarealab.checks import (
    Failure,
    Mistake,
    Text,
    layer,
    numbers,
    parts,
    require,
    same_labels,
    unlabelled,
)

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
    credit="made_up",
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
    vague=True,
)
ENTROPY = Mistake(
    "entropy_criterion",
    es=("Entropía en vez de Gini", "Deja `criterion` en su valor por defecto, el índice de Gini."),
    en=("Entropy in place of Gini", "Leave `criterion` at its default, the Gini index."),
)
OTHER_OPTION = Mistake(
    "other_option",
    es=(
        "Una opción de más en el árbol",
        "Solo se cambia `max_depth=1`: otro tamaño de hoja, otros pesos o `splitter` mueven el "
        "corte.",
    ),
    en=(
        "One option too many in the tree",
        "Only `max_depth=1` is set: another leaf size, other weights or `splitter` move the cut.",
    ),
)
NOT_A_TREE = Mistake(
    "not_a_tree",
    es=(
        "Otro clasificador",
        "Se pide el corte de `DecisionTreeClassifier(max_depth=1)`, que minimiza el índice de "
        "Gini. Otro modelo u otra regla corta en otro sitio.",
    ),
    en=(
        "Another classifier",
        "The cut of `DecisionTreeClassifier(max_depth=1)` is asked for, which minimises the Gini "
        "index. Another model or rule cuts elsewhere.",
    ),
)
PART_OF_DATA = Mistake(
    "part_of_data",
    es=(
        "Ajusta con una parte de los datos",
        "Usa los `2 * m` puntos recibidos, sin apartar ninguno.",
    ),
    en=("Fitted to a part of the data", "Use all `2 * m` points passed in, with none set aside."),
)
RESCALED = Mistake(
    "rescaled",
    es=(
        "Datos y rejilla en distinta escala",
        "No hace falta escalar. Si lo haces, aplica a `Xr` la misma transformación que a `X`.",
    ),
    en=(
        "Data and grid on different scales",
        "There is no need to scale. If you do, give `Xr` the same transformation as `X`.",
    ),
)
PARTED_LABELS = Mistake(
    "parted_labels",
    es=(
        "Las etiquetas no acompañan a sus valores",
        "Si ordenas `X`, aplica a `y` la misma permutación. Los datos llegan en cualquier orden.",
    ),
    en=(
        "The labels do not follow their values",
        "If you sort `X`, apply the same permutation to `y`. The data come in any order.",
    ),
)
ONE_SIDE = Mistake(
    "one_side",
    es=(
        "Supone que la clase 1 está a la derecha",
        "Puede estar a cualquier lado del corte: usa `predict`, y no solo el umbral.",
    ),
    en=(
        "Class 1 is taken to be on the right",
        "It may be on either side of the cut: use `predict`, and not the threshold alone.",
    ),
)
MORE_THAN_YR = Mistake(
    "more_than_yr",
    es=(
        "Devuelve algo más que `yr`",
        "Devuelve solo las predicciones en `Xr`: ni el modelo, ni su umbral, ni su exactitud.",
    ),
    en=(
        "Returns something other than `yr`",
        "Return only the predictions at `Xr`: not the model, its threshold or its accuracy.",
    ),
)
REBUILT_LABELS = Mistake(
    "rebuilt_labels",
    es=(
        "Reconstruye `y` a partir de `m`",
        "Los datos llegan en cualquier orden: usa las etiquetas `y` que recibes.",
    ),
    en=(
        "`y` is rebuilt from `m`",
        "The data come in any order: use the labels `y` that you receive.",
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
        return partial(flat_or_column, main)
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
    result = unlabelled(result)
    require(
        isinstance(result, np.ndarray | list) or np.iterable(result) and len(result) > 3,
        MORE_THAN_YR,
    )
    yr = numbers(result, what="yr").squeeze()
    require(are_labels(yr) and yr.ndim < 2, NOT_CLASSES)
    require(yr.size == len(Xr), OTHER_POINTS, LENGTHS.format(rows=len(Xr), count=yr.size))
    return yr


def compare(predict, X, y, Xr, yr, expected):
    if np.array_equal(yr, expected):
        return
    # Any model that learns from the labels answers otherwise when they are exchanged.
    exchanged = labels_at(Xr, predict(X, 1 - y, Xr, len(y) // 2))
    # Again, so that the call that is shown is this one.
    predict(X, y, Xr, len(y) // 2)
    require(np.count_nonzero(np.diff(yr)) <= 1, SEVERAL_CUTS)
    is_deaf = np.mean(exchanged == yr) >= 0.75 and np.ptp(yr) > 0
    same_labels(yr, expected, what="yr", otherwise=IGNORES_DATA if is_deaf else OTHER_MODEL)


@cache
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
    compare(predict, X + 3, y, Xr, labels_at(Xr, predict(X + 3, y, Xr, 10)), Xr.ravel() > 16.3)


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


def mistaken(X, y, Xr, m):
    x, y = np.ravel(X), np.ravel(y)

    def tree(x=x, y=y, at=Xr, **options):
        model = DecisionTreeClassifier(**{"max_depth": 1, **options})
        return model.fit(x[:, None], y).predict(at)

    centres = np.array([x[y == 0].mean(), x[y == 1].mean()])
    yield ENTROPY, partial(tree, criterion="entropy")
    for depth in (2, 3, m, None):
        yield SEVERAL_CUTS, partial(tree, max_depth=depth)
    yield NOT_A_TREE, lambda: LogisticRegression().fit(x[:, None], y).predict(Xr)
    yield NOT_A_TREE, np.abs(Xr - centres).argmin(axis=1)
    yield NOT_A_TREE, Xr > centres.mean()
    for rows in (np.s_[:m], np.s_[:-1], np.s_[1:]):
        yield PART_OF_DATA, partial(tree, x[rows], y[rows])
    yield RESCALED, partial(tree, scale(x))
    yield RESCALED, partial(tree, scale(x), at=scale(Xr))
    yield PARTED_LABELS, partial(tree, np.sort(x))
    yield REBUILT_LABELS, partial(tree, y=np.repeat([0, 1], m))
    yield ONE_SIDE, lambda: tree() != tree()[0]


CLUES = {
    PART_OF_DATA: r"train_test_split\(",
    SEVERAL_CUTS: r"max_depth=(?!1\b)|DecisionTreeClassifier\(\)",
    ENTROPY: r"'entropy'|'log_loss'",
    OTHER_OPTION: r"min_samples_|class_weight=|splitter='random'|ccp_alpha=|min_impurity",
    NOT_A_TREE: r"^(LogisticRegression|SVC|LinearSVC|GaussianNB|KNeighbors\w+|RandomForest\w+)\(",
}
