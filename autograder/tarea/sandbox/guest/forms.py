"""The same values as lists, columns or tables, between a student's code and a lent function."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

_SHAPES = {"column": (-1, 1), "row": (1, -1)}


def form_of(value: Any) -> Any:
    """Plain data that says how a result is laid out: its type, shape, kind and column names."""
    if isinstance(value, tuple):
        return tuple(map(form_of, value[:16]))
    kind, shape = type(value).__name__, list(getattr(value, "shape", ()))
    if kind not in ("list", "ndarray", "matrix", "Series", "DataFrame"):
        return None
    layout = "flat" if len(shape) == 1 else ""
    if len(shape) == 2 and 1 in shape:
        layout = "column" if shape[1] == 1 else "row"
    columns = [str(name) for name in value.columns[:1000]] if kind == "DataFrame" else []
    is_bool = getattr(value, "dtype", None) == np.dtype(bool)
    return {"type": kind, "layout": layout, "bool": is_bool, "columns": columns}


def in_form(form: Any, result: Any) -> Any:
    if type(result) is tuple:
        fits = isinstance(form, tuple) and len(form) == len(result)
        return tuple(map(in_form, form if fits else [None] * len(result), result))
    if not (isinstance(result, np.ndarray) and isinstance(form, dict)):
        # A NumPy float does all that Python's does, and the student's own was probably one.
        return np.float64(result) if isinstance(result, float) else result
    if result.ndim == 1 and form["layout"] in _SHAPES:
        result = result.reshape(_SHAPES[form["layout"]])
    elif result.shape[1:] == (1,) and form["layout"] == "flat":
        result = result.ravel()
    if form["bool"] and np.isin(result, (0, 1)).all():
        result = result.astype(bool)
    match form["type"], result.shape:
        case "list", _:
            return result.tolist()
        case "matrix", (_, _):
            return np.asmatrix(result)
        case "Series", (_,):
            return pd.Series(result)
        case "DataFrame", (_, width):
            named = width == len(form["columns"]) and not form["columns"][0].isdigit()
            return pd.DataFrame(result, columns=form["columns"] if named else None)
    return result


def as_arrays(arguments: Any) -> Any:
    """A student's own helper may take lists where the reference is written for arrays."""

    def converted(value: Any) -> Any:
        with suppress(ValueError):
            if isinstance(value, list | tuple) and np.asarray(value).dtype.kind in "biuf":
                return np.asarray(value)
        return value

    args, kwargs = arguments
    return tuple(map(converted, args)), {name: converted(item) for name, item in kwargs.items()}


def tables_among(args: Any) -> list[Any]:
    return [value for value in args if isinstance(value, pd.Series | pd.DataFrame)]


def labelled_as(result: Any, args: Any) -> Any:
    """Arithmetic on a table keeps its labels, so the student's own may well have."""
    for given in tables_among(args) if type(result) is np.ndarray else ():
        if given.shape == result.shape:
            return (pd.Series if given.ndim == 1 else pd.DataFrame)(result, *given.axes)
    return result
