import functools
import numpy as np
from scipy.stats import norm
from tarealab.checks import Mistake, Text, layer, numbers, parts, require, show
from functools import cache, partial
from otter.test_files import test_case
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
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "main"



CLASSES = (norm(12, 1), norm(17, 2))


BAYES_BOUNDARY = 13.93326


M_IN_TOTAL = Mistake(
    "m_in_total",
    es=("`m` puntos en total", "Se piden `m` puntos de cada clase: `2 * m` en total."),
    en=("`m` points in total", "Each class needs `m` points: `2 * m` in total."),
    credit="slip",
)


CLASS_SIZES = Mistake(
    "class_sizes",
    es=("Clases de otro tama\xf1o", "Cada clase debe tener exactamente `m` puntos, para todo `m`."),
    en=("Classes of another size", "Each class must have exactly `m` points, for every `m`."),
)


NOT_LABELS = Mistake(
    "not_labels",
    es=("`y` no son ceros y unos", "Devuelve primero los valores y luego sus etiquetas, 0 o 1."),
    en=("`y` is not zeros and ones", "Return the values first and then their labels, 0 or 1."),
)


SIZES = Text(
    es="Con m = {m}, la clase 0 tiene tama\xf1o {zeros} y la clase 1, {ones}.",
    en="With m = {m}, class 0 has size {zeros} and class 1 has size {ones}.",
)


def are_labels(values):
    return ((values == 0) | (values == 1)).all()


def by_class(sample, m):
    """The values of each class in what `train_values(m)` returned."""
    X, y = parts(sample, "X", "y")
    y = numbers(y, (None,), what="y")
    require(are_labels(y), NOT_LABELS)
    return of_size(numbers(X, y.shape, what="X"), y, m)


@functools.cache
def density_layers():
    x = np.linspace(5, 25, 101)
    label = Text(es="densidades verdaderas", en="true densities")
    return [layer("line", "truth", "" if k else label, x, f.pdf(x)) for k, f in enumerate(CLASSES)]


def show_on_densities(title, *layers):
    show(title, (5, 25, 0, 0.5), *density_layers(), *layers)


def bayes_rule():
    return layer(
        "rule", "context", Text(es="frontera de Bayes", en="Bayes boundary"), BAYES_BOUNDARY
    )


def of_size(X, y, m):
    zeros, ones = X[y == 0], X[y == 1]
    require(
        len(zeros) == len(ones) == m,
        M_IN_TOTAL if len(y) < 2 * m and abs(len(y) - m) <= 1 else CLASS_SIZES,
        SIZES.format(m=m, zeros=len(zeros), ones=len(ones)),
    )
    return zeros, ones


IGNORES_DATA = Mistake(
    "ignores_data",
    es=(
        "No usa los `X, y` recibidos",
        "La predicci\xf3n no depende de las etiquetas recibidas. Ajusta el \xe1rbol a los argumentos "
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
        "M\xe1s de un corte",
        "Con `max_depth=1`, la predicci\xf3n cambia una sola vez a lo largo de `Xr`.",
    ),
    en=("More than one cut", "With `max_depth=1`, the prediction changes only once along `Xr`."),
)


OTHER_POINTS = Mistake(
    "other_points",
    es=("Predice en otros puntos", "Devuelve una predicci\xf3n por cada fila del `Xr` recibido."),
    en=("Predicts at other points", "Return one prediction for each row of the `Xr` passed in."),
)


NOT_CLASSES = Mistake(
    "not_classes",
    es=("No son ceros y unos", "Devuelve las clases que da `predict` con un \xe1rbol clasificador."),
    en=("Not zeros and ones", "Return the classes that a classifier tree's `predict` gives."),
)


OTHER_MODEL = Mistake(
    "other_model",
    es=(
        "No es el corte de ese \xe1rbol",
        "Usa `DecisionTreeClassifier(max_depth=1)` sin m\xe1s opciones, aj\xfastalo a todos los datos "
        "sin alterarlos y predice en el `Xr` recibido.",
    ),
    en=(
        "Not that tree's cut",
        "Use `DecisionTreeClassifier(max_depth=1)` with no other option, fit it to all the data "
        "unaltered, and predict at the `Xr` passed in.",
    ),
    vague=True,
)


MORE_THAN_YR = Mistake(
    "more_than_yr",
    es=(
        "Devuelve algo m\xe1s que `yr`",
        "Devuelve solo las predicciones en `Xr`: ni el modelo, ni su umbral, ni su exactitud.",
    ),
    en=(
        "Returns something other than `yr`",
        "Return only the predictions at `Xr`: not the model, its threshold or its accuracy.",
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
            es="Tu umbral y el de Bayes: con tan pocos datos no tienen por qu\xe9 coincidir",
            en="Your threshold and the Bayes one: with so little data they need not agree",
        ),
        bayes_rule(),
        layer("rule", "student", Text(es="tu umbral", en="your threshold"), cuts),
        layer("dots", "context", Text(es="clase 0", en="class 0"), zeros, [0.44] * 10),
        layer("dots", "missing", Text(es="clase 1", en="class 1"), ones, [0.47] * 10),
    )
    compare(predict, X, y, Xr, yr, Xr.ravel() > 13.3)
    compare(predict, X + 3, y, Xr, labels_at(Xr, predict(X + 3, y, Xr, 10)), Xr.ravel() > 16.3)


SIGNATURES = {
    'bayes_boundary_1d': 'bayes_boundary_1d(mean1, desv1, mean2, desv2)',
    'error_rates': 'error_rates(threshold, mean1, desv1, mean2, desv2)',
    'train_values': 'train_values(m)',
    'main': 'main(X, y, Xr, m)',
    'estimate_boundary': 'estimate_boundary(Xr, yr)',
    'boundary_experiment': 'boundary_experiment(m, n_experiments)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
