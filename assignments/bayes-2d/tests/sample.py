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
    is_close,
    layer,
    numbers,
    parts,
    recognise,
    require,
    show,
)
import tarealab.runtime.scripts
import tarealab.testing.cases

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


COVARIANCES_SWAPPED = Mistake(
    "covariances_swapped",
    es=("Covarianzas intercambiadas", "`cov0` va con `mu0`, y `cov1`, con `mu1`."),
    en=("Covariances swapped", "`cov0` goes with `mu0`, and `cov1` with `mu1`."),
    credit="slip",
)


def classes(mu0, cov0, mu1, cov1):
    """The four parameters as float arrays."""
    return tuple(np.array(values, dtype=float) for values in (mu0, cov0, mu1, cov1))


LABELS = Mistake(
    "sample_labels",
    es=("Etiquetas que no son 0 y 1", "En `y`, la primera clase es 0 y la segunda es 1."),
    en=("Labels other than 0 and 1", "In `y`, the first class is 0 and the second is 1."),
    credit="slip",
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
    credit="slip",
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
    credit="slip",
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
    credit="slip",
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
    vague=True,
)


REUSED_DRAWS = Mistake(
    "reused_draws",
    es=(
        "Puntos que no son independientes",
        "Sortea valores nuevos para cada punto de cada clase, sin repetir ni reutilizar otros.",
    ),
    en=(
        "Points that are not independent",
        "Draw new values for every point of each class, without repeating or reusing others.",
    ),
)


COUNTS_SWAPPED = Mistake(
    "counts_swapped",
    es=("`n0` y `n1` intercambiados", "Debe haber `n0` ceros y `n1` unos, y no al rev\xe9s."),
    en=("`n0` and `n1` swapped", "There must be `n0` zeros and `n1` ones, and not the reverse."),
    credit="slip",
)


LAYOUT = Mistake(
    "layout",
    es=("Otra disposici\xf3n", "Devuelve primero `X`, con un punto en cada fila, y despu\xe9s `y`."),
    en=("Another layout", "Return `X` first, with a point in each row, and then `y`."),
    credit="slip",
)


UNIFORM = Mistake(
    "uniform",
    es=(
        "Ruido uniforme",
        "Los puntos llenan un recinto, sin colas. `rand`, `random` y `uniform` no son normales: "
        "usa `randn` o `multivariate_normal`.",
    ),
    en=(
        "Uniform noise",
        "The points fill a patch, with no tails. `rand`, `random` and `uniform` are not normal: "
        "use `randn` or `multivariate_normal`.",
    ),
    credit="made_up",
)


NO_COVARIANCE = Mistake(
    "no_covariance",
    es=(
        "No usa las covarianzas",
        "Tus nubes son redondas, de varianza 1. Cada clase debe tener la covarianza que recibes.",
    ),
    en=(
        "The covariances are not used",
        "Your clouds are round, with variance 1. Each class must have the covariance passed in.",
    ),
)


OTHER_MEAN = Mistake(
    "other_mean",
    es=(
        "Una nube con otra media",
        "Su forma es correcta, pero no su centro. Suma a cada clase su propia media, despu\xe9s de "
        "darle la covarianza.",
    ),
    en=(
        "A cloud with another mean",
        "Its shape is right, but not its centre. Add to each class its own mean, after you give "
        "it its covariance.",
    ),
)


OTHER_COVARIANCE = Mistake(
    "other_covariance",
    es=(
        "Una nube con otra covarianza",
        "Su centro es correcto, pero no su forma. Pasa `cov` tal cual al generador, o multiplica "
        "el ruido por su factor de Cholesky.",
    ),
    en=(
        "A cloud with another covariance",
        "Its centre is right, but not its shape. Give the generator `cov` as it is, or multiply "
        "the noise by its Cholesky factor.",
    ),
)


MOMENTS = Text(
    es="La clase {label} tiene media {mean} y covarianza {cov}. Se ped\xedan {mu} y {true_cov}.",
    en="Class {label} has mean {mean} and covariance {cov}. Expected {mu} and {true_cov}.",
)


STANDARD = stats.norm()


SQUARED_LENGTH = stats.expon(scale=2)


DIRECTIONS = np.array([[1, 0], [0, 1], [0.5**0.5, 0.5**0.5], [0.5**0.5, -(0.5**0.5)]])


SIZES = 3001, 2500


def clouds(sample, n0, n1, problem):
    """A slip of layout costs the cases on form, and no other."""
    return read(sample, n0, n1, problem)[0]


def is_normal(cloud, mu, cov, more=None):
    variances, axes = np.linalg.eigh(cov)
    if not variances.min() > 0:
        return False
    views = [(lambda white, along=along: white @ along, STANDARD) for along in DIRECTIONS]
    views.append((lambda white: (white**2).sum(axis=1), SQUARED_LENGTH))

    def whitened(points):
        return (points - mu) @ (axes / np.sqrt(variances))

    white = whitened(cloud)
    try:
        for view, distribution in views:
            again = more and (lambda view=view: view(whitened(more())))
            drawn_from(view(white), distribution, more=again)
    except Failure:
        return False
    return True


