"""A homework with a question of each kind, and notebooks for it."""

from pathlib import Path

from tarea.authoring.packaging import notebook_file
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.course.lesson import with_answers
from tarea.records import Cell

COURSE = Path(__file__).parent / "mixed"
SHOP = read_assignment(Course(COURSE).source("shop"))
FULL = {question.name: question.points for question in SHOP.bundle.outline.questions}


def cells(*last, after=None, checks=True, **answers):
    """The solved notebook with these answers. `after` has a cell to follow some checks."""
    found = []
    for cell in with_answers(SHOP.bundle.templates["en"], SHOP.solved_cells | answers)[:-1]:
        name = cell.source.removeprefix('grader.check("').removesuffix('")')
        found += [cell] if checks or name not in FULL else []
        found += [Cell(kind="code", source=after[name])] if name in (after or {}) else []
    return [*found, *(Cell(kind="code", source=source) for source in last)]


def upload(*last, **changes):
    return {"shop.ipynb": notebook_file(cells(*last, **changes), "shop", "en")}
