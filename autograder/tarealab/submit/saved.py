"""Find the student's notebook, and see what is missing from it as it was saved."""

import json
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten

from tarealab import conventions
from tarealab.feedback.text import tr


class CannotPack(Exception):
    """The zip cannot be made. The message tells the student what to do."""


@dataclass(frozen=True)
class SavedCell:
    is_code: bool
    source: str
    tags: Sequence[str]
    was_run: bool


@dataclass(frozen=True)
class SavedNotebook:
    path: Path
    cells: Sequence[SavedCell]

    @property
    def sources(self) -> list[str]:
        """The sources of the code cells."""
        return [cell.source for cell in self.cells if cell.is_code]

    @property
    def code(self) -> str:
        return "\n".join(self.sources)

    def has_answers(self, questions: Sequence[str]) -> bool:
        """Whether any of the questions has more than the template's `...`."""
        # This is the rest of a `def` whose body is only a docstring, comments and `...`.
        blank = r"[^\n]*\n(\s*\"\"\"[^\"]*\"\"\"\n)?(\s*#.*\n)*\s*\.\.\.\s*$"
        patterns = (
            rf"^(def {name}\((?!{blank})|class {name}\b|{name} *=(?!=| *\.\.\.))"
            for name in questions
        )
        return any(re.search(pattern, self.code, re.MULTILINE) for pattern in patterns)

    def untouched(self, starters: Mapping[str, int]) -> Iterator[str]:
        """The questions whose starter code is unchanged, and that no other code mentions."""
        for name, checksum in starters.items():
            # A script or a module could define any of them, so running one counts as a mention.
            naming = filter(
                re.compile(rf'(?<!check\(")\b{name}\b|%run|import \*').search, self.sources
            )
            if [zlib.crc32(source.encode(errors="replace")) for source in naming] == [checksum]:
                yield name

    def unwritten(self) -> Iterator[str]:
        """The written questions that have only the placeholder, each by its heading or start."""
        blanks = ("", *conventions.WRITTEN_PLACEHOLDER.values())
        for cell, following in zip(self.cells, self.cells[1:], strict=False):
            is_asked = conventions.WRITTEN_PATTERN.search(cell.source)
            if is_asked and following.source.strip() in blanks:
                headings = re.findall(r"^#+ +(.+)", cell.source, re.MULTILINE)
                start = shorten(cell.source.partition("\n\n")[0], 60, placeholder="…")
                yield re.sub(r"[$*]", "", headings[-1].strip() if headings else start)


def notebooks_in(folder: Path) -> list[Path]:
    paths = folder.glob("[!.]*")
    return sorted(path for path in paths if path.suffix.lower() == ".ipynb" and path.is_file())


def read_notebook(path: Path) -> SavedNotebook:
    try:
        cells = [
            SavedCell(
                cell["cell_type"] == "code",
                "".join(cell.get("source") or ""),
                cell.get("metadata", {}).get("tags", []),
                cell.get("execution_count") is not None,
            )
            for cell in json.loads(path.read_bytes())["cells"]
        ]
    except FileNotFoundError:
        raise CannotPack(tr(es=f"No existe {path}.", en=f"There is no {path}.")) from None
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise CannotPack(
            tr(
                es=f"No se puede leer {path} como cuaderno. Guárdalo de nuevo desde Jupyter.",
                en=f"{path} cannot be read as a notebook. Save it again from Jupyter.",
            )
        ) from None
    return SavedNotebook(path, cells)


def code_of(path: Path) -> list[str]:
    """The code of a module or of a notebook's cells. Nothing for any other file."""
    with suppress(OSError, CannotPack):
        if path.suffix == ".py":
            return [path.read_text("utf-8-sig", "replace")]
        if path.suffix == ".ipynb":
            return read_notebook(path).sources
    return []


def find_notebook(folder: Path, questions: Sequence[str]) -> SavedNotebook:
    """The one notebook in the folder that has answers, whatever its name."""
    paths = notebooks_in(folder)
    if len(paths) == 1:
        return read_notebook(paths[0])
    notebooks = []
    for path in paths:
        try:
            notebooks.append(read_notebook(path))
        except CannotPack as problem:
            print(problem)
    # A notebook that another one runs with `%run` is a helper, and the one that runs it is not.
    run = {
        n.path: conventions.notebooks_run_by(n.code) - {n.path.name.casefold()} for n in notebooks
    }
    notebooks = [n for n in notebooks if n.path.name.casefold() not in set().union(*run.values())]
    started = [n for n in notebooks if n.has_answers(questions) or run[n.path]]
    candidates = started or [n for n in notebooks if conventions.START_PATTERN.search(n.code)]
    if len(candidates) == 1:
        return candidates[0]
    names = ", ".join(notebook.path.name for notebook in candidates or notebooks) or "-"
    raise CannotPack(
        tr(
            es=f"¿Qué cuaderno entregas? (Hay: {names}.) Indícalo: python submit.py CUADERNO.ipynb",
            en=f"Which notebook do you hand in? (Found: {names}.) Name it: "
            "python submit.py NOTEBOOK.ipynb",
        )
    )
