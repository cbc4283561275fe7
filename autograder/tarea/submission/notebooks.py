"""A notebook's cells and figures, read leniently so that bad metadata never costs a grade."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

from tarea.markup import METADATA_KEY
from tarea.records import Cell
from tarea.submission import limits, reasons, safe_json, sniffing
from tarea.submission.entries import Entry

# The short names are nbformat 3's.
_IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "png", "jpeg")
_PASTED_IMAGE = re.compile(r"data:image/[\w.+-]{1,20};base64,([A-Za-z0-9+/=]+)")
_MOST_FIGURES_IN_A_CELL = 8
_MOST_TAGS = 50
FEEDBACK_TAG = "tarea-feedback"
# These tags stand for what Otter keeps in a cell's metadata. The first is Otter's own tag.
IGNORED_TAG, LOCKED_TAG, CHECKS_TAG = "otter_ignore", "otter_locked", "otter_checks:"
# When several notebooks are joined, the heading above each has this key in its metadata.
OPENS_KEY = "tarea-opens"


@dataclass(frozen=True)
class NotebookFile:
    """A notebook as it was saved."""

    cells: list[Cell]
    # For each cell, its saved or pasted images in base64.
    figures: list[list[str]]
    # These three are from the notebook's metadata, and are empty if it lacks them.
    assignment: str
    language: str
    otter_assignment: str


def read_notebook(entry: Entry) -> NotebookFile:
    document = _document(entry)
    stored = _stored_cells(document)
    if stored is None:
        raise reasons.damaged_notebook(file=entry.path)
    limits.CELLS.check(len(stored))
    cells, figures = [], []
    for item in stored:
        cell, images = _cell(_mapping(item))
        about = _mapping(_mapping(item).get("metadata"))
        cell.grade_id = _text(_mapping(about.get("nbgrader")).get("grade_id"))
        cell.opens = _text(about.get(OPENS_KEY))[:255]
        cells.append(cell)
        figures.append(images[:_MOST_FIGURES_IN_A_CELL])
    limits.CODE.check(sum(len(cell.source) for cell in cells if cell.kind == "code"))
    if not any(cell.source.strip() for cell in cells):
        raise reasons.empty_file(file=entry.path)
    metadata = _mapping(document.get("metadata"))
    ours, otters = _mapping(metadata.get(METADATA_KEY)), _mapping(metadata.get("otter"))
    said = ours.get("assignment"), ours.get("language"), otters.get("assignment_name")
    return NotebookFile(cells, figures, *map(_text, said))


def stored_cells(entry: Entry) -> list[dict[str, Any]]:
    """The cells as the file has them, with their outputs."""
    return [_mapping(cell) for cell in _stored_cells(_document(entry)) or []]


def _document(entry: Entry) -> dict[str, Any]:
    data = entry.read()
    if not data or data.isspace():
        raise reasons.empty_file(file=entry.path)
    if sniffing.is_document(data[: sniffing.HEAD_BYTES]):
        raise reasons.exported(file=entry.path)
    try:
        return _mapping(safe_json.parse(data))
    except ValueError as error:
        raise reasons.damaged_notebook(file=entry.path) from error


def _stored_cells(document: dict[str, Any]) -> list[Any] | None:
    if isinstance(document.get("cells"), list):
        return _items(document["cells"])
    if sheets := _items(document.get("worksheets")):
        return [cell for sheet in sheets for cell in _items(_mapping(sheet).get("cells"))]
    return None


def _cell(stored: dict[str, Any]) -> tuple[Cell, list[str]]:
    source = _text(stored.get("source") or stored.get("input"))
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    tags = _tags(_mapping(stored.get("metadata")))
    kind = stored.get("cell_type") or ("code" if "outputs" in stored else "raw")
    if kind == "code":
        outputs = map(_mapping, _items(stored.get("outputs")))
        saved = _images(_mapping(output.get("data", output)) for output in outputs)
        return Cell(kind="code", source=source, tags=tags), saved
    if FEEDBACK_TAG in tags:
        # This cell is feedback that was returned with the notebook, so it is not part of an answer.
        return Cell(kind="markdown", source="", tags=tags), []
    pasted = list(attachments(stored).values())
    numbers = count()
    source = _PASTED_IMAGE.sub(lambda _: f"attachment:pasted-{next(numbers)}", source)
    is_prose = kind in ("markdown", "heading")
    return Cell(kind="markdown" if is_prose else "raw", source=source, tags=tags), pasted


def attachments(stored: dict[str, Any]) -> dict[str, str]:
    """A text cell's pictures in base64, by what follows `attachment:` in the cell's source."""
    named = _mapping(stored.get("attachments")).items()
    found = {name: image for name, bundle in named for image in _images([_mapping(bundle)])}
    pasted = _PASTED_IMAGE.findall(_text(stored.get("source")))
    return found | {f"pasted-{number}": image for number, image in enumerate(pasted)}


def _tags(metadata: dict[str, Any]) -> list[str]:
    otter = _mapping(metadata.get("otter"))
    tags = [tag for tag in _items(metadata.get("tags"))[:_MOST_TAGS] if isinstance(tag, str)]
    tags += [f"{CHECKS_TAG}{name}" for name in _items(otter.get("tests"))[:_MOST_TAGS]]
    tags += [IGNORED_TAG] if otter.get("ignore") else []
    return tags + ([LOCKED_TAG] if metadata.get("editable") is False else [])


def _images(bundles: Iterable[dict[str, Any]]) -> list[str]:
    found = (next(filter(None, map(bundle.get, _IMAGE_TYPES)), None) for bundle in bundles)
    return [_text(image) for image in found if image]


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    return "".join(line for line in _items(value) if isinstance(line, str))


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
