"""A digest of all that an answer can see, to tell whether two states are the same to it.

It follows the real objects: globals, defaults, closures, classes, the student's modules, and the
attributes of libraries that the code names. It never stands in for a state, and only spares runs.
"""

import builtins
import decimal
import hashlib
import marshal
import os
import pickle
import random
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

import matplotlib
import numpy as np

from tarealab.running.ownership import is_own, is_own_file, names_in

_MOST_BYTES, _MOST_OBJECTS = 2**24, 20_000
_LARGE = 1000
# Another draw is no reason for another attempt.
_GENERATORS = (np.random.RandomState, np.random.Generator, random.Random)
_CODE = (FunctionType, BuiltinFunctionType, np.ufunc, type, ModuleType)
# These find things by names that the code does not spell out.
_BY_NAME = {"eval", "exec", "globals", "vars", "getattr", "__import__", "import_module", "modules"}
_BY_NAME |= {"__dict__", "__globals__", "get_ipython"}
# Libraries with no settings that bear on a result, or none but those in `settings`.
_UNDERSTOOD = {*sys.stdlib_module_names} - {"locale", "logging"}
_UNDERSTOOD |= {"numpy", "scipy", "sklearn", "pandas", "matplotlib", "seaborn", "contourpy"}
_UNDERSTOOD |= {"IPython", "tarealab"}
# Known by their address, which must not be used again.
_kept: dict[int, object] = {}


def imprint(function: Any, answers: Mapping[str, Any], around: str | None) -> dict[str, Any]:
    """The fields of an `Imprint`."""
    walk = _Walk(_Digest(_MOST_BYTES), (*_CODE, *_GENERATORS), _MOST_OBJECTS)
    try:
        walk.dump((around, function))
    except Exception:
        return {"answers": list(answers)}
    reached = [name for name, own in answers.items() if name in walk.names or id(own) in walk.seen]
    digest = walk.digest.hexdigest() if around and walk.libraries <= _UNDERSTOOD else None
    return {"digest": digest, "answers": reached, "reads_data": walk.reads_data}


@dataclass
class Exact:
    """Of one value, with the states of its generators."""

    digest: str | None = None
    # The names that its code reads, and the containers in it, by their address.
    names: set[str] = field(default_factory=set)
    parts: dict[int, Any] = field(default_factory=dict)


def exact(value: Any, arrays: dict[int, Any]) -> Exact:
    """Values that are looked at together share `arrays`, so that a large one is read once."""
    walk = _Walk(_Digest(16 * _MOST_BYTES), _CODE, 5 * _MOST_OBJECTS)
    walk.arrays = arrays
    try:
        walk.dump(value)
    except Exception:
        return Exact()
    seen = (part for _, part in walk.memo.copy().values())
    parts = [value, *(part for part in seen if isinstance(part, list | dict | set | np.ndarray))]
    return Exact(walk.digest.hexdigest(), walk.names, {id(part): part for part in parts})


def surroundings(home: str) -> str | None:
    """What any answer can see without naming it. None if it cannot be read."""
    try:
        return repr(files_under(home)) + settings()
    except Exception:
        return None


def files_under(home: str) -> dict[str, tuple[int, int]]:
    paths = (os.path.join(folder, name) for folder, _, names in os.walk(home) for name in names)
    return {path: ((s := os.stat(path)).st_size, s.st_mtime_ns) for path in sorted(paths)}


def settings() -> str:
    found: list[Any] = [np.geterr(), np.get_printoptions(), decimal.getcontext()]
    found += [sys.modules["sklearn"].get_config()] if "sklearn" in sys.modules else []
    found += [vars(sys.modules["pandas"].options)] if "pandas" in sys.modules else []
    found += [dict.values(matplotlib.rcParams), sys.getrecursionlimit()]
    return repr((os.getcwd(), found, list(os.environ.items())))


class _Digest:
    def __init__(self, room: int) -> None:
        self.hash, self._room = hashlib.sha1(usedforsecurity=False), room

    def write(self, data: Any) -> None:
        self._room -= memoryview(data).nbytes
        if self._room < 0:
            raise OverflowError
        self.hash.update(data)


