"""The student's own notebook, with a cell of feedback under each answer."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from tarea.records import Bundle, Cell, Outline, Upload
from tarea.reports.pages.markdown import Writer
from tarea.reports.pages.review import Automatic, Review
from tarea.roster import Standing
from tarea.submission import safe_json
from tarea.submission.notebooks import FEEDBACK_TAG
from tarea.submission.reading import chosen_notebook
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarea.submission.unpacking import unpack
from tarealab.conventions import CHECK_PATTERN, question_of_tags


def feedback_notebook(
    outline: Outline, standing: Standing, language: str, upload: Upload, bundle: Bundle | None
) -> bytes:
    """If the upload has no notebook that can be added to, this has the feedback alone."""
    review, writer = Review(outline, standing, language), Writer(language)
    document: dict[str, Any] = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": []}
    cells: Sequence[Cell] = []
    ends: dict[str, int] = {}
    bundle = bundle or Bundle(outline=outline, templates={}, solution="", tests={}, files={})
    with suppress(Refusal, ValueError):
        chosen, _ = chosen_notebook(unpack(upload), Template(bundle))
        own = safe_json.parse(chosen.entry.read())
        if isinstance(own, dict) and isinstance(own.get("cells"), list):
            document, cells = own, chosen.cells
            ends = {answer.name: answer.cells[-1] for answer in chosen.answers if answer.cells}

    notes: dict[int, list[str]] = defaultdict(list, {-1: [writer.opening(review)]})
    if review.total is not None:
        for line in review.automatic:
            notes[_answer_cell(line, cells)].append(writer.automatic(line))
        for written in review.written:
            notes[ends.get(written.name, len(cells))].append(writer.written(written))
    minor = document.get("nbformat_minor")
    has_ids = isinstance(minor, int) and minor >= 5
    document["cells"] = list(_merged(document["cells"], cells, notes, has_ids))
    return json.dumps(document, indent=1).encode()


def _answer_cell(line: Automatic, cells: Sequence[Cell]) -> int:
    """Where it is defined, or else checked, or else asked for. Failing those, the end."""
    place = line.result and line.result.place
    if place and place.cell <= len(cells):
        return place.cell - 1
    checks = [at for at, c in enumerate(cells) if line.name in CHECK_PATTERN.findall(c.source)]
    tagged = [at for at, cell in enumerate(cells) if question_of_tags(cell.tags) == line.name]
    return (checks or tagged or [len(cells)])[-1]


def _merged(
    stored: list[Any], cells: Sequence[Cell], notes: dict[int, list[str]], has_ids: bool
) -> Iterator[Any]:
    for at in range(-1, len(cells) + 1):
        # Feedback on an earlier attempt gives way.
        if 0 <= at < len(cells) and (
            cells[at].kind == "code" or FEEDBACK_TAG not in cells[at].tags
        ):
            yield stored[at]
        if at in notes:
            cell = {"cell_type": "markdown", "metadata": {"tags": [FEEDBACK_TAG]}}
            identifier = {"id": f"{FEEDBACK_TAG}-{at + 1}"} if has_ids else {}
            yield {**cell, **identifier, "source": "\n\n".join(notes[at])}
