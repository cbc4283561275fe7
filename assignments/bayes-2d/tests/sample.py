import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from scipy import stats
from tarealab.checks import (
    Failure,
    Mistake,
    Text,
    drawn_from,
    fresh,
    layer,
    numbers,
    parts,
    require,
    show,
)
import tarealab.cases
import tarealab.scripts

OK_FORMAT = False
name = "sample"


SHARED_COVARIANCE = Mistake(
    "shared_covariance",
    es=(
        "Una sola covarianza para las dos clases",
        "Cada clase tiene la suya: usa `cov0` con `mu0` y `cov1` con `mu1`, sin promediarlas.",
    ),
    en=(
        "One covariance for both classes",
        "Each class has its own: use `cov0` with `mu0` and `cov1` with `mu1`, without pooling.",
    ),
)


CORRELATION_IGNORED = Mistake(
    "correlation_ignored",
    es=(
        "No tiene en cuenta la correlaci\xf3n",
        "Usa la matriz de covarianza entera, no solo su diagonal: las coordenadas no son "
        "independientes.",
    ),
    en=(
        "Correlation ignored",
        "Use the whole covariance matrix, not only its diagonal: the coordinates are not "
        "independent.",
    ),
)


def classes(mu0, cov0, mu1, cov1):
    """The four parameters as float arrays."""
    return tuple(np.array(values, dtype=float) for values in (mu0, cov0, mu1, cov1))


LABELS = Mistake(
    "sample_labels",
    es=("Etiquetas que no son 0 y 1", "En `y`, la primera clase es 0 y la segunda es 1."),
    en=("Labels other than 0 and 1", "In `y`, the first class is 0 and the second is 1."),
)


COUNTS = Mistake(
    "class_counts",
    es=("Otro n\xfamero de puntos por clase", "Debe haber exactamente `n0` ceros y `n1` unos."),
    en=("Other class sizes", "There must be exactly `n0` zeros and `n1` ones."),
)


CLASSES_SWAPPED = Mistake(
    "classes_swapped",
    es=("Clases intercambiadas", "Las filas con etiqueta 0 deben salir de `mu0` y `cov0`."),
    en=("Classes swapped", "The rows labelled 0 must come from `mu0` and `cov0`."),
)


LABELS_ADRIFT = Mistake(
    "labels_adrift",
    es=(
        "Las etiquetas no acompa\xf1an a sus puntos",
        "Si barajas las filas, aplica la misma permutaci\xf3n a `X` y a `y`.",
    ),
    en=(
        "Labels parted from their points",
        "If you shuffle the rows, apply the same permutation to `X` and to `y`.",
    ),
)


TRANSPOSED_FACTOR = Mistake(
    "cholesky_transposed",
    es=(
        "Factor de Cholesky sin trasponer",
        "`L @ z` vale para un vector columna. Con un punto en cada fila de `Z`, es `Z @ L.T`.",
    ),
    en=(
        "Cholesky factor the wrong way round",
        "`L @ z` is for a column vector. With a point in each row of `Z`, it is `Z @ L.T`.",
    ),
)


COVARIANCE_AS_FACTOR = Mistake(
    "covariance_as_factor",
    es=(
        "Varianzas en lugar de desviaciones",
        "`cov` contiene varianzas. El ruido se multiplica por una ra\xedz de `cov`, como su factor "
        "de Cholesky, y no por `cov`.",
    ),
    en=(
        "Variances for deviations",
        "`cov` holds variances. The noise is multiplied by a root of `cov`, such as its Cholesky "
        "factor, and not by `cov` itself.",
    ),
)


OTHER_NORMAL = Mistake(
    "other_normal",
    es=(
        "Otra distribuci\xf3n",
        "Cada clase debe ser normal, con la media y la covarianza que recibes. Comp\xe1ralas con "
        "`X[y == 0].mean(axis=0)` y `np.cov(X[y == 0].T)` en una muestra grande.",
    ),
    en=(
        "Another distribution",
        "Each class must be normal, with the mean and covariance passed in. Compare them with "
        "`X[y == 0].mean(axis=0)` and `np.cov(X[y == 0].T)` on a large sample.",
    ),
)


MOMENTS = Text(
    es="La clase {label} tiene media {mean} y covarianza {cov}. Se ped\xedan {mu} y {true_cov}.",
    en="Class {label} has mean {mean} and covariance {cov}. Expected {mu} and {true_cov}.",
)


STANDARD = stats.norm()


SQUARED_LENGTH = stats.expon(scale=2)


DIRECTIONS = np.array([[1, 0], [0, 1], [0.5**0.5, 0.5**0.5], [0.5**0.5, -(0.5**0.5)]])


