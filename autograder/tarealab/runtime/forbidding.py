"""See a student's code call a library or a name that its question forbids.

Only its own calls count, and the functions that it hands to a library to call. What one library
calls inside another is no choice of the student's.
"""

from __future__ import annotations

import ast
import itertools
import linecache
import sys
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from traceback import walk_stack
from types import CodeType, FrameType, ModuleType
from typing import Any

from tarealab.runtime.names import names_in
from tarealab.runtime.ownership import is_own, is_own_file

_TOOL, _MOST_ARGUMENTS, _ANY_LINE = 4, 50, -1
# A rule that starts so lists the only libraries that may be called, besides those below.
ONLY = "only "
_ALWAYS_ALLOWED = {*sys.stdlib_module_names, "IPython", "matplotlib", "tarealab"}
# Touching the watch breaks every rule.
_SWITCHES = ("sys.monitoring", "sys.setprofile", __name__)
# It passes for the student's code, so a watch that is still on sees its call.
_PROBE = compile("sys.getprofile()", "<string>", "eval")
# Who is told of each call, with the callable's module, its name, and itself if that is known.
_listeners: list[Callable[[str, str, Any], None]] = []


class Forbidden(Exception):
    """A forbidden call. The message has the rule, and on a second line the code that broke it."""


@dataclass(frozen=True)
class _Ran:
    node: ast.AST
    # The checksum of the top-level statement that it is part of.
    checksum: int
    broke: set[str]


# The code at fault, keyed by the rule that it broke and the cell's line that led to it.
Broken = dict[tuple[str, int], str]
_statements: list[_Ran] = []


def checksum(statement: ast.AST) -> int:
    """A checksum of a statement's names, which is the same on every Python."""
    words = (getattr(node, "id", None) or getattr(node, "attr", "") for node in ast.walk(statement))
    return zlib.crc32(" ".join(filter(None, words)).encode())


@contextmanager
def refusing(rules: Sequence[str], answer: Any = None) -> Iterator[None]:
    """Raise Forbidden if the block breaks a rule, or `answer` is itself a forbidden function."""
    with watching(rules) as broken:
        if rules and answer:
            _tell(answer)
        yield
    for (rule, _), code in broken.items():
        raise Forbidden(f"{rule}\n{code}")


@contextmanager
def watching(rules: Sequence[str]) -> Iterator[Broken]:
    broken: Broken = {}
    is_on = False

    def listen(module: str, name: str, function: Any) -> None:
        nonlocal is_on
        if is_on := _breaks("sys.getprofile", module, name, function):
            return
        is_tampering = any(_breaks(switch, module, name, function) for switch in _SWITCHES)
        for rule in (r for r in rules if is_tampering or _breaks(r, module, name, function)):
            own = [
                (f, n) for f, n in walk_stack(sys._getframe()) if _is_shown(f.f_code.co_filename)
            ]
            line = next(
                (n for frame, n in own if frame.f_code.co_name.startswith(("<mod", "<cell"))), 0
            )
            code = linecache.getline(own[0][0].f_code.co_filename, own[0][1]) if own else ""
            broken.setdefault((rule, line), code.strip())

    if not rules:
        yield broken
        return
    _listeners.append(listen)
    _switch(True)
    try:
        yield broken
    finally:
        is_on = False
        eval(_PROBE)
        broken.update({} if is_on else {(rule, _ANY_LINE): "" for rule in rules})
        _listeners[:] = (other for other in _listeners if other is not listen)
        _switch(bool(_listeners))


def _is_shown(file: str) -> bool:
    """Whether a file's lines can be quoted. `<string>` is the process's own start-up code."""
    return is_own_file(file) and file != "<string>"


