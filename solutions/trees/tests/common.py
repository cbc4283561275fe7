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
    credit="slip",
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
    vague=True,
)
OTHER_OPTION = Mistake(
    "other_option",
    es=(
        "Una opción de más en el árbol",
        "Solo se fija `max_depth`. Otro tamaño de hoja, otros pesos, una poda o menos "
        "características dan otro árbol.",
    ),
    en=(
        "One option too many in the tree",
        "Only `max_depth` is set. Another leaf size, other weights, pruning or fewer features "
        "give another tree.",
    ),
)
RESCALED = Mistake(
    "rescaled",
    es=(
        "Datos escalados",
        "Un árbol no necesita escalado. Si escalas, aplica la misma transformación a los puntos "
        "donde predices.",
    ),
    en=(
        "Scaled data",
        "A tree needs no scaling. If you scale, give the points that you predict at the same "
        "transformation.",
    ),
)
OTHER_MODEL = Mistake(
    "other_model",
    es=("Otro modelo", "Se pide un solo `DecisionTreeClassifier`, no un regresor ni un bosque."),
    en=("Another model", "One `DecisionTreeClassifier` is asked for, not a regressor or a forest."),
)
OTHER_SPLIT = Mistake(
    "other_split",
    es=(
        "Vuelve a partir los datos",
        "Ajusta el árbol con todas las filas que indica el enunciado, sin apartar ninguna.",
    ),
    en=(
        "The data are split again",
        "Fit the tree to all the rows that the question names, with none set aside.",
    ),
)
NO_LIMIT = Mistake(
    "no_limit",
    es=(
        "Falla sin límite de profundidad",
        "`max_depth` puede ser `None` o muy grande. Pásalo al árbol tal cual, sin sustituirlo ni "
        "acotarlo.",
    ),
    en=(
        "Wrong with no depth limit",
        "`max_depth` may be `None`, or very large. Give it to the tree as it is, and do not "
        "replace or cap it.",
    ),
)
COUNTS = Mistake(
    "counts",
    es=("Recuentos en vez de proporciones", "Divide cada recuento entre el número de etiquetas."),
    en=("Counts in place of proportions", "Divide each count by the number of labels."),
)
OTHER_DIVISOR = Mistake(
    "other_divisor",
    es=(
        "Las proporciones no suman 1",
        "Divide cada recuento entre el número de etiquetas, `len(y)`, y no entre el de clases ni "
        "entre `len(y) - 1`.",
    ),
    en=(
        "The proportions do not add up to 1",
        "Divide each count by the number of labels, `len(y)`, and not by the number of classes or "
        "by `len(y) - 1`.",
    ),
)
LABELS_AS_SHARES = Mistake(
    "labels_as_shares",
    es=(
        "Usa las etiquetas como si fueran recuentos",
        "Cuenta primero cuántas veces aparece cada una: `np.unique(y, return_counts=True)` "
        "devuelve las etiquetas y después los recuentos.",
    ),
    en=(
        "The labels are used as if they were counts",
        "First count how often each appears: `np.unique(y, return_counts=True)` returns the "
        "labels and then the counts.",
    ),
)
ONE_TERM = Mistake(
    "one_term",
    es=(
        "Solo cuenta una clase",
        "Acumula el término de cada clase: revisa que usas `+=` y que el `return` está fuera del "
        "bucle.",
    ),
    en=(
        "Only one class is counted",
        "Add up every class's term: check that you use `+=`, and that the `return` is outside the "
        "loop.",
    ),
)
EACH_POINT = Mistake(
    "each_point",
    es=(
        "Suma sobre los puntos, no sobre las clases",
        "Cada clase aporta un solo término: recorre las etiquetas distintas.",
    ),
    en=(
        "Summed over the points, not the classes",
        "Each class adds a single term: go through the distinct labels.",
    ),
)
MEAN_OF_TERMS = Mistake(
    "mean_of_terms",
    es=(
        "Media en vez de suma",
        "Los términos de las clases se suman, sin dividir entre su número.",
    ),
    en=(
        "Mean in place of sum",
        "The classes' terms are added up, and not divided by their number.",
    ),
)
NOT_SUMMED = Mistake(
    "not_summed",
    es=("Falta sumar", "Devuelves un término por clase, y se pide un solo número."),
    en=(
        "The sum is missing",
        "You return one term for each class, and a single number is asked for.",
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


TREE_CLUES = {
    ENTROPY_CRITERION: r"'entropy'|'log_loss'",
    OTHER_OPTION: r"min_samples_|class_weight=|max_features=|ccp_|max_leaf|min_impur|'random'",
    OTHER_MODEL: r"Regressor\(|RandomForest|ExtraTree",
    OTHER_SPLIT: r"train_test_split\(|cross_val",
    OTHER_DEPTH: r"max_depth=\d|depth [-+] \d",
    RESCALED: r"Scaler\(",
}


def unless_tied(outcome, max_depth):
    """Another tree has no tie only on the problems of depth 1 and 3, so it foretells just those."""
    return outcome if max_depth in (1, 3) else ...


def mistaken_shares(y):
    """Each way to get the classes' proportions wrong, and the proportions that it gives."""
    labels, counts = np.unique(y, return_counts=True)
    n, every = len(y), np.bincount(y)
    first = [np.mean(y == label) for label in range(max(3, len(labels)))]
    for shares in (first[:2], [first[0], 1 - first[0]], [first[1], 1 - first[1]]):
        yield TWO_CLASSES, np.array(shares)
    for share in (y.mean(), counts[0] / n, counts.max() / n):
        yield TWO_CLASSES, np.array([share, 1 - share])
    yield TWO_CLASSES, counts[:2] / n
    yield CONSECUTIVE_LABELS, np.array(first[: len(labels)])
    yield CONSECUTIVE_LABELS, np.array(first[: max(2, len(labels))])
    yield CONSECUTIVE_LABELS, np.array(first[:3])
    yield CONSECUTIVE_LABELS, every[:-1] / n
    yield COUNTS, counts
    yield OTHER_DIVISOR, counts / len(labels)
    yield OTHER_DIVISOR, counts / (n - 1)
    for shares in (y, y / n, y / y.sum(), labels / n):
        yield LABELS_AS_SHARES, shares
    yield ONE_TERM, counts[:1] / n
    yield ONE_TERM, counts[-1:] / n
    yield EACH_POINT, every[y] / n
