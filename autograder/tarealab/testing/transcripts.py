"""A failing call as code to paste into the notebook, with what came back and what was expected."""

from __future__ import annotations

import datetime
import math
import sys
from pickle import dumps
from typing import TYPE_CHECKING, Any

import numpy as np

from tarealab.feedback.evidence import Call, NoResult
from tarealab.feedback.text import LANGUAGES, Text, say
from tarealab.runtime.plain import File

if TYPE_CHECKING:
    from tarealab.testing.cases import Case, Outcome

_RETURNED, _EXPECTED = Text(es="devuelve", en="returned"), Text(es="se esperaba", en="expected")
_COMPARED = Text(es="el test compara", en="the test compares")
_RIGHT = Text(es="una respuesta correcta devuelve", en="a right answer returns")
_RAISED = Text(es="(nada: se detuvo antes)", en="(nothing: it stopped before that)")
# This stands for a hidden call's arguments, if they cannot be written out.
NO_ARGUMENTS = "(…)"
_LONGEST_CALL, _LONGEST_REVEALED, _LONGEST_RESULT, _MOST_VALUES = 900, 20_000, 300, 60
# Each value takes a digit, a comma and a space at least.
_SHORTEST_VALUE = 3
_MOST_WRITTEN = _LONGEST_REVEALED // _SHORTEST_VALUE


class _NoLiteral(Exception):
    pass


def transcript(case: Case, outcome: Outcome, is_revealed: bool = False) -> Text | None:
    """The call that a case failed on, as code to paste, or None if it made no call.

    One that `is_revealed` comes after the deadline, and must stand without the test.
    """
    compared = outcome.failure and outcome.failure.comparison
    calls = list(outcome.evidence.calls)
    # A comparison such as `close` has the values in its own message, and an `assert` may not.
    if not (outcome.failure and (calls or (is_revealed and compared and not compared.otherwise))):
        return None
    code, values = [], list[tuple[Text, Any]]()
    if calls:
        # A case may make all its calls before it looks at any result.
        call = next((c for c in calls[::-1] if compared and c.result is compared.got), calls[-1])
        code = [_written_out(case, call, _LONGEST_REVEALED if is_revealed else _LONGEST_CALL)]
        values = [] if call.result is NoResult.UNKNOWN else [(_RETURNED, call.result)]
        if is_revealed and not compared and (arguments := case.reference.arguments(call)):
            asked = (c for c in case.baseline.calls if case.reference.arguments(c))
            same = (c for c in asked if dumps(case.reference.arguments(c)) == dumps(arguments))
            right = [c.result for c in same if c.result is not NoResult.UNKNOWN][:1]
            # If the two read alike, the case failed on something other than the result.
            values += [(_RIGHT, each) for each in right if _shown(each) != _shown(call.result)]
    if compared:
        is_whole = any(_shown(value) == _shown(compared.got) for _, value in values)
        values += [(_COMPARED, compared.got)] * (not is_whole) + [(_EXPECTED, compared.expected)]
    # True and 1 are the same label, so both sides are written alike.
    as_numbers = bool(compared and _is_boolean(compared.got) != _is_boolean(compared.expected))

    def told(language: str) -> str:
        what = f" ({say(compared.what, language)})" if compared and compared.what else ""
        lines = list(code)
        for label, value in values:
            title = label[language] + what.replace("`", "") * (label in (_COMPARED, _EXPECTED))
            value = np.asarray(value, int) if as_numbers and _is_boolean(value) else value
            lines.append(f"# {title}: {say(_shown(value), language)}")
        return "\n".join(lines).encode(errors="replace").decode()

    return Text(**{language: told(language) for language in LANGUAGES})


def _is_boolean(value: Any) -> bool:
    if type(value) is list:
        return set(map(type, value)) == {bool}
    return type(value) is bool or (type(value) is np.ndarray and value.dtype == bool)


