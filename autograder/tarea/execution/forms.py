"""The same values as lists, columns or arrays, between a student's code and a lent function."""

from contextlib import suppress
from typing import Any

import numpy as np


def in_form_of(example: Any, result: Any) -> tuple[Any, bool]:
    """`result` with columns, flat arrays or lists as in `example`, and whether that changed it."""
    if isinstance(result, tuple) and isinstance(example, tuple | list):
        if len(result) == len(example) > 0:
            parts, changed = zip(*map(in_form_of, example, result), strict=True)
            return parts, any(changed)
    elif isinstance(result, np.ndarray) and isinstance(example, list):
        return result.tolist(), True
    elif isinstance(result, np.ndarray) and isinstance(example, np.ndarray):
        vectors = [array.ndim and array.shape[1:] in ((), (1,)) for array in (result, example)]
        if all(vectors) and result.ndim != example.ndim:
            return result.reshape(-1, *example.shape[1:]), True
    return result, False


def as_arrays(arguments: Any) -> Any:
    """A student's own helper may take lists where the reference is written for arrays."""

    def converted(value: Any) -> Any:
        with suppress(ValueError):
            if isinstance(value, list | tuple) and np.asarray(value).dtype.kind in "biuf":
                return np.asarray(value)
        return value

    args, kwargs = arguments
    return tuple(map(converted, args)), {name: converted(item) for name, item in kwargs.items()}
