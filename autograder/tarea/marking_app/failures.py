"""How an automatic answer fails, and the code that a marker needs to see why."""

import ast
import re
from contextlib import suppress
from functools import lru_cache

from tarea.markup import CHECK_PATTERN
from tarea.records import Feedback, QuestionResult
from tarea.reports.pages.handed_in import ShownCell, ShownNotebook
from tarea.store.folder import hash_of
from tarealab.feedback.text import say
from tarealab.runtime.names import names_in, reachable

_ERROR = re.compile(r"^(\w+(?:Error|Exception))\b", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)


def failure_of(question: QuestionResult) -> str:
    """A hash shared by answers that fail the same cases in the same way. It is empty for a pass."""
    failed = [(case.name, _outcome(case.feedback)) for case in question.cases if not case.passed]
    return hash_of(question.score, failed) if failed else ""


def _outcome(feedback: Feedback | None) -> object:
    """What a failed case gave. An error counts by its type alone, as its message varies."""
    if feedback is None:
        return None
    parts = feedback.transcript, feedback.detail, feedback.withheld, feedback.output
    shown = "\n".join(say(part, "en") for part in parts if part)
    return _ERROR.findall(shown) or (feedback.code, shown)


def code_of(result: QuestionResult, notebook: ShownNotebook) -> list[ShownCell]:
    """The cells where an answer is defined and failed, or else the code before its check."""
    locations = [
        result.location,
        *(case.feedback and case.feedback.location for case in result.cases),
    ]
    numbers = {location.cell for location in locations if location}
    leading: set[int] = set()
    for cell in (cell for cell in notebook.cells if cell.kind == "code" and not result.location):
        checked = CHECK_PATTERN.findall(cell.source)
        leading.add(cell.number)
        if result.name in checked:
            break
        if checked:
            leading = set()
    return [cell for cell in notebook.cells if cell.number in numbers | leading]


def helpers_of(
    cells: list[ShownCell], notebook: ShownNotebook
) -> tuple[list[ShownCell], dict[str, str]]:
    """The other cells, and the student's modules, that define a function or a class that these
    cells use, whether directly or through another."""
    others = [cell for cell in notebook.cells if cell.kind == "code" and cell not in cells]
    names = [_names(code) for code in (*(c.source for c in others), *notebook.modules.values())]
    used = reachable(
        (name for cell in cells if cell.kind == "code" for name in _names(cell.source)[1]),
        lambda name: (more for defined, uses in names if name in defined for more in uses),
    )
    modules = {path: code for path, code in notebook.modules.items() if _names(code)[0] & used}
    return [cell for cell in others if _names(cell.source)[0] & used], modules


@lru_cache(maxsize=256)
def _names(source: str) -> tuple[set[str], set[str]]:
    """The functions and classes that the source defines, and the names that it uses."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        tree = ast.parse(_MAGIC.sub(r"\1pass", source))
        defined = set[str]()
        for node in tree.body:
            is_lambda = isinstance(getattr(node, "value", None), ast.Lambda)
            if is_lambda or isinstance(node, ast.FunctionDef | ast.ClassDef):
                defined |= names_in(node).binds
        # A module's function is called as an attribute.
        attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        return defined, names_in(*tree.body).reads | attributes
    return set(), set()
