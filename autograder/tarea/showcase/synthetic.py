"""A synthetic class: the real template, filled with the assignment's known answers."""

import base64
import functools
import io
import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from tarea.authoring.packaging import notebook_file
from tarea.authoring.personal import personal_cells
from tarea.course.answers import KnownAnswer, read_answers
from tarea.course.compiling import Assignment
from tarea.course.lesson import with_answers
from tarea.records import Cell
from tarealab.conventions import ILLUSTRATION_TAG, WRITTEN_PLACEHOLDER
from tarealab.feedback.text import Text

_WRITTEN = Text(
    es="Respuesta sintética número {number}, generada para probar la corrección.",
    en="Synthetic answer number {number}, generated to try out the grading.",
)
# As in a real class, a few mistakes make up most wrong answers. They are the first ones listed.
_USUAL_SHARE, _USUAL_COUNT = 0.6, 3


def _students(
    assignment: Assignment, count: int, seed: int, any_helper: bool
) -> Iterator[tuple[str, list[Cell]]]:
    """Each student's language and cells, which are the same for the same `seed`.

    The first student has everything right. The next ones each make one question's first listed
    mistake, so that a small class is varied. A right helper is the solution's own. With
    `any_helper` it may be any right one, even one that loops over rows.
    """
    known = {name: read_answers(assignment.source, name) for name in assignment.tests}
    for name, answers in known.items():
        # A real student's functions fit one another, but two that are picked separately may not.
        others = [a.code for other in known.keys() - {name} for a in known[other]]
        if not any_helper and any(f"{name}(" in code for code in others):
            known[name] = [answer for answer in answers if not answer.right]
    personal = assignment.bundle.outline.personal
    solved_cells = {q: code for q, code in assignment.solved_cells.items() if q not in personal}
    languages = assignment.bundle.outline.languages
    for number in range(1, count + 1):
        rng, language = random.Random(number + (seed << 32)), languages[number % len(languages)]
        skill = 1.0 if number == 1 else rng.uniform(0.4, 1.0)
        code = personal_cells(assignment, rng)
        for turn, (name, solved) in enumerate(solved_cells.items(), 2):
            answer = _pick(rng, skill, solved, known[name])
            if turn == number:
                answer = next((other.code for other in known[name] if not other.right), answer)
            if answer:
                code[name] = f"# Synthetic student {number}\n{answer}"
        cells = with_answers(assignment.bundle.templates[language], code)
        for cell in cells:
            if cell.source == WRITTEN_PLACEHOLDER[language] and rng.random() < skill:
                cell.source = _WRITTEN.format(number=number)[language]
        yield language, cells


def write_class(
    assignment: Assignment, count: int, folder: Path, seed: int = 0, any_helper: bool = False
) -> list[Path]:
    """Write notebooks that look as if they had run, with a figure under each illustration."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for number, (language, cells) in enumerate(_students(assignment, count, seed, any_helper)):
        notebook = json.loads(notebook_file(cells, assignment.source.name, language))
        code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        for order, cell in enumerate(code[:-1], 1):
            cell["execution_count"] = order
            if ILLUSTRATION_TAG in cell["metadata"].get("tags", ()):
                data = {"image/png": _figure((number + order) % 6)}
                cell["outputs"] = [{"output_type": "display_data", "metadata": {}, "data": data}]
        paths.append(folder / f"synthetic-{number + 1:0{len(str(count))}d}.ipynb")
        paths[-1].write_text(json.dumps(notebook, indent=1), encoding="ascii")
    return paths


def _pick(
    rng: random.Random, skill: float, solved: str, known: Sequence[KnownAnswer]
) -> str | None:
    """A student's answer to one question, or None if they leave it blank."""
    wrong = [answer.code for answer in known if not answer.right]
    if rng.random() < skill or not wrong:
        others = [answer.code for answer in known if answer.right]
        return rng.choice(others) if others and rng.random() < 0.5 else solved
    if rng.random() < 0.1:
        return None
    return rng.choice(wrong[:_USUAL_COUNT] if rng.random() < _USUAL_SHARE else wrong)


@functools.cache
def _figure(seed: int) -> str:
    import numpy as np
    from matplotlib.figure import Figure

    figure, png = Figure(figsize=(7, 4)), io.BytesIO()
    axes = figure.subplots()
    axes.scatter(*np.random.default_rng(seed).normal(size=(2, 300)), alpha=0.5)
    axes.set_title("Synthetic figure")
    figure.savefig(png, format="png")
    return base64.b64encode(png.getvalue()).decode()
