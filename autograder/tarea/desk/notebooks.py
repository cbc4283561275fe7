"""A student's notebook, to be shown: its cells, with their figures and printed text."""

import base64
import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import unquote

from tarea.records import Bundle, Cell, QuestionResult, Upload
from tarea.submission import safe_json
from tarea.submission.entries import Entry
from tarea.submission.helpers import named_modules, neighbours
from tarea.submission.notebooks import Notebook, read_notebook
from tarea.submission.reading import chosen_notebook
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarea.submission.thumbnails import just_before
from tarea.submission.unpacking import Contents, unpack
from tarea.submission.written import FoundAnswer
from tarealab.conventions import CHECK_PATTERN

# Formats that hold only pixels. An SVG can hold a script.
_KINDS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}
_LINKED = re.compile(
    r"""!\[[^\]\n]{0,200}\]\(<?([^()<>"\n]{1,200})|<img\b[^<>]{0,300}?src=["']([^"']{1,200})"""
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_LONGEST_OUTPUT, _LONGEST_MODULE = 5_000, 200_000
_MOST_LINKED, _LARGEST_LINKED = 8, 30 * 2**20


@dataclass(frozen=True)
class Figure:
    kind: str
    data: bytes


@dataclass(frozen=True)
class ShownCell:
    # From 1, as feedback counts them.
    number: int
    kind: str
    source: str
    printed: str
    # Positions in `HandedIn.figures`.
    figures: list[int]


@dataclass
class HandedIn:
    """It has no cells if no notebook can be read."""

    cells: list[ShownCell] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    # By written question: its cells, and the plots just above it.
    answers: dict[str, list[ShownCell]] = field(default_factory=dict)
    above: dict[str, list[int]] = field(default_factory=dict)
    # The student's own Python files that it imports, by path.
    modules: dict[str, str] = field(default_factory=dict)

    def code_of(self, result: QuestionResult) -> list[ShownCell]:
        """Where it is defined and where it failed, or else all the code that leads to its check."""
        places = [result.place, *(case.feedback and case.feedback.place for case in result.cases)]
        numbers = {place.cell for place in places if place}
        leading: list[ShownCell] = []
        for cell in (cell for cell in self.cells if cell.kind == "code" and not result.place):
            checked = CHECK_PATTERN.findall(cell.source)
            leading.append(cell)
            if result.name in checked:
                break
            if checked:
                leading = []
        numbers |= {cell.number for cell in leading}
        return [cell for cell in self.cells if cell.number in numbers]


def read_handed_in(upload: Upload, bundle: Bundle | None, graded: str | None) -> HandedIn:
    """`graded` is the notebook's path. Of a submission that was refused, it shows what it can."""
    try:
        contents = unpack(upload)
    except Refusal:
        return HandedIn()
    if bundle:
        with suppress(Refusal):
            chosen, read = chosen_notebook(contents, Template(bundle))
            return _shown(contents, chosen.entry, read(chosen.entry), chosen.answers)
    for entry in sorted(contents.notebooks, key=lambda entry: entry.path != graded):
        with suppress(Refusal):
            return _shown(contents, entry, read_notebook(entry), [])
    return HandedIn()


def _shown(
    contents: Contents, entry: Entry, notebook: Notebook, answers: list[FoundAnswer]
) -> HandedIn:
    handed_in, printed = HandedIn(), _printed(entry)
    files = {file.path: file for file in contents.others if file.size <= _LARGEST_LINKED}
    positions: dict[str | Entry, int] = {}

    def keep(images: list[str] | list[Entry]) -> list[int]:
        for image in images:
            if image not in positions and (figure := _figure(image)):
                positions[image] = len(handed_in.figures)
                handed_in.figures.append(figure)
        return [positions[image] for image in images if image in positions]

    for at, (cell, images) in enumerate(zip(notebook.cells, notebook.figures, strict=True)):
        figures = keep(images) + keep([files[p] for p in _linked(cell, entry) if p in files])
        handed_in.cells.append(
            ShownCell(at + 1, cell.kind, cell.source, printed.get(at, ""), figures)
        )
    code = "\n".join(cell.source for cell in notebook.cells if cell.kind == "code")
    for path, module in named_modules(neighbours(contents, entry), code).items():
        handed_in.modules[path] = module.head(_LONGEST_MODULE).decode("utf-8-sig", "replace")
    taken = {at for answer in answers for at in answer.cells}
    for answer in answers:
        handed_in.answers[answer.name] = [handed_in.cells[at] for at in answer.cells]
        handed_in.above[answer.name] = keep(just_before(answer, notebook, taken))
    return handed_in


def _linked(cell: Cell, notebook: Entry) -> list[str]:
    """The paths of the pictures that a text cell shows from the files beside it."""
    links = _LINKED.findall(cell.source)[:_MOST_LINKED] if cell.kind == "markdown" else []
    return [posixpath.normpath(notebook.folder + unquote("".join(link).strip())) for link in links]


def _figure(image: str | Entry) -> Figure | None:
    with suppress(ValueError, Refusal):
        data = base64.b64decode(image) if isinstance(image, str) else image.read()
        return next(
            (Figure(k, data) for start, k in _KINDS.items() if data.startswith(start)), None
        )
    return None


def _printed(entry: Entry) -> dict[int, str]:
    """By the cell's position. Of an HTML output, such as a table, only its plain text is taken."""
    printed = {}
    with suppress(ValueError):
        document = safe_json.parse(entry.read())
        cells = document.get("cells") if isinstance(document, dict) else None
        for at, cell in enumerate(cells if isinstance(cells, list) else []):
            match cell:
                case {"outputs": list(outputs)}:
                    text = _COLOUR.sub("", "\n".join(filter(None, map(_text_of, outputs))))
                    printed[at] = text[:_LONGEST_OUTPUT] + " […]" * (len(text) > _LONGEST_OUTPUT)
    return printed


def _text_of(output: object) -> str:
    match output:
        case {"data": {"image/png": _} | {"image/jpeg": _}}:
            return ""
        case {"ename": str(name), "evalue": str(message)}:
            return f"{name}: {message}"
        case {"text": list() | str() as text} | {"data": {"text/plain": list() | str() as text}}:
            return "".join(piece for piece in text if isinstance(piece, str)).rstrip()
    return ""
