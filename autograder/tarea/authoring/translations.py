"""Find messages in tests and plots that lack one of the assignment's languages."""

import ast

from tarea.course.compiling import Assignment
from tarea.course.slips import Faults

_TRANSLATED = {"Text", "Mistake", "tr"}


def check_translations(assignment: Assignment, faults: Faults) -> None:
    languages = set(assignment.bundle.outline.languages)
    for place, tree in assignment.code((cell for cell in assignment.cells if cell.test), faults):
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in _TRANSLATED:
                given = {keyword.arg for keyword in node.keywords}
                if given and None not in given and (missing := languages - given):
                    problem = f"this text is missing its translation to {min(missing)}"
                    faults.add(f"{place}, line {node.lineno}", problem)
