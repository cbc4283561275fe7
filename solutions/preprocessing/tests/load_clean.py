import numpy as np
from common import without_holes
from otter.test_files import test_case

from tarealab.checks import File, Mistake, Text, close, numbers, parts, require, same_labels

OK_FORMAT = False
name = "load_clean"
points = 3

HEADER = (
    "clump_thickness,cell_size_uniformity,cell_shape_uniformity,marginal_adhesion,"
    "single_epithelial_cell_size,bare_nuclei,bland_chromatin,normal_nucleoli,mitoses,diagnose"
)

HOLES_LEFT = Mistake(
    "holes_left",
    es=(
        "Quedan huecos",
        "Elimina toda fila con un hueco en cualquier columna, también `diagnose`.",
    ),
    en=("Holes remain", "Drop every row with a hole in any column, `diagnose` included."),
)
FILLED = Mistake(
    "filled",
    es=("No elimina filas", "Aquí las filas incompletas se eliminan; no se rellenan."),
    en=("No rows dropped", "Here the incomplete rows are dropped, not filled in."),
)
TARGET_IN_X = Mistake(
    "target_in_x",
    es=("`diagnose` sigue en `X`", "`X` lleva solo las características; la respuesta va en `y`."),
    en=("`diagnose` is still in `X`", "`X` holds only the features; the response goes in `y`."),
)
COLUMN_LOST = Mistake(
    "column_lost",
    es=("Faltan columnas", "Elimina filas, no columnas: `X` conserva las nueve características."),
    en=("Columns missing", "Drop rows, not columns: `X` keeps all nine features."),
)
OTHER_ROWS = Mistake(
    "other_rows",
    es=(
        "Otro número de filas",
        "Lee el archivo de `path` y elimina solo las filas con algún campo vacío. Las repetidas y "
        "las que tienen ceros se quedan.",
    ),
    en=(
        "Another number of rows",
        "Read the file at `path` and drop just the rows with an empty field. Repeated rows and "
        "rows with zeros stay.",
    ),
)


def loaded(result, rows_in_file, complete_rows):
    X, y = parts(result, "X", "y")
    X = numbers(without_holes(X, HOLES_LEFT), (None, None), what="X")
    y = without_holes(y, HOLES_LEFT)
    require(X.shape[1] != 10, TARGET_IN_X)
    require(X.shape[1] >= 9, COLUMN_LOST)
    require(len(X) == complete_rows, FILLED if len(X) == rows_in_file else OTHER_ROWS)
    return X, y


def check_file(load_clean, table):
    lines = [",".join("" if np.isnan(value) else f"{value:g}" for value in row) for row in table]
    complete = np.array([row for row in table if not np.isnan(row).any()])
    result = load_clean(File("biopsies.csv", "\n".join([HEADER, *lines, ""])))
    X, y = loaded(result, len(table), len(complete))
    close(X, complete[:, :9], what="X")
    same_labels(y, complete[:, 9], what="y")


def biopsies(seed, rows):
    random = np.random.RandomState(seed)
    table = np.column_stack([random.randint(0, 11, (rows, 9)), random.randint(0, 2, rows)])
    table[[14, 15, 22]] = table[13]
    return table.astype(float)


@test_case(name=Text(es="Las biopsias", en="The biopsies"), points=0.5)
def test_biopsies(load_clean):
    X, y = loaded(load_clean("data/breast_cancer_conNulos.csv"), 699, 683)
    close(X[0], [5, 1, 1, 1, 2, 1, 3, 1, 1], what="X[0]")
    close(X[-1], [4, 8, 8, 5, 4, 5, 10, 4, 1], what="X[-1]")
    close(numbers(y, (683,), what="y").sum(), 239, what="y.sum()")


@test_case(name=Text(es="Un archivo de cuatro filas", en="A file of four rows"), points=0.5)
def test_small_file(load_clean):
    rows = "1,2,3,4,5,6,7,8,9,1\n5,,5,5,5,5,5,5,5,1\n9,8,7,6,5,4,3,2,1,0\n2,2,2,2,2,,2,2,2,0\n"
    X, y = loaded(load_clean(File("small.csv", f"{HEADER}\n{rows}")), 4, 2)
    close(X, [[1, 2, 3, 4, 5, 6, 7, 8, 9], [9, 8, 7, 6, 5, 4, 3, 2, 1]], what="X")
    same_labels(y, [1, 0], what="y")


@test_case(
    name=Text(es="Huecos en las características", en="Holes in the features"), points=1, hidden=True
)
def test_holes_in_features(load_clean):
    table = biopsies(1, 40)
    table[[0, 3, 4, 5, 11, 20, 27, 31, 39], range(9)] = np.nan
    table[8, 2:6] = np.nan
    check_file(load_clean, table)


@test_case(
    name=Text(es="Huecos en el diagnóstico", en="Holes in the diagnosis"), points=0.5, hidden=True
)
def test_holes_in_target(load_clean):
    table = biopsies(2, 33)
    table[[2, 9, 17, 25, 25], [9, 5, 9, 0, 9]] = np.nan
    check_file(load_clean, table)


@test_case(
    name=Text(es="Un archivo sin huecos", en="A file with no holes"), points=0.5, hidden=True
)
def test_no_holes(load_clean):
    check_file(load_clean, biopsies(3, 26))