def note(statement: ast.stmt, broken: Broken) -> None:
    """Record the rules that a statement broke. Those inside a loop or an `if` count one by one."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return
    for part in _parts(statement):
        lines = range(part.lineno, (part.end_lineno or 0) + 1)
        broke = {rule for rule, line in broken if line in lines or line == _ANY_LINE}
        _statements.append(_Ran(part, checksum(statement), broke))


def _parts(statement: ast.stmt) -> Iterator[ast.stmt]:
    if isinstance(statement, ast.For):
        # A loop's first line assigns to its variable.
        yield ast.copy_location(ast.Assign([statement.target], statement.iter), statement.iter)
    if not isinstance(statement, ast.For | ast.While | ast.If | ast.Try):
        yield statement
        return
    blocks = [statement, *getattr(statement, "handlers", ())]
    for name, block in itertools.product(("body", "orelse", "finalbody"), blocks):
        for inner in getattr(block, name, ()):
            yield from _parts(inner)


def check_value(
    name: str, rules: Sequence[str], supplied: Collection[int], questions: Collection[str]
) -> None:
    """Raise Forbidden if a statement that the value comes from broke a rule."""
    needed = {name}
    for ran in reversed(_statements if rules else ()):
        names = names_in(ran.node)
        # A bare `x.std()` only looks, whereas `found.append(x.std())` puts something in.
        is_only_a_look = isinstance(ran.node, ast.Expr) and names.reads <= names.mutates
        if is_only_a_look or needed.isdisjoint(names.binds | names.mutates):
            continue
        needed -= names.binds
        if ran.checksum not in supplied:
            if broken := ran.broke.intersection(rules):
                raise Forbidden(f"{min(broken)}\n{ast.unparse(ran.node)}")
            # An earlier question has rules of its own.
            needed |= {each for each in names.reads if each == name or each not in questions}


def _breaks(rule: str, module: str, name: str, function: Any) -> bool:
    if rule.startswith(ONLY):
        library = module.partition(".")[0]
        file = getattr(sys.modules.get(library), "__file__", None)
        is_a_library = file and not is_own_file(file) and library not in _ALWAYS_ALLOWED
        return bool(is_a_library) and library not in rule.removeprefix(ONLY).split(", ")
    if rule == name or f"{module}.".startswith(f"{rule}."):
        return True
    home, _, last = rule.rpartition(".")
    if not home or home not in sys.modules:
        return False
    named = vars(sys.modules[home]).get(last)
    is_within = module.partition(".")[0] == home.partition(".")[0]
    return named is not None and (
        named is function or (function is None and is_within and name == last)
    )


def _tell(function: Any) -> None:
    # A method is of its object's library, and a ufunc is of its type's.
    owner = getattr(function, "__objclass__", None) or getattr(function, "__self__", None)
    if owner is None or isinstance(owner, ModuleType):
        owner = function
    module = getattr(owner, "__module__", None) or type(owner).__module__
    name = str(getattr(function, "__name__", ""))
    # SciPy's special functions are ufuncs too, and say nothing of where they come from.
    if vars(sys.modules.get("scipy.special", sys)).get(name) is function and module == "numpy":
        module = "scipy.special"
    if module != "__main__" and not is_own(function):
        for listener in _listeners:
            listener(str(module), name, function)


def _tell_of_frame(frame: FrameType) -> None:
    """Report a library function that the student's code reached through `map` or the like."""
    caller = frame.f_back
    if (
        caller
        and is_own_file(caller.f_code.co_filename)
        and not is_own_file(frame.f_code.co_filename)
    ):
        module, name = str(frame.f_globals.get("__name__")), frame.f_code.co_name
        # Indexing or printing an object is not calling on its library.
        if not name.startswith("_"):
            for listener in _listeners:
                listener(module, name, None)
            for function in _handed_over(caller, frame):
                _tell(function)


def _handed_over(caller: FrameType, called: FrameType) -> list[Any]:
    """The functions among a call's arguments, as in `table.agg([np.std])`, but for defaults."""
    given, names = list(called.f_locals.values()), caller.f_code.co_names
    for value in itertools.islice(given, _MOST_ARGUMENTS):
        if type(value) in (list, tuple, dict):
            items = value.values() if type(value) is dict else value
            given += itertools.islice(items, _MOST_ARGUMENTS)
    aliases = {id(caller.f_globals.get(name)) for name in names}
    functions = (value for value in given if callable(value) and not isinstance(value, type))
    return [f for f in functions if id(f) in aliases or getattr(f, "__name__", None) in names]


def _switch(is_on: bool) -> None:
    if sys.version_info < (3, 12):
        # This misses calls of NumPy's ufuncs and of classes, which the newer way sees.
        sys.setprofile(_on_profile if is_on else None)
    else:
        monitoring, events = sys.monitoring, sys.monitoring.events
        if monitoring.get_tool(_TOOL) is None:
            monitoring.use_tool_id(_TOOL, "tarea")
        monitoring.register_callback(_TOOL, events.CALL, _on_call)
        monitoring.register_callback(
            _TOOL, events.PY_START, lambda *_: _tell_of_frame(sys._getframe(1))
        )
        monitoring.set_events(_TOOL, events.CALL | events.PY_START if is_on else 0)


def _on_call(code: CodeType, offset: int, function: Any, first: Any) -> Any:
    if not is_own_file(code.co_filename):
        return vars(sys)["monitoring"].DISABLE
    return _tell(function)


def _on_profile(frame: FrameType, event: str, function: Any) -> None:
    if event == "call":
        _tell_of_frame(frame)
    elif event == "c_call" and is_own_file(frame.f_code.co_filename):
        _tell(function)
