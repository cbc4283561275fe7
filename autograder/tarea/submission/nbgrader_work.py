"""The notebooks that answer an nbgrader assignment. Several are joined into one, under headings."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from tarea.records import Bundle, Cell
from tarea.submission import reasons
from tarea.submission.candidates import Candidate, Extent
from tarea.submission.choosing import choose
from tarea.submission.entries import Entry, in_memory
from tarea.submission.notebooks import OPENS_KEY, NotebookFile, stored_cells
from tarea.submission.refusal import Refusal
from tarea.submission.template import squeezed
from tarea.submission.unpacking import Contents
from tarea.submission.written import FoundAnswer, own_text

# Between the names of joined notebooks.
AND = " + "
_STUB = re.compile(r"\A\s*YOUR ANSWER HERE")


def chosen(contents: Contents, bundle: Bundle, read: Callable[[Entry], NotebookFile]) -> Candidate:
    def refuse(candidate: Candidate, _: NotebookFile) -> Candidate:
        path, expected = candidate.entry.path, ", ".join(f"{n}.ipynb" for n in bundle.templates)
        raise reasons.none_of(file=path, name=bundle.outline.name, expected=expected)

    versions = _best_versions(contents, bundle, read)
    if not versions:
        return choose(contents, refuse, read)
    parts: dict[str, Candidate] = {}
    for name in filter(versions.__contains__, bundle.templates):
        offered = replace(contents, notebooks=versions[name])
        parts[name] = choose(offered, partial(_assess, bundle, name), read)
    if len(bundle.templates) == 1:
        return parts.popitem()[1]
    first, entry = next(iter(parts.values())), _joined(parts)
    cells = read(entry).cells
    answers = list(_answers(cells, parts_of(cells, bundle), bundle))
    neighbours = {path: file for part in parts.values() for path, file in part.neighbours.items()}
    # Only the first notebook counts as answered, or one student's zip would pass for a class.
    extent = first.extent if next(iter(bundle.templates)) in parts else Extent.BLANK
    return Candidate(entry, cells, first.figure_count, neighbours, extent, answers)


def _assess(bundle: Bundle, name: str, candidate: Candidate, notebook: NotebookFile) -> Candidate:
    cells = notebook.cells
    answers = list(_answers(cells, {name: range(len(cells))}, bundle))
    extent = Extent.ANSWERED if _is_changed(cells, bundle.templates[name]) else Extent.BLANK
    # The source's files replace the student's copies, which then count towards no limit.
    own = {path: file for path, file in candidate.neighbours.items() if path not in bundle.files}
    return replace(candidate, neighbours=own, extent=extent, answers=answers)


def parts_of(cells: Sequence[Cell], bundle: Bundle) -> dict[str, range]:
    """The positions of each notebook that was handed in, by the name of its source."""
    if len(bundle.templates) == 1:
        return dict.fromkeys(bundle.templates, range(len(cells)))
    starts = [at for at, cell in enumerate(cells) if cell.opens in bundle.templates]
    ends = [*starts[1:], len(cells)]
    return {cells[at].opens: range(at, end) for at, end in zip(starts, ends, strict=True)}


def _best_versions(
    contents: Contents, bundle: Bundle, read: Callable[[Entry], NotebookFile]
) -> dict[str, list[Entry]]:
    """The best versions of each source notebook: those that were worked on, then those that have
    its name, then those in the highest folder."""
    ranked: dict[str, dict[tuple[bool, bool, int], list[Entry]]] = {}
    named = {f"{name}.ipynb".casefold(): name for name in bundle.templates}
    for entry in contents.notebooks:
        name = named.get(entry.name.casefold())
        try:
            cells = read(entry).cells
        except Refusal:
            if name:
                raise
            continue
        shares = {each: _share(cells, given) for each, given in bundle.templates.items()}
        if source := name or (max(shares.values()) >= 0.5 and max(shares, key=shares.__getitem__)):
            # A second download's folder adds no depth, or its notebook would pass for a backup.
            depth = re.sub(r"^other download \d+/", "", entry.path).count("/") if name else 0
            rank = _is_changed(cells, bundle.templates[source]), bool(name), -depth
            ranked.setdefault(source, {}).setdefault(rank, []).append(entry)
    return {source: entries[max(entries)] for source, entries in ranked.items()}


def _share(cells: Sequence[Cell], given: Sequence[Cell]) -> float:
    """How many of the handout's cells it has, by their text or else by their ids."""
    texts, ids = {squeezed(cell.source) for cell in cells}, {cell.grade_id for cell in cells}
    marks = [
        1 if squeezed(c.source) in texts else 0.5 * bool({c.grade_id} & ids - {""}) for c in given
    ]
    return sum(marks) / len(given)


def _is_changed(cells: Sequence[Cell], given: Sequence[Cell]) -> bool:
    texts = {squeezed(cell.source) for cell in given} | {""}
    return any(squeezed(c.source) not in texts for c in cells if c.kind == "code" or c.grade_id)


def _joined(parts: dict[str, Candidate]) -> Entry:
    cells: list[object] = []
    for name, part in parts.items():
        heading = f"# {name}.ipynb"
        cells.append({"cell_type": "markdown", "metadata": {OPENS_KEY: name}, "source": heading})
        # The ids of two notebooks' cells may be the same.
        cells += [{k: v for k, v in c.items() if k != "id"} for c in stored_cells(part.entry)]
    data = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()
    entries = [part.entry for part in parts.values()]
    path = entries[0].folder + AND.join(entry.name for entry in entries)
    return replace(in_memory(path, data), archive=entries[0].archive)


def _answers(
    cells: Sequence[Cell], parts: dict[str, range], bundle: Bundle
) -> Iterator[FoundAnswer]:
    """A manual cell is its own answer. A task's is the cells that the student added below it."""
    asked = {question.name: question for question in bundle.outline.written}
    for notebook, given in bundle.templates.items():
        texts, positions = {squeezed(cell.source) for cell in given}, parts.get(notebook, range(0))
        added = {at for at in positions if squeezed(cells[at].source) not in texts - {""}}
        for cell in (cell for cell in given if bundle.cell_name(notebook, cell) in asked):
            name = bundle.cell_name(notebook, cell)
            own = [at for at in positions if cells[at].grade_id == cell.grade_id]
            typed = [at for at in own if at in added]
            if own and cell.is_locked:
                free = {at for at in added if not cells[at].grade_id}
                typed = list(takewhile(free.__contains__, range(own[-1] + 1, positions.stop)))
                own += typed
            answer = FoundAnswer(name, cells=own, asked=asked[name])
            answer.parts = [(at, _STUB.sub("", own_text(cells[at]))) for at in typed]
            answer.finish("en")
            yield answer
