"""Otter's manual questions: what lies between its BEGIN QUESTION and END QUESTION comments."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from tarea.markup import CHECK_PATTERN
from tarea.records import Cell, WrittenQuestion
from tarea.submission.notebooks import LOCKED_TAG
from tarea.submission.written import FoundAnswer, own_text
from tarealab.feedback.text import as_text

_MARKER = re.compile(r"<!--\s*(BEGIN|END) QUESTION\s*-->")
_COMMENT = re.compile(r"<!--.{0,500}?-->", re.DOTALL)
_PLACEHOLDER = re.compile(r"[_*]*(Type|Write) your answer here, replacing this text\.?[_*]*")
# Otter 3 left a question's settings in a comment, and later ones can print its points.
_NAME = re.compile(r"^[ \t]*name: *(\w{1,40})", re.MULTILINE)
_POINTS = re.compile(
    r"^[ \t]*[_*]{0,2}(?:points|puntos)[_*]{0,2}:[_*]{0,2} *(\d{1,4}(?:\.\d+)?)",
    re.MULTILINE | re.IGNORECASE,
)
# A title may give them too, as in `Question 2 (3 points)`.
_POINTS_IN_TITLE = re.compile(
    r"(?:#|\*\*)[^\n]{0,80}?[(\[](\d{1,3}(?:\.\d+)?) ?(?:points?|pts?|puntos?)\.?[)\]]", re.I
)
# A title is like `Question 1.2`, or is a heading like `### 1.2 Clouds`.
_TITLE = re.compile(r"[^\W\d_]{1,20}\.? ?\d\w{0,3}(\.\w{1,3}){0,3}")
_NUMBERED = re.compile(r"(?:#+|\*\*)[ *]*(\d\w{0,3}(?:\.\w{1,3}){0,3}(?:[.):]? +[^\W\d_]{1,20})?)")
_TITLE_WITHIN, _LONGEST_PROMPT, _MOST_QUESTIONS = 60, 10_000, 100
_USUAL_POINTS = 1.0


@dataclass
class _Region:
    prompt: str
    cells: list[int]
    parts: list[tuple[int, str]] = field(default_factory=list)
    # Its stated points are then those of its tests.
    is_checked: bool = False


def find_manual(cells: list[Cell], taken: Collection[str]) -> list[FoundAnswer]:
    """`taken` are the names of the automatic questions."""
    found: dict[str, FoundAnswer] = {}
    for number, region in zip(range(1, _MOST_QUESTIONS + 1), _regions(cells), strict=False):
        prompt = _COMMENT.sub("", region.prompt[:_LONGEST_PROMPT]).strip()
        name = _name_of(region, prompt)
        if not name or name in taken or name in found:
            name = f"{name or 'written'}_{number}"
        stated = _POINTS.search(region.prompt) or _POINTS_IN_TITLE.match(prompt)
        points = None if region.is_checked else stated
        question = WrittenQuestion(
            name=name, prompt=as_text(prompt), points=float(points[1]) if points else _USUAL_POINTS
        )
        parts = [(at, _PLACEHOLDER.sub("", part)) for at, part in region.parts]
        found[name] = FoundAnswer(name, cells=region.cells, asked=question, parts=parts)
        found[name].finish("en")
    return list(found.values())


def _name_of(region: _Region, prompt: str) -> str:
    if stated := _NAME.search(region.prompt):
        return stated[1]
    numbered, titled = _NUMBERED.match(prompt), _TITLE.search(prompt[:_TITLE_WITHIN])
    return re.sub(r"\W+", "_", numbered[1] if numbered else titled[0] if titled else "").lower()


def _regions(cells: list[Cell]) -> Iterator[_Region]:
    region = None
    for position, cell in enumerate(cells):
        first, *rest = _MARKER.split(cell.source) if cell.kind != "code" else [cell.source]
        if region and first.strip():
            _extend(region, position, cell.model_copy(update={"source": first}))
        for marker, text in zip(rest[::2], rest[1::2], strict=True):
            if region:
                yield region
            region = _Region(text, [position]) if marker == "BEGIN" else None
    if region:
        yield region


def _extend(region: _Region, position: int, cell: Cell) -> None:
    region.cells.append(position)
    if cell.kind == "code" and CHECK_PATTERN.match(cell.source):
        region.is_checked = True
    elif LOCKED_TAG not in cell.tags:
        region.parts.append((position, own_text(cell) if cell.source.strip() != "..." else ""))
    elif cell.kind != "code" and not region.parts:
        region.prompt += f"\n\n{cell.source}"
