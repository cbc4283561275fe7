"""The kind of input on which alone an answer fails."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from tarealab.text import Text

# A trait must split the calls in a way that has under one chance in this many of being luck.
_ODDS = 5

_IS = Text(es="`{name}` es `{value}`", en="`{name}` is `{value}`")
_LEFT_OUT = Text(
    es="`{name}` toma su valor por defecto", en="`{name}` is left to take its default value"
)
_NEGATIVE = Text(es="`{name}` es negativo", en="`{name}` is negative")
_EQUAL = Text(es="`{name}` es igual a `{other}`", en="`{name}` equals `{other}`")
_ABOVE = Text(es="`{name}` es mayor que `{other}`", en="`{name}` is greater than `{other}`")
_EMPTY = Text(es="`{name}` está vacío", en="`{name}` is empty")
_ONE_ROW = Text(es="`{name}` tiene una sola fila o valor", en="`{name}` has a single row or value")
_NOT_SQUARE = Text(es="`{name}` no es cuadrada", en="`{name}` is not square")
_WIDE = Text(es="`{name}` tiene más columnas que filas", en="`{name}` has more columns than rows")
_ONE_COLUMN = Text(es="`{name}` tiene una sola columna", en="`{name}` has a single column")
_NOT_TWO = Text(es="`{name}` no tiene dos columnas", en="`{name}` does not have two columns")
_HAS_NAN = Text(es="`{name}` contiene `NaN`", en="`{name}` holds `NaN`")
_HAS_NEGATIVES = Text(es="`{name}` tiene valores negativos", en="`{name}` has negative values")
_HAS_REPEATS = Text(es="`{name}` tiene valores repetidos", en="`{name}` has repeated values")
_UNSORTED = Text(es="`{name}` no está ordenado", en="`{name}` is not sorted")
_ALL_ALIKE = Text(es="`{name}` tiene un solo valor distinto", en="`{name}` is all one value")
_SEVERAL = Text(
    es="`{name}` tiene más de dos valores distintos", en="`{name}` has over two different values"
)
_GAPS = Text(
    es="los valores de `{name}` no son 0, 1, 2… sin huecos",
    en="the values of `{name}` are not 0, 1, 2… with no gap",
)
_TEXT = Text(es="`{name}` contiene textos", en="`{name}` holds strings")
_NUMBERS = Text(es="`{name}` contiene números", en="`{name}` holds numbers")

Arguments = Mapping[str, Any]


def telling_trait(
    failing: Sequence[Arguments], passing: Sequence[Arguments], public: Sequence[Arguments]
) -> Text | None:
    """The one trait that all the failing calls have and no passing call has, if just one does.

    An argument that was left out is `...`.
    """
    if len(passing) < 2 or math.comb(len(failing) + len(passing), len(failing)) < _ODDS:
        return None
    # A text is quoted only if a public case has shown it.
    shown = {value for arguments in public for value in arguments.values() if type(value) is str}
    first, *others = (list(_traits(arguments, shown)) for arguments in failing)
    harmless = [trait for arguments in passing for trait in _traits(arguments, shown)]
    telling = [t for t in first if t not in harmless and all(t in other for other in others)]
    return telling[0] if len(telling) == 1 else None


def _traits(arguments: Arguments, shown: set[str]) -> Iterator[Text]:
    numbers = {k: v for k, v in arguments.items() if isinstance(v, int | float | np.number)}
    for name, value in arguments.items():
        if value is ...:
            yield _LEFT_OUT.format(name=name)
        elif value is None or type(value) is bool or (type(value) is str and value in shown):
            yield _IS.format(name=name, value=repr(value))
        elif name in numbers:
            yield from [_IS.format(name=name, value=0)] * bool(value == 0)
            yield from [_NEGATIVE.format(name=name)] * bool(np.real(value) < 0)
            # Namesakes, such as `mean1` and `mean2`.
            for other in (k for k in numbers if k != name and k[:-1] == name[:-1] != ""):
                if np.real(value) > np.real(numbers[other]):
                    yield _ABOVE.format(name=name, other=other)
                elif value == numbers[other] and name < other:
                    yield _EQUAL.format(name=name, other=other)
        elif type(value) in (list, tuple, np.ndarray):
            yield from (text.format(name=name) for text, holds in _of_an_array(value) if holds)


def _of_an_array(value: Any) -> Iterator[tuple[Text, object]]:
    try:
        array = np.atleast_1d(value)
    except ValueError:
        return
    yield _EMPTY, not array.size
    yield _ONE_ROW, len(array) == 1
    if array.ndim == 2:
        rows, columns = array.shape
        yield from [(_NOT_SQUARE, rows != columns), (_WIDE, 1 < rows < columns)]
        yield from [(_ONE_COLUMN, columns == 1), (_NOT_TWO, columns != 2)]
    yield from [(_TEXT, array.dtype.kind == "U"), (_NUMBERS, array.dtype.kind in "iuf")]
    if array.dtype.kind not in "iuf" or not array.size:
        return
    distinct = np.unique(array)
    yield from [(_HAS_NAN, np.isnan(array).any()), (_HAS_NEGATIVES, (array < 0).any())]
    if array.ndim == 1:
        yield _ALL_ALIKE, len(distinct) == 1 < len(array)
        yield _HAS_REPEATS, 1 < len(distinct) < len(array)
        yield _UNSORTED, (array[1:] < array[:-1]).any()
    if array.ndim == 1 and array.dtype.kind != "f":
        yield _SEVERAL, len(distinct) > 2
        yield _GAPS, distinct[0] >= 0 and distinct[-1] != len(distinct) - 1
