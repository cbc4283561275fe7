"""A handle: a test's reference to an object that stays in the student's process.

It is compared here, by the data that it holds, so what it claims to equal counts for nothing.
"""

from __future__ import annotations

import operator
import sys
import types
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from types import MappingProxyType
from typing import Any, cast

import numpy as np

from tarealab.runtime.plain import Opaque

# A function that takes an operation's name and arguments, and returns its result.
Ask = Callable[..., Any]

ARITHMETIC = ("add", "sub", "mul", "matmul", "truediv", "mod", "pow", "and_", "or_", "neg")

ORDER = ("lt", "le", "gt", "ge")
# The supplied code's, by name, while an inline test runs.
supplied_classes: ContextVar[Mapping[str, Any]] = ContextVar(
    "supplied", default=MappingProxyType({})
)

_SPECIAL = {f"__{side}{name.rstrip('_')}__" for name in ARITHMETIC for side in ("", "r")}
_SPECIAL |= {f"__{name}__" for name in (*ORDER, "eq", "ne", "abs", "hash", "contains", "init")}
_UNNAMED = {
    ("builtins", kind.__name__): kind for kind in vars(types).values() if type(kind) is type
}
_UNASKED = object()
# Libraries look for these, and would follow a pointer or a recipe that they found there.
_NEVER_ASKED = ("__array", "__pandas", "__dlpack", "__deepcopy", "__mro_entries", "_typ", "_repr_")
# What crosses by value, so that no handle can be one.
_BY_VALUE = {"ndarray", "DataFrame", "Series", "Index", "str", "int", "float", "bool", "complex"}


