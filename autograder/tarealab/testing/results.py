"""Results side by side: the student's, and the right one or a mistaken one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tarealab.checks.shapes import parts
from tarealab.feedback.evidence import Likeness, NoResult
from tarealab.rpc.handles import is_handle
from tarealab.runtime.plain import File, plain

# A result's floats or texts, by position, key or column, or under None if it has one part only.
Parts = dict[Any, NDArray[Any]]

_SIMPLE = {type(None), type(...), bool, int, float, complex, str, range, File}


@dataclass(frozen=True)
class Tolerance:
    """A test's tolerance. It tells which results are wrong, and which match a known mistake."""

    tol: float = 1e-6
    rel: float = 0.0

    def same(self, got: Any, wanted: Any) -> bool:
        """Whether two results agree. A part of `wanted` that is `...` may be anything."""
        if type(got) is NoResult or type(wanted) is NoResult:
            return got is wanted is NoResult.RAISED
        if isinstance(wanted, Likeness):
            return isinstance(got, Likeness) and wanted.is_like(got)
        theirs, ours = split(got, wanted), split(wanted, wanted)
        return bool(theirs and ours) and all(map(self._equal, theirs.values(), ours.values()))  # type: ignore[union-attr]

    def _equal(self, got: NDArray[Any], wanted: NDArray[Any]) -> bool:
        if got.dtype != float or wanted.dtype != float or got.shape != wanted.shape:
            return np.array_equal(got, wanted)
        # The least relative slack is float32's.
        return np.allclose(got, wanted, max(self.rel, 2e-7), self.tol, equal_nan=True)


@dataclass
class Observation:
    """One call or comparison."""

    # The position of its case.
    case: int
    got: Any
    right: Any
    is_wrong: bool
    # The call's arguments, by the solution's names for them. A comparison has none.
    arguments: dict[str, Any] = field(default_factory=dict)
    what: Mapping[str, str] | str | None = None
    # The result before the test file's `comparable` changed it.
    as_returned: Any = None
    is_compared: bool = False
    # Whether the call came after its case had failed, and whether it is one that no test makes.
    is_further: bool = False
    is_extra: bool = False

    @property
    def rank(self) -> tuple[bool, bool]:
        """A sort key that puts first what is likeliest to refute a cause, which saves work."""
        return self.is_further, not self.is_wrong


def split(value: Any, like: Any) -> Parts | None:
    """Split `value` into the parts that `like` has, or return None if it has others."""
    if not is_data(value):
        return None
    try:
        if type(like) is tuple and like:
            found = dict(enumerate(parts(value, *map(str, range(len(like))))))
            return {at: _array(found[at]) for at, part in enumerate(like) if part is not ...}
        if type(like) is dict and like:
            return {key: _array(value[key]) for key in like}
        if hasattr(like, "iloc") and hasattr(value, "iloc") and like.shape == value.shape:
            has_its_labels = all({*a} == {*b} for a, b in zip(value.axes, like.axes, strict=True))
            is_in_order = all(a.equals(b) for a, b in zip(value.axes, like.axes, strict=True))
            value = value.reindex_like(like) if has_its_labels and not is_in_order else value
        if hasattr(like, "columns") and like.columns.is_unique and like.size:
            columns = type(like)(value).set_axis(like.columns, axis=1)
            return {name: _array(column) for name, column in columns.items()}
        return {None: _array(value)}
    except Exception:
        return None


def _array(value: Any) -> NDArray[Any]:
    value = sorted(value, key=repr) if type(value) is set else value
    # Dates are not plain data, and are compared as they are written.
    is_dated = getattr(getattr(value, "dtype", None), "kind", "") in ("M", "m")
    value = plain(value.astype(str) if is_dated else value)
    try:
        array = np.asarray(list(value.values()) if type(value) is dict else value)
    except ValueError:
        array = np.asarray(repr(value))
    return array.astype(float if array.dtype.kind in "biuf" else str).squeeze()


def is_data(value: Any) -> bool:
    """Whether a value can be read and copied without asking the student's process."""
    kind = type(value)
    if kind in (list, tuple, set, dict):
        return all(map(is_data, value.values() if kind is dict else value))
    if kind is np.ndarray:
        return bool(value.dtype != object or all(map(is_data, value.flat)))
    is_a_table = kind.__module__.startswith("pandas") and kind.__name__ in ("DataFrame", "Series")
    return kind in _SIMPLE or issubclass(kind, np.generic) or (is_a_table and not is_handle(value))
