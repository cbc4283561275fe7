"""Values as plain data, and back, with their types. Reading trusts nothing that it is given."""

from __future__ import annotations

import numbers
import sys
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np

from tarealab.plain import (
    LONG_LIST,
    MAX_VALUES,
    Bounded,
    Coded,
    File,
    Opaque,
    TooLarge,
    plain,
    unmasked,
)

_AS_THEY_ARE = {type(None), bool, float, complex, File, Opaque}


class Sender(Bounded):
    """`other` is asked for whatever cannot cross by value."""

    def __init__(self, other: Callable[[Any, Sender, int], Any], tables: bool = True) -> None:
        self._other, self._tables = other, tables

    def send(self, value: Any, depth: int = 0) -> Any:
        # By its real type: `isinstance` believes what an object says of itself.
        kind = type(value)
        self.spend(1, depth)
        if kind in _AS_THEY_ARE:
            return value
        if issubclass(kind, np.ndarray):
            return self._array(value, depth)
        if kind is tuple:
            return tuple([self.send(item, depth + 1) for item in value])
        if issubclass(kind, int | np.integer) and not issubclass(kind, np.timedelta64):
            whole = int.__int__(value) if issubclass(kind, int) else int(value)
            self.spend(whole.bit_length() // 64)
            return whole if whole.bit_length() < 64 else Coded("int", hex(whole))
        if issubclass(kind, str):
            self.spend(len(value))
            return str.__str__(value)
        if kind is list:
            return self._list(value, depth)
        if kind is dict:
            pairs = [(self.send(k, depth + 1), self.send(v, depth + 1)) for k, v in value.items()]
            is_simple = all(type(key) in (str, int) for key, _ in pairs)
            return dict(pairs) if is_simple else Coded("dict", pairs)
        if kind in (set, frozenset):
            return Coded(kind.__name__, [self.send(item, depth + 1) for item in value])
        if kind is bytes:
            return Coded("bytes", self._array(np.frombuffer(value, np.uint8), depth))
        if value is ...:
            return Coded("blank", None)
        if kind.__module__.startswith(("pandas", "datetime")) or _is_from_pandas(kind):
            from tarealab.crossing import tables

            if not self._tables and tables.is_table(value):
                return plain(value)
            if coded := tables.send(value, self, depth):
                return coded
        is_number = issubclass(kind, np.bool_ | numbers.Complex | Decimal)
        if is_number and not kind.__module__.startswith("sympy"):
            return plain(value)
        return self._other(value, self, depth)

    def _list(self, items: list[Any], depth: int) -> Any:
        if len(items) > MAX_VALUES:
            raise TooLarge
        if len(items) > LONG_LIST and len(kinds := set(map(type, items))) == 1:
            is_numbers = issubclass(kinds.pop(), int | float | np.floating | np.integer)
            if is_numbers and (packed := np.array(items)).dtype.kind in "bif":
                return Coded("list", self._array(packed, depth))
        return [self.send(item, depth + 1) for item in items]

    def _array(self, value: Any, depth: int) -> Any:
        array = unmasked(value)
        if array.dtype.kind not in "biufcUmM":
            if array.size > MAX_VALUES:
                raise TooLarge
            items = self.send(array.ravel().tolist(), depth)
            return Coded("objects", (list(array.shape), items))
        self.spend(array.size)
        if array.dtype.kind in "mM":
            return Coded("times", (array.dtype.name, array.astype(np.int64)))
        return np.array(array)


def _is_from_pandas(kind: type) -> bool:
    pandas = sys.modules.get("pandas")
    families = (pandas.DataFrame, pandas.Series, np.datetime64, np.timedelta64) if pandas else ()
    return issubclass(kind, families)


def receive(sent: Any, other: Callable[[Coded], Any]) -> Any:
    """Raises some `Exception` for what `Sender` cannot have made."""
    kind = type(sent)
    if kind is list or kind is tuple:
        return kind([receive(item, other) for item in sent])
    if kind is dict:
        return {key: receive(item, other) for key, item in sent.items()}
    if kind is not Coded:
        return sent
    match sent.kind, receive(sent.parts, other):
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
            from tarealab.crossing import tables

            return tables.receive(name.removeprefix("pandas "), parts)
        case name, parts:
            return other(Coded(name, parts))
