import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "rbf_grid_scores"



TRANSPOSED = Mistake(
    "transposed",
    es=("Filas y columnas intercambiadas", "Mira en el enunciado qu\xe9 representa cada fila."),
    en=("Rows and columns swapped", "Look in the question at what each row stands for."),
    credit="slip",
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


OTHER_SCORES = Mistake(
    "other_scores",
    es=(
        "Otras exactitudes",
        "Cada casilla es la media, sin redondear, de las exactitudes de `cv=5`, sin barajar ni "
        "escalar, con su `C` y su `gamma` y ning\xfan otro cambio en el `SVC`. "
        "Conserva el orden de `Cs` y de `gammas`.",
    ),
    en=(
        "Other accuracies",
        "Each cell is the unrounded mean of the five accuracies of `cv=5`, with no shuffling or "
        "scaling, for its own `C` and `gamma` and no other change to the `SVC`. "
        "Keep the order of `Cs` and of `gammas`.",
    ),
    vague=True,
)


TRAINING_ACCURACY = Mistake(
    "training_accuracy",
    es=("Exactitud en entrenamiento", "Mide cada modelo con el pliegue que no ha visto."),
    en=("Training accuracy", "Score each model on the fold that it has not seen."),
)


UNSTRATIFIED = Mistake(
    "unstratified",
    es=(
        "Pliegues sin estratificar",
        "`KFold` no conserva la proporci\xf3n de las clases; `cv=5`, s\xed.",
    ),
    en=("Unstratified folds", "`KFold` does not keep the proportions of the classes; `cv=5` does."),
)


@test_case(name=Text(es="Una rejilla de 2 \xd7 2", en="A 2 \xd7 2 grid"), points=1)
def test_small_grid(rbf_grid_scores):
    X, y = two_clouds(1, 40, 2)
    expected = np.array([[0.9, 0.8], [0.875, 0.75]])
    mistakes = {
        TRANSPOSED: expected.T,
        TRAINING_ACCURACY: [[0.9, 0.9], [0.875, 0.95]],
        UNSTRATIFIED: [[0.875, 0.8], [0.85, 0.775]],
    }
    got = rbf_grid_scores(X, y, np.array([0.5, 10.0]), np.array([0.1, 2.0]))
    close(got, expected, mistakes=mistakes, otherwise=OTHER_SCORES)


SIGNATURES = {
    'margins': 'margins(X, y, w, w0)',
    'svm_objective': 'svm_objective(X, y, w, w0, C)',
    'fit_linear_svm': 'fit_linear_svm(X, y, C)',
    'kernel_matrix': 'kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0)',
    'dual_decision': 'dual_decision(K, lambdas, y, w0)',
    'rbf_grid_scores': 'rbf_grid_scores(X, y, Cs, gammas)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
