import numpy as np
import pandas as pd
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
    vague=True,
)
Y_FIRST = Mistake(
    "y_first",
    es=("Devuelve `y, X`", "Van primero las características, `X`, y después el diagnóstico, `y`."),
    en=("Returns `y, X`", "The features, `X`, come first, and then the diagnosis, `y`."),
    credit="slip",
)
REPEATS_DROPPED = Mistake(
    "repeats_dropped",
    es=("Elimina las filas repetidas", "Dos biopsias pueden coincidir en todo: consérvalas."),
    en=("Repeated rows are dropped", "Two biopsies may agree in everything: keep them."),
)
ZEROS_DROPPED = Mistake(
    "zeros_dropped",
    es=(
        "Elimina las filas con ceros",
        "Un 0 es un valor como cualquier otro. Solo los campos vacíos son huecos.",
    ),
    en=(
        "Rows with zeros are dropped",
        "A 0 is a value like any other. Only the empty fields are holes.",
    ),
)
ROW_LOST = Mistake(
    "row_lost",
    es=(
        "Se pierde la primera fila o la última",
        "El archivo tiene una sola línea de cabecera, que `read_csv` ya se salta.",
    ),
    en=(
        "The first or the last row is lost",
        "The file has a single header line, which `read_csv` already skips.",
    ),
)
FIRST_COLUMN_LOST = Mistake(
    "first_column_lost",
    es=(
        "Falta la primera característica",
        "El archivo no tiene columna de identificadores: no uses `index_col` ni la descartes.",
    ),
    en=(
        "The first feature is missing",
        "The file has no column of ids: do not use `index_col`, or drop it.",
    ),
)
OTHER_TARGET = Mistake(
    "other_target",
    es=(
        "`y` no es `diagnose`",
        "`y` es la última columna, con sus valores tal cual, y `X`, las nueve anteriores.",
    ),
    en=(
        "`y` is not `diagnose`",
        "`y` is the last column, with its values as they are, and `X` the nine before it.",
    ),
)
OUT_OF_STEP = Mistake(
    "out_of_step",
    es=(
        "`X` e `y` no tienen las mismas filas",
        "Elimina las filas incompletas de la tabla entera, y después separa `X` e `y`.",
    ),
    en=(
        "`X` and `y` do not have the same rows",
        "Drop the incomplete rows from the whole table, and then take `X` and `y` apart.",
    ),
)
REORDERED = Mistake(
    "reordered",
    es=(
        "Filas o columnas en otro orden",
        "Consérvalas en el orden del archivo: no las ordenes ni las barajes.",
    ),
    en=(
        "Rows or columns in another order",
        "Keep them in the file's order: do not sort or shuffle them.",
    ),
    credit="slip",
)
RESCALED = Mistake(
    "rescaled",
    es=("Valores escalados", "Aquí se devuelven los valores del archivo, sin estandarizar."),
    en=("Values scaled", "Here the file's values are returned, not standardised."),
)


def loaded(result, rows_in_file, complete_rows):
    X, y = (without_holes(part, HOLES_LEFT) for part in parts(result, "X", "y"))
    require(X.ndim >= y.ndim, Y_FIRST)
    X = numbers(X, (None, None), what="X")
    require(X.shape[1] != 10, TARGET_IN_X)
    require(X.shape[1] >= 9, COLUMN_LOST)
    require(len(X) == y.size, OUT_OF_STEP)
    require(len(X) == complete_rows, FILLED if len(X) == rows_in_file else OTHER_ROWS)
    require((X.round() == X).all(), RESCALED)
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


@test_case(name=Text(es="Las biopsias", en="The biopsies"), points=0.25)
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
    name=Text(es="Huecos en las características", en="Holes in the features"),
    points=1.25,
    hidden=True,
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


def mistaken(path):
    table = pd.read_csv(path).to_numpy(float)
    complete = table[~np.isnan(table).any(axis=1)]
    X, y = complete[:, :9], complete[:, 9]

    def apart(rows):
        rows = rows[~np.isnan(rows).any(axis=1)]
        return rows[:, :9], rows[:, 9]

    yield Y_FIRST, (y, X)
    yield REPEATS_DROPPED, apart(complete[np.sort(np.unique(complete, True, axis=0)[1])])
    yield ZEROS_DROPPED, apart(complete[X.all(axis=1)])
    yield ZEROS_DROPPED, apart(complete[complete.all(axis=1)])
    yield ROW_LOST, apart(table[1:])
    yield ROW_LOST, apart(table[:-1])
    yield FIRST_COLUMN_LOST, (X[:, 1:], y)
    rest = table[~np.isnan(table[:, 1:]).any(axis=1)]
    yield FIRST_COLUMN_LOST, (rest[:, 1:9], rest[:, 9])
    for wrong in (
        (complete[:, 1:], X[:, 0]),
        (X, X[:, 0]),
        (X, X[:, 8]),
        (X, 1 - y),
        (X, 2 * y - 1),
    ):
        yield OTHER_TARGET, wrong
    yield REORDERED, apart(complete[np.argsort(y, kind="stable")])
    yield REORDERED, apart(pd.read_csv(path).dropna().sort_values("diagnose").to_numpy(float))
    yield REORDERED, (X[:, np.argsort(HEADER.split(",")[:9])], y)


CLUES = {
    REORDERED: r"sort_values\(|\.sample\(|shuffle\(|columns\.difference\(",
    REPEATS_DROPPED: r"drop_duplicates\(",
    ROW_LOST: r"read_csv\(.*(skiprows=1|header=1)",
}
