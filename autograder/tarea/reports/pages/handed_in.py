"""A student's notebook for display: its cells, with their pictures and outputs."""

import base64
import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from urllib.parse import unquote

from tarea.records import Bundle, Upload
from tarea.reports.pages.nearby import Nearby, find_nearby
from tarea.submission.entries import Entry
from tarea.submission.helpers import named_modules, neighbours
from tarea.submission.notebooks import NotebookFile, attachments, read_notebook, stored_cells
from tarea.submission.reading import chosen_notebook
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarea.submission.thumbnails import just_before
from tarea.submission.unpacking import Contents, unpack
from tarea.submission.written import FoundAnswer

# The picture formats that every browser shows, each with a pattern for its first bytes.
_KINDS = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"(?s)RIFF....WEBP",
    "svg+xml": rb"(?s).{0,2000}?<svg\b[^>]{0,2000}xmlns",
}
_BARE_SVG = re.compile(r"<svg\b(?![^>]{0,2000}xmlns=)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_LONGEST_OUTPUT, _LONGEST_MARKUP, _LONGEST_MODULE = 5_000, 500_000, 200_000
_MOST_OUTPUTS, _LARGEST_LINKED = 50, 30 * 2**20


@dataclass(frozen=True)
class Figure:
    kind: str
    data: bytes


@dataclass(frozen=True)
class Output:
    """One output of a cell. The first of its forms that can be shown is used."""

    figure: int | None = None
    html: str = ""
    markdown: str = ""
    text: str = ""
    # The output's media types, which name it if it has no form that can be shown.
    name: str = ""


@dataclass(frozen=True)
class ShownCell:
    # Cells are numbered from 1, as in the feedback.
    number: int
    kind: str
    source: str
    outputs: list[Output]
    # This gives the figure's number for a picture that the cell's text names, if it exists.
    picture: Callable[[str], int | None]


@dataclass
class ShownNotebook:
    """A notebook for display. It has no cells if no notebook could be read."""

    cells: list[ShownCell] = field(default_factory=list)
    # Pictures in base64, and the files that were handed in. A figure's number is a position here.
    images: list[str | Entry] = field(default_factory=list)
    folder: str = ""
    # These have, for each written question: the answer's text, the student's part of its cells, the
    # plots just above it, and what the student wrote near it.
    texts: dict[str, str] = field(default_factory=dict)
    answers: dict[str, list[ShownCell]] = field(default_factory=dict)
    above: dict[str, list[int]] = field(default_factory=dict)
    nearby: dict[str, Nearby] = field(default_factory=dict)
    # The student's own Python files that it imports, by path.
    modules: dict[str, str] = field(default_factory=dict)

    def figure(self, number: int) -> Figure | None:
        with suppress(IndexError, ValueError, Refusal):
            image = self.images[number]
            data = base64.b64decode(image) if isinstance(image, str) else image.read()
            return next(
                (Figure(k, data) for k, start in _KINDS.items() if re.match(start, data)), None
            )
        return None

    def number_of(self, image: str | Entry | None) -> int | None:
        """The figure's number, or None if the image is not a picture that a browser can show."""
        number = self.images.index(image) if image in self.images else None
        return number if number is not None and self.figure(number) else None

    def picture(self, pasted: dict[str, str], name: str) -> int | None:
        """The number of a picture. A file's name alone may match, as an LMS drops folders."""
        if name.startswith("attachment:"):
            return self.number_of(pasted.get(name.removeprefix("attachment:")))
        if "://" in name:
            return None
        path = posixpath.normpath(self.folder + name.replace("\\", "/")).casefold()
        files = {file.path.casefold(): file for file in self.images if isinstance(file, Entry)}
        by_name = {file.name.casefold(): file for file in files.values()}
        return self.number_of(files.get(path) or by_name.get(posixpath.basename(path)))


def read_handed_in(upload: Upload, bundle: Bundle | None, graded: str | None) -> ShownNotebook:
    """The notebook of an upload, even a refused one. `graded` is the graded notebook's path."""
    try:
        contents = unpack(upload)
    except Refusal:
        return ShownNotebook()
    if bundle:
        with suppress(Refusal):
            chosen, read = chosen_notebook(contents, template := Template(bundle))
            handed_in = _shown(contents, chosen.entry, read(chosen.entry), chosen.answers)
            handed_in.nearby = dict(find_nearby(chosen.cells, chosen.answers, template))
            return handed_in
    for entry in sorted(contents.notebooks, key=lambda entry: entry.path != graded):
        with suppress(Refusal):
            return _shown(contents, entry, read_notebook(entry), [])
    return ShownNotebook()


def _shown(
    contents: Contents, entry: Entry, notebook: NotebookFile, answers: list[FoundAnswer]
) -> ShownNotebook:
    images: list[str | Entry] = [f for f in contents.others if f.size <= _LARGEST_LINKED]
    handed_in = ShownNotebook(images=images, folder=entry.folder)
    # With an Otter zip the submission may be a script, which has no stored cells.
    stored: dict[int, dict[str, Any]] = {}
    with suppress(Refusal):
        stored = dict(enumerate(stored_cells(entry)))
    for at, cell in enumerate(notebook.cells):
        pasted = {unquote(name): image for name, image in attachments(stored.get(at, {})).items()}
        images += pasted.values()
        outputs = list(_outputs(stored.get(at, {}).get("outputs"), handed_in))
        # An attached picture that the cell's text does not mention is shown under the cell.
        for name, image in pasted.items():
            if f"attachment:{name}" not in unquote(cell.source):
                outputs.append(Output(handed_in.number_of(image), name=name))
        picture = partial(handed_in.picture, pasted)
        handed_in.cells.append(ShownCell(at + 1, cell.kind, cell.source, outputs, picture))
    code = "\n".join(cell.source for cell in notebook.cells if cell.kind == "code")
    for path, module in named_modules(neighbours(contents, entry), code).items():
        handed_in.modules[path] = module.head(_LONGEST_MODULE).decode("utf-8-sig", "replace")
    taken = {at for answer in answers for at in answer.cells}
    for answer in answers:
        parts, above = dict(answer.parts), just_before(answer, notebook, taken)
        handed_in.texts[answer.name] = answer.text
        handed_in.answers[answer.name] = [
            replace(handed_in.cells[at], source=parts.get(at, "")) for at in answer.cells
        ]
        handed_in.above[answer.name] = [n for n in map(handed_in.number_of, above) if n is not None]
    return handed_in


def _outputs(stored: object, handed_in: ShownNotebook) -> Iterator[Output]:
    outputs = stored if isinstance(stored, list) else []
    for output in outputs[:_MOST_OUTPUTS]:
        match output:
            case {"ename": str(name), "evalue": str(message)}:
                yield Output(text=_printed(f"{name}: {message}"))
            case {"data": dict(data)}:
                yield _displayed({kind: _joined(value) for kind, value in data.items()}, handed_in)
            # In nbformat 3, a display's forms lie in the output itself.
            case {"png": image} | {"jpeg": image}:
                yield _displayed({"image/png": _joined(image)}, handed_in)
            case {"text": text}:
                yield Output(text=_printed(_joined(text)))
    if len(outputs) > _MOST_OUTPUTS:
        yield Output(text="[…]")


def _displayed(forms: dict[str, str], handed_in: ShownNotebook) -> Output:
    if svg := forms.get("image/svg+xml"):
        # A notebook may leave out the SVG namespace, and a browser then shows nothing.
        svg = _BARE_SVG.sub('<svg xmlns="http://www.w3.org/2000/svg"', svg, count=1)
        forms["image/svg+xml"] = base64.b64encode(svg.encode(errors="replace")).decode()
    images = [forms[f"image/{kind}"] for kind in _KINDS if f"image/{kind}" in forms]
    handed_in.images += images
    html = forms.get("text/html", "")
    return Output(
        figure=next((n for n in map(handed_in.number_of, images) if n is not None), None),
        html=html if len(html) <= _LONGEST_MARKUP else "",
        markdown=forms.get("text/markdown") or forms.get("text/latex", ""),
        text=_printed(forms.get("text/plain", "")),
        name=", ".join(kind for kind in forms if kind != "text/plain")[:_LONGEST_OUTPUT],
    )


def _joined(lines: object) -> str:
    pieces = lines if isinstance(lines, list) else [lines]
    return "".join(piece for piece in pieces if isinstance(piece, str))


def _printed(text: str) -> str:
    text = _COLOUR.sub("", text).rstrip()
    return text[:_LONGEST_OUTPUT] + " […]" * (len(text) > _LONGEST_OUTPUT)
