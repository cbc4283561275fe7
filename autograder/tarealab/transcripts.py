"""A failing call as code to paste into the notebook, with what came back and what was expected."""

from __future__ import annotations

import math
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from tarealab.evidence import Call, NoResult
from tarealab.plain import File
from tarealab.text import LANGUAGES, Text, say

if TYPE_CHECKING:
    from tarealab.cases import Case, Outcome

_RETURNED, _EXPECTED = Text(es="devuelve", en="returned"), Text(es="se esperaba", en="expected")
_RAISED = Text(es="(ningún resultado)", en="(no result)")
_LONGEST_CALL, _LONGEST_RESULT, _MOST_VALUES = 900, 300, 60
# Each takes a digit, a comma and a space at least.
_MOST_WRITTEN = _LONGEST_CALL // 3


class _NoLiteral(Exception):
    pass


def transcript(case: Case, outcome: Outcome) -> Text | None:
    """Of the case's last call. None if it made none."""
    if not (outcome.failure and outcome.evidence.calls):
        return None
    call, compared = outcome.evidence.calls[-1], outcome.failure.comparison
    code = _written_out(case, call)
    result = _RAISED if call.result is NoResult.RAISED else _shown(call.result)
    expected = _shown(compared.expected) if compared and result is not _RAISED else None

    def told(language: str) -> str:
        lines = [code]
        if call.result is not NoResult.UNKNOWN:
            lines.append(f"# {_RETURNED[language]}: {say(result, language)}")
        if compared and expected is not None:
            what = f" ({say(compared.what, language)})".replace("`", "") if compared.what else ""
            lines.append(f"# {_EXPECTED[language]}{what}: {expected}")
        return "\n".join(lines).encode(errors="replace").decode()

    return Text(**{language: told(language) for language in LANGUAGES})


def _written_out(case: Case, call: Call) -> str:
    try:
        given = [*map(_literal, call.args), *(f"{k}={_literal(v)}" for k, v in call.kwargs.items())]
        code = f"{case.question}({', '.join(given)})"
        if len(code) > _LONGEST_CALL:
            raise _NoLiteral
    except _NoLiteral:
        if case.hidden:
            return f"{case.question}(…)"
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
    if kind is np.ndarray and value.dtype.kind in "biufU" and 0 < value.size <= _MOST_WRITTEN:
        return f"np.array({_literal(value.tolist())})"
    if kind in (list, tuple, set, dict) and len(value) <= _MOST_WRITTEN:
        if kind is dict:
            return f"{{{', '.join(f'{_literal(k)}: {_literal(v)}' for k, v in value.items())}}}"
        items = ", ".join(map(_literal, value))
        if kind is tuple:
            return f"({items}{',' * (len(value) == 1)})"
        return f"[{items}]" if kind is list else f"set([{items}])"
    if pandas and kind is pandas.DataFrame and value.size <= _MOST_VALUES:
        is_simple = all(isinstance(dtype, np.dtype) for dtype in value.dtypes)
        if is_simple and value.columns.is_unique and value.index.names == [None]:
            columns, index = _literal(value.to_dict("list")), _literal(value.index.tolist())
            return f"pd.DataFrame({columns}, index={index})"
    raise _NoLiteral


def _shown(value: Any) -> str:
    text = " ".join(_brief(value).split())
    return text if len(text) <= _LONGEST_RESULT else f"{text[:_LONGEST_RESULT]}…"


def _brief(value: Any) -> str:
    """It never asks the student's process, as the `repr` of a handle would."""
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
    is_small = kind is int and value.bit_length() < 1000
    return repr(value) if value is None or is_small or kind in (bool, complex, str) else "<…>"
