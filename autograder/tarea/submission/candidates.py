"""One notebook weighed as the answer: whose assignment it is, and how much was done in it."""

import re
from dataclasses import dataclass
from enum import IntEnum

from tarea.records import Cell
from tarea.submission import reasons
from tarea.submission.entries import Entry
from tarea.submission.helpers import named_modules
from tarea.submission.notebooks import Notebook
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarea.submission.written import Answer, find_answers
from tarealab.conventions import START_PATTERN

_CHECK_CALL = re.compile(r"""grader\.check\(\s*["']([\w.-]+)["']""")
_FUNCTION = re.compile(r"^def[ \t]+(\w+)", re.MULTILINE)
_STUB_LINE = re.compile(r"(def .*:|\.\.\.|pass)( ?#.*)?")
# Any program may have one, so it says little about the assignment.
_COMMONPLACE = {"main"}
_ENOUGH_PROSE = 0.5


class Effort(IntEnum):
    BLANK = 0
    TOUCHED = 1
    ANSWERED = 2


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    cells: list[Cell]
    answers: list[Answer]
    neighbours: dict[str, Entry]
    language: str | None
    effort: Effort
    figure_count: int

    @property
    def code(self) -> str:
        return _code(self.cells)


def weigh(
    entry: Entry, notebook: Notebook, neighbours: dict[str, Entry], template: Template
) -> Candidate:
    """Raises Refusal for a notebook of something else."""
    code = _code(notebook.cells)
    imported: set[str] = set()
    for module in named_modules(neighbours, code).values():
        imported |= template.defined_in(module.read().decode("utf-8-sig", errors="replace"))
    if refusal := _foreign(entry.path, notebook, code, imported, template):
        raise refusal
    language = _language(notebook, code, template)
    answers = find_answers(notebook.cells, template, language)
    answered = imported or any(answer.text for answer in answers)
    effort = Effort.ANSWERED if answered else max(_effort(c, template) for c in notebook.cells)
    figure_count = sum(map(len, notebook.figures))
    return Candidate(entry, notebook.cells, answers, neighbours, language, effort, figure_count)


def _code(cells: list[Cell]) -> str:
    return "\n".join(cell.source for cell in cells if cell.kind == "code")


def _foreign(
    path: str, notebook: Notebook, code: str, imported: set[str], template: Template
) -> Refusal | None:
    name, functions = template.outline.name, set(template.functions)
    started = [assignment for assignment, _ in START_PATTERN.findall(code)]
    checked = set(_CHECK_CALL.findall(code))
    defined = template.defined_in(code) | imported
    telling = defined - _COMMONPLACE
    several = min(2, len(functions))
    claimed = started[0] if started else notebook.assignment

    if name in started or len(defined) >= several:
        return None
    # In another lesson, one function of ours is a helper that happens to share its name.
    if not started and len(checked - functions) <= len(checked & functions):
        if telling or claimed == name or template.prose_share(notebook.cells) >= _ENOUGH_PROSE:
            return None
        only_ours = bool(defined) and len(set(_FUNCTION.findall(code)) - defined) <= 1
        used = template.mentioned_in(code) - _COMMONPLACE
        if not claimed and (only_ours or _calls(code, used) >= several or _imports(code, used)):
            return None
    if claimed and claimed != name:
        return reasons.other_assignment(file=path, other=claimed, name=name)
    return reasons.unrelated(file=path, name=name, functions=template.functions)


def _calls(code: str, functions: set[str]) -> int:
    return sum(bool(re.search(rf"(?<![\w.]){name}\(", code)) for name in functions)


def _imports(code: str, functions: set[str]) -> bool:
    """Whether it imports an answer from a module of its own, even one that was not handed in."""
    libraries = "scipy|sklearn|numpy|pandas|random|statistics|sympy"
    imports = re.findall(rf"^from (?!{libraries})[\w.]+ import (.*)", code, re.MULTILINE)
    return not functions.isdisjoint(re.findall(r"\w+", " ".join(imports)))


def _language(notebook: Notebook, code: str, template: Template) -> str | None:
    stated = [language for _, language in START_PATTERN.findall(code)] + [notebook.language]
    known = (language for language in stated if language in template.outline.languages)
    return next(known, None) or template.prose_language(notebook.cells)


def _effort(cell: Cell, template: Template) -> Effort:
    own = [line for line in template.own_code(cell) if not _STUB_LINE.fullmatch(line)]
    if not own:
        return Effort.BLANK
    bound = (line.partition("=")[0].strip() for line in own)
    answers = template.defined_in(cell.source) or set(template.functions).intersection(bound)
    return Effort.ANSWERED if answers else Effort.TOUCHED
