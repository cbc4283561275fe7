"""The causes that can be found for any question."""

from tarealab.failure import General
from tarealab.text import Text

THE_FACTOR = Text(es="El factor es {number}.", en="The factor is {number}.")
THE_OFFSET = Text(es="La diferencia es {number}.", en="The difference is {number}.")

CONSTANT = General(
    "constant",
    es=(
        "El mismo resultado para datos distintos",
        "El resultado no cambia con los argumentos. Calcúlalo a partir de ellos, no con números "
        "fijos ni con variables del cuaderno.",
    ),
    en=(
        "The same result for different inputs",
        "The result does not change with the arguments. Work it out from them, and not from fixed "
        "numbers or the notebook's variables.",
    ),
    credit="made_up",
)
IGNORED = General(
    "argument_ignored",
    es=(
        "Un argumento sin usar",
        "El valor recibido en `{name}` no influye en tu resultado. Úsalo, en vez de un valor fijo "
        "o de una variable del cuaderno.",
    ),
    en=(
        "An argument is not used",
        "The value passed as `{name}` makes no difference to your result. Use it, and not a fixed "
        "value or a variable of the notebook.",
    ),
)
EXCHANGED = General(
    "arguments_swapped",
    es=(
        "Dos argumentos intercambiados",
        "Tus resultados son los correctos con `{one}` y `{other}` intercambiados. Revisa dónde "
        "usas cada uno.",
    ),
    en=(
        "Two arguments swapped",
        "Your results are the right ones with `{one}` and `{other}` swapped. Check where you use "
        "each.",
    ),
    credit="slip",
)
MISREAD = General(
    "argument_misread",
    es=(
        "Un argumento entra cambiado",
        "Tus resultados son los correctos con `{other}` en lugar de `{name}`. Revisa cómo lo usas.",
    ),
    en=(
        "An argument enters changed",
        "Your results are the right ones for `{other}` in place of `{name}`. Check how you use it.",
    ),
    credit="slip",
)
CUT_SHORT = General(
    "cut_short",
    es=(
        "Queda fuera un elemento",
        "Tus resultados son los correctos con `{other}` en lugar de `{name}`. Revisa los límites "
        "de tus bucles y tus índices.",
    ),
    en=(
        "One element is left out",
        "Your results are the right ones for `{other}` in place of `{name}`. Check the limits of "
        "your loops and slices.",
    ),
)
ONLY_WHEN = General(
    "only_when",
    es=("Falla con un tipo de entrada", "Solo falla cuando {trait}: prueba un caso así."),
    en=("Fails on one kind of input", "It fails only when {trait}: try such a case."),
)
SWAPPED = General(
    "parts_swapped",
    es=(
        "Resultados en otro orden",
        "Los valores son correctos, pero intercambiados. Devuélvelos en el orden, o con las "
        "claves, del enunciado.",
    ),
    en=(
        "Results in another order",
        "The values are right, but swapped. Return them in the order, or under the keys, that the "
        "question gives.",
    ),
    credit="slip",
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
FLATTENED = General(
    "flattened",
    es=(
        "Resultado aplanado",
        "Los valores son correctos, pero en una sola fila. Comprueba qué forma debe tener {what}.",
    ),
    en=(
        "Result flattened",
        "The values are right, but all in one row. Check which shape {what} should have.",
    ),
    credit="slip",
)
REVERSED = General(
    "reversed",
    es=(
        "En orden inverso",
        "Has calculado {what} con los valores correctos, pero del último al primero.",
    ),
    en=("In reverse order", "You have the right values in {what}, but from last to first."),
    credit="slip",
)
OTHER_ORDER = General(
    "reordered",
    es=(
        "Valores en otro orden",
        "Has calculado {what} con los valores correctos, pero en otras posiciones. Revisa si "
        "ordenas o cambias de forma algo.",
    ),
    en=(
        "Values in another order",
        "You have the right values in {what}, but in other positions. Check whether you sort or "
        "reshape something.",
    ),
    credit="slip",
)
NEGATED = General(
    "negated",
    es=(
        "Signo cambiado",
        "Has calculado {what} con el signo contrario. Busca un menos que falta o una resta al "
        "revés.",
    ),
    en=(
        "Opposite sign",
        "You have {what} with the opposite sign. Look for a missing minus, or a subtraction the "
        "wrong way round.",
    ),
    credit="slip",
)
COMPLEMENT = General(
    "complement",
    es=(
        "Justo lo contrario",
        "Has calculado 1 menos {what}: el error por el acierto, una clase por la otra o una "
        "condición al revés.",
    ),
    en=(
        "Just the opposite",
        "You have 1 minus {what}: the error for the accuracy, one class for the other, or a "
        "condition turned round.",
    ),
    credit="slip",
)
ONE_MORE = General(
    "one_more",
    es=("Sobra 1", "Has calculado {what} más 1. Revisa si se cuenta desde 0 o desde 1."),
    en=("Too large by 1", "You have {what} plus 1. Check whether counting starts at 0 or at 1."),
    credit="slip",
)
ONE_LESS = General(
    "one_less",
    es=(
        "Falta 1",
        "Has calculado {what} menos 1. Revisa si falta un término, o si se cuenta desde 0 o desde "
        "1.",
    ),
    en=(
        "Too small by 1",
        "You have {what} minus 1. Check for a missing term, or whether counting starts at 0 or at "
        "1.",
    ),
    credit="slip",
)
TRUNCATED = General(
    "truncated",
    es=(
        "Se pierden los decimales",
        "Has calculado {what} sin decimales. Busca un `//`, un `int` o un array de enteros donde "
        "guardas reales.",
    ),
    en=(
        "The decimals are lost",
        "You have {what} with no decimals. Look for a `//`, an `int`, or an integer array that "
        "you store floats in.",
    ),
)
UNSIGNED = General(
    "unsigned",
    es=("Se pierde el signo", "Has calculado {what} en valor absoluto, y puede ser negativo."),
    en=("The sign is lost", "You have the absolute value of {what}, which may be negative."),
)
ONLY_SIGN = General(
    "only_sign",
    es=("Solo el signo", "Has calculado solo qué signo tiene {what}, y se pide su valor."),
    en=("Only the sign", "You have only the sign of {what}, and its value is asked for."),
)
SQUARED = General(
    "result_squared",
    es=("Resultado al cuadrado", "Has calculado {what} al cuadrado. ¿Falta una raíz?"),
    en=("Result squared", "You have the square of {what}. Is a root missing?"),
)
ROOT = General(
    "result_rooted",
    es=(
        "Sobra una raíz",
        "Has calculado {what} bajo una raíz cuadrada. Quítala, o eleva al cuadrado.",
    ),
    en=(
        "One root too many",
        "You have the square root of {what}. Leave the root out, or square it.",
    ),
)
RECIPROCAL = General(
    "reciprocal",
    es=(
        "Cociente al revés",
        "Has calculado 1 dividido por {what}. Revisa el numerador y el denominador.",
    ),
    en=(
        "Ratio upside down",
        "You have 1 divided by {what}. Check the numerator and the denominator.",
    ),
)
LOGARITHM = General(
    "logarithm",
    es=("Sobra un logaritmo", "Has calculado {what} en escala logarítmica. ¿Falta un `exp`?"),
    en=("One logarithm too many", "You have the logarithm of {what}. Is an `exp` missing?"),
)
EXPONENTIAL = General(
    "exponential",
    es=("Falta un logaritmo", "Has calculado e elevado a {what}. ¿Falta un `log`?"),
    en=("A logarithm is missing", "You have the exponential of {what}. Is a `log` missing?"),
)
CUMULATIVE = General(
    "cumulative",
    es=(
        "Valores acumulados",
        "Has calculado {what} como suma acumulada, y se pide cada valor por separado.",
    ),
    en=(
        "Running totals",
        "You have the running total of {what}, and each value is asked for by itself.",
    ),
)
AGGREGATED = General(
    "aggregated",
    es=(
        "Un solo número en vez de todos",
        "Resumes {what} en su suma, su media o un extremo, y se piden todos sus valores.",
    ),
    en=(
        "One number in place of all",
        "You reduce {what} to its sum, its mean or an extreme, and all its values are asked for.",
    ),
)
PERCENT = General(
    "percent",
    es=(
        "Porcentaje en vez de fracción",
        "Has calculado {what} multiplicado por 100. Se pide una fracción.",
    ),
    en=("Percentage for fraction", "You have {what} multiplied by 100. A fraction is asked for."),
    credit="slip",
)
FRACTION = General(
    "fraction",
    es=(
        "Fracción en vez de porcentaje",
        "Has calculado {what} dividido por 100. Revisa en qué unidad se pide.",
    ),
    en=(
        "Fraction for percentage",
        "You have {what} divided by 100. Check which unit is asked for.",
    ),
    credit="slip",
)
NATURAL_LOG = General(
    "log_base",
    es=("Logaritmo en otra base", "Usas el logaritmo natural donde se pide la base 2."),
    en=("Logarithm in another base", "You use the natural logarithm where base 2 is asked for."),
    credit="slip",
)
BINARY_LOG = General(
    "log_base",
    es=("Logaritmo en otra base", "Usas la base 2 donde se pide el logaritmo natural."),
    en=("Logarithm in another base", "You use base 2 where the natural logarithm is asked for."),
    credit="slip",
)
DECIMAL_LOG = General(
    "log_base",
    es=("Logaritmo en otra base", "Usas la base 10, y se pide otra."),
    en=("Logarithm in another base", "You use base 10, and another is asked for."),
    credit="slip",
)
DEGREES = General(
    "angle_unit",
    es=("Ángulos en otra unidad", "Has calculado {what} en grados, y se piden radianes."),
    en=("Angles in another unit", "You have {what} in degrees, and radians are asked for."),
    credit="slip",
)
RADIANS = General(
    "angle_unit",
    es=("Ángulos en otra unidad", "Has calculado {what} en radianes, y se piden grados."),
    en=("Angles in another unit", "You have {what} in radians, and degrees are asked for."),
    credit="slip",
)
SUM_FOR_MEAN = General(
    "sum_for_mean",
    es=(
        "Suma en vez de media",
        "Has calculado {what} multiplicado por el número de datos. Falta dividir por él.",
    ),
    en=("Sum for mean", "You have {what} multiplied by the number of data. Divide by it."),
    credit="slip",
)
MEAN_FOR_SUM = General(
    "mean_for_sum",
    es=(
        "Media en vez de suma",
        "Has calculado {what} dividido por el número de datos. Sobra esa división.",
    ),
    en=("Mean for sum", "You have {what} divided by the number of data. Leave that division out."),
    credit="slip",
)
DIVISOR = General(
    "divisor",
    es=(
        "n por n - 1, o al revés",
        "Revisa qué divisor se pide. `np.std` y `np.var` usan n; pandas y `np.cov`, n - 1. `ddof` "
        "lo cambia.",
    ),
    en=(
        "n for n - 1, or the reverse",
        "Check which divisor is asked for. `np.std` and `np.var` use n, and pandas and `np.cov` "
        "use n - 1. `ddof` changes it.",
    ),
    credit="slip",
)
FACTOR = General(
    "factor",
    es=(
        "Un factor constante de diferencia",
        "Has calculado {what} multiplicado siempre por el mismo número. Busca una constante que "
        "falta o que sobra, o un cambio de unidad.",
    ),
    en=(
        "Off by a constant factor",
        "You have {what} multiplied by the same number every time. Look for a constant that is "
        "missing or extra, or a change of unit.",
    ),
    credit="slip",
)
OFFSET = General(
    "offset",
    es=(
        "Una cantidad constante de diferencia",
        "Has calculado {what} desplazado siempre en la misma cantidad. Busca un término que falta "
        "o que sobra.",
    ),
    en=(
        "Off by a constant amount",
        "You have {what} shifted by the same amount every time. Look for a term that is missing "
        "or extra.",
    ),
)
ONE_ITEM = General(
    "one_item",
    es=(
        "Solo el primer elemento o el último",
        "Has calculado {what} para un solo elemento. Revisa que guardas todos, y que el `return` "
        "está fuera del bucle.",
    ),
    en=(
        "Only the first item, or the last",
        "You have {what} for a single item. Check that you keep them all, and that the `return` "
        "is outside the loop.",
    ),
)
EXTRA_PARTS = General(
    "extra_parts",
    es=(
        "Devuelve cosas de más",
        "El resultado correcto está ahí, junto a otros valores. Devuelve solo lo que se pide.",
    ),
    en=(
        "Returns too much",
        "The right result is there, beside other values. Return only what is asked for.",
    ),
    credit="slip",
)
