"""Compare a table with the expected one by its labels, and name what differs."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tarealab.checks.shapes import Floats, What, came_back, named
from tarealab.feedback import mistakes
from tarealab.feedback.failure import Failure, Mistake
from tarealab.feedback.text import Text

Differences = Callable[[Floats, Floats], NDArray[np.bool_]]

_COLUMNS, _ROWS = Text(es="columnas", en="columns"), Text(es="filas", en="rows")
_MISSING = Text(es="Faltan estas {kind}: {labels}.", en="These {kind} are missing: {labels}.")
_EXTRA = Text(es="Sobran estas {kind}: {labels}.", en="These {kind} should not be there: {labels}.")
_REPEATED = Text(es="Se repiten de más: {labels}.", en="These come too often: {labels}.")
_COUNT = Text(es="Hay {got} {kind}, y no {expected}.", en="It has {got} {kind}, not {expected}.")
_ORDER = Text(
    es="Las {kind} empiezan por {got}, y deben empezar por {expected}.",
    en="Its {kind} begin {got}, and should begin {expected}.",
)
_IN_COLUMN = Text(es="la columna {label}, ", en="column {label}, ")
_DIFFER = Text(
    es="En {what} no coinciden {count} de {size} valores. En {column}la fila {row} se esperaba "
    "{expected}, y hay {got}.",
    en="In {what}, {count} of {size} values differ. At {column}row {row}, expected {expected} and "
    "found {got}.",
)
_ONE_DIFFERS = Text(
    es="Se esperaba que {what} fuese {expected}, y es {got}.",
    en="Expected {what} to be {expected}, and it is {got}.",
)
_KEY = "<key>"
_MOST_LABELS = 5
# If a result has more extra labels than this, the student is told only how many.
_MOST_EXTRA = 1000


def mismatch(
    got: Any,
    expected: Any,
    differences: Differences,
    ordered: bool | str,
    what: What,
    otherwise: Mistake,
) -> Failure | None:
    """How `got` differs from a table, a dict or anything else that is not all finite numbers."""
    try:
        wanted = _as_frame(expected)
        assert wanted is not None
        table = _in_its_form(got, expected, wanted, what)
        rows = _rows(table, wanted, ordered in (True, "rows"), what)
        failures = [
            _first_difference(_columns(each, wanted, ordered, what), wanted, differences, what)
            for each in rows
        ]
    except Failure as failure:
        are_tables = isinstance(got, pd.DataFrame) and isinstance(expected, pd.DataFrame)
        if are_tables and _is_transposed(got, expected):
            return mismatch(got.T, expected, differences, ordered, what, otherwise) or Failure(
                mistakes.TRANSPOSED.format(what=named(what)), failure.detail
            )
        return failure
    return Failure(otherwise, failures[0]) if all(failures) else None


def _is_transposed(got: pd.DataFrame, expected: pd.DataFrame) -> bool:
    rows, columns = set(got.index), set(got.columns)
    return rows != columns and (columns, rows) == (set(expected.index), set(expected.columns))


def _as_frame(value: Any) -> pd.DataFrame | None:
    if isinstance(value, pd.DataFrame):
        return value
    if isinstance(value, dict):
        is_nested = value and all(
            np.ndim(item) or isinstance(item, dict) for item in value.values()
        )
        table = pd.DataFrame(value) if is_nested else pd.Series(value, dtype=object).to_frame(0)
        is_by_key = not is_nested or all(isinstance(item, dict) for item in value.values())
        return _by_key(table) if is_by_key else table
    if isinstance(value, pd.Series):
        is_a_tally = value.name in ("count", "proportion") and value.index.names == [None]
        return _by_key(value.to_frame(0)) if is_a_tally else value.to_frame(0)
    if isinstance(value, set | frozenset):
        return _members(value)
    cells = np.asarray(value, dtype=None if isinstance(value, np.ndarray) else object)
    return pd.DataFrame(cells.reshape(-1) if cells.ndim < 2 else cells) if cells.ndim < 3 else None


def _by_key(table: pd.DataFrame) -> pd.DataFrame:
    """Mark the index as keys, so that 0, 1, 2 are labels there and not row numbers."""
    return table.rename_axis(_KEY) if table.index.nlevels == 1 else table


def _in_its_form(got: Any, expected: Any, wanted: pd.DataFrame, what: What) -> pd.DataFrame:
    """The result as a table. An array is accepted only where the labels carry no meaning."""
    is_a_set = isinstance(expected, set | frozenset)
    is_labelled = isinstance(got, pd.DataFrame | pd.Series | dict)
    try:
        table = _members(got) if is_a_set and _is_a_row(got) else _as_frame(got)
    except (ValueError, TypeError):
        table = None
    has_names = any(_is_text(labels) for labels in wanted.axes) and not is_a_set
    if table is None or (has_names and not is_labelled):
        raise Failure(mistakes.NOT_A_TABLE.format(what=named(what)), came_back(got))
    by_position = not isinstance(expected, pd.DataFrame | pd.Series | dict) or not is_labelled
    if by_position and not is_a_set:
        table = table.T if table.shape[::-1] == wanted.shape and 1 in table.shape else table
        if table.shape != wanted.shape:
            raise Failure(
                mistakes.WRONG_SHAPE.format(what=named(what)), came_back(got, wanted.shape)
            )
        # Against keys, an array's positions are its labels.
        rows = table.index if wanted.index.name == _KEY else wanted.index
        return table.set_axis(rows).set_axis(wanted.columns, axis=1)
    # Labels that were moved into columns, or out of them, are labels still.
    if not _is_numbered(wanted.index) and {*wanted.index.names} <= {*table.columns} - {*wanted}:
        table = table.set_index(list(wanted.index.names))
    elif {*table.index.names} <= {*wanted.columns} - {*table.columns}:
        table = (got if isinstance(got, pd.Series) else table).reset_index(allow_duplicates=True)
    for axis in (0, 1):
        table = table.set_axis(_with_levels_of(table.axes[axis], wanted.axes[axis]), axis=axis)
    is_one_column = not all(isinstance(each, pd.DataFrame) for each in (got, expected))
    if is_one_column and table.shape[1] == wanted.shape[1] == 1:
        return table.set_axis(wanted.columns, axis=1)
    return table


def _members(row: Any) -> pd.DataFrame:
    """A set's members as a table. A list serves too, but each repeat is a member too many."""
    return _by_key(pd.Series(True, sorted(row, key=repr)).to_frame(0))


