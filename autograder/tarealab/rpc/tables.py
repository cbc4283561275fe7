"""pandas's tables, with their labels and dtypes, and the scalars that go in them."""

from __future__ import annotations

import datetime as dt
import re
from typing import Any

import numpy as np
import pandas as pd

from tarealab.runtime.plain import MAX_VALUES, Tagged, Walker

# pandas reads a file for some spellings of a dtype or a zone, so only these are handed to it.
_NULLABLE = re.compile(r"U?Int(8|16|32|64)|Float(32|64)|boolean|string|str")
_ZONE = re.compile(r"(?!dateutil)[A-Za-z][\w+:-]*(/[A-Za-z][\w+-]*){0,2}")
_SCALARS = (dt.date, dt.timedelta, np.datetime64, np.timedelta64, pd.Interval, pd.Period)


def is_table(value: Any) -> bool:
    return issubclass(type(value), pd.DataFrame | pd.Series | pd.Index)


def encode(value: Any, encoder: Walker, depth: int) -> Tagged | None:
    """Encode a table or a scalar of pandas's. Anything else, such as a group-by, gives None."""

    def tagged(kind: str, *parts: Any) -> Tagged:
        return Tagged(f"pandas {kind}", parts)

    def labels(index: pd.Index) -> Tagged:
        if isinstance(index, pd.RangeIndex):
            encoder.spend(len(index) // 8)
            return tagged("range", index.start, index.stop, index.step, item(index.name))
        levels = [column(index.get_level_values(at)) for at in range(index.nlevels)]
        return tagged("index", levels, [item(name) for name in index.names])

    def item(cell: Any) -> Any:
        return encoder.walk(cell, depth + 1)

    def column(values: Any) -> Any:
        dtype, array = values.dtype, values.array
        if isinstance(dtype, pd.CategoricalDtype):
            return tagged("category", item(array.codes), column(dtype.categories), dtype.ordered)
        if isinstance(dtype, pd.DatetimeTZDtype):
            return tagged("zoned", item(array.tz_convert(None).to_numpy()), str(dtype.tz))
        if isinstance(dtype, pd.IntervalDtype):
            return tagged("intervals", column(array.left), column(array.right), dtype.closed)
        if isinstance(dtype, pd.PeriodDtype):
            return tagged("periods", item(array.asi8), array.freqstr)
        if isinstance(dtype, np.dtype) and dtype.kind != "O":
            return item(values.to_numpy())
        cells = values.to_numpy(object)
        # The text goes as one buffer, since a column of it soon outgrows a message's JSON.
        is_text = np.array([type(cell) is str for cell in cells], bool)
        text = "".join(cells[is_text]).encode(errors="surrogatepass")
        words = np.frombuffer(text.ljust(len(text) + -len(text) % 8), np.uint64)
        lengths = np.array([len(cell) for cell in cells[is_text]], np.int64)
        name = dtype.name if _NULLABLE.fullmatch(dtype.name) else "object"
        return tagged("cells", name, is_text, item(words), item(lengths), item([*cells[~is_text]]))

    kind = type(value)
    if issubclass(kind, pd.DataFrame):
        columns = [column(series) for _, series in pd.DataFrame(value).items()]
        return tagged("frame", labels(value.index), labels(value.columns), columns)
    if issubclass(kind, pd.Series):
        return tagged("series", labels(value.index), item(value.name), column(value))
    if issubclass(kind, pd.Index):
        return labels(value)
    if value is pd.NA or value is pd.NaT:
        return tagged("missing", value is pd.NA)
    if kind is dt.date:
        return tagged("date", value.toordinal())
    return tagged("scalar", column(pd.Series([value]))) if issubclass(kind, _SCALARS) else None


def decode(kind: str, parts: Any) -> Any:
    match kind, parts:
        case "range", (int(start), int(stop), int(step), name) if (
            len(range(start, stop, step)) <= MAX_VALUES
        ):
            return pd.RangeIndex(start, stop, step, name=name)
        case "index", ([level], [name]):
            return pd.Index(level, dtype=level.dtype, name=name, tupleize_cols=False)
        case "index", (list(levels), list(names)):
            return pd.MultiIndex.from_arrays(levels, names=names)
        case "category", (np.ndarray() as codes, categories, bool(ordered)):
            return pd.Categorical.from_codes(codes, pd.Index(categories), ordered)
        case "zoned", (np.ndarray() as times, str(zone)):
            in_utc = pd.DatetimeIndex(times, tz="UTC")
            return (in_utc.tz_convert(zone) if _ZONE.fullmatch(zone) else in_utc).array
        case "intervals", (left, right, str(closed)):
            return pd.arrays.IntervalArray.from_arrays(left, right, closed)
        case "periods", (np.ndarray() as ordinals, str(frequency)):
            return pd.arrays.PeriodArray(ordinals, dtype=pd.PeriodDtype(frequency))
        case "cells", (str(name), is_text, words, lengths, list(others)):
            text, ends = words.tobytes().decode(errors="surrogatepass"), lengths.cumsum().tolist()
            if (lengths < 0).any():
                raise ValueError("not a length")
            cells = np.empty(len(is_text), object)
            cells[is_text] = [text[a:b] for a, b in zip([0, *ends], ends, strict=False)]
            cells[~is_text] = np.fromiter(others, object, len(others))
            return pd.array(cells, dtype=name) if _NULLABLE.fullmatch(name) else cells
        case "series", (pd.Index() as index, name, values):
            return pd.Series(values, index, values.dtype, name)
        case "frame", (pd.Index() as index, pd.Index() as names, list(columns)):
            series = {at: pd.Series(each, dtype=each.dtype) for at, each in enumerate(columns)}
            if any(len(each) != len(index) for each in columns):
                raise ValueError("not a table")
            frame = pd.DataFrame(series, pd.RangeIndex(len(index)))
            return frame.set_axis(index).set_axis(names, axis=1)
        case "missing", (bool(is_na),):
            return pd.NA if is_na else pd.NaT
        case "date", (int(ordinal),):
            return dt.date.fromordinal(ordinal)
        case "scalar", (values,):
            return pd.Series(values)[0]
    raise ValueError(f"not a {kind}")
