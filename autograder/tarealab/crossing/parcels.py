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

from tarealab.plain import Coded, TooLarge

# The module of what supplied cells define when they are run for a test. Notebooks have their own.
SUPPLIED = "supplied"
_MOST_BYTES = 24 * 2**20


class _Packer(pickle.Pickler):
    def persistent_id(self, value: Any) -> str | None:
        is_code = type(value) is FunctionType or issubclass(type(value), type)
        if is_code and value.__module__ == SUPPLIED and value.__qualname__.isidentifier():
            return str(value.__qualname__)
        return None


def pack(value: Any) -> Coded | None:
    """None if it cannot be packed."""
    file = io.BytesIO()
    try:
        _Packer(file).dump(value)
    except Exception:
        return None
    if file.tell() > _MOST_BYTES:
        raise TooLarge
    file.write(bytes(-file.tell() % 8))
    return Coded("parcel", np.frombuffer(file.getvalue(), np.uint64))


def unpack(words: Any, notebook: Mapping[str, Any]) -> Any:
    class Opener(pickle.Unpickler):
        def persistent_load(self, name: str) -> Any:
            if name not in notebook:
                raise NameError(f"name {name!r} is not defined", name=name)
            return notebook[name]

    return Opener(io.BytesIO(words.tobytes())).load()