def check_normals(sample, drawn, problem):
    for label, cloud in enumerate(drawn):
        mu, cov = problem[2 * label : 2 * label + 2]

        def more(label=label):
            return clouds(sample, *SIZES, problem)[label]

        if not is_normal(cloud, mu, cov, more):
            detail = MOMENTS.format(
                label=label,
                mean=cloud.mean(axis=0).round(2).tolist(),
                cov=np.cov(cloud.T).round(2).tolist(),
                mu=mu.tolist(),
                true_cov=cov.tolist(),
            )
            raise diagnose(drawn, problem, label, detail)


def diagnose(drawn, problem, label, detail):
    means, covs, cloud = problem[::2], problem[1::2], drawn[label]
    mu, cov, own_mu, own_cov = means[label], covs[label], cloud.mean(axis=0), np.cov(cloud.T)
    if len(np.unique(cloud @ [1, 1j])) < len(cloud) / 2:
        return Failure(REUSED_DRAWS, detail)
    overall = np.average(means, axis=0, weights=[len(each) for each in drawn])
    apart = np.linalg.norm(means[0] - means[1])
    is_mixed = np.linalg.norm(own_cov) > np.linalg.norm(cov) + apart**2 / 10
    if is_mixed and all(np.linalg.norm(each.mean(axis=0) - overall) < apart / 12 for each in drawn):
        return Failure(LABELS_ADRIFT, detail)
    if is_flat(cloud) and not is_mixed:
        return Failure(UNIFORM, detail)
    factor = np.linalg.cholesky(cov)
    normals = {
        CLASSES_SWAPPED: [(means[1 - label], covs[1 - label])],
        CORRELATION_IGNORED: [(mu, cov * np.eye(2))],
        TRANSPOSED_FACTOR: [(mu, factor.T @ factor)],
        COVARIANCE_AS_FACTOR: [(mu, cov @ cov), (mu, cov**2 * np.eye(2)), (mu, cov**2)],
        COVARIANCES_SWAPPED: [(mu, covs[1 - label])]
        * is_normal(drawn[1 - label], means[1 - label], cov),
        SHARED_COVARIANCE: [(mu, covs[1 - label]), (mu, (covs[0] + covs[1]) / 2)],
        NO_COVARIANCE: [(mu, np.eye(2))],
        OTHER_MEAN: [(own_mu, cov)],
        OTHER_COVARIANCE: [(mu, own_cov)],
    }
    return recognise(
        Failure(OTHER_NORMAL, detail),
        normals,
        lambda each: any(is_normal(cloud, *normal) for normal in each),
    )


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


def read(sample, n0, n1, problem):
    """The points of each class, and the slip in how they were laid out, if there is one."""
    X, y = (numbers(part) for part in parts(sample(n0, n1, *problem), "X", "y"))
    slip = None
    if y.size == 2 * X.size:
        X, y, slip = y, X, LAYOUT
    if X.shape == (2, n0 + n1):
        X, slip = X.T, LAYOUT
    y = numbers(y, (None,), what="y")
    require(len(y) == n0 + n1, COUNTS)
    X = numbers(X, (n0 + n1, 2), what="X")
    if not ((y == 0) | (y == 1)).all():
        y, slip = y == y.max(), LABELS
    if y.sum() != n1:
        require(y.sum() == n0, COUNTS)
        slip = COUNTS_SWAPPED
    return (X[y == 0], X[y == 1]), slip


def check_form(sample, n0, n1, problem):
    drawn, slip = read(sample, n0, n1, problem)
    if slip == COUNTS_SWAPPED and is_close(drawn[0].mean(axis=0), problem[2], 0.9):
        slip = CLASSES_SWAPPED
    if slip:
        raise Failure(slip)
    return drawn


def is_flat(cloud):
    """Mardia's kurtosis is 8 for a normal in the plane, and 5.6 for any mix of two uniforms."""
    centred = cloud - cloud.mean(axis=0)
    squares = (centred @ np.linalg.pinv(np.cov(cloud.T)) * centred).sum(axis=1)
    return 5.2 < np.mean(squares**2) < 6


@test_case(name=Text(es="Formas, etiquetas y azar", en="Shapes, labels and chance"), points=0.25)
def test_form(sample):
    problem = classes([1, 1], [[1, 0], [0, 1]], [-1, -1], [[1, -0.5], [-0.5, 1]])
    first, second = check_form(sample, 30, 50, problem), check_form(sample, 30, 50, problem)
    for one, other in zip(first, second, strict=True):
        fresh(one, other)


@test_case(name=Text(es="Dos nubes inclinadas", en="Two tilted clouds"), points=0.5)
def test_tilted(sample):
    problem = classes([1, 2], [[2, 1.2], [1.2, 1]], [-2, -1], [[1, -0.8], [-0.8, 3]])
    drawn = clouds(sample, *SIZES, problem)
    show_class(0, drawn[0], *problem[:2])
    show_class(1, drawn[1], *problem[2:])
    check_normals(sample, drawn, problem)


SIGNATURES = {
    'sample': 'sample(n0, n1, mu0, cov0, mu1, cov1)',
    'gaussian_pdf': 'gaussian_pdf(X, mu, cov)',
    'bayes_predict': 'bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5)',
    'bayes_boundary_2d': 'bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4))',
    'bayes_error': 'bayes_error(mu0, cov0, mu1, cov1, prior0=0.5)',
    'compare_classifiers': 'compare_classifiers(X_train, y_train, X_test, y_test)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
