"""Take apart a value that is neither one array nor one table, to compare it part by part."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import numpy as np

from tarealab.checks.shapes import What, came_back, named, unlabelled
from tarealab.feedback import mistakes
from tarealab.feedback.failure import Failure
from tarealab.feedback.text import Text
from tarealab.rpc.handles import dereferenced

_PART = Text(es="{what} (parte {label})", en="{what} (part {label})")
_KEYS = Text(es="claves", en="keys")
_SHOULD_BE = Text(es="Deben ser {keys}.", en="They should be {keys}.")
_LONGEST = 200


def has_parts(expected: Any) -> bool:
    if isinstance(expected, dict):
        return any(map(_is_container, expected.values())) and not _is_a_table(expected)
    if _is_labelled(expected):
        return False
    try:
        array = np.asarray(expected)
    except ValueError:
        return True
    if isinstance(expected, list | tuple) and any(map(_is_labelled, expected)):
        return True
    if array.dtype == object and array.ndim and any(map(_is_container, array.flat)):
        return True
    if array.dtype.kind == "c":
        return bool(array.imag.any())
    return array.ndim > 2 and not (array.dtype.kind in "biuf" and np.isfinite(array).all())


def paired(got: Any, expected: Any, what: What) -> list[tuple[Any, Any, Text]]:
    """Each part of both, and what to call it. Raises Failure if `got` has other parts."""
    got = dereferenced(got)
    if isinstance(expected, dict):
        pairs = _by_key(got, expected, what)
    else:
        pairs = _real_and_imaginary(got, expected) or _by_position(got, expected, what)
    return [(*pair, _PART.format(what=named(what), label=at)) for at, pair in pairs.items()]


def _by_key(got: Any, expected: dict[Any, Any], what: What) -> dict[object, tuple[Any, Any]]:
    if hasattr(got, "iloc") and got.ndim == 1 and got.index.is_unique:
        got = got.to_dict()
    if not isinstance(got, dict):
        raise Failure(mistakes.NOT_A_TABLE.format(what=named(what)), came_back(got))
    if got.keys() != expected.keys():
        keys = _SHOULD_BE.format(keys=f"`{repr(list(expected))[:_LONGEST]}`")
        raise Failure(mistakes.OTHER_LABELS.format(kind=_KEYS, what=named(what)), keys)
    return {f"`{key!r}`": (got[key], part) for key, part in expected.items()}


def _by_position(got: Any, expected: Any, what: What) -> dict[object, tuple[Any, Any]]:
    items = got if isinstance(got, list | tuple) else unlabelled(got)
    is_sequence = isinstance(items, list | tuple) or getattr(items, "ndim", 0) > 0
    if not is_sequence or len(items) != len(expected):
        raise Failure(mistakes.WRONG_SHAPE.format(what=named(what)), came_back(got))
    return dict(enumerate(zip(items, expected, strict=True), 1))


def _real_and_imaginary(got: Any, expected: Any) -> dict[object, tuple[Any, Any]]:
    with suppress(ValueError):
        if (wanted := np.asarray(expected)).dtype.kind == "c":
            values = None
            with suppress(ValueError, TypeError):
                values = np.asarray(unlabelled(got), complex)
            real, imaginary = (got, got) if values is None else (values.real, values.imag)
            return {"real": (real, wanted.real), "imag": (imaginary, wanted.imag)}
    return {}


def _is_labelled(value: Any) -> bool:
    return isinstance(value, dict | set | frozenset) or hasattr(value, "iloc")


def _is_container(value: Any) -> bool:
    return isinstance(value, list | tuple) or _is_labelled(value) or getattr(value, "ndim", 0) > 0


def _is_a_table(columns: dict[Any, Any]) -> bool:
    """Whether a dict holds columns: dicts with the same keys, or sequences of one length."""
    shapes: set[object] = set()
    for column in columns.values():
        is_a_dict = isinstance(column, dict)
        if not _is_container(column) or isinstance(column, set | frozenset):
            return False
        if getattr(column, "ndim", 1) > 1:
            return False
        if any(map(_is_container, column.values() if is_a_dict else column)):
            return False
        shapes.add(frozenset(column.keys()) if _is_labelled(column) else len(column))
    return len(shapes) == 1