def clouds(sample, n0, n1, problem):
    """The points of each class, once the shapes and the labels are right."""
    X, y = parts(sample(n0, n1, *problem), "X", "y")
    X, y = numbers(X, (n0 + n1, 2), what="X"), numbers(y, (n0 + n1,), what="y")
    require(np.isin(y, [0, 1]).all(), LABELS)
    require(y.sum() == n1, COUNTS)
    return X[y == 0], X[y == 1]


def is_normal(cloud, mu, cov):
    variances, axes = np.linalg.eigh(cov)
    white = (cloud - mu) @ axes / np.sqrt(variances)
    try:
        for direction in DIRECTIONS:
            drawn_from(white @ direction, STANDARD)
        drawn_from((white**2).sum(axis=1), SQUARED_LENGTH)
    except Failure:
        return False
    return True


def check_normals(drawn, problem):
    for label, cloud in enumerate(drawn):
        mu, cov = problem[2 * label : 2 * label + 2]
        if not is_normal(cloud, mu, cov):
            detail = MOMENTS.format(
                label=label,
                mean=cloud.mean(axis=0).round(2).tolist(),
                cov=np.cov(cloud.T).round(2).tolist(),
                mu=mu.tolist(),
                true_cov=cov.tolist(),
            )
            raise Failure(diagnose(drawn, problem, label), detail)


def diagnose(drawn, problem, label):
    means, covs = problem[::2], problem[1::2]
    mu, cov = means[label], covs[label]
    factor = np.linalg.cholesky(cov)
    for mistake, *normal in [
        (CLASSES_SWAPPED, means[1 - label], covs[1 - label]),
        (CORRELATION_IGNORED, mu, cov * np.eye(2)),
        (TRANSPOSED_FACTOR, mu, factor.T @ factor),
        (COVARIANCE_AS_FACTOR, mu, cov @ cov),
        (COVARIANCE_AS_FACTOR, mu, cov**2 * np.eye(2)),
        (SHARED_COVARIANCE, mu, covs[1 - label]),
        (SHARED_COVARIANCE, mu, (covs[0] + covs[1]) / 2),
    ]:
        if is_normal(drawn[label], *normal):
            return mistake
    overall = np.average(means, axis=0, weights=[len(cloud) for cloud in drawn])
    mixed = all(np.allclose(cloud.mean(axis=0), overall, rtol=0, atol=0.2) for cloud in drawn)
    return LABELS_ADRIFT if mixed else OTHER_NORMAL


def show_class(label, cloud, mu, cov):
    angles = np.linspace(0, 2 * np.pi, 180)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    ring = circle / np.sqrt((circle * np.linalg.solve(cov, circle.T).T).sum(axis=1, keepdims=True))
    truth = Text(es="contornos verdaderos (39 % y 86 %)", en="true contours (39 % and 86 %)")
    show(
        Text(es=f"Tu muestra de la clase {label}", en=f"Your sample of class {label}"),
        (-6, 6, -6, 6),
        layer("dots", "student", Text(es="tus puntos", en="your points"), *cloud.T),
        layer("line", "truth", truth, *(mu + ring).T),
        layer("line", "truth", "", *(mu + 2 * ring).T),
        x_label="x\u2081",
        y_label="x\u2082",
        square=True,
    )


@test_case(name=Text(es="Formas, etiquetas y azar", en="Shapes, labels and chance"), points=0.5)
def test_form(sample):
    problem = classes([1, 1], [[1, 0], [0, 1]], [-1, -1], [[1, -0.5], [-0.5, 1]])
    first, second = clouds(sample, 30, 50, problem), clouds(sample, 30, 50, problem)
    for one, other in zip(first, second, strict=True):
        fresh(one, other)


@test_case(name=Text(es="Dos nubes inclinadas", en="Two tilted clouds"), points=0.5)
def test_tilted(sample):
    problem = classes([1, 2], [[2, 1.2], [1.2, 1]], [-2, -1], [[1, -0.8], [-0.8, 3]])
    drawn = clouds(sample, 3000, 2000, problem)
    show_class(0, drawn[0], *problem[:2])
    show_class(1, drawn[1], *problem[2:])
    check_normals(drawn, problem)


SIGNATURES = {
    'sample': 'sample(n0, n1, mu0, cov0, mu1, cov1)',
    'gaussian_pdf': 'gaussian_pdf(X, mu, cov)',
    'bayes_predict': 'bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5)',
    'bayes_boundary_2d': 'bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4))',
    'bayes_error': 'bayes_error(mu0, cov0, mu1, cov1, prior0=0.5)',
    'compare_classifiers': 'compare_classifiers(X_train, y_train, X_test, y_test)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'unlent': [], 'is_choice': False, 'partial': False, 'may_return_none': []}
__tarea_cases__ = tarealab.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
