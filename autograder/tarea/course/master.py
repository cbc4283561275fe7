"""Read the master notebook, and check that its cells follow the conventions."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from tarea.course.definitions import Definition, definitions_in
from tarea.course.faults import Faults, SourceError, read_text, where
from tarea.course.pictures import embedded
from tarea.markup import ANSWER_TAG
from tarealab.conventions import ILLUSTRATION_TAG, START_PATTERN
from tarealab.feedback.text import LANGUAGES

SETUP_TAG = "setup"
BONUS_TAG = "bonus"
PARTIAL_TAG = "partial"
_POINTS = r"\d{1,6}(?:\.\d+)?|\.\d+"
# Each kind of tag: its form, and an example.
_TAGS = {
    "answer": (r"answer(:[^\W\d]\w*)?", "answer:means"),
    "test": (rf"test:({_POINTS})", "test:1"),
    "hidden": (rf"hidden:({_POINTS})", "hidden:1.5"),
    "written": (rf"written:[\w-]+(:({_POINTS}))?", "written:explain:2"),
    "forbid": (r"forbid:\w+(\.\w+)*", "forbid:sklearn"),
    "allow": (r"allow:\w+", "allow:numpy"),
    "personal": (r"personal:[^\W\d]\w*", "personal:student_id"),
    BONUS_TAG: (BONUS_TAG, BONUS_TAG),
    PARTIAL_TAG: (PARTIAL_TAG, PARTIAL_TAG),
}
SOLUTION_NAME = re.compile(r"\bsolution\.(\w+)")
_MAGIC = re.compile(r"^[ \t]*[%!][%\w].*", re.MULTILINE)


class Test(NamedTuple):
    points: float
    hidden: bool


@dataclass(frozen=True)
class MasterCell:
    location: str
    is_code: bool
    source: str
    tags: tuple[str, ...]
    # A text cell's source with its pictures inside it, and the pictures that were not found.
    illustrated: str = ""
    lost_pictures: tuple[str, ...] = ()
    # Whether its code is not Python. It then keeps its position among the cells, but no code.
    is_unreadable: bool = False

    @cached_property
    def python(self) -> str:
        """The code without IPython's magics."""
        try:
            ast.parse(self.source)
        except SyntaxError:
            return _MAGIC.sub("", self.source)
        return self.source

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.python)

    @cached_property
    def definitions(self) -> list[Definition]:
        """The cell's top-level statements. Raises SourceError if its code is not Python."""
        return definitions_in(self.python, self.location) if self.is_code else []

    @cached_property
    def free_names(self) -> set[str]:
        """The names that the cell reads before it has bound them."""
        free: set[str] = set()
        bound: set[str] = set()
        for statement in self.definitions:
            # A function may read what is bound below it, and a loop its own variable.
            own = set(statement.binds)
            if isinstance(statement.node, ast.FunctionDef | ast.ClassDef):
                own = {name for each in self.definitions for name in each.binds}
            elif isinstance(statement.node, ast.Assign | ast.AugAssign):
                own = set()
            free |= statement.uses - bound - own
            bound |= statement.binds
        return free - {"__name__", "__annotations__"}

    @property
    def names_read(self) -> set[str]:
        """Its free names, and each NAME that it reads as `solution.NAME`."""
        return self.free_names | set(SOLUTION_NAME.findall(self.source))

    @property
    def answer(self) -> str | None:
        """The name in an answer cell's tag, which may be empty. None for any other cell."""
        names = self._after(ANSWER_TAG) + self._after("personal")
        return next(iter(names if self.is_code else ()), None)

    @property
    def is_personal(self) -> bool:
        return bool(self._after("personal"))

    @property
    def test(self) -> Test | None:
        for kind in ("hidden", "test") if self.is_code else ():
            for points in self._after(kind):
                return Test(float(points) if re.fullmatch(_POINTS, points) else 0, kind == "hidden")
        return None

    @property
    def forbid(self) -> list[str]:
        return self._after("forbid")

    @property
    def allow(self) -> list[str]:
        return self._after("allow")

    @property
    def is_run(self) -> bool:
        """Whether the cell is part of the solution."""
        return self.is_code and not (self.test or {SETUP_TAG, ILLUSTRATION_TAG} & {*self.tags})

    @property
    def written(self) -> str | None:
        """The written question that this cell answers."""
        return next((rest.partition(":")[0] for rest in self._after("written")), None)

    @property
    def written_points(self) -> float | None:
        found = (re.search(f":({_POINTS})$", rest) for rest in self._after("written"))
        return next((float(points[1]) for points in found if points), None)

    def _after(self, kind: str) -> list[str]:
        return [tag.partition(":")[2] for tag in self.tags if tag.partition(":")[0] == kind]

    @property
    def languages(self) -> set[str]:
        return set(self.tags) & set(LANGUAGES)

    def speaks(self, language: str) -> bool:
        return not self.languages or language in self.languages


