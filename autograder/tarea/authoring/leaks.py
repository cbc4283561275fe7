"""Make sure that no solution or hidden test is among a student's files."""

import json
import re
from collections.abc import Iterator, Mapping

from tarea.course.compiling import Assignment
from tarea.course.slips import Slip

# Less code than this, such as `x.mean()`, turns up in any lesson by chance.
_SHORTEST = 16


def check_leaks(assignment: Assignment, contents: Mapping[str, bytes]) -> None:
    texts = [(place, _squeezed(text)) for place, text in _texts(assignment, contents)]
    for what, origin, secret in _secrets(assignment):
        for place, text in texts:
            if len(secret) >= _SHORTEST and secret in text:
                raise Slip(place, f"{what} ({origin}) would reach the student zip")


def _secrets(assignment: Assignment) -> Iterator[tuple[str, str, str]]:
    for task in assignment.tasks:
        yield f"the solution of `{task.name}`", task.cell.place, _squeezed(task.body)
    for cell in assignment.cells:
        if cell.written:
            yield f"the model answer of `{cell.written}`", cell.place, _squeezed(cell.source)
    for question, tests in assignment.tests.items():
        for case in tests.cases:
            if case.hidden:
                function = case.definition.text[case.definition.text.index("def ") :]
                yield f"a hidden test of `{question}`", case.place, _squeezed(function)


def _texts(assignment: Assignment, contents: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    for name, content in contents.items():
        if name.endswith(".ipynb"):
            for number, cell in enumerate(json.loads(content)["cells"], 1):
                source = "".join(cell["source"])
                origins = (c.place for c in assignment.cells if c.source == source)
                yield next(origins, f"the student's {name}, cell {number}"), source
        elif not name.startswith("tarealab/"):
            yield f"the student's {name}", content.decode(errors="replace")


def _squeezed(text: str) -> str:
    """Without what a copy may differ in: spaces, comments, kinds of quote and `return`."""
    return re.sub(r"\breturn\b|(?<=\s)# .*|[\s'\"]", "", text)