class _Walk(pickle.Pickler):
    """Pickling visits everything. Its bytes are only hashed, and never loaded."""

    def __init__(self, sink: _Digest, by_identity: tuple[type, ...], room: int) -> None:
        super().__init__(sink, protocol=5)
        self.digest = sink.hash
        self.names: set[str] = set()
        self.libraries: set[str] = set()
        self.reads_data = False
        self.arrays: dict[int, Any] | None = None
        self.seen: set[int] = set()
        self._by_identity, self._room = by_identity, room

    def persistent_id(self, value: Any) -> Any:
        self._room -= 1
        if self._room < 0:
            raise OverflowError
        if type(value) is str:
            # As bytes, since pickle writes equal strings apart if they are not one object.
            return value.encode(errors="replace")
        if self.arrays is not None and type(value) is np.ndarray and value.size > _LARGE:
            if id(value) not in self.arrays:
                self.arrays[id(value)] = value, _array_digest(value)
            return self.arrays[id(value)][1]
        if type(value).__name__ == "CallbackRegistry":
            # Matplotlib's counts the times that it is pickled.
            return b""
        if isinstance(value, staticmethod | classmethod | property | MethodType):
            return [getattr(value, part, None) for part in ("__func__", "__self__", "fget")]
        if not (isinstance(value, self._by_identity) or (callable(value) and is_own(value))):
            return None
        _kept[id(value)] = value
        if id(value) in self.seen:
            return id(value)
        self.seen.add(id(value))
        return [id(value), self._parts(value)]

    def _parts(self, value: Any) -> Any:
        if isinstance(value, FunctionType) and (value.__closure__ or is_own(value)):
            return self._function(value)
        if isinstance(value, type | ModuleType) and _is_written_here(value):
            self.reads_data = True
            members = vars(value).items()
            own = [(k, v) for k, v in members if callable(v) or not k.startswith(("__", "_abc"))]
            return own, getattr(value, "__bases__", None)
        if isinstance(value, BuiltinFunctionType):
            return value.__self__
        if is_own(value):
            return value.__wrapped__, getattr(value, "cache_info", tuple)()
        return None

    def _function(self, function: FunctionType) -> Any:
        held = [cell.cell_contents for cell in function.__closure__ or ()]
        if not is_own_file(function.__code__.co_filename):
            # A library's wrapper, perhaps around the student's own code.
            return (held, vars(function)) if is_own(function) else list(filter(is_own, held))
        names = sorted(names_in(function.__code__))
        if not _BY_NAME.isdisjoint(names):
            raise LookupError("it may reach anything")
        self.names.update(names, [function.__name__])
        scopes = (function.__globals__, vars(builtins), sys.modules)
        found = [next((scope[name] for scope in scopes if name in scope), None) for name in names]
        held += [*found, *(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        self.libraries.update(filter(None, map(_library_of, held)))
        self.reads_data |= any(not (item is None or isinstance(item, _CODE)) for item in held)
        return id(function.__code__), held, vars(function), _attributes(held, names)


def _attributes(owners: list[Any], names: list[str]) -> list[int]:
    """Which objects the libraries hold under these names, so that a patch shows."""
    found, pending = {}, list(owners)
    while pending:
        owner = pending.pop()
        for scope in (owner,) if isinstance(owner, ModuleType) else getattr(owner, "__mro__", ()):
            for name in filter(vars(scope).__contains__, names):
                if id(member := vars(scope)[name]) not in found:
                    found[id(member)] = member
                    pending += [member] if isinstance(member, ModuleType | type) else []
    _kept.update(found)
    return list(found)


def _array_digest(array: Any) -> bytes | None:
    """None if it holds objects that must be followed one by one."""
    if not array.dtype.hasobject:
        content = pickle.dumps(array, 5)
    elif set(map(type, items := array.ravel().tolist())) <= {str, float, int, bool, type(None)}:
        content = marshal.dumps((array.shape, items), 2)
    else:
        return None
    return hashlib.sha1(content, usedforsecurity=False).digest()


def _library_of(value: Any) -> str | None:
    """None for what the student wrote."""
    if isinstance(value, ModuleType):
        module: Any = value
    else:
        owner = value if isinstance(value, FunctionType | type) else type(value)
        module = sys.modules.get(owner.__module__)
    return None if not module or _is_written_here(module) else module.__name__.partition(".")[0]


def _is_written_here(value: type | ModuleType) -> bool:
    module = sys.modules.get(value.__module__) if isinstance(value, type) else value
    about = vars(module) if module else {"__name__": "__main__"}
    return about["__name__"] == "__main__" or is_own_file(about.get("__file__") or "<none>")
