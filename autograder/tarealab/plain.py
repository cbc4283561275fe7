"""Plain data, and any value reduced to it: without labels or types, only what it holds."""

from __future__ import annotations

import itertools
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
class Coded:
    """Plain data that stands for a value of another type, such as a set, a table or a handle."""

    kind: str
    parts: Any


def loosened(value: Any) -> Any:
    """A container's items in a built-in one. None for anything else."""
    if isinstance(value, Mapping):
        return dict(value.items())
    if isinstance(value, tuple):
        return tuple(value)
    if isinstance(value, Sequence | Set | ValuesView | Iterator):
        return list(itertools.islice(value, MAX_VALUES + 1))
    return None


def plain(value: object) -> Any:
    """None, bool, int, float, complex, str, ndarray, Opaque, or a tuple, list or dict of them."""
    return _Reducer().reduce(value, 0)


def unmasked(value: Any) -> Any:
    """Any kind of array as a plain one, with NaN for what was masked."""
    if type(value) is not np.ndarray and np.ma.is_masked(value):
        value = np.ma.filled(value.astype(float), np.nan)
    return np.asarray(value)


class Bounded:
    """A walk through one value, which may be endless."""

    _room = MAX_VALUES

    def spend(self, count: int, depth: int = 0) -> None:
        self._room -= count
        if self._room < 0 or depth > MAX_DEPTH:
            raise TooLarge


class _Reducer(Bounded):
    def reduce(self, value: Any, depth: int) -> Any:
        self.spend(1, depth)
        if value is None or type(value) in (bool, float, File, Opaque):
            return value
        # Before the abstract classes below, which are slow to ask.
        if isinstance(value, np.ndarray):
            return self.array(value, depth)
        if isinstance(value, tuple):
            return tuple([self.reduce(item, depth + 1) for item in value])
        if isinstance(value, str):
            self.spend(len(value))
            return str.__str__(value)
        if isinstance(value, np.bool_):
            return bool(value)
        if isinstance(value, numbers.Integral):
            whole = int(value)
            return whole if whole.bit_length() < 64 else float("inf")
        if isinstance(value, numbers.Real | Decimal):
            return float(value)
        if isinstance(value, numbers.Complex):
            return complex(value)
        if isinstance(value, Mapping):
            return {_key(key): self.reduce(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | range | Set | ValuesView | Iterator):
            return self.sequence(value, depth)
        return self.from_library(value, depth)

    def sequence(self, value: Iterable[Any], depth: int) -> Any:
        items = [self.reduce(item, depth + 1) for item in itertools.islice(value, MAX_VALUES + 1)]
        if len(items) > LONG_LIST:
            try:
                packed = np.array(items)
            except ValueError:
                return items
            if packed.dtype.kind in "biuf":
                return packed
        return items

    def array(self, value: Any, depth: int) -> Any:
        array = unmasked(value)
        if array.dtype.kind not in "biufcU":
            return self.reduce(array.tolist(), depth + 1)
        self.spend(array.size)
        return np.array(array)

    def from_library(self, value: Any, depth: int) -> Any:
        library = type(value).__module__.partition(".")[0]
        if library == "pandas" and hasattr(value, "to_numpy") and hasattr(value, "ndim"):
            # A Series with named entries is as much a dict as a vector.
            if value.ndim == 1 and _has_named_entries(value):
                return self.reduce(value.to_dict(), depth + 1)
            return self.array(value.to_numpy(), depth)
        if library == "scipy" and hasattr(value, "toarray"):
            return self.array(value.toarray(), depth)
        if library == "array":
            return self.sequence(value, depth)
        if library == "collections" and isinstance(value, Iterable):
            return self.sequence(value, depth)
        if library == "sympy":
            if hasattr(value, "tolist"):
                return self.reduce(value.tolist(), depth + 1)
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
