"""Read a result as the arrays that were asked for, in whatever form it came."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tarealab.feedback import mistakes
from tarealab.feedback.failure import Failure
from tarealab.feedback.text import Text
from tarealab.rpc.handles import dereferenced, is_handle
from tarealab.runtime.plain import MAX_VALUES, Opaque, TooLarge, plain

Floats = NDArray[np.float64]
Shape = Sequence[int | None]
# What to call a value in a message: a variable's name, or a phrase in each language.
What = Mapping[str, str] | str | None

_RESULT = Text(es="el resultado", en="the result")
_CAME_BACK = Text(es="Llegó {got}.", en="What came back is {got}.")
_INSTEAD_OF = Text(
    es="Llegó {got}, y se pedía {wanted}.", en="What came back is {got}; {wanted} was asked for."
)
_NUMBER = Text(es="un número", en="a number")
_ARRAY = Text(es="un array de forma {shape}", en="an array of shape {shape}")
_ITEMS = Text(es="un `{kind}` de longitud {count}", en="a `{kind}` of length {count}")
_OBJECT = Text(es="un objeto `{kind}`", en="a `{kind}` object")


def numbers(value: Any, shape: Shape | None = None, *, what: What = None) -> Floats:
    """Read `value` as an array of finite floats, or fail.

    Axes of length 1 are added or dropped to give it `shape`, where `None` allows any length.
    """
    value = value if _holds_only_numbers(value) else unlabelled(value)
    array = _as_array(value)
    if array is None:
        raise Failure(mistakes.WRONG_TYPE.format(what=named(what)), _mismatch(value, shape))
    if shape is not None:
        array = _fit(array, shape)
        if array is None:
            raise Failure(mistakes.WRONG_SHAPE.format(what=named(what)), _mismatch(value, shape))
    if not np.isfinite(array).all() or (
        array.dtype.kind == "c" and np.abs(array.imag).max(initial=0) > 1e-9
    ):
        raise Failure(mistakes.NOT_FINITE.format(what=named(what)))
    return np.array(array.real, dtype=float)


def parts(value: Any, *names: str) -> tuple[Any, ...]:
    """Unpack a result of several parts: `X, y = parts(result, "X", "y")`."""
    value = dereferenced(value) if is_handle(value) else value
    value = value if isinstance(value, tuple | list | dict) else unlabelled(value)
    if isinstance(value, dict) and set(value) == set(names):
        return tuple(value[name] for name in names)
    items = value
    if isinstance(value, np.ndarray) and value.size == len(names):
        items = value.ravel()
    is_sequence = isinstance(items, tuple | list) or (isinstance(items, np.ndarray) and items.ndim)
    if not is_sequence or len(items) != len(names):
        raise Failure(mistakes.WRONG_PARTS.format(names=", ".join(names)), _mismatch(value, None))
    return tuple(items)


def unlabelled(value: Any) -> Any:
    """What a result holds, as arrays, lists and dicts, whatever it came in."""
    try:
        return plain(dereferenced(value))
    except TooLarge:
        raise Failure(mistakes.TOO_LARGE.format(limit=MAX_VALUES)) from None


def came_back(value: Any, shape: Shape | None = None) -> Text:
    return _mismatch(unlabelled(value), shape)


def named(what: What) -> Mapping[str, str] | str:
    return f"`{what}`" if isinstance(what, str) else what or _RESULT


def _holds_only_numbers(value: Any) -> bool:
    """Whether a value can skip being reduced item by item, which takes long."""
    if type(value) is not list:
        return type(value) is np.ndarray and value.dtype != object
    are_rows = set(map(type, value)) == {list}
    items = list(itertools.chain.from_iterable(value)) if are_rows else value
    kinds = set(map(type, items))
    return kinds == {float} or (kinds == {int} and max(map(abs, items)) < 2**63)


def _as_array(value: Any) -> NDArray[Any] | None:
    if isinstance(value, dict):
        # What a pandas Series with named entries has become.
        value = list(value.values())
    try:
        array = np.asarray(value)
    except ValueError:
        # Numbers mixed with one-element arrays.
        if not all(_is_single(item) for item in value):
            return None
        array = np.array([np.ravel(item)[0] for item in value])
    return array if array.dtype.kind in "biufc" else None


def _is_single(item: Any) -> bool:
    array = _as_array(item)
    return array is not None and array.size == 1


def _fit(array: NDArray[Any], shape: Shape) -> NDArray[Any] | None:
    free = list(shape).count(None)
    if array.size == 0 and free:
        return array.reshape([length or 0 for length in shape])
    if _matches(array.shape, shape):
        return array
    lengths = array.squeeze().shape
    for wanted in ([n for n in shape if n != 1], [n for n in shape if n not in (1, None)]):
        if free <= 1 and _matches(lengths, wanted):
            return array.reshape([-1 if length is None else length for length in shape])
    return None


def _matches(lengths: Sequence[int], shape: Shape) -> bool:
    return len(lengths) == len(shape) and all(
        wanted in (None, length) for length, wanted in zip(lengths, shape, strict=True)
    )


def _mismatch(value: Any, shape: Shape | None) -> Text:
    if shape is None:
        return _CAME_BACK.format(got=_describe(value))
    wanted = _ARRAY.format(shape=str(tuple(shape)).replace("None", "k")) if shape else _NUMBER
    return _INSTEAD_OF.format(got=_describe(value), wanted=wanted)


def _describe(value: Any) -> Text:
    if isinstance(value, np.ndarray) and value.dtype.kind == "U":
        return _ITEMS.format(kind="array[str]", count=value.size)
    if isinstance(value, np.ndarray):
        return _ARRAY.format(shape=value.shape)
    if isinstance(value, tuple | list | dict):
        return _ITEMS.format(kind=type(value).__name__, count=len(value))
    if isinstance(value, int | float | complex | np.number):
        return _NUMBER
    kind = value.type_name if isinstance(value, Opaque) else type(value).__name__
    return _OBJECT.format(kind=kind[:60])
