"""The mistakes that any question can have."""

from tarealab.feedback.failure import General, Mistake
from tarealab.feedback.text import Text

# It opens the hint of an author's mistake that was found in the results, and not in the code.
AS_SEEN = Text(
    es="Tus resultados son los que da este error.",
    en="Your results are those that this mistake gives.",
)

UNDEFINED = Mistake(
    "undefined",
    es=("Función sin definir", "Define `{signature}` con ese nombre exacto y ejecuta su celda."),
    en=("Function not defined", "Define `{signature}` under that exact name and run its cell."),
)
UNDEFINED_NAME = Mistake(
    "undefined",
    es=("Nombre sin definir", "Define `{name}` con ese nombre exacto, antes de su comprobación."),
    en=("Name not defined", "Define `{name}` under that exact name, above its check."),
)
UNANSWERED = Mistake(
    "unanswered",
    es=("Sin responder", "Sustituye los `...` de `{name}` por tu código."),
    en=("Not answered", "Replace the `...` in `{name}` with your code."),
)
NO_ANSWER = {UNDEFINED.code, UNANSWERED.code}
OVERWRITTEN = Mistake(
    "overwritten",
    es=("Respuesta sustituida", "Esta línea vuelve a dejar `{name}` en blanco. Bórrala."),
    en=("Answer replaced", "This line makes `{name}` blank again, after your answer. Delete it."),
)
NOT_CODE = Mistake(
    "not_code",
    es=(
        "La respuesta no está en una celda de código",
        "`{name}` está en una celda de texto (Markdown o raw), que no se ejecuta. Cámbiala a "
        "celda de código y ejecútala.",
    ),
    en=(
        "The answer's cell is not code",
        "`{name}` is in a text cell (Markdown or raw), which never runs. Make it a code cell and "
        "run it.",
    ),
)
SIGNATURE = Mistake(
    "signature",
    es=("Otros parámetros", "Los tests la llaman como `{signature}`. Usa esos parámetros."),
    en=("Other parameters", "The tests call it as `{signature}`. Use those parameters."),
)
NO_RETURN = Mistake(
    "no_return",
    es=(
        "Devuelve `None`",
        "Aquí `{name}` devuelve `None`. Eso ocurre si algún camino acaba sin `return`, o si "
        "devuelves lo que dan `print`, `sort` o `append`.",
    ),
    en=(
        "Returns `None`",
        "Here `{name}` returns `None`. That happens if some path ends with no `return`, or if you "
        "return what `print`, `sort` or `append` gives.",
    ),
)
RAISED = Mistake(
    "raised",
    es=(
        "El código lanza un error",
        "Se detuvo con `{error}`. Comprueba que funciona con cualquier entrada que permita el "
        "enunciado, no solo con la del ejemplo.",
    ),
    en=(
        "The code raises an error",
        "It stopped with `{error}`. Check that it works for any input that the question allows, "
        "not only the example.",
    ),
)
SPOILT_NAME = Mistake(
    "raised",
    es=(
        "Un nombre guarda otra cosa",
        "Esta línea deja un nombre con `None` o `...`, o tapa con él una función, y por eso falla "
        "otra posterior. Devuelven `None` una función sin `return`, `print`, `sort`, `shuffle`, "
        "`append` y lo que lleva `inplace=True`.",
    ),
    en=(
        "A name holds something else",
        "This line leaves a name holding `None` or `...`, or hides a function with it, and so a "
        "later line fails. `None` is what comes of a function with no `return`, `print`, `sort`, "
        "`shuffle`, `append` and anything with `inplace=True`.",
    ),
)
# What some common errors mean, by a part of their message.
MEANINGS = {
    "Expected 2D array": Text(
        es="scikit-learn espera una fila por ejemplo: convierte el vector en columna con "
        "`reshape(-1, 1)`.",
        en="scikit-learn expects a row for each example: make the vector a column with "
        "`reshape(-1, 1)`.",
    ),
    "truth value of an? (array|Series|DataFrame)": Text(
        es="`if`, `and`, `or`, `max` y `min` no operan elemento a elemento: usa `&`, `|`, "
        "`np.where` o `np.maximum`.",
        en="`if`, `and`, `or`, `max` and `min` do not work element by element: use `&`, `|`, "
        "`np.where` or `np.maximum`.",
    ),
    "broadcast|not aligned|core dimension|must match|inconsistent num|reshape|features, but": Text(
        es="Las formas de dos arrays no encajan. Imprime su `shape`, y revisa los ejes, las "
        "traspuestas y `*` frente a `@`.",
        en="The shapes of two arrays do not fit. Print their `shape`, and check the axes, the "
        "transposes and `*` against `@`.",
    ),
    "^ZeroDivisionError": Text(
        es="Un divisor vale 0: busca un grupo vacío o una resta de valores iguales.",
        en="A divisor is 0: look for an empty group, or a difference of equal values.",
    ),
    "out of bounds|out of range": Text(
        es="Un índice se sale de la lista o del array: revisa los límites, si supones un tamaño "
        "fijo y si puede no tener nada.",
        en="An index is outside the list or array: check the limits, whether you assume a fixed "
        "size, and whether it may be empty.",
    ),
    "^UnboundLocalError": Text(
        es="Se lee una variable que aún no tiene valor, como tras un bucle sin vueltas.",
        en="A variable is read before it has a value, as after a loop that never went round.",
    ),
    "^NotFittedError": Text(
        es="El modelo se usa antes de llamar a su `fit`.",
        en="The model is used before its `fit` is called.",
    ),
    "^KeyError": Text(
        es="Se busca una clave o una columna que no existe: revisa su nombre, y si supones "
        "valores fijos.",
        en="It looks up a key or a column that is not there: check its name, and whether you "
        "assume fixed values.",
    ),
    "values to unpack": Text(
        es="A la izquierda del `=` no hay tantos nombres como valores a la derecha.",
        en="There are not as many names on the left of the `=` as values on its right.",
    ),
}
SYNTAX = Mistake(
    "syntax",
    es=(
        "Error de sintaxis",
        "Python no ejecuta nada de una celda que no puede leer. Revisa los paréntesis, los dos "
        "puntos y la sangría de esa línea y de la anterior.",
    ),
    en=(
        "Syntax error",
        "Python runs nothing in a cell that it cannot read. Check the brackets, colons and "
        "indentation of that line and the one before.",
    ),
)
UNKNOWN_NAME = Mistake(
    "unknown_name",
    es=(
        "Un nombre aún sin definir",
        "Revisa cómo está escrito. El cuaderno se corrige de arriba abajo en un kernel nuevo: "
        "define o importa cada nombre antes de usarlo, y prueba «Reiniciar y ejecutar todo».",
    ),
    en=(
        "A name that is not defined yet",
        "Check its spelling. The notebook is graded from top to bottom in a new kernel, so define "
        'or import each name before you use it, and try "Restart and run all".',
    ),
)
MISSING_PACKAGE = Mistake(
    "missing_package",
    es=(
        "Falla un `import`",
        "El corrector solo tiene los paquetes de `requirements.txt` y los archivos que entregas. "
        "Allí `pip install` no hace nada.",
    ),
    en=(
        "An `import` fails",
        "The grader has only the packages in `requirements.txt` and the files that you hand in. "
        "`pip install` does nothing there.",
    ),
)
MISSING_FILE = Mistake(
    "missing_file",
    es=(
        "Falta un archivo",
        "El corrector solo tiene los archivos de la tarea y los que entregas, y no descarga nada. "
        "Pon el archivo junto al cuaderno y entrega los dos.",
    ),
    en=(
        "A file is missing",
        "The grader has only the assignment's files and those that you hand in, and it downloads "
        "nothing. Put the file beside the notebook, and hand in both.",
    ),
)
NO_NETWORK = Mistake(
    "no_network",
    es=(
        "Necesita internet",
        "El corrector no tiene red, así que no abre una URL ni descarga datos. Guarda el archivo "
        "junto al cuaderno, léelo de ahí y entrega los dos.",
    ),
    en=(
        "It needs the internet",
        "The grader has no network, so it cannot open a URL or download data. Save the file "
        "beside the notebook, read it from there and hand in both.",
    ),
)
NO_COLAB = Mistake(
    "no_colab",
    es=(
        "Necesita Colab o Google Drive",
        "El corrector no tiene `google.colab` ni tu Drive. No los uses en una respuesta, y "
        "entrega con el cuaderno los archivos que lea.",
    ),
    en=(
        "It needs Colab or Google Drive",
        "The grader has neither `google.colab` nor your Drive. Keep them out of your answers, and "
        "hand in with the notebook any file that it reads.",
    ),
)
NO_INPUT = Mistake(
    "no_input",
    es=(
        "Espera a que alguien escriba",
        "En el corrector nadie responde a `input()`. Escribe el valor en el código, o usa los "
        "argumentos de la función.",
    ),
    en=(
        "It waits for someone to type",
        "Nobody answers `input()` in the grader. Write the value in the code, or use the "
        "function's arguments.",
    ),
)
NO_PROGRAMS = Mistake(
    "no_programs",
    es=("Lanza otro programa", "El corrector no lanza otros programas. Hazlo con Python."),
    en=("It starts another program", "The grader starts no other programs. Do it in Python."),
)
# What a student may have had and the grader has not, by code.
LACKS = {
    m.code: m for m in (MISSING_PACKAGE, MISSING_FILE, NO_NETWORK, NO_COLAB, NO_INPUT, NO_PROGRAMS)
}
OUT_OF_MEMORY = Mistake(
    "memory",
    es=("Memoria agotada", "Busca un array enorme o una lista que crece sin parar."),
    en=("Out of memory", "Look for a huge array, or a list that never stops growing."),
)
STOPPED = Mistake(
    "timeout",
    es=("Hubo que detenerla", "No termina a tiempo, o cierra Python."),
    en=("It had to be stopped", "It does not finish in time, or it ends Python."),
)
TOO_LARGE = Mistake(
    "too_large",
    es=("Resultado demasiado grande", "Devuelve solo lo que se pide: hasta {limit} valores."),
    en=("Result too large", "Return only what is asked for: up to {limit} values."),
)
WRONG_TYPE = Mistake(
    "type",
    es=("Otro tipo de resultado", "Se esperaba que {what} fuese un número o un array de números."),
    en=("Another kind of result", "Expected {what} to be a number or an array of numbers."),
    vague=True,
)
UNUSABLE = Mistake(
    "unusable",
    es=(
        "El test no puede usarlo",
        "Revisa qué tipo de objeto debe ser `{name}`, y si le falta algún paso.",
    ),
    en=(
        "The test cannot use it",
        "Check what kind of object `{name}` should be, and whether it lacks a step.",
    ),
)
NOT_AS_ASKED = Mistake(
    "assertion",
    es=("No es lo que se pide", "Compara tu respuesta con el enunciado, punto por punto."),
    en=("Not what was asked for", "Compare your answer with the question, point by point."),
    vague=True,
)
TRANSPOSED = General(
    "transposed",
    es=(
        "Filas y columnas intercambiadas",
        "Has calculado {what} traspuesto. Mira en el enunciado qué representa cada fila.",
    ),
    en=(
        "Rows and columns swapped",
        "You have {what} transposed. Look in the question at what each row stands for.",
    ),
    credit="slip",
)
THRESHOLD = Mistake(
    "threshold",
    es=("No alcanza el umbral", "El test mide una cifra, que debe ser {bound}."),
    en=("Misses the threshold", "The test measures a figure, which must be {bound}."),
    vague=True,
)
FORBIDDEN = Mistake(
    "forbidden",
    es=("Usa algo prohibido", "Esta pregunta se resuelve sin `{rule}`, y tu código lo llama."),
    en=(
        "Uses something forbidden",
        "This question is to be done without `{rule}`, which your code calls.",
    ),
)
NOT_ALLOWED = Mistake(
    "forbidden",
    es=("Usa otra biblioteca", "Esta pregunta se resuelve solo con `{rule}` y Python estándar."),
    en=("Uses another library", "This question is to be done with only `{rule}` and Python."),
)
NOT_A_TABLE = Mistake(
    "not_a_table",
    es=("No es una tabla", "Se esperaba que {what} fuese una tabla de pandas, con sus etiquetas."),
    en=("Not a table", "Expected {what} to be a pandas table, with its labels."),
)
OTHER_LABELS = Mistake(
    "table_labels",
    es=("Otras filas o columnas", "Revisa qué {kind} tiene {what}, y cómo se llaman."),
    en=("Other rows or columns", "Check which {kind} {what} has, and what they are called."),
)
OTHER_ORDER = General(
    "table_order",
    es=("Otro orden", "Revisa el orden de las {kind} de {what}."),
    en=("Another order", "Check the order of the {kind} of {what}."),
    credit="slip",
)
WRONG_PARTS = Mistake(
    "parts",
    es=("Devuelve otras cosas", "La función debe devolver exactamente `{names}`."),
    en=("Returns other things", "The function must return exactly `{names}`."),
    vague=True,
)
WRONG_SHAPE = Mistake(
    "shape",
    es=("Tamaño o forma incorrectos", "Compara con el enunciado la forma que tiene {what}."),
    en=("Wrong size or shape", "Compare the shape of {what} with the one in the question."),
    vague=True,
)
NOT_FINITE = Mistake(
    "not_finite",
    es=("NaN, infinito o complejo", "Hay un valor así en {what}. Busca dónde aparece primero."),
    en=(
        "NaN, infinite or complex",
        "There is such a value in {what}. Find where it first appears.",
    ),
)
# The same, by what NumPy says went wrong on the way.
FLOAT_ERRORS = {
    "overflow": Mistake(
        "not_finite",
        es=("Desbordamiento", "Sale NaN o infinito, y un número no cabe en un real: `exp(1000)`."),
        en=("Overflow", "NaN or infinity comes out, and a number is too large, as `exp(1000)` is."),
    ),
    "divide by zero": Mistake(
        "not_finite",
        es=("División por 0 o `log(0)`", "Sale NaN o infinito, y NumPy avisa de una de las dos."),
        en=(
            "Division by 0 or `log(0)`",
            "NaN or infinity comes out, and NumPy reports one of those.",
        ),
    ),
    "invalid value": Mistake(
        "not_finite",
        es=("Operación sin resultado", "Sale NaN, y hay algo como `0 / 0` o `sqrt(-1)`."),
        en=(
            "An undefined operation",
            "NaN comes out, and there is one like `0 / 0` or `sqrt(-1)`.",
        ),
    ),
}
WRONG_VALUE = Mistake(
    "value",
    es=(
        "Valores incorrectos",
        "Repasa la definición del enunciado con un caso pequeño que puedas calcular a mano.",
    ),
    en=(
        "Wrong values",
        "Go through the question's definition on a case small enough to work by hand.",
    ),
    vague=True,
)
WRONG_LABELS = Mistake(
    "labels",
    es=("Etiquetas incorrectas", "Revisa la regla o el modelo, y qué etiqueta lleva cada clase."),
    en=("Wrong labels", "Check the rule or the model, and which label each class takes."),
    vague=True,
)
WRONG_MEAN = Mistake(
    "mean",
    es=("Muestra con otra media", "Revisa con qué media generas {what}."),
    en=("Sample with another mean", "Check the mean with which you draw {what}."),
)
WRONG_SPREAD = Mistake(
    "spread",
    es=("Muestra con otra dispersión", "Revisa con qué desviación típica generas {what}."),
    en=("Sample with another spread", "Check the standard deviation with which you draw {what}."),
)
WRONG_DISTRIBUTION = Mistake(
    "distribution",
    es=("Otra distribución", "Revisa de qué familia de distribuciones sale {what}."),
    en=("Another distribution", "Check which family of distributions {what} comes from."),
)
UNIFORM = General(
    "uniform",
    es=(
        "Muestra uniforme",
        "Los valores que tiene {what} se reparten como los de `rand`, `random` y `uniform`. Se "
        "pide otra distribución: la normal es `randn` o `normal`.",
    ),
    en=(
        "Uniform sample",
        "The values of {what} are spread as those of `rand`, `random` and `uniform` are. "
        "Another distribution is asked for: the normal is `randn` or `normal`.",
    ),
    credit="made_up",
)
SAME_SAMPLE = Mistake(
    "same_sample",
    es=(
        "La misma muestra en cada llamada",
        "Cada llamada debe sortear valores nuevos: no fijes la semilla dentro de la función ni "
        "reutilices datos ya generados.",
    ),
    en=(
        "The same sample at every call",
        "Each call must draw new values: do not fix the seed inside the function, or reuse data "
        "drawn earlier.",
    ),
)
OFF_CURVE = Mistake(
    "off_curve",
    es=("Puntos fuera de la curva", "Cada punto debe quedar a menos de {near} de la curva."),
    en=("Points off the curve", "Every point must lie within {near} of the curve."),
    vague=True,
)
CURVE_MISSING = Mistake(
    "curve_missing",
    es=(
        "Falta parte de la curva",
        "Cada punto de la curva debe tener uno tuyo a menos de {cover}. Busca todas las ramas, "
        "y usa más puntos donde es empinada.",
    ),
    en=(
        "Part of the curve is missing",
        "Every point of the curve needs one of yours within {cover}. Look for all the branches, "
        "and use more points where it is steep.",
    ),
)
BROKEN_TEST = Mistake(
    "broken_test",
    es=(
        "Falló el propio test",
        "Comprueba que devuelves los tipos y las formas que indica el enunciado. Si es así, avisa "
        "a tu docente.",
    ),
    en=(
        "The test itself failed",
        "Check that you return the types and shapes that the question states. If you do, tell "
        "your instructor.",
    ),
)
# The answer was stopped by one of the grader's limits, or ended Python.
STOPS = {"timeout", "crash", "memory", "disk", "threads", "out_of_time", "skipped"}
# Failures that never reached a comparison. Anything in the process may have caused them.
ACCIDENTS = {
    *("raised", "unknown_name", "missing_package", "not_finite", "unusable", "broken_test"),
    *("missing_file", "no_network", "no_colab", "no_input", "no_programs"),
    *STOPS,
}
