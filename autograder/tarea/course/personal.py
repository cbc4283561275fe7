"""A master's `personal:NAME` cell: its example value, its starter code and its own case."""

import ast
import re
from collections.abc import Sequence

from tarea.course.definitions import Definition, definitions_in
from tarea.course.faults import SourceError
from tarea.course.master import MasterCell
from tarea.course.starter import MARKER, Starter
from tarealab.conventions import PERSONAL_VALUES
from tarealab.feedback.text import Text
from tarealab.testing.personal import Value, is_plain

_CASE = """\
import tarealab.testing.personal
from otter.test_files import test_case

@test_case(name={label!r}, points=0)
def test_is_usable({name}):
    tarealab.testing.personal.make_data({name!r}, {supplied!r})
"""
_LABEL = Text(es="Tu valor", en="Your value")


def example_in(cell: MasterCell) -> Value:
    match cell.tree.body:
        case [ast.Assign([ast.Name(cell.answer)], ast.Constant(int() | str() as value))]:
            if is_plain(value):
                return value
    raise SourceError(
        cell.location,
        f"a personal cell holds only an example, as in `{cell.answer} = 20231234`: a whole number "
        "or a short text. Put the code that uses it in the next cell",
    )


def starter_of(cell: MasterCell) -> Starter:
    """The student's version of the cell. It keeps the comments, which say what to write."""
    statement = ast.get_source_segment(cell.python, cell.tree.body[0]) or ""
    source = re.sub(rf"(?m)^{re.escape(statement)}", f"{cell.answer} = ...", cell.source)
    return Starter(re.sub(rf"(?m)\s*(?:{MARKER.pattern}).*$", "", source).strip())


def as_supplied(cell: MasterCell) -> Definition:
    """The cell as the solution and the tests run it: with the student's value, if there is one."""
    given = f"globals().get({PERSONAL_VALUES!r}, {{}}).get({cell.answer!r}, {example_in(cell)!r})"
    return definitions_in(f"{cell.answer} = {given}", cell.location)[0]


def own_case(cell: MasterCell, supplied: Sequence[Definition]) -> tuple[str, str]:
    code = tuple(each.text for each in supplied)
    return _CASE.format(label=dict(_LABEL), name=cell.answer, supplied=code), cell.location
