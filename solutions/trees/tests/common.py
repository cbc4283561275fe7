import numpy as np

from tarealab.checks import Mistake

TWO_CLASSES = Mistake(
    "two_classes",
    es=("Solo vale para dos clases", "Suma sobre todas las clases que aparezcan en `y`."),
    en=("Works for two classes only", "Sum over all the classes that appear in `y`."),
)
CONSECUTIVE_LABELS = Mistake(
    "consecutive_labels",
    es=("Supone etiquetas 0, 1, 2…", "Usa las etiquetas que haya en `y`, sean cuales sean."),
    en=("Assumes labels 0, 1, 2…", "Use the labels that `y` holds, whatever they are."),
)
ENTROPY_CRITERION = Mistake(
    "entropy_criterion",
    es=("Entropía en vez de Gini", "Aquí la impureza se mide con el índice de Gini."),
    en=("Entropy in place of Gini", "Here impurity is measured with the Gini index."),
)
UNWEIGHTED = Mistake(
    "unweighted",
    es=("Lados sin ponderar", "Cada lado pesa según la fracción de los puntos que recibe."),
    en=("Sides not weighted", "Each side counts by the fraction of the points that it receives."),
)
STRICT = Mistake(
    "strict",
    es=("`<` en vez de `<=`", "Un punto que cae justo en el umbral va al lado izquierdo."),
    en=("`<` in place of `<=`", "A point exactly on the threshold goes to the left side."),
)
OTHER_DEPTH = Mistake(
    "other_depth",
    es=("Otra profundidad", "Pasa al árbol el `max_depth` que recibes, tal cual."),
    en=("Another depth", "Give the tree the `max_depth` that you receive, unchanged."),
)
NO_DEPTH = Mistake(
    "no_depth",
    es=("Árbol sin límite de profundidad", "Pasa al árbol el `max_depth` que recibes."),
    en=("Tree with no depth limit", "Give the tree the `max_depth` that you receive."),
)
OTHER_TREE = Mistake(
    "other_tree",
    es=(
        "No es el árbol que se pide",
        "Ajusta un `DecisionTreeClassifier` a los datos que indica el enunciado, sin escalar, con "
        "el `max_depth` que recibes y sin cambiar ningún otro hiperparámetro.",
    ),
    en=(
        "Not the tree that was asked for",
        "Fit a `DecisionTreeClassifier` to the data that the question names, unscaled, with the "
        "`max_depth` that you receive and no other hyperparameter changed.",
    ),
)


def shuffled_labels(counts):
    """`counts[label]` copies of each label, in no order."""
    return np.random.default_rng(0).permutation(np.repeat(list(counts), list(counts.values())))


def overlapping_classes(seed, rows, columns, labels=(0, 1, 2)):
    """Classes of unequal sizes, on columns of unequal scales."""
    rng = np.random.default_rng(seed)
    sizes = np.arange(len(labels), 0, -1)
    classes = rng.choice(len(labels), rows, p=sizes / sizes.sum())
    centres = rng.normal(scale=0.7, size=(len(labels), columns))
    X = (centres[classes] + rng.normal(size=(rows, columns))) * rng.uniform(0.5, 5, columns)
    return X, np.array(labels)[classes]
