"""Find messages in tests and plots that lack one of the assignment's languages."""

import ast

from tarea.course.compiling import Assignment
from tarea.course.slips import Faults, parse, read_text, where
from tarealab.conventions import PLOTS_MODULE

_TRANSLATED = {"Text", "Mistake", "tr"}


def check_translations(assignment: Assignment, faults: Faults) -> None:
    folder, languages = assignment.source.folder, set(assignment.bundle.outline.languages)
    paths = sorted([*folder.glob("tests/[!.]*.py"), *folder.glob(f"{PLOTS_MODULE}.py")])
    sources = {cell.place: cell.python for cell in assignment.cells if cell.test}
    for place, source in (sources | {where(path): read_text(path) for path in paths}).items():
        with faults.noting():
            for node in ast.walk(parse(source, place)):
                if isinstance(node, ast.Call) and getattr(node.func, "id", None) in _TRANSLATED:
                    given = {keyword.arg for keyword in node.keywords}
                    if given and None not in given and (missing := languages - given):
                        problem = f"this text is missing its translation to {min(missing)}"
                        faults.add(f"{place}, line {node.lineno}", problem)