class Handle:
    _is_own = False
    _posing: type = object
    _bases: tuple[type, ...] | None = None

    def __init__(self, number: int, ask: Ask) -> None:
        vars(self).update(_number=number, _ask=ask, _data=_UNASKED)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """The object's nearest class that this process has imported, so that `isinstance` works."""
        return type(self) if self._posing is object else self._posing

    def __getattribute__(self, name: str) -> Any:
        """Forward a special method that a test calls by name, such as `__eq__`, to the object."""
        if name in _SPECIAL:
            return self._ask("getattr", self, name)
        return object.__getattribute__(self, name)

    def __getattr__(self, name: str) -> Any:
        if name == "__bases__" and self._bases is not None:
            return self._bases
        if name.startswith(_NEVER_ASKED) or name == "__bases__":
            raise AttributeError(name)
        return self._ask("getattr", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._ask("setattr", self, name, value)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._ask("call", self, *args, **kwargs)

    def __iter__(self) -> Iterator[Any]:
        iterator = self._ask("iter", self)
        while (item := self._ask("next", iterator, ...)) is not ...:
            yield item

    def __next__(self) -> Any:
        if (item := self._ask("next", self, ...)) is ...:
            raise StopIteration
        return item

    def __contains__(self, wanted: Any) -> bool:
        return any(item is wanted or item == wanted for item in self)

    def __instancecheck__(self, instance: Any) -> bool:
        return is_handle(instance) and self._ask("isinstance", instance, self) is True

    def __eq__(self, other: Any) -> Any:
        if other is self or (self._bases and other is self._bases[0]):
            return True
        data = dereferenced(self)
        if _is_opaque(data) and is_handle(other) and self._is_own:
            state = self._ask("state", self)
            # Instances with no attributes would all be equal.
            return bool(state[1]) and _same(state, self._ask("state", other))
        return False if _is_opaque(data) else data == dereferenced(other)

    def __hash__(self) -> int:
        return hash(self._number)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.asarray(dereferenced(self), dtype)

    def __format__(self, style: str) -> str:
        return format(dereferenced(self), style) if style else str(self)


def _add_operations() -> None:
    def asking(operation: str) -> Callable[..., Any]:
        return lambda self, *args: self._ask(operation, self, *args)

    def by_value(function: Callable[..., Any], reflected: bool = False) -> Callable[..., Any]:
        def method(self: Handle, *others: Any) -> Any:
            name, operands = function.__name__, (self, *others)[:: -1 if reflected else 1]
            if name in (*ARITHMETIC, *ORDER) and (self._is_own or _is_opaque(dereferenced(self))):
                if all(map(is_handle, operands)):
                    return self._ask(name, *operands)
                # Against a number of the test's, an object could make up the difference.
                if name in ARITHMETIC and is_handle(result := self._ask(name, *operands)):
                    return result
            return function(*map(dereferenced, operands))

        return method

    for name in ("getitem", "setitem", "len", "bool", "str", "repr"):
        setattr(Handle, f"__{name}__", asking(name))
    for name in (*ARITHMETIC, *ORDER, "abs"):
        setattr(Handle, f"__{name.rstrip('_')}__", by_value(getattr(operator, name)))
    for name in ARITHMETIC[:-1]:
        setattr(Handle, f"__r{name.rstrip('_')}__", by_value(getattr(operator, name), True))
    for function in (float, int, round):
        setattr(Handle, f"__{function.__name__}__", by_value(function))


_add_operations()


class _Named(type):
    """A metaclass that makes `type(model) == LogisticRegression` work on a handle."""

    def __eq__(cls, other: object) -> bool:
        return cls is other or other is vars(cls).get("_exactly")

    __hash__ = type.__hash__


def make(number: int, mro: Any, class_mro: Any, ask: Ask) -> Handle:
    """Make a handle. `mro` is the MRO of the object's type, and `class_mro` that of a class."""
    known, own = ([_known(*each) for each in names] for names in (mro, class_mro))
    members = {
        "_exactly": known[0] or Handle,
        "_is_own": mro[0][0] == "__main__",
        "_posing": next((kind for kind in known if kind and not own), object),
        "_bases": (own[0] or object, *filter(None, own[1:])) if own else None,
        "__doc__": property(lambda self: self._ask("getattr", self, "__doc__")),
    }
    kind = _Named(mro[0][1].rpartition(".")[2][:60], (Handle,), members)
    return cast(Handle, kind(number, ask))


def _known(module: str, name: str) -> type | None:
    """The class of that name, if this process has imported it already."""
    if module == "__main__":
        found = supplied_classes.get().get(name)
    else:
        found = vars(sys.modules.get(module) or sys).get(name) or _UNNAMED.get((module, name))
    return found if isinstance(found, type) and name not in _BY_VALUE else None


def is_handle(value: Any) -> bool:
    return issubclass(type(value), Handle)


def number_of(handle: Handle) -> int:
    return int(vars(handle)["_number"])


def dereferenced(value: Any) -> Any:
    """The value, with each handle in it replaced by the data that its object holds."""
    kind = type(value)
    if kind in (list, tuple):
        return kind(map(dereferenced, value))
    if kind is dict:
        return {key: dereferenced(item) for key, item in value.items()}
    if not is_handle(value):
        return value
    # Reading an iterator uses it up, whereas any other object may have changed since.
    if (data := vars(value)["_data"]) is _UNASKED:
        data = value._ask("data", value)
        if type(data) is list and _is_an_iterator(value):
            vars(value)["_data"] = data
    return data


def _is_an_iterator(handle: Handle) -> bool:
    try:
        return bool(is_handle(handle._ask("getattr", handle, "__next__")))
    except AttributeError:
        return False


def _same(one: Any, other: Any) -> bool:
    """Whether two objects' attributes are equal. One that holds no data equals nothing."""
    if type(one) is dict and type(other) is dict:
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if type(one) in (list, tuple) and type(other) is type(one):
        return len(one) == len(other) and all(map(_same, one, other))
    return not _is_opaque(one) and bool(np.array_equal(one, other))


def _is_opaque(data: Any) -> bool:
    return type(data) is Opaque
