"""Read the master notebook, and check that its cells follow the conventions."""

import ast
import re
import symtable
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tarea.course.slips import Slip, parse, read_text, where
from tarealab.conventions import ANSWER_TAG, ILLUSTRATION_TAG, WRITTEN_TAG
from tarealab.text import LANGUAGES

SETUP_TAG = "setup"
_WRITTEN_PREFIX = WRITTEN_TAG.format(name="")
_MAGIC = re.compile(r"^[ \t]*[%!][%\w].*", re.MULTILINE)


@dataclass(frozen=True)
class MasterCell:
    place: str
    is_code: bool
    source: str
    tags: tuple[str, ...]

    @property
    def python(self) -> str:
        """The code without IPython's magics."""
        try:
            ast.parse(self.source)
        except SyntaxError:
            return _MAGIC.sub("", self.source)
        return self.source

    @property
    def written(self) -> str | None:
        """The written question that this cell answers."""
        tags = (tag for tag in self.tags if tag.startswith(_WRITTEN_PREFIX))
        return next((tag.removeprefix(_WRITTEN_PREFIX) for tag in tags), None)

    @property
    def languages(self) -> set[str]:
        return set(self.tags) & set(LANGUAGES)

    def speaks(self, language: str) -> bool:
        return not self.languages or language in self.languages


@dataclass(frozen=True)
class Task:
    """A question's function in the master."""

    name: str
    signature: str
    cell: MasterCell
    body: str


def read_master(path: Path, languages: Sequence[str]) -> list[MasterCell]:
    import jupytext

    try:
        notebook = jupytext.reads(
            read_text(path), "py:percent" if path.suffix == ".py" else "ipynb"
        )
    except ValueError as error:
        raise Slip(where(path), f"not a notebook: {error}") from None
    cells = [
        MasterCell(
            f"{where(path)}, cell {number}",
            cell.cell_type == "code",
            cell.source.strip("\n"),
            tuple(cell.metadata.get("tags", ())),
        )
        for number, cell in enumerate(notebook.cells, 1)
        if cell.cell_type != "raw" and (cell.source.strip() or cell.metadata.get("tags"))
    ]
    code = [cell for cell in cells if cell.is_code]
    if not code or SETUP_TAG not in code[0].tags:
        raise Slip(where(path), f"its first code cell must have the tag `{SETUP_TAG}`")
    for cell in code:
        _check_code(cell, languages)
    if len(languages) > 1:
        _check_translations(cells, languages)
    return cells


def find_tasks(cells: Sequence[MasterCell], tested: set[str]) -> list[Task]:
    tasks: dict[str, Task] = {}
    for cell in cells:
        functions = ast.parse(cell.python).body if cell.is_code else []
        found = [f for f in functions if isinstance(f, ast.FunctionDef) and f.name in tested]
        if ANSWER_TAG not in cell.tags:
            if found:
                problem = f"the solution of `{found[0].name}` would reach the student zip"
                raise Slip(cell.place, f"{problem}. Give the cell the tag `{ANSWER_TAG}`")
        elif len(found) != 1:
            raise Slip(cell.place, "an answer cell defines one function that has a file in tests/")
        elif found[0].name in tasks:
            raise Slip(cell.place, f"`{found[0].name}` is answered twice")
        else:
            tasks[found[0].name] = _task(found[0], cell)
    return list(tasks.values())


def solution_source(cells: Sequence[MasterCell]) -> str:
    left_out = {SETUP_TAG, ILLUSTRATION_TAG}
    kept = (cell.python for cell in cells if cell.is_code and not left_out & set(cell.tags))
    return "\n\n\n".join(kept) + "\n"


def _task(function: ast.FunctionDef, cell: MasterCell) -> Task:
    signature = f"{function.name}({ast.unparse(function.args)})"
    has_docstring = ast.get_docstring(function) is not None and len(function.body) > 1
    first = function.body[has_docstring]
    body = "\n".join(cell.python.splitlines()[first.lineno - 1 : function.end_lineno])
    return Task(function.name, signature, cell, body)


def _check_code(cell: MasterCell, languages: Sequence[str]) -> None:
    parse(cell.python, cell.place)
    if ILLUSTRATION_TAG in cell.tags and (names := list(_defined_names(cell.python))):
        raise Slip(cell.place, f"an illustration may define no names, and this defines {names}")
    commented = set(re.findall(rf"# ({'|'.join(LANGUAGES)}):", cell.source))
    if commented and (missing := set(languages) - commented):
        raise Slip(cell.place, f"a comment is missing its translation to {min(missing)}")


def _defined_names(source: str) -> Iterator[str]:
    for symbol in symtable.symtable(source, "cell", "exec").get_symbols():
        if symbol.is_assigned() or symbol.is_imported():
            yield symbol.get_name()


def _check_translations(cells: Sequence[MasterCell], languages: Sequence[str]) -> None:
    waiting: MasterCell | None = None
    for cell in [*cells, None]:
        is_prose = cell is not None and not cell.is_code and cell.written is None
        spoken = cell.languages if cell and is_prose else set()
        if cell and is_prose and not spoken:
            raise Slip(cell.place, f"tag this text with its language: {' or '.join(languages)}")
        if waiting:
            missing = set(languages) - waiting.languages
            if spoken != missing:
                raise Slip(waiting.place, f"this text is missing its translation to {min(missing)}")
            waiting = None
        elif spoken and spoken != set(languages):
            waiting = cell