def _written_out(case: Case, call: Call, longest: int) -> str:
    try:
        # Writing out a large array is slow, and its size shows that it would not fit.
        if sum(a.size for a in call.args if type(a) is np.ndarray) * _SHORTEST_VALUE > longest:
            raise _NoLiteral
        given = [*map(_literal, call.args), *(f"{k}={_literal(v)}" for k, v in call.kwargs.items())]
        code = f"{case.question}({', '.join(given)})"
        if len(code) > longest:
            raise _NoLiteral
    except _NoLiteral:
        if case.hidden:
            return case.question + NO_ARGUMENTS
        fetch = f"args, kwargs = grader.arguments({case.question!r}, {case.name!r})"
        return f"{fetch}\n{case.question}(*args, **kwargs)"
    # The notebook may know them by other names, or not at all.
    modules = {"np.": "import numpy as np", "pd.": "import pandas as pd"}
    lines = [line for prefix, line in modules.items() if prefix in code]
    files = [value for value in (*call.args, *call.kwargs.values()) if type(value) is File]
    lines += [f"with open({f.name!r}, 'w') as file: file.write({f.text!r})" for f in files]
    return "\n".join([*lines, code])


def _literal(value: Any) -> str:
    kind, pandas = type(value), sys.modules.get("pandas")
    if issubclass(kind, np.generic) and value.dtype.kind in "biufU":
        return _literal(value.item())
    if kind is float and not math.isfinite(value):
        return "np.nan" if math.isnan(value) else f"{'-' * (value < 0)}np.inf"
    if value is None or kind in (bool, int, float, complex, str, range):
        return repr(value)
    if kind is File:
        return repr(value.name)
    if kind is np.ndarray and value.dtype.kind in "biufU" and value.size <= _MOST_WRITTEN:
        shape = "" if value.size else f", {value.dtype.str!r}).reshape({value.shape}"
        return f"np.array({_literal(value.tolist())}{shape})"
    if kind in (list, tuple, set, dict) and len(value) <= _MOST_WRITTEN:
        if kind is dict:
            return f"{{{', '.join(f'{_literal(k)}: {_literal(v)}' for k, v in value.items())}}}"
        items = ", ".join(map(_literal, value))
        if kind is tuple:
            return f"({items}{',' * (len(value) == 1)})"
        return f"[{items}]" if kind is list else f"set([{items}])"
    if pandas and kind is pandas.Timestamp:
        return f"pd.Timestamp({str(value)!r})"
    if pandas and kind in (pandas.DataFrame, pandas.Series) and value.size <= _MOST_WRITTEN:
        # Other kinds of column, such as categories, would not come back as they were.
        dtypes = value.dtypes if kind is pandas.DataFrame else [value.dtype]
        is_simple = all(isinstance(dtype, np.dtype | pandas.StringDtype) for dtype in dtypes)
        if is_simple and value.index.names == [None]:
            index = _literal(value.index.tolist())
            if kind is pandas.Series:
                return f"pd.Series({_literal(value.tolist())}, {index}, name={value.name!r})"
            if value.columns.is_unique:
                return f"pd.DataFrame({_literal(value.to_dict('list'))}, index={index})"
    raise _NoLiteral


def _shown(value: Any) -> Text | str:
    if value is NoResult.RAISED:
        return _RAISED
    text = " ".join(_brief(value).split())
    return text if len(text) <= _LONGEST_RESULT else f"{text[:_LONGEST_RESULT]}…"


def _brief(value: Any) -> str:
    """A short text for a value. It never asks the student's process, as a handle's `repr` would."""
    kind = type(value)
    if issubclass(kind, np.generic):
        return _brief(value.item())
    if kind is float:
        return f"{value:.8g}"
    if kind is np.ndarray and value.dtype != object:
        each: Any = {"float_kind": lambda number: f"{number:.8g}"}
        return np.array2string(value, separator=", ", threshold=_MOST_VALUES, formatter=each)
    if kind in (list, tuple, set):
        items = ", ".join(map(_brief, list(value)[:_MOST_VALUES]))
        return f"({items})" if kind is tuple else f"[{items}]" if kind is list else f"{{{items}}}"
    if kind is dict:
        pairs = list(value.items())[:_MOST_VALUES]
        return f"{{{', '.join(f'{_brief(key)}: {_brief(item)}' for key, item in pairs)}}}"
    if kind.__module__.startswith("pandas") and hasattr(value, "head"):
        return f"{kind.__name__} {value.shape} {_brief(value.head().to_dict())}"
    if issubclass(kind, datetime.date):
        return str(value)
    is_small = kind is int and value.bit_length() < 1000
    return repr(value) if value is None or is_small or kind in (bool, complex, str) else "<…>"
