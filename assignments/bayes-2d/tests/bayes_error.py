import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, numbers
import tarealab.cases
import tarealab.scripts

OK_FORMAT = False
name = "bayes_error"


PRIORS_IGNORED = Mistake(
    "priors_ignored",
    es=(
        "No usa las probabilidades a priori",
        "Multiplica la densidad de la clase 0 por `prior0`, y la de la clase 1 por `1 - prior0`.",
    ),
    en=(
        "Priors ignored",
        "Multiply the density of class 0 by `prior0`, and that of class 1 by `1 - prior0`.",
    ),
)


PRIORS_SWAPPED = Mistake(
    "priors_swapped",
    es=(
        "Probabilidades a priori intercambiadas",
        "`prior0` es la probabilidad de la clase 0; la de la clase 1 es `1 - prior0`.",
    ),
    en=("Priors swapped", "`prior0` is the probability of class 0; class 1 has `1 - prior0`."),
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


TOLERANCE = 0.005


ACCURACY = Mistake(
    "accuracy_for_error",
    es=("La exactitud en lugar del error", "Se pide la probabilidad de fallar, no la de acertar."),
    en=("Accuracy for error", "The probability of being wrong is asked for, not of being right."),
)


UNWEIGHTED = Mistake(
    "unweighted_errors",
    es=(
        "Errores sin ponderar",
        "El error de cada clase pesa seg\xfan su probabilidad a priori. Si simulas tantos puntos de "
        "una clase como de la otra, pondera los fallos: `prior0 * e0 + (1 - prior0) * e1`.",
    ),
    en=(
        "Errors not weighted",
        "Each class's error counts in proportion to its prior. If you simulate as many points of "
        "one class as of the other, weight the mistakes: `prior0 * e0 + (1 - prior0) * e1`.",
    ),
)


IMPRECISE = Mistake(
    "error_value",
    es=(
        "Error de Bayes incorrecto o impreciso",
        "Las probabilidades a priori entran en la decisi\xf3n y en el peso de cada clase. "
        "Si integras, la malla debe cubrir las dos clases, est\xe9n donde est\xe9n, y cada celda pesa "
        "su \xe1rea. Si simulas, usa al menos 500 000 puntos. Devuelve una fracci\xf3n entre 0 y 1.",
    ),
    en=(
        "Bayes error wrong or imprecise",
        "The priors enter both the decision and each class's weight. "
        "If you integrate, the grid must cover both classes, wherever they are, and each cell "
        "counts by its area. If you simulate, use at least 500,000 points. Return a fraction "
        "between 0 and 1.",
    ),
)


def check(bayes_error, problems, errors, mistakes, what=None):
    # All at once, because a single number often matches some mistake by coincidence.
    got = [numbers(bayes_error(*problem), ()) for problem in problems]
    close(got, errors, TOLERANCE, what=what, mistakes=mistakes, otherwise=IMPRECISE)


@test_case(name=Text(es="El problema `separated`", en="The `separated` problem"), points=0.5)
def test_separated(bayes_error):
    close(
        bayes_error(*classes([1, 1], [[1, 0], [0, 1]], [-1, -1], [[1, -0.5], [-0.5, 1]])),
        0.04734,
        TOLERANCE,
        mistakes={ACCURACY: 0.95266, CORRELATION_IGNORED: 0.07865, UNWEIGHTED: 0.09468},
        otherwise=IMPRECISE,
    )


@test_case(name=Text(es="Probabilidades a priori distintas", en="Unequal priors"), points=0.5)
def test_unequal_priors(bayes_error):
    problem = classes([0, 0], [[0.5, 0.2], [0.2, 0.5]], [2, 0], [[3, -1], [-1, 2]])
    check(
        bayes_error,
        [(*problem, 0.9), (*problem, 0.1)],
        [0.04086, 0.08925],
        mistakes={
            ACCURACY: [0.95914, 0.91075],
            PRIORS_IGNORED: [0.13142, 0.13142],
            PRIORS_SWAPPED: [0.08925, 0.04086],
            UNWEIGHTED: [0.1783, 0.3246],
        },
        what=Text(es="los errores con prior0 = 0.9 y 0.1", en="the errors at prior0 = 0.9 and 0.1"),
    )


SIGNATURES = {
    'sample': 'sample(n0, n1, mu0, cov0, mu1, cov1)',
    'gaussian_pdf': 'gaussian_pdf(X, mu, cov)',
    'bayes_predict': 'bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5)',
    'bayes_boundary_2d': 'bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4))',
    'bayes_error': 'bayes_error(mu0, cov0, mu1, cov1, prior0=0.5)',
    'compare_classifiers': 'compare_classifiers(X_train, y_train, X_test, y_test)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': ['gaussian_pdf'], 'unlent': [], 'is_choice': False, 'partial': False, 'may_return_none': []}
__tarea_cases__ = tarealab.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
