"""A library's object on its way TO a student's code: a test's argument, or a value that is lent.

Only trusted processes pack one, and only the student's own opens one. It holds no code.
"""

from __future__ import annotations

import io
import pickle
from collections.abc import Mapping
from types import FunctionType
from typing import Any

import numpy as np

from tarealab.conventions import SUPPLIED
from tarealab.runtime.plain import Tagged, TooLarge

_MOST_BYTES = 24 * 2**20


class _Packer(pickle.Pickler):
    """The notebook's own functions and classes, which are those of `module`, go by their names."""

    def __init__(self, file: io.BytesIO, module: str) -> None:
        super().__init__(file, protocol=5)
        self._module = module

    def persistent_id(self, value: Any) -> str | None:
        is_code = type(value) is FunctionType or issubclass(type(value), type)
        if is_code and value.__module__ == self._module and value.__qualname__.isidentifier():
            return str(value.__qualname__)
        return None


class _Capped(io.BytesIO):
    """A buffer that refuses a large value before that is copied."""

    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > _MOST_BYTES:
            raise TooLarge
        return super().write(data)


def pack(value: Any, module: str = SUPPLIED) -> Tagged | None:
    """Pickle a value for the student's process, or return None if it cannot be pickled."""
    file = _Capped()
    try:
        _Packer(file, module).dump(value)
    except TooLarge:
        raise
    except Exception:
        return None
    file.write(bytes(-file.tell() % 8))
    return Tagged("pickle", np.frombuffer(file.getvalue(), np.uint64))


def unpack(words: Any, notebook: Mapping[str, Any]) -> Any:
    class Opener(pickle.Unpickler):
        def persistent_load(self, name: str) -> Any:
            try:
                return notebook[name]
            except KeyError:
                raise NameError(f"name {name!r} is not defined", name=name) from None

    return Opener(io.BytesIO(words.tobytes())).load()