def _with_levels_of(labels: pd.Index, wanted: pd.Index) -> pd.Index:
    """The labels with their levels in the expected order, less any extra level of one value."""
    for level in reversed(range(labels.nlevels)):
        is_spare = labels.nlevels > wanted.nlevels and labels.names[level] not in {
            *wanted.names
        } - {None}
        if is_spare and len(labels.unique(level)) == 1:
            labels = labels.droplevel(level)
    are_named = None not in wanted.names and len({*wanted.names}) == labels.nlevels
    if isinstance(labels, pd.MultiIndex) and are_named and {*labels.names} == {*wanted.names}:
        return labels.reorder_levels(wanted.names)
    return labels


def _is_a_row(got: Any) -> bool:
    return isinstance(got, list | tuple) or np.ndim(got) == 1


def _rows(
    table: pd.DataFrame, wanted: pd.DataFrame, ordered: bool, what: What
) -> list[pd.DataFrame]:
    """Each fair way to line the table's rows up with the expected ones."""
    # Rows that are only numbered have no labels to go by, but for columns that name them.
    is_unlabelled = _is_numbered(wanted.index) or (
        _is_numbered(table.index) and wanted.index.dtype.kind == "i" and not wanted.index.name
    )
    keys = _keys(wanted) if is_unlabelled else []
    if keys and all([*table.columns].count(name) == 1 for name in keys):
        got, expected = (
            each[keys[0]] if len(keys) == 1 else _tuples(each[keys]) for each in (table, wanted)
        )
        return [table.iloc[_match(got, expected, _ROWS, ordered, what)]]
    is_aligned = is_unlabelled and len(table) == len(wanted) and table.index.name != _KEY
    by_position = [table] if is_aligned else []
    try:
        return [table.iloc[_match(table.index, wanted.index, _ROWS, ordered, what)], *by_position]
    except Failure:
        if by_position:
            return by_position
        if is_unlabelled:
            count = _COUNT.format(kind=_ROWS, got=len(table), expected=len(wanted))
            raise Failure(
                mistakes.OTHER_LABELS.format(kind=_ROWS, what=named(what)), count
            ) from None
        raise


def _keys(table: pd.DataFrame) -> list[Any]:
    """The first named columns, floats aside, that tell its rows apart. Not all are numbers."""
    keys = []
    named_once = table.columns.is_unique and table.shape[1] > 1 and _is_text(table.columns)
    columns = [name for name in table if table[name].dtype.kind != "f"] if named_once else []
    for name in sorted(columns, key=lambda name: table[name].dtype.kind in "iub"):
        keys.append(name)
        if len(set(map(_key, _tuples(table[keys])))) == len(table):
            return [] if table[keys[0]].dtype.kind in "iub" else keys
    return []


def _tuples(table: pd.DataFrame) -> list[Any]:
    return list(table.itertuples(index=False, name=None))


def _columns(table: pd.DataFrame, wanted: pd.DataFrame, ordered: bool | str, what: What) -> Any:
    in_order = ordered in (True, "columns")
    return table.iloc[:, _match(table.columns, wanted.columns, _COLUMNS, in_order, what)]


