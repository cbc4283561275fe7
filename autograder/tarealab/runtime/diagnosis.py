"""Turn an exception in a student's code into feedback."""

from __future__ import annotations

import builtins
import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from traceback import walk_tb

from tarealab.feedback import mistakes
from tarealab.feedback.failure import Failure
from tarealab.feedback.text import Text
from tarealab.runtime.culprits import culprit_of
from tarealab.runtime.forbidding import ONLY
from tarealab.runtime.ownership import is_own_file
from tarealab.runtime.plain import MAX_VALUES

_MESSAGE_LENGTH, _NAME_LENGTH = 400, 60
_THE_NAME = Text(es="(El nombre es `{name}`.)", en="(The name is `{name}`.)")
_CATCHABLE = (
    *(KeyError, IndexError, ZeroDivisionError, NotImplementedError, RuntimeError),
    *(ValueError, TypeError, AttributeError, FileNotFoundError),
)
_LONGEST_CHAIN = 10
_COLAB = re.compile(r"^google(\.colab.*)?$|/content/g?drive\b|/My ?Drive\b")
# A hint is shown after hidden tests too, so it names only types that a student cannot invent.
_KNOWN_ERRORS = {
    name
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException)
} | {"LinAlgError", "NotFittedError", "InvalidParameterError", "AxisError", "TooLarge", "Forbidden"}


@dataclass(frozen=True)
class Raised:
    kind: str
    message: str
    # The name that a NameError did not find.
    name: str | None = None
    # Cell and line.
    location: tuple[int, int] | None = None
    # The code of one of `mistakes.LACKS`, if that is the cause.
    lacks: str | None = None
    in_own_code: bool = True
    # A name whose value caused it, and the line that gave it that value, if it is a local one.
    culprit: tuple[str, int | None] | None = None


class NobodyTypes(EOFError):
    pass


NobodyTypes.__name__ = "EOFError"


def summarise(error: BaseException, location: tuple[int, int] | None = None) -> Raised:
    kind = next(base.__name__ for base in type(error).__mro__ if base.__name__ in _KNOWN_ERRORS)
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        text = ""
    message = f"{type(error).__name__}: {text}" if text else type(error).__name__
    name = error.name if isinstance(error, NameError) else None
    own = any(is_own_file(frame.f_code.co_filename) for frame, _ in walk_tb(error.__traceback__))
    culprit = culprit_of(error, message)
    return Raised(kind, message[:_MESSAGE_LENGTH], name, location, _lacks(error), own, culprit)


def lack_of(kind: str, what: str) -> str:
    """The code for a missing package or file, which is another if only Colab has it."""
    return mistakes.NO_COLAB.code if _COLAB.search(what) else kind


def _lacks(error: BaseException) -> str | None:
    # Libraries wrap a failed connection in errors of their own.
    link: BaseException | None = error
    for _ in range(_LONGEST_CHAIN):
        if isinstance(link, OSError):
            modules = [frame.f_globals.get("__name__") for frame, _ in walk_tb(link.__traceback__)]
            if "socket" in modules:
                return mistakes.NO_NETWORK.code
            if "subprocess" in modules:
                return mistakes.NO_PROGRAMS.code
        link = link and (link.__cause__ or link.__context__)
    match error:
        case NobodyTypes():
            return mistakes.NO_INPUT.code
        case ModuleNotFoundError():
            return lack_of(mistakes.MISSING_PACKAGE.code, str(error.name))
        case ImportError(__context__=ModuleNotFoundError()):
            return mistakes.MISSING_PACKAGE.code
        case FileNotFoundError() | PermissionError(filename=str()):
            return lack_of(mistakes.MISSING_FILE.code, str(error))
    return None


def diagnose(raised: Raised, forbidden: Sequence[str] = (), in_use: str | None = None) -> Failure:
    """The failure for an error. A rule is named only if `forbidden`, as a student could fake one.

    `in_use` is the question whose object a test was using, if it was not calling a function.
    """
    rule, _, code = raised.message.removeprefix("Forbidden: ").partition("\n")
    if raised.kind == "Forbidden" and rule in forbidden:
        line = code.partition("\n")[0]
        mistake = mistakes.NOT_ALLOWED if rule.startswith(ONLY) else mistakes.FORBIDDEN
        return Failure(mistake.format(rule=rule.removeprefix(ONLY)), line and f"`{line}`")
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
    meanings = (text for sign, text in mistakes.MEANINGS.items() if re.search(sign, raised.message))
    if mistake.code == mistakes.RAISED.code and (meaning := next(meanings, None)):
        mistake = mistake.followed_by(meaning)
    if in_use and mistake.code == mistakes.RAISED.code and not raised.in_own_code:
        mistake = mistakes.UNUSABLE.format(name=in_use)
    mistake = mistakes.LACKS.get(raised.lacks or "", mistake)
    message = raised.message[:_MESSAGE_LENGTH].encode(errors="replace").decode()
    failure = _catchable(kind)(mistake, message, raised.location, raised.name)
    if raised.culprit and mistake.code == mistakes.RAISED.code:
        name, number = raised.culprit
        if number is None:
            failure.culprit = name
        else:
            failure = blamed(failure, name, raised.location and (raised.location[0], number))
    return failure


def blamed(failure: Failure, name: str, location: tuple[int, int] | None) -> Failure:
    """The failure as the fault of the line at `location`, which gave `name` its value."""
    name = name[:_NAME_LENGTH] if name.isidentifier() else "?"
    failure = failure.renamed(mistakes.SPOILT_NAME, _THE_NAME.format(name=name))
    if location and failure.location and location != failure.location:
        failure.location, failure.broke = location, failure.location
    return failure


@functools.cache
def _catchable(kind: str) -> type[Failure]:
    """A kind of `Failure` that a test's `except ValueError` or `hasattr` catches like the error."""
    original = getattr(builtins, kind, object)
    base = next((base for base in _CATCHABLE if issubclass(original, base)), None)
    return type("Failure", (Failure, base), {}) if base else Failure
