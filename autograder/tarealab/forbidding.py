"""See a student's code call a library or a name that its question forbids.

Only its own calls count: what one library calls inside another is no choice of the student's.
"""

from __future__ import annotations

import ast
import sys
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import CodeType, FrameType, ModuleType
from typing import Any

from tarealab.running.ownership import is_own, is_own_file

_TOOL = 4
# Who is told of each call, with the callable's module, its name, and itself if that is known.
_listeners: list[Callable[[str, str, Any], None]] = []


class Forbidden(Exception):
    """With the rule that was broken."""


@dataclass(frozen=True)
class _Ran:
    checksum: int
    # The names that it may have changed, those that it read, and the rules that it broke.
    changes: set[str]
    reads: set[str]
    broke: set[str]


_statements: list[_Ran] = []


def checksum(statement: ast.AST) -> int:
    """The same on every Python."""
    words = (getattr(node, "id", None) or getattr(node, "attr", "") for node in ast.walk(statement))
    return zlib.crc32(" ".join(words).encode())


@contextmanager
def refusing(rules: Sequence[str]) -> Iterator[None]:
    """Around a call of an answer."""
    with watching(rules) as broken:
        yield
    if broken:
        raise Forbidden(min(broken))


@contextmanager
def watching(rules: Sequence[str]) -> Iterator[set[str]]:
    """The rules that are broken meanwhile."""
    broken: set[str] = set()

    def listen(module: str, name: str, function: Any) -> None:
        broken.update(rule for rule in rules if _breaks(rule, module, name, function))

    if not rules:
        yield broken
        return
    _listeners.append(listen)
    _switch(True)
    try:
        yield broken
    finally:
        _listeners.remove(listen)
        _switch(bool(_listeners))


def note(statement: ast.stmt, broke: Collection[str]) -> None:
    """A statement of the notebook has run."""
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    changes = {name.id for name in names if not isinstance(name.ctx, ast.Load)}
    for node in ast.walk(statement):
        # `table[k] = ...` and `model.fit(...)` change what they start from.
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
        if is_stored or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
            while isinstance(node, ast.Attribute | ast.Subscript | ast.Expr | ast.Call):
                node = node.func if isinstance(node, ast.Call) else node.value
            changes.update([node.id] if is_stored and isinstance(node, ast.Name) else [])
            changes.update([f".{node.id}"] if isinstance(node, ast.Name) else [])
    if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
        reads = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        _statements.append(_Ran(checksum(statement), changes, reads, set(broke)))


def check_value(
    name: str, rules: Sequence[str], supplied: Collection[int], questions: Collection[str]
) -> None:
    """Raises Forbidden if a statement that the value comes from broke a rule."""
    needed = {name}
    for ran in reversed(_statements if rules else ()):
        rebound = needed & ran.changes
        if rebound or any(f".{each}" in ran.changes for each in needed):
            needed -= {each for each in rebound if f".{each}" not in ran.changes}
            if ran.checksum not in supplied:
                if broken := ran.broke.intersection(rules):
                    raise Forbidden(min(broken))
                # An earlier question has rules of its own.
                needed |= {each for each in ran.reads if each == name or each not in questions}


def _breaks(rule: str, module: str, name: str, function: Any) -> bool:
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
    if not is_own(function):
        owner = getattr(function, "__objclass__", None) or getattr(function, "__self__", None)
        if owner is None or isinstance(owner, ModuleType):
            owner = (
                function
                if isinstance(getattr(function, "__module__", None), str)
                else type(function)
            )
        module = (owner if isinstance(owner, type) or owner is function else type(owner)).__module__
        if module != "__main__":
            for listener in _listeners:
                listener(str(module), str(getattr(function, "__name__", "")), function)


def _tell_of_frame(frame: FrameType) -> None:
    """A library's function that the student's code has reached through `map` or the like."""
    caller = frame.f_back
    if (
        caller
        and is_own_file(caller.f_code.co_filename)
        and not is_own_file(frame.f_code.co_filename)
    ):
        module, name = str(frame.f_globals.get("__name__")), frame.f_code.co_name
        # Indexing or printing an object is not calling on its library.
        for listener in () if name.startswith("_") else _listeners:
            listener(module, name, None)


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
