from functools import cache

import numpy as np
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tarealab.checks import Mistake

OTHER_FOLDS = Mistake(
    "other_folds",
    es=("Otro número de pliegues", "Eso es lo que sale con {count} pliegues, y se piden 5."),
    en=("Another number of folds", "That is what {count} folds give; the question asks for 5."),
)
UNSTRATIFIED = Mistake(
    "unstratified",
    es=(
        "Pliegues sin estratificar",
        "`KFold` no conserva la proporción de las clases en cada pliegue; `cv=5` sí.",
    ),
    en=(
        "Folds not stratified",
        "`KFold` does not keep the classes' proportions in each fold; `cv=5` does.",
    ),
)
TRAINING_SCORE = Mistake(
    "training_score",
    es=(
        "Exactitud de entrenamiento",
        "Evalúas el modelo en los mismos puntos con los que lo ajustas. Se pide la exactitud de "
        "validación cruzada.",
    ),
    en=(
        "Training accuracy",
        "You score the model on the points it was fitted to. The question asks for the "
        "cross-validated accuracy.",
    ),
)
SCALED = Mistake(
    "scaled",
    es=("Columnas escaladas", "Escalar cambia el modelo. Aquí las columnas se usan tal cual."),
    en=("Scaled columns", "Scaling changes the model. Here the columns are used as they are."),
)
AT_TRAINING_POINTS = Mistake(
    "at_training_points",
    es=("Predice en `X`", "Ajusta el modelo con `X` e `y`, pero predice en `X_new`."),
    en=("Predicts at `X`", "Fit the model to `X` and `y`, but predict at `X_new`."),
)


# Seeds are chosen so that near misses change the result and a solver's tolerance does not.
# RandomState, unlike default_rng, promises the same stream in every version of NumPy.
def two_classes(seed, size, spreads, bend=0.0):
    """Overlapping classes of unequal size, on columns of unequal spread. `bend` curves them."""
    random = np.random.RandomState(seed)
    Z = random.normal(size=(size, len(spreads)))
    height = Z.sum(axis=1) + bend * Z[:, 0] * Z[:, -1] + random.normal(0, 0.8, size)
    return (Z + 0.5) * spreads, (height > 0.4).astype(int)


def noisy_curve(seed, size, low, high, curve):
    """Unordered points around `curve`, and unordered new places that reach past both ends."""
    random = np.random.RandomState(seed)
    X = random.uniform(low, high, (size, 1))
    y = curve(X[:, 0]) + random.normal(0, 0.3, size)
    margin = 0.1 * (high - low)
    return X, y, random.permutation(np.linspace(low - margin, high + margin, 25))[:, None]


def scoring_slips(model, X, y):
    """What each way of scoring `model` wrongly gives. Each is computed once, and only if needed."""

    def validated(estimator, folds):
        return cache(lambda: cross_val_score(estimator, X, y, cv=folds).mean())

    return {
        TRAINING_SCORE: cache(lambda: model.fit(X, y).score(X, y)),
        OTHER_FOLDS.format(count=3): validated(model, 3),
        OTHER_FOLDS.format(count=10): validated(model, 10),
        UNSTRATIFIED: validated(model, KFold(5)),
        SCALED: validated(make_pipeline(StandardScaler(), model), 5),
    }
