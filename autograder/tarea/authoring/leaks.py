"""Make sure that no solution or hidden test is among a student's files."""

import ast
import json
import re
from collections.abc import Iterator, Mapping

from tarea.course.compiling import Assignment
from tarea.course.faults import Faults
from tarea.course.guides import items_in
from tarea.course.tasks import Task
from tarea.records import Guide

# Less code than this, such as `x.mean()`, turns up in any lesson by chance.
_SHORTEST = 16
# nbgrader and Otter Assign hide text with these comments, which Tarea does not obey.
_OTHERS_MARKER = re.compile(
    r"^\W*(?:(?i:BEGIN (?:HIDDEN TESTS|MARK SCHEME))|BEGIN SOLUTION|# *HIDDEN)\W*$", re.MULTILINE
)


def check_leaks(assignment: Assignment, contents: Mapping[str, bytes], faults: Faults) -> None:
    texts = [(location, _normalised(text)) for location, text in _texts(assignment, contents)]
    for what, origin, secret in _secrets(assignment):
        for location, text in texts:
            if len(secret) >= _SHORTEST and secret in text:
                faults.add(location, f"{what} ({origin}) would reach the student zip")
    for task in (task for task in assignment.tasks if task.is_choice and task.starter.secrets):
        for cell in task.public_tests:
            if _gives_away(task, cell.tree):
                advice = (
                    "Make it a `hidden:` test, and check here only that it is one of the options"
                )
                faults.add(cell.location, f"this public test gives `{task.name}` away. {advice}")
    for location, text in _handed_out_whole(assignment):
        if marker := _OTHERS_MARKER.search(text):
            advice = "Move what it marks to a `hidden:` test, or to a `written:` cell if it is text"
            faults.add(location, f"`{marker[0].strip()}` hides nothing here. {advice}")


def _handed_out_whole(assignment: Assignment) -> Iterator[tuple[str, str]]:
    for cell in assignment.cells:
        if cell.answer is None and not (cell.written or (cell.test and cell.test.hidden)):
            yield cell.location, cell.source
    yield from ((task.cell.location, task.starter.source) for task in assignment.tasks)
    for tests in assignment.tests.values():
        public = (case for case in tests.cases if not (case.hidden or case.is_inline))
        yield from ((case.location, case.definition.text) for case in public)


def _gives_away(task: Task, test: ast.Module) -> bool:
    """Whether a public test compares a choice with the right text and with no other."""

    def texts(node: ast.AST) -> set[str]:
        values = (getattr(part, "value", None) for part in ast.walk(node))
        return {value.casefold() for value in values if isinstance(value, str)}

    right = texts(task.cell.tree.body[-1])
    comparisons = (n for n in ast.walk(test) if isinstance(n, ast.Compare | ast.Call))
    return bool(right) and any(texts(node) == right for node in comparisons)


def _secrets(assignment: Assignment) -> Iterator[tuple[str, str, str]]:
    for task in assignment.tasks:
        for secret in task.starter.secrets:
            yield f"the solution of `{task.name}`", task.cell.location, _normalised(secret)
        public = _normalised("".join(cell.source for cell in task.public_tests))
        for cell in task.tests:
            if (secret := _normalised(cell.source)) not in public and "solution" in secret:
                yield f"a hidden test of `{task.name}`", cell.location, secret
    for cell in assignment.cells:
        if cell.written:
            guide = assignment.bundle.guides.get(cell.written, Guide())
            for text in (cell.source, *guide.model_answer.values()):
                yield f"the model answer of `{cell.written}`", cell.location, _normalised(text)
            # A rubric's comment may repeat the lesson's words, so its points must match too.
            for item in items_in(cell.source):
                yield f"the rubric of `{cell.written}`", cell.location, _normalised(item)
    for question, tests in assignment.tests.items():
        for case in tests.cases:
            if case.hidden and not case.is_inline:
                function = case.definition.text[case.definition.text.index("def ") :]
                yield f"a hidden test of `{question}`", case.location, _normalised(function)


def _texts(assignment: Assignment, contents: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    for name, content in contents.items():
        if name.endswith(".ipynb"):
            for number, cell in enumerate(json.loads(content)["cells"], 1):
                source = "".join(cell["source"])
                origins = (c.location for c in assignment.cells if c.source == source)
                yield next(origins, f"the student's {name}, cell {number}"), source
        elif not name.startswith("tarealab/"):
            yield f"the student's {name}", content.decode(errors="replace")


def _normalised(text: str) -> str:
    """The text without what a copy may differ in: spaces, comments, quotes and `return`."""
    return re.sub(r"\breturn\b|(?<=\s)# .*|[\s'\"]", "", text)
