"""The causes that can be found for any question. Each says what was seen, and then what to try."""

from tarealab.feedback.failure import General
from tarealab.feedback.text import Text

THE_FACTOR = Text(es="El factor es {number}.", en="The factor is {number}.")
THE_OFFSET = Text(es="La diferencia es {number}.", en="The difference is {number}.")

CONSTANT = General(
    "constant",
    es=(
        "El mismo resultado para datos distintos",
        "Devuelves lo mismo en llamadas cuyos resultados correctos son distintos. Comprueba que "
        "lo calculas a partir de los argumentos.",
    ),
    en=(
        "The same result for different inputs",
        "You return the same for calls whose right results differ. Check that you work it out "
        "from the arguments.",
    ),
    credit="made_up",
)
IGNORED = General(
    "argument_ignored",
    es=(
        "Resultados que ignoran un argumento",
        "Tus resultados son los correctos para un valor fijo de `{name}`. Revisa cómo lo usas.",
    ),
    en=(
        "Results that ignore an argument",
        "Your results are the right ones for one fixed value of `{name}`. Check how you use it.",
    ),
)
UNREAD = General(
    "argument_ignored",
    es=("Un argumento sin usar", "Tu función nunca lee el valor que recibe en `{name}`."),
    en=("An argument is not used", "Your function never reads the value passed as `{name}`."),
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
    es=("Falla con un tipo de entrada", "De las llamadas probadas, solo falla cuando {trait}."),
    en=("Fails on one kind of input", "Of the calls tried, it fails only when {trait}."),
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
COLUMNS_REVERSED = General(
    "reversed",
    es=("Columnas al revés", "Has calculado {what} con las columnas en orden inverso: y por x."),
    en=("Columns reversed", "You have the columns of {what} in reverse order, such as y for x."),
    credit="slip",
)
SORTED = General(
    "reordered",
    es=("Valores ordenados", "Has calculado {what} con los valores correctos, pero ordenados."),
    en=("Values sorted", "You have the right values in {what}, but sorted by size."),
    credit="slip",
)
ROUNDED = General(
    "rounded",
    es=("Resultado redondeado", "Has calculado {what} redondeado. Redondea solo al imprimir."),
    en=("Result rounded", "You have {what} rounded. Round only when you print."),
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
OFF_BY_ONE = General(
    "off_by_one",
    es=("Una unidad de diferencia", "Has calculado {what} {sign} 1. ¿Se cuenta desde 0 o desde 1?"),
    en=("Off by one", "You have {what} {sign} 1. Does counting start at 0 or at 1?"),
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
AGGREGATED = General(
    "aggregated",
    es=(
        "Un solo número en vez de todos",
        "Has resumido {what} en su suma, su media o un extremo, y se piden todos sus valores.",
    ),
    en=(
        "One number in place of all",
        "You have only the sum, mean or an extreme of {what}, and all its values are asked for.",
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
LOG_BASE = General(
    "log_base",
    es=("Logaritmo en otra base", "Tus resultados son los de la base {used}, y se pide {asked}."),
    en=("Logarithm in another base", "Your results are those of base {used}, and not {asked}."),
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
        "Tus resultados son los que da el otro divisor. `np.std` y `np.var` usan n; pandas y "
        "`np.cov`, n - 1. `ddof` lo cambia.",
    ),
    en=(
        "n for n - 1, or the reverse",
        "Your results are those that the other divisor gives. `np.std` and `np.var` use n, and "
        "pandas and `np.cov` use n - 1. `ddof` changes it.",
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
