"""Results side by side: the student's, and the right one or a mistaken one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tarealab.checks.shapes import Floats, parts
from tarealab.crossing.handles import is_handle
from tarealab.evidence import Likeness, NoResult
from tarealab.plain import File, plain

# A result's numbers, part by part: by position or key, or under None if it has one part only.
Parts = dict[Any, Floats]

_SIMPLE = {type(None), type(...), bool, int, float, complex, str, range, File}


@dataclass(frozen=True)
class Tolerance:
    tol: float = 1e-6
    rel: float = 0.0

    def near(self, got: Floats, wanted: Any) -> Any:
        # The least relative slack is float32's.
        return np.isclose(got, wanted, max(self.rel, 2e-7), self.tol, equal_nan=True)

    def equal(self, got: Floats, wanted: Any) -> bool:
        got, wanted = np.squeeze(got), np.squeeze(wanted)
        return bool(got.shape == wanted.shape and self.near(got, wanted).all())

    def same(self, got: Any, wanted: Any) -> bool:
        """A part of `wanted` that is `...` may be anything."""
        if type(got) is NoResult or type(wanted) is NoResult:
            return got is wanted is NoResult.RAISED
        if isinstance(wanted, Likeness):
            return isinstance(got, Likeness) and wanted.is_like(got)
        theirs, ours = split(got, wanted), split(wanted, wanted)
        if theirs is None or ours is None:
            return is_data(got) and is_data(wanted) and _same_data(got, wanted)
        return all(self.equal(theirs[key], ours[key]) for key in ours)


@dataclass
class Sighting:
    """One call or comparison."""

    # The position of its case.
    case: int
    got: Any
    right: Any
    is_wrong: bool
    # By the solution's names for them. A comparison has none.
    arguments: dict[str, Any] = field(default_factory=dict)
    what: Mapping[str, str] | str | None = None
    # Before it was made comparable.
    as_returned: Any = None


def split(value: Any, like: Any) -> Parts | None:
    """The numbers of `value`, in the parts that `like` has. None if it cannot be read so."""
    if not is_data(value):
        return None
    try:
        if type(like) is tuple:
            found = dict(enumerate(parts(value, *map(str, range(len(like))))))
            return {at: _floats(found[at]) for at, part in enumerate(like) if part is not ...}
        if type(like) is dict:
            return {key: _floats(value[key]) for key in like}
        if hasattr(like, "iloc") and hasattr(value, "iloc") and like.shape == value.shape:
            has_its_labels = all({*a} == {*b} for a, b in zip(value.axes, like.axes, strict=True))
            value = value.reindex_like(like) if has_its_labels else value
        return {None: _floats(value)}
    except Exception:
        return None


def _same_data(one: Any, other: Any) -> bool:
    try:
        np.testing.assert_equal(plain(one), plain(other))
    except Exception:
        return False
    return True


def _floats(value: Any) -> Floats:
    value = plain(value)
    array = np.asarray(list(value.values()) if type(value) is dict else value)
    if array.dtype.kind not in "biuf":
        raise TypeError
    return array.astype(float).squeeze()


def is_data(value: Any) -> bool:
    """Whether it can be read and copied without asking the student's process."""
    kind = type(value)
    if kind in (list, tuple, set, dict):
        return all(map(is_data, value.values() if kind is dict else value))
    if kind is np.ndarray:
        return bool(value.dtype != object or all(map(is_data, value.flat)))
    is_a_table = kind.__module__.startswith("pandas") and kind.__name__ in ("DataFrame", "Series")
    return kind in _SIMPLE or issubclass(kind, np.generic) or (is_a_table and not is_handle(value))
