"""Find messages in tests and plots that lack one of the assignment's languages."""

import ast

from tarea.course.compiling import Assignment
from tarea.course.slips import Slip, parse, read_text, where
from tarealab.conventions import PLOTS_MODULE

_TRANSLATED = {"Text", "Mistake", "tr"}


def check_translations(assignment: Assignment) -> None:
    folder, languages = assignment.source.folder, set(assignment.bundle.outline.languages)
    for path in sorted([*folder.glob("tests/[!.]*.py"), *folder.glob(f"{PLOTS_MODULE}.py")]):
        for node in ast.walk(parse(read_text(path), where(path))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in _TRANSLATED:
                given = {keyword.arg for keyword in node.keywords}
                if given and None not in given and (missing := languages - given):
                    problem = f"this text is missing its translation to {min(missing)}"
                    raise Slip(f"{where(path)}, line {node.lineno}", problem)
