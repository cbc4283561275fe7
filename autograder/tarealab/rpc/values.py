"""Values as plain data, and back, with their types. Reading trusts nothing that it is given."""

from __future__ import annotations

import numbers
import sys
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np

from tarealab.runtime.plain import LONG_LIST, MAX_VALUES, Tagged, TooLarge, Walker, plain


class Encoder(Walker):
    """A walk that encodes a value's types. `fallback` gets whatever cannot cross by value."""

    def __init__(self, fallback: Callable[[Any, Encoder, int], Any], tables: bool = True) -> None:
        self._fallback, self._tables = fallback, tables

    encode = Walker.walk

    def long_integer(self, whole: int) -> Tagged:
        self.spend(whole.bit_length() // 64)
        return Tagged("int", hex(whole))

    def other(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind is list:
            return self._list(value, depth)
        if kind is dict:
            pairs = [
                (self.encode(k, depth + 1), self.encode(v, depth + 1)) for k, v in value.items()
            ]
            is_simple = all(type(key) in (str, int) for key, _ in pairs)
            return dict(pairs) if is_simple else Tagged("dict", pairs)
        if kind in (set, frozenset):
            return Tagged(kind.__name__, [self.encode(item, depth + 1) for item in value])
        if kind is bytes:
            return Tagged("bytes", self.array(np.frombuffer(value, np.uint8), depth))
        if value is ...:
            return Tagged("blank", None)
        if kind.__module__.startswith(("pandas", "datetime")) or _is_from_pandas(kind):
            from tarealab.rpc import tables

            if not self._tables and tables.is_table(value):
                return plain(value)
            if tagged := tables.encode(value, self, depth):
                return tagged
        is_number = issubclass(kind, np.bool_ | numbers.Complex | Decimal)
        if is_number and not kind.__module__.startswith("sympy"):
            return plain(value)
        return self._fallback(value, self, depth)

    def _list(self, items: list[Any], depth: int) -> Any:
        if len(items) > MAX_VALUES:
            raise TooLarge
        if len(items) > LONG_LIST and len(kinds := set(map(type, items))) == 1:
            is_numbers = issubclass(kinds.pop(), int | float | np.floating | np.integer)
            if is_numbers and (packed := np.array(items)).dtype.kind in "bif":
                return Tagged("list", self.array(packed, depth))
        return [self.encode(item, depth + 1) for item in items]

    def array(self, array: Any, depth: int) -> Any:
        if array.dtype.kind in "biufcU":
            return super().array(array, depth)
        if array.dtype.kind in "mM":
            return Tagged("times", (array.dtype.name, super().array(array.astype(np.int64), depth)))
        if array.size > MAX_VALUES:
            raise TooLarge
        return Tagged("objects", (list(array.shape), self.encode(array.ravel().tolist(), depth)))


def _is_from_pandas(kind: type) -> bool:
    pandas = sys.modules.get("pandas")
    families = (pandas.DataFrame, pandas.Series, np.datetime64, np.timedelta64) if pandas else ()
    return issubclass(kind, families)


def decode(encoded: Any, other: Callable[[Tagged], Any]) -> Any:
    """Decode what `Encoder` made. Anything that it cannot have made raises an `Exception`."""
    kind = type(encoded)
    if kind is list or kind is tuple:
        return kind([decode(item, other) for item in encoded])
    if kind is dict:
        return {key: decode(item, other) for key, item in encoded.items()}
    if kind is not Tagged:
        return encoded
    match encoded.kind, decode(encoded.parts, other):
        case "int", str(digits):
            return int(digits, 16)
        case "dict", list(pairs):
            return dict(pairs)
        case "set", list(items):
            return set(items)
        case "frozenset", list(items):
            return frozenset(items)
        case "bytes", np.ndarray() as array:
            return array.tobytes()
        case "list", np.ndarray() as array:
            return array.tolist()
        case "blank", None:
            return ...
        case "objects", (list(shape), list(items)):
            return np.fromiter(items, object, len(items)).reshape(shape)
        case "times", (str(name), np.ndarray() as ticks) if name.startswith(("datet", "timed")):
            return ticks.astype(np.int64).view(name)
        case name, parts if name.startswith("pandas "):
            from tarealab.rpc import tables

            return tables.decode(name.removeprefix("pandas "), parts)
        case name, parts:
            return other(Tagged(name, parts))
