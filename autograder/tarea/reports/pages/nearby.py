"""Find what a student wrote near a question but outside its answer, and may have meant as one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping

from tarea.markup import ANSWER_TAG
from tarea.records import Cell
from tarea.submission.notebooks import LOCKED_TAG
from tarea.submission.template import Template, squeezed
from tarea.submission.written import FoundAnswer

# Each text, with the number of its cell.
Nearby = list[tuple[int, str]]

_CELLS_AROUND = 3
# In an automatic question's cell, a comment of fewer words is taken to be about the code.
_FEWEST_WORDS = 6


def find_nearby(
    cells: list[Cell], answers: list[FoundAnswer], template: Template
) -> Iterator[tuple[str, Nearby]]:
    """The texts near each question. If a question's cells are gone, every cell counts as near."""
    taken = {at for answer in answers for at in answer.cells}
    supplied = {
        squeezed(line)
        for blank in template.notebooks.values()
        for cell in blank
        for line in cell.source.split("\n")
    }
    for answer in answers:
        own, found = answer.cells or [0, len(cells)], list(answer.asides)
        around = range(max(own[0] - _CELLS_AROUND, 0), min(own[-1] + _CELLS_AROUND + 1, len(cells)))
        if not answer.text:
            found += [(at, _added(cells[at], supplied)) for at in around if at not in taken]
        yield answer.name, [(at + 1, text) for at, text in found if text]


def _added(cell: Cell, supplied: set[str]) -> str:
    lines = [line for line in cell.source.split("\n") if squeezed(line) not in supplied]
    if ANSWER_TAG in cell.tags:
        lines = [line for line in lines if len(line.partition("#")[2].split()) >= _FEWEST_WORDS]
    return "" if LOCKED_TAG in cell.tags else "\n".join(lines).strip()


def by_text(
    nearby_of: Callable[[str], Mapping[str, Nearby]], group: Collection[str], question: str
) -> dict[str, dict[str, int]]:
    """The students who have each text, with its cell. A text that all have is the handout's."""
    holders: dict[str, dict[str, int]] = defaultdict(dict)
    for student in group:
        for number, text in nearby_of(student).get(question, []):
            holders[text][student] = number
    return {text: who for text, who in holders.items() if not 1 < len(who) == len(group)}
