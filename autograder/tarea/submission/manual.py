"""Otter's manual questions: what lies between its BEGIN QUESTION and END QUESTION comments."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from tarea.records import Cell, WrittenQuestion
from tarea.submission.notebooks import LOCKED_TAG
from tarea.submission.written import FoundAnswer, own_text
from tarealab.conventions import CHECK_PATTERN
from tarealab.feedback.text import as_text

_MARKER = re.compile(r"<!--\s*(BEGIN|END) QUESTION\s*-->")
_COMMENT = re.compile(r"<!--.{0,500}?-->", re.DOTALL)
_PLACEHOLDER = re.compile(r"[_*]*(Type|Write) your answer here, replacing this text\.?[_*]*")
# Otter 3 left a question's settings in a comment, and later ones can print its points.
_NAME = re.compile(r"^name: *(\w{1,40})", re.MULTILINE)
_POINTS = re.compile(r"^(?:_Points:_|points:) *(\d{1,4}(?:\.\d+)?)", re.MULTILINE)
_TITLE = re.compile(r"[^\W\d_]{1,20}\.? ?\d\w{0,3}(\.\w{1,3}){0,3}")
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
        stated, title = _NAME.search(region.prompt), _TITLE.search(prompt[:_TITLE_WITHIN])
        name = stated[1] if stated else re.sub(r"\W+", "_", title[0].lower()) if title else ""
        if not name or name in taken or name in found:
            name = f"{name or 'written'}_{number}"
        points = None if region.is_checked else _POINTS.search(region.prompt)
        question = WrittenQuestion(
            name=name, prompt=as_text(prompt), points=float(points[1]) if points else _USUAL_POINTS
        )
        parts = [(at, _PLACEHOLDER.sub("", part)) for at, part in region.parts]
        found[name] = FoundAnswer(name, cells=region.cells, asked=question, parts=parts)
        found[name].finish("en")
    return list(found.values())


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
