"""Plain data, and the walk that reduces any value to it, without its labels or its type."""

from __future__ import annotations

import itertools
import math
import numbers
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

MAX_VALUES = 4_000_000
MAX_DEPTH = 12
# Past this length a list of numbers becomes an array, which travels far faster.
LONG_LIST = 256


class TooLarge(Exception):
    """The value holds more than MAX_VALUES items, or nests deeper than MAX_DEPTH."""


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not plain data. Only the name of its type is kept."""

    type_name: str

    def __getattr__(self, name: str) -> Any:
        kind = vars(self).get("type_name")
        raise AttributeError(f"it is a `{kind}` object, and not the data that was asked for")


@dataclass(frozen=True)
class File:
    """An argument that reaches the student's function as the path of a file with this text."""

    name: str
    text: str


@dataclass(frozen=True)
class Tagged:
    """Plain data that stands for a value of another type, such as a set, a table or a handle."""

    kind: str
    parts: Any


_ALREADY_PLAIN = {type(None), bool, float, complex, File, Opaque}


def as_builtin(value: Any) -> Any:
    """A container's items in a built-in container, or None for any other value."""
    if isinstance(value, Mapping):
        return dict(value.items())
    if isinstance(value, tuple):
        return tuple(value)
    if isinstance(value, Sequence | Set | ValuesView | Iterator):
        return list(itertools.islice(value, MAX_VALUES + 1))
    return None


def plain(value: object) -> Any:
    """The value as None, numbers, text, arrays and `Opaque`, or tuples, lists and dicts of them."""
    return Walker().walk(value)


def unmasked(value: Any) -> Any:
    """Any kind of array as a plain one, with NaN for what was masked."""
    if type(value) is not np.ndarray and np.ma.is_masked(value):
        value = np.ma.filled(value.astype(float), np.nan)
    return np.asarray(value)


class Walker:
    """A walk that reduces one value, which may be endless, to plain data.

    `rpc.values.Encoder` is the same walk, and keeps the types that this one drops.
    """

    _room = MAX_VALUES

    def spend(self, count: int, depth: int = 0) -> None:
        self._room -= count
        if self._room < 0 or depth > MAX_DEPTH:
            raise TooLarge

    def walk(self, value: Any, depth: int = 0) -> Any:
        # The real type decides, since `isinstance` believes what an object says of itself.
        kind = type(value)
        self.spend(1, depth)
        if kind in _ALREADY_PLAIN:
            return value
        if issubclass(kind, np.ndarray):
            return self.array(unmasked(value), depth)
        if kind is tuple:
            return tuple([self.walk(item, depth + 1) for item in value])
        if issubclass(kind, int | np.integer) and not issubclass(kind, np.timedelta64):
            whole = int.__int__(value) if issubclass(kind, int) else int(value)
            return whole if whole.bit_length() < 64 else self.long_integer(whole)
        if issubclass(kind, str):
            self.spend(len(value))
            return str.__str__(value)
        return self.other(value, depth)

    def long_integer(self, whole: int) -> Any:
        """An integer that no array can hold becomes the nearest float."""
        if abs(whole) <= sys.float_info.max:
            return float(whole)
        return math.inf if whole > 0 else -math.inf

    def other(self, value: Any, depth: int) -> Any:
        if isinstance(value, np.bool_):
            return bool(value)
        if isinstance(value, numbers.Integral):
            return self.walk(int(value), depth)
        if isinstance(value, numbers.Real | Decimal):
            return float(value)
        if isinstance(value, numbers.Complex):
            return complex(value)
        if isinstance(value, tuple):
            return self.walk(tuple(value), depth)
        if isinstance(value, Mapping):
            return {_key(key): self.walk(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | range | Set | ValuesView | Iterator):
            return self.sequence(value, depth)
        return self.from_library(value, depth)

    def sequence(self, value: Iterable[Any], depth: int) -> Any:
        items = [self.walk(item, depth + 1) for item in itertools.islice(value, MAX_VALUES + 1)]
        if len(items) > LONG_LIST:
            try:
                packed = np.array(items)
            except ValueError:
                return items
            if packed.dtype.kind in "biuf":
                return packed
        return items

    def array(self, array: Any, depth: int) -> Any:
        if array.dtype.kind not in "biufcU":
            return self.walk(array.tolist(), depth + 1)
        self.spend(array.size)
        return np.array(array)

    def from_library(self, value: Any, depth: int) -> Any:
        library = type(value).__module__.partition(".")[0]
        if library == "pandas" and hasattr(value, "to_numpy") and hasattr(value, "ndim"):
            # A Series with named entries is as much a dict as a vector.
            if value.ndim == 1 and _has_named_entries(value):
                return self.walk(value.to_dict(), depth + 1)
            return self.array(unmasked(value.to_numpy()), depth)
        if library == "scipy" and hasattr(value, "toarray"):
            return self.array(value.toarray(), depth)
        if library in ("array", "collections") and isinstance(value, Iterable):
            return self.sequence(value, depth)
        if library == "sympy":
            if hasattr(value, "tolist"):
                return self.walk(value.tolist(), depth + 1)
            if isinstance(value, sys.modules["sympy"].FiniteSet | sys.modules["sympy"].Tuple):
                return self.sequence(value, depth)
            if getattr(value, "is_number", False):
                number = complex(value)
                return number if number.imag else number.real
        if hasattr(type(value), "__array__") and library != "tarealab":
            # A tensor that tracks gradients gives up its values only when detached.
            return self.array(np.asarray(getattr(value, "detach", lambda: value)()), depth)
        return Opaque(type(value).__name__)


def _has_named_entries(series: Any) -> bool:
    index = getattr(series, "index", None)
    return index is not None and index.inferred_type == "string" and bool(index.is_unique)


def _key(key: object) -> str | int:
    return int(key) if isinstance(key, numbers.Integral) else str(key)
