"""Compare a result with the expected one, and with what the usual mistakes would give."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tarealab.checks.nesting import has_parts, paired
from tarealab.checks.shapes import Floats, What, named, numbers
from tarealab.feedback.evidence import fail, note
from tarealab.feedback.failure import Comparison, Failure, Mistake
from tarealab.feedback.mistakes import WRONG_LABELS, WRONG_VALUE
from tarealab.feedback.text import Text
from tarealab.rpc.handles import dereferenced, is_handle

# What each known mistake would return. A function of no arguments is called only when needed.
Mistakes = Mapping[Mistake, Any] | None
_Differences = Callable[[Floats, Floats], NDArray[np.bool_]]

_ONE_DIFFERS = Text(
    es="Se esperaba que {what} valiese {expected:.8g}, y vale {got:.8g}.",
    en="Expected {what} to be {expected:.8g}, and it is {got:.8g}.",
)
_SOME_DIFFER = Text(
    es="En {what} no coinciden {count} de {size} valores. En la posición {index} se esperaba "
    "{expected:.8g}, y hay {got:.8g}.",
    en="In {what}, {count} of {size} values differ. At position {index}, expected "
    "{expected:.8g} and found {got:.8g}.",
)


def require(
    condition: object, mistake: Mistake, detail: Mapping[str, str] | str | None = None
) -> None:
    """Fail with `mistake` unless `condition` holds."""
    if not condition:
        raise Failure(mistake, detail)


def close(
    got: Any,
    expected: ArrayLike,
    tol: float = 1e-6,
    *,
    rel: float = 0.0,
    ordered: bool | str = False,
    what: What = None,
    mistakes: Mistakes = None,
    otherwise: Mistake = WRONG_VALUE,
) -> None:
    """Fail unless each value is within `tol + rel * |expected|` of the expected one.

    Tables are matched by label. `ordered` asks for the order too: True, "rows" or "columns".
    """
    _compare(got, expected, _beyond(tol, rel), what, mistakes, otherwise, ordered, (tol, rel))


def is_close(got: Any, expected: ArrayLike, tol: float = 1e-6, *, rel: float = 0.0) -> bool:
    """Whether `close` would pass."""
    return _agrees(got, expected, _beyond(tol, rel))


def same_labels(
    got: Any,
    expected: ArrayLike,
    *,
    ignore: ArrayLike | None = None,
    what: What = None,
    mistakes: Mistakes = None,
    otherwise: Mistake = WRONG_LABELS,
) -> None:
    """Fail unless the labels are equal, as floats, ints or bools, outside the mask `ignore`."""
    counted = True if ignore is None else ~np.asarray(ignore, dtype=bool)

    def differences(labels: Floats, wanted: Floats) -> NDArray[np.bool_]:
        return np.asarray((np.abs(labels - wanted) > 1e-9) & counted)

    _compare(got, expected, differences, what, mistakes, otherwise)


def equal_up_to_sign(
    got: Any,
    expected: ArrayLike,
    tol: float = 1e-6,
    *,
    what: What = None,
    mistakes: Mistakes = None,
    otherwise: Mistake = WRONG_VALUE,
) -> None:
    """Fail unless each column (or the one vector) is close to the expected one or its negative."""

    def differences(columns: Floats, wanted: Floats) -> NDArray[np.bool_]:
        signs = np.where((columns * wanted).sum(axis=0) < 0, -1.0, 1.0)
        return _beyond(tol, 0.0)(columns * signs, wanted)

    _compare(got, expected, differences, what, mistakes, otherwise, False, (tol, 0.0))


def recognise(failure: Failure, mistakes: Mistakes, fits: Callable[[Any], bool]) -> Failure:
    """Name `failure` after the first mistake whose outcome `fits`. Other cases may refute it."""
    known = dict(mistakes or {})

    @functools.cache
    def gives_it(mistake: Mistake) -> bool:
        return fits(known[mistake]() if callable(known[mistake]) else known[mistake])

    def looks_like(code: str) -> bool | None:
        namesakes = [mistake for mistake in known if mistake.code == code]
        return any(map(gives_it, namesakes)) if namesakes else None

    if found := next(filter(gives_it, known), None):
        failure.otherwise = failure.mistake
        failure = failure.renamed(found)
    failure.looks_like = looks_like
    return failure


def _beyond(tol: float, rel: float) -> _Differences:
    # The 1e-12 keeps rounding from failing a large value under a small absolute tolerance.
    return lambda got, wanted: ~(np.abs(got - wanted) <= tol + (rel + 1e-12) * np.abs(wanted))


def _agrees(got: Any, expected: ArrayLike, differences: _Differences) -> bool:
    if has_parts(expected := _dense(expected)) or _is_more_than_numbers(expected):
        return not _failure(got, expected, differences, False, None, WRONG_VALUE)
    wanted = np.asarray(expected, dtype=float)
    try:
        return not differences(numbers(got, wanted.shape), wanted).any()
    except (Failure, ValueError):
        return False


def _compare(
    got: Any,
    expected: Any,
    differences: _Differences,
    what: What,
    mistakes: Mistakes,
    otherwise: Mistake,
    ordered: bool | str = False,
    tolerance: tuple[float, float] = (1e-6, 0.0),
) -> None:
    if ordered not in (True, False, "rows", "columns"):
        raise RuntimeError('`ordered` is True, False, "rows" or "columns"')
    if is_handle(expected):
        expected = dereferenced(expected)
    expected = _dense(expected)
    failure = _failure(got, expected, differences, ordered, what, otherwise)
    comparison = Comparison(got, expected, what, *tolerance, otherwise)
    if not failure:
        return note(comparison)
    failure.comparison = comparison
    # A handle is read now, since its process may be gone when other cases ask about it.
    got = dereferenced(got)

    def fits(outcome: Any) -> bool:
        return outcome is not None and _agrees(got, outcome, differences)

    fail(recognise(failure, mistakes, fits))


def _failure(
    got: Any,
    expected: Any,
    differences: _Differences,
    ordered: bool | str,
    what: What,
    otherwise: Mistake,
) -> Failure | None:
    if has_parts(expected := _dense(expected)):
        try:
            pairs = paired(got, expected, what)
        except Failure as malformed:
            return malformed
        failures = (
            _failure(theirs, ours, differences, ordered, part, otherwise)
            for theirs, ours, part in pairs
        )
        return next(filter(None, failures), None)
    if _is_more_than_numbers(expected):
        return _table_failure(got, expected, differences, ordered, what, otherwise)
    return _array_failure(got, np.asarray(expected, dtype=float), differences, what, otherwise)


def _dense(value: Any) -> Any:
    return value.toarray() if hasattr(value, "toarray") else value


def _is_more_than_numbers(expected: Any) -> bool:
    """Whether a value has labels, text or missing values."""
    if isinstance(expected, dict | set | frozenset) or hasattr(expected, "iloc"):
        return True
    array = np.asarray(expected)
    if array.dtype == object:
        array = np.asarray(array.tolist())
    return array.ndim < 3 and (array.dtype.kind not in "biufc" or not np.isfinite(array).all())


def _table_failure(
    got: Any,
    expected: Any,
    differences: _Differences,
    ordered: bool | str,
    what: What,
    otherwise: Mistake,
) -> Failure | None:
    # Imported only now, as pandas takes a while.
    from tarealab.checks.tables import mismatch

    got = dereferenced(got)
    # The order is looked at last, so that it is blamed only if nothing else is wrong.
    failure = mismatch(got, expected, differences, False, what, otherwise)
    if ordered and not failure:
        return mismatch(got, expected, differences, ordered, what, otherwise)
    return failure


def _array_failure(
    got: Any, wanted: Floats, differences: _Differences, what: What, otherwise: Mistake
) -> Failure | None:
    try:
        values = numbers(got, wanted.shape, what=what)
    except Failure as malformed:
        return malformed
    if not (wrong := differences(values, wanted)).any():
        return None
    return Failure(otherwise, _first_difference(values, wanted, wrong, what))


def _first_difference(got: Floats, wanted: Floats, wrong: NDArray[np.bool_], what: What) -> Text:
    index = np.unravel_index(np.argmax(wrong), wanted.shape)
    return (_ONE_DIFFERS if wanted.size == 1 else _SOME_DIFFER).format(
        what=named(what),
        count=int(wrong.sum()),
        size=wanted.size,
        index=[int(position) for position in index],
        expected=wanted[index],
        got=got[index],
    )