def _match(got: Any, wanted: Any, kind: Text, ordered: bool, what: What) -> list[int]:
    """Where each expected label is. Equal labels pair off in their order."""
    if len(got) > len(wanted) + _MOST_EXTRA:
        count = _COUNT.format(kind=kind, got=len(got), expected=len(wanted))
        raise Failure(mistakes.OTHER_LABELS.format(kind=kind, what=named(what)), count)
    places: dict[Any, list[int]] = {}
    for at, label in reversed(list(enumerate(map(_key, got)))):
        places.setdefault(label, []).append(at)
    found = [(places.get(_key(label)) or [-1]).pop() for label in wanted]
    missing = [label for label, at in zip(wanted, found, strict=True) if at < 0]
    extra = [label for label, left in places.items() if left]
    if missing or extra:
        asked = set(map(_key, wanted))
        repeated, extra = [e for e in extra if e in asked], [e for e in extra if e not in asked]
        lists = ((_MISSING, missing), (_EXTRA, extra), (_REPEATED, repeated))
        told = [text.format(kind=kind, labels=_some(labels)) for text, labels in lists if labels]
        detail = {language: " ".join(text[language] for text in told) for language in _ROWS}
        raise Failure(mistakes.OTHER_LABELS.format(kind=kind, what=named(what)), detail)
    if ordered and found != sorted(found):
        detail = _ORDER.format(kind=kind, got=_some(list(got)), expected=_some(list(wanted)))
        raise Failure(mistakes.OTHER_ORDER.format(kind=kind, what=named(what)), detail)
    return found


def _first_difference(
    table: pd.DataFrame, wanted: pd.DataFrame, differences: Differences, what: What
) -> Text | None:
    wrong = np.zeros(wanted.shape, bool)
    for at in range(wanted.shape[1]):
        wrong[:, at] = _differ(table.iloc[:, at], wanted.iloc[:, at], differences)
    if not wrong.any():
        return None
    column, row = np.argwhere(wrong.T)[0]
    is_single = wanted.size == 1 and _is_numbered(wanted.index)
    has_columns = list(wanted.columns) != [0]
    return (_ONE_DIFFERS if is_single else _DIFFER).format(
        what=named(what),
        count=int(wrong.sum()),
        size=wanted.size,
        column=_IN_COLUMN.format(label=_some([wanted.columns[column]])) if has_columns else "",
        row=_some([wanted.index[row]]),
        expected=_some([wanted.iat[row, column]]),
        got=_some([table.iat[row, column]]),
    )


def _differ(got: pd.Series, wanted: pd.Series, differences: Differences) -> NDArray[np.bool_]:
    """A mask of the cells that differ. A missing value equals only another, however written."""
    ours, theirs = _floats(wanted), _floats(got)
    are_numbers = np.isfinite(ours) & np.isfinite(theirs)
    theirs, ours = np.where(are_numbers, theirs, 0), np.where(are_numbers, ours, 0)
    others = np.flatnonzero(~are_numbers)
    pairs = zip(got.iloc[others], wanted.iloc[others], strict=True)
    # Text becomes 0 if equal and huge if not, so that tolerances and masks work on it too.
    theirs[others] = [0 if _key(one) == _key(other) else 1e300 for one, other in pairs]
    return differences(theirs, ours)


def _floats(column: pd.Series) -> Floats:
    if column.dtype.kind in "biuf":
        return np.asarray(column.to_numpy(float, na_value=np.nan))
    cells = [float(cell) if _is_a_number(cell) else np.nan for cell in column]
    return np.array(cells, np.float64)


def _is_a_number(cell: Any) -> bool:
    kinds: Any = (int, float, np.bool_, np.floating, np.integer)
    return isinstance(cell, kinds) and bool(abs(cell) < 1e308)


def _key(label: Any) -> Any:
    if isinstance(label, set):
        return frozenset(label)
    if type(label) is datetime.date:
        return pd.Timestamp(label)
    if isinstance(label, tuple | list | np.ndarray | pd.api.extensions.ExtensionArray):
        return tuple(map(_key, label.ravel() if isinstance(label, np.ndarray) else label))
    if isinstance(label, dict | pd.DataFrame | pd.Series | pd.Index):
        return repr(label)
    return None if pd.isna(label) else label


def _is_text(labels: Any) -> bool:
    return bool(len(labels)) and all(isinstance(label, str | tuple) for label in labels)


def _is_numbered(labels: pd.Index) -> bool:
    return bool(labels.names == [None] and labels.equals(pd.RangeIndex(len(labels))))


def _some(labels: list[Any]) -> str:
    def shown(label: Any) -> str:
        label = label.item() if isinstance(label, np.generic) else label
        text = f"{label:.8g}" if type(label) is float else label
        return f"`{repr(text) if isinstance(label, str) else text!s:.60}`"

    return ", ".join(
        [*map(shown, labels[:_MOST_LABELS]), *(["…"] if labels[_MOST_LABELS:] else [])]
    )
