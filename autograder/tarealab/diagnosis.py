"""Turn an exception in a student's code into feedback."""

from __future__ import annotations

import builtins
from dataclasses import dataclass

from tarealab import mistakes
from tarealab.failure import Failure
from tarealab.plain import MAX_VALUES

_MESSAGE_LENGTH = 400
# A hint is shown after hidden tests too, so it names only types that a student cannot invent.
_KNOWN_ERRORS = {
    name
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException)
} | {"LinAlgError", "NotFittedError", "InvalidParameterError", "AxisError", "TooLarge"}


@dataclass(frozen=True)
class Raised:
    kind: str
    message: str
    # The name that a NameError did not find.
    name: str | None = None
    # Cell and line.
    place: tuple[int, int] | None = None


def summarise(error: BaseException, place: tuple[int, int] | None = None) -> Raised:
    kind = next(base.__name__ for base in type(error).__mro__ if base.__name__ in _KNOWN_ERRORS)
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        text = ""
    message = f"{type(error).__name__}: {text}" if text else type(error).__name__
    name = error.name if isinstance(error, NameError) else None
    return Raised(kind, message[:_MESSAGE_LENGTH], name, place)


def diagnose(raised: Raised) -> Failure:
    if raised.kind == "TooLarge":
        return Failure(mistakes.TOO_LARGE.format(limit=MAX_VALUES))
    kind = raised.kind if raised.kind in _KNOWN_ERRORS else "Exception"
    mistake = {
        "NameError": mistakes.UNKNOWN_NAME,
        "ImportError": mistakes.MISSING_PACKAGE,
        "ModuleNotFoundError": mistakes.MISSING_PACKAGE,
        "MemoryError": mistakes.OUT_OF_MEMORY,
        "SyntaxError": mistakes.SYNTAX,
        "IndentationError": mistakes.SYNTAX,
        "TabError": mistakes.SYNTAX,
    }.get(kind) or mistakes.RAISED.format(error=kind)
    message = raised.message[:_MESSAGE_LENGTH].encode(errors="replace").decode()
    return Failure(mistake, message, raised.place, raised.name)
