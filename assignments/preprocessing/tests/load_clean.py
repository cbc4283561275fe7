from tarealab.checks import Failure, Mistake, numbers
from otter.test_files import test_case
from tarealab.checks import File, Mistake, Text, close, numbers, parts, require, same_labels
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "load_clean"



def without_holes(got, mistake):
    """`got` as numbers. A NaN in it is `mistake`, rather than a slip in the arithmetic."""
    try:
        return numbers(got)
    except Failure as failure:
        if failure.mistake.code == "not_finite":
            raise Failure(mistake) from None
        raise


HEADER = (
    "clump_thickness,cell_size_uniformity,cell_shape_uniformity,marginal_adhesion,"
    "single_epithelial_cell_size,bare_nuclei,bland_chromatin,normal_nucleoli,mitoses,diagnose"
)


HOLES_LEFT = Mistake(
    "holes_left",
    es=(
        "Quedan huecos",
        "Elimina toda fila con un hueco en cualquier columna, tambi\xe9n `diagnose`.",
    ),
    en=("Holes remain", "Drop every row with a hole in any column, `diagnose` included."),
)


FILLED = Mistake(
    "filled",
    es=("No elimina filas", "Aqu\xed las filas incompletas se eliminan; no se rellenan."),
    en=("No rows dropped", "Here the incomplete rows are dropped, not filled in."),
)


TARGET_IN_X = Mistake(
    "target_in_x",
    es=("`diagnose` sigue en `X`", "`X` lleva solo las caracter\xedsticas; la respuesta va en `y`."),
    en=("`diagnose` is still in `X`", "`X` holds only the features; the response goes in `y`."),
)


COLUMN_LOST = Mistake(
    "column_lost",
    es=("Faltan columnas", "Elimina filas, no columnas: `X` conserva las nueve caracter\xedsticas."),
    en=("Columns missing", "Drop rows, not columns: `X` keeps all nine features."),
)


OTHER_ROWS = Mistake(
    "other_rows",
    es=(
        "Otro n\xfamero de filas",
        "Lee el archivo de `path` y elimina solo las filas con alg\xfan campo vac\xedo. Las repetidas y "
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
    es=("Devuelve `y, X`", "Van primero las caracter\xedsticas, `X`, y despu\xe9s el diagn\xf3stico, `y`."),
    en=("Returns `y, X`", "The features, `X`, come first, and then the diagnosis, `y`."),
    credit="slip",
)


OUT_OF_STEP = Mistake(
    "out_of_step",
    es=(
        "`X` e `y` no tienen las mismas filas",
        "Elimina las filas incompletas de la tabla entera, y despu\xe9s separa `X` e `y`.",
    ),
    en=(
        "`X` and `y` do not have the same rows",
        "Drop the incomplete rows from the whole table, and then take `X` and `y` apart.",
    ),
)


RESCALED = Mistake(
    "rescaled",
    es=("Valores escalados", "Aqu\xed se devuelven los valores del archivo, sin estandarizar."),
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


SIGNATURES = {
    'load_clean': 'load_clean(path)',
    'impute': 'impute(X, strategy)',
    'encode_labels': 'encode_labels(labels)',
    'standardize': 'standardize(X)',
    'pca': 'pca(X, k)',
    'correlation': 'correlation(X)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
