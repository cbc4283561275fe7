"""A notebook that could be the answer: which assignment it is for, and how much was done in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum

from tarea.markup import CHECK_PATTERN
from tarea.records import Cell
from tarea.submission import reasons
from tarea.submission.entries import Entry
from tarea.submission.helpers import named_modules
from tarea.submission.notebooks import NotebookFile
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarea.submission.written import FoundAnswer, find_answers
from tarealab.conventions import START_PATTERN

_FUNCTION = re.compile(r"^def[ \t]+(\w+)", re.MULTILINE)
_STUB_LINE = re.compile(r"(def .*:|\.\.\.|pass)( ?#.*)?")
# Any program may have a `main`, so that name says little about the assignment.
_COMMONPLACE = {"main"}


class Extent(IntEnum):
    """How much was done in a notebook."""

    BLANK = 0
    TOUCHED = 1
    # This assignment's functions were copied into the notebook of another lesson.
    ELSEWHERE = 2
    ANSWERED = 3


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    cells: list[Cell]
    figure_count: int
    neighbours: dict[str, Entry]
    # The rest depend on the kind of assignment, whose `Assess` fills them in.
    extent: Extent = Extent.BLANK
    answers: list[FoundAnswer] = field(default_factory=list)
    language: str | None = None

    @property
    def code(self) -> str:
        return "\n".join(cell.source for cell in self.cells if cell.kind == "code")


# This completes a candidate. It raises Refusal if the notebook is for another assignment.
Assess = Callable[[Candidate, NotebookFile], Candidate]


def assess(
    template: Template,
    defined_in: Callable[[Entry], set[str]],
    candidate: Candidate,
    notebook: NotebookFile,
) -> Candidate:
    """Compare a notebook with the blank notebooks of a course's assignment."""
    code = candidate.code
    own_code = "\n".join(line for cell in notebook.cells for line in template.own_code(cell))
    modules = named_modules(candidate.neighbours, own_code).values()
    imported = {name for module in modules for name in defined_in(module)}
    if refusal := _wrong_assignment(candidate.entry.path, notebook, code, imported, template):
        raise refusal
    language = _language(notebook, code, template)
    answers = find_answers(notebook.cells, template, language)
    answered = imported or any(answer.text for answer in answers)
    extent = Extent.ANSWERED if answered else max(_extent(c, template) for c in notebook.cells)
    if _checks_another_lesson(code, template):
        extent = min(extent, Extent.ELSEWHERE)
    return replace(candidate, extent=extent, answers=answers, language=language)


def _checks_another_lesson(code: str, template: Template) -> bool:
    checked = set(CHECK_PATTERN.findall(code))
    return 2 * len(checked.intersection(template.functions)) < len(checked)


def _wrong_assignment(
    path: str, notebook: NotebookFile, code: str, imported: set[str], template: Template
) -> Refusal | None:
    """The reason to refuse a notebook as another assignment's, if there is one."""
    name, functions = template.outline.name, template.functions
    started = [assignment for assignment, _ in START_PATTERN.findall(code)]
    other = started[0] if started else _answers_to(code, template)
    claimed = other or notebook.assignment
    defined = template.defined_in(code) | imported
    several = min(2, len(functions))
    # Any notebook may have a `model` or an `ax`, so variables count only among half the answers.
    if 2 * len(defined) < len(functions):
        defined -= template.values

    if name in started:
        ours = True
    elif _checks_another_lesson(code, template):
        # If it has only a few of our functions, they are helpers or copies of earlier work.
        ours = len(defined) >= max(several, len(functions) / 2)
    elif other:
        ours = len(defined) >= several or (not started and template.has_its_prose(notebook.cells))
    elif defined - _COMMONPLACE or claimed == name:
        ours = True
    else:
        used = template.mentioned_in(code) - _COMMONPLACE - template.values
        little_else = bool(defined) and len(set(_FUNCTION.findall(code)) - defined) <= 1
        signs = little_else or _calls(code, used) >= several or _imports(code, used)
        ours = (signs and not claimed) or template.has_its_prose(notebook.cells)
    if ours:
        return None
    if claimed and claimed != name:
        return reasons.other_assignment(file=path, other=claimed, name=name)
    return reasons.unrelated(file=path, name=name, functions=functions)


def _answers_to(code: str, template: Template) -> str:
    """The other lesson of the course to which this code has several answers, if there is one."""
    defined = set(_FUNCTION.findall(code)).difference(template.functions)
    counts = {name: len(defined.intersection(q)) for name, q in template.other_lessons.items()}
    return next((name for name in counts if 1 < counts[name] == max(counts.values())), "")


def _calls(code: str, functions: set[str]) -> int:
    return sum(bool(re.search(rf"(?<![\w.]){name}\(", code)) for name in functions)


def _imports(code: str, functions: set[str]) -> bool:
    """Whether the code imports an answer from the student's own module, even a missing one."""
    libraries = "scipy|sklearn|numpy|pandas|random|statistics|sympy"
    imports = re.findall(rf"^from (?!{libraries})[\w.]+ import (.*)", code, re.MULTILINE)
    return not functions.isdisjoint(re.findall(r"\w+", " ".join(imports)))


def _language(notebook: NotebookFile, code: str, template: Template) -> str | None:
    stated = [language for _, language in START_PATTERN.findall(code)] + [notebook.language]
    known = (language for language in stated if language in template.outline.languages)
    return next(known, None) or template.prose_language(notebook.cells)


def _extent(cell: Cell, template: Template) -> Extent:
    own = [line for line in template.own_code(cell) if not _STUB_LINE.fullmatch(line)]
    if not own:
        return Extent.BLANK
    bound = (line.partition("=")[0].strip() for line in own)
    answers = template.defined_in(cell.source) or set(template.functions).intersection(bound)
    return Extent.ANSWERED if answers else Extent.TOUCHED
