"""How an automatic answer fails, and the code that a marker needs to see why."""

import ast
import re
from contextlib import suppress

from tarea.records import Feedback, QuestionResult
from tarea.reports.pages.handed_in import ShownCell, ShownNotebook
from tarea.store.folder import hash_of
from tarealab.feedback.text import say
from tarealab.runtime.names import names_in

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


def helpers_of(
    cells: list[ShownCell], notebook: ShownNotebook
) -> tuple[list[ShownCell], dict[str, str]]:
    """The other cells, and the student's modules, that define a function or a class that these
    cells use, whether directly or through another."""
    sources: dict[int | str, str] = {c.number: c.source for c in notebook.cells if c.kind == "code"}
    names = {place: _names(source) for place, source in (sources | notebook.modules).items()}
    first: set[int | str] = {cell.number for cell in cells if cell.number in names}
    found = first
    while True:
        used = set[str]().union(*(names[place][1] for place in found))
        wider = found | {place for place, (defined, _) in names.items() if defined & used}
        if wider == found:
            helpers = [cell for cell in notebook.cells if cell.number in found - first]
            return helpers, {path: text for path, text in notebook.modules.items() if path in found}
        found = wider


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