def read_master(path: Path, faults: Faults) -> list[MasterCell]:
    """The master's cells, without those that cannot be read. A missing setup cell is added."""
    import jupytext

    try:
        notebook = jupytext.reads(
            read_text(path), "py:percent" if path.suffix == ".py" else "ipynb"
        )
    except ValueError as error:
        raise SourceError(where(path), f"not a notebook: {error}") from None
    cells, is_below_unreadable = [], False
    for number, stored in enumerate(notebook.cells, 1):
        cell = _read_cell(stored, path, number, faults)
        # An answer that cannot be read takes its tests with it, or they would be another's.
        if cell.answer is not None:
            is_below_unreadable = cell.is_unreadable
        is_left_out = is_below_unreadable if cell.test else cell.is_unreadable
        if not is_left_out and stored.cell_type != "raw" and (cell.source.strip() or cell.tags):
            cells.append(cell)
    first = next((at for at, cell in enumerate(cells) if cell.is_code), 0)
    if late := [cell for cell in cells[first + 1 :] if SETUP_TAG in cell.tags]:
        faults.add(late[0].location, f"only the first code cell may have the tag `{SETUP_TAG}`")
    elif not cells or SETUP_TAG not in cells[first].tags:
        cells.insert(first, MasterCell(where(path), True, "", (SETUP_TAG,)))
    return cells


def _read_cell(stored: Any, path: Path, number: int, faults: Faults) -> MasterCell:
    location, tags = f"{where(path)}, cell {number}", stored.metadata.get("tags", ())
    tags = tuple(map(str, [tags] if isinstance(tags, str) else tags))
    cell = MasterCell(location, stored.cell_type == "code", stored.source.strip("\n"), tags)
    with faults.noting():
        _check_tags(cell, stored.metadata)
    # Misspelt tags are corrected, so that one error does not cause several more.
    cell = replace(cell, tags=tuple(map(_as_meant, tags)))
    if not cell.is_code:
        # From the course's folder, `data/map.png` is the file that the student has too.
        folders = path.parent, path.parents[2]
        text, lost = embedded(cell.source, stored.get("attachments", {}), folders)
        return replace(cell, illustrated=text, lost_pictures=lost)
    with faults.noting(stop_running=not cell.test):
        _ = cell.definitions
        return cell
    return replace(cell, source="", is_unreadable=True)


def languages_of(cells: Sequence[MasterCell]) -> list[str]:
    """The languages of the cells' tags, or else that of the setup cell, or else English."""
    tagged = [tag for cell in cells for tag in cell.tags if tag in LANGUAGES]
    started = [name for cell in cells for _, name in START_PATTERN.findall(cell.source)]
    return list(dict.fromkeys(tagged or [name for name in started if name in LANGUAGES] or ["en"]))


def check_cells(cells: Sequence[MasterCell], languages: Sequence[str], faults: Faults) -> None:
    for cell in (cell for cell in cells if cell.is_code):
        with faults.noting():
            _check_code(cell, languages)
    if len(languages) > 1:
        _check_translations(cells, languages, faults)


def _kind_of(tag: str) -> str | None:
    """The kind of tag that this is, or is a misspelling of."""
    return next(iter(get_close_matches(re.split(r"[:\s=]", tag.lower())[0], _TAGS, 1, 0.8)), None)


def _as_meant(tag: str) -> str:
    return ":".join([kind, *re.split(r"[:\s=]+", tag)[1:]]) if (kind := _kind_of(tag)) else tag


def _check_tags(cell: MasterCell, metadata: Mapping[str, object]) -> None:
    """Refuse a misspelt or misplaced tag, since its cell would be handed out to students."""
    if "incorrectly_encoded_metadata" in metadata or "tag" in metadata:
        raise SourceError(cell.location, 'write its tags as `# %% tags=["one", "another"]`')
    for tag in cell.tags:
        if not (kind := _kind_of(tag)):
            continue
        form, example = _TAGS[kind]
        if not re.fullmatch(form, tag):
            raise SourceError(cell.location, f"the tag `{tag}` should be like `{example}`")
        if cell.is_code == (kind == "written"):
            other = "text" if cell.is_code else "code"
            raise SourceError(cell.location, f"`{tag}` is for a {other} cell")
        if kind in (BONUS_TAG, PARTIAL_TAG, "forbid", "allow") and cell.answer is None:
            raise SourceError(cell.location, f"`{tag}` belongs on the question's answer cell")
    roles = ("answer", "personal", "test", "hidden")
    if sum(tag.partition(":")[0] in roles for tag in cell.tags) > 1:
        raise SourceError(cell.location, "a cell is one answer, or one test")


def _check_code(cell: MasterCell, languages: Sequence[str]) -> None:
    names = sorted({name for each in cell.definitions for name in each.binds} - {"__doc__"})
    if ILLUSTRATION_TAG in cell.tags and names:
        raise SourceError(
            cell.location, f"an illustration may define no names, and this defines {names}"
        )
    commented = set(re.findall(rf"# ({'|'.join(LANGUAGES)}):", cell.source))
    if commented and (missing := set(languages) - commented):
        raise SourceError(cell.location, f"a comment is missing its translation to {min(missing)}")


def _check_translations(
    cells: Sequence[MasterCell], languages: Sequence[str], faults: Faults
) -> None:
    """Each text must be tagged with both languages, or else stand next to its translation."""
    cells = [cell for cell in cells if SETUP_TAG not in cell.tags]
    texts = {cell: cell.languages for cell in cells if not cell.is_code and cell.written is None}
    translations = set()
    for cell, following in zip_longest(cells, cells[1:]):
        if cell not in texts or cell in translations:
            continue
        if not cell.languages:
            faults.add(cell.location, f"tag this text with its language: {' or '.join(languages)}")
        elif missing := set(languages) - cell.languages:
            if texts.get(following) == missing:
                translations.add(following)
            else:
                faults.add(cell.location, f"this text is missing its translation to {min(missing)}")
