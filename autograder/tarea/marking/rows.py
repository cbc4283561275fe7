"""Read the rows of a marking sheet: whose each one is, and what was typed in it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tarea.errors import TareaError
from tarea.marking.revisions import COMMENT, POINTS, Cells, filled
from tarea.store.folder import hash_of, key_of
from tarea.tables import Table, as_cell, as_typed, plain, read_number, read_table

HEADINGS = {
    "question": ("question", "pregunta"),
    "student": ("student", "estudiante", "alumno"),
    "points": ("points", "puntos"),
    "comment": ("comment", "reason", "comentario", "motivo"),
    "check": ("check",),
    "id": ("id",),
}
_REQUIRED = ("question", "student", "points", "comment")
_READ = (*_REQUIRED, "id")
_ID = re.compile(r"m([0-9a-f]{12})-([0-9a-f]{4})-([0-9a-f]{8})-(\d{1,6})")
YES = {"ok", "okay", "yes", "y", "x", "si", "vale"}


class BadRow(TareaError):
    pass


def row_id(student: str, question: str, answer: str, revision: int) -> str:
    """The id that records what a row showed, in a form that spreadsheets leave unchanged."""
    return f"m{key_of(student)}-{hash_of(question)[:4]}-{answer}-{revision}"


@dataclass(frozen=True)
class Row:
    number: int
    student: str
    question: str
    cells: Cells
    # The cells of the read-only columns, such as the student's answer.
    for_reading: dict[str, str]
    confirmed: bool
    # The row's id, and the answer and revision that it names. A row added by hand has none.
    id: str = ""
    answer: str | None = None
    base: int | None = None


class SheetReader:
    def __init__(
        self,
        data: bytes,
        name: str,
        written: Sequence[str],
        students: Iterable[str],
        questions: Iterable[str],
    ) -> None:
        self.table: Table = read_table(
            data,
            name,
            lambda found: all(found.intersection(HEADINGS[role]) for role in _REQUIRED),
            "question, student, points and comment (or reason), each in a column of its own",
        )
        if sum(heading in HEADINGS[POINTS] for heading in self.table.headings) > 1:
            raise TareaError(f"{name} has two columns of points. Rename the one that is yours.")
        self._columns: dict[str, int | None] = {}
        for heading in written:
            role = next((role for role, names in HEADINGS.items() if heading in names), heading)
            self._columns[role] = self._find(heading, HEADINGS.get(role, [plain(heading)]), name)
        # The positions of the instructor's own columns, each under a unique heading.
        self.own: dict[str, int] = {}
        for index, heading in enumerate(map(as_typed, self.table.header)):
            is_used = heading or any(row[index].strip() for _, row in self.table.rows)
            if is_used and index not in self._columns.values():
                taken = heading in (*self.own, "", COMMENT)
                self.own[f"{heading} ({index + 1})".strip() if taken else heading] = index
        self._questions = {plain(question): question for question in questions}
        self._questions |= {question: question for question in self._questions.values()}
        self._by_tag = {key_of(student): student for student in students}
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        for student in self._by_tag.values():
            self._by_spelling[_spelling(student)].append(student)
        self._named_as: dict[tuple[str, str], str] = {}

    def _find(self, written: str, names: Sequence[str], sheet: str) -> int | None:
        """The column whose heading is exactly as Tarea wrote it, or else one with a synonym."""
        found = [index for index, cell in enumerate(self.table.header) if cell.strip() == written]
        found = found or [index for index, cell in enumerate(self.table.headings) if cell in names]
        if len(found) > 1:
            raise TareaError(f"{sheet} has two columns `{written}`. Rename the one that is yours.")
        return found[0] if found else None

    def cell(self, cells: list[str], role: str) -> str:
        index = self._columns[role]
        return "" if index is None else as_typed(cells[index])

    def read(self, number: int, cells: list[str]) -> Row:
        identifier = self.cell(cells, "id").lower()
        shown = _ID.fullmatch(identifier)
        if any(map(str.strip, cells[len(self.table.header) :])):
            raise BadRow(
                "it has more cells than there are headings; put text with commas in quotes"
            )
        if identifier and not shown:
            raise BadRow("its id has been changed; undo that, or empty the cell")
        asked = self.cell(cells, "question")
        question = self._questions.get(asked) or self._questions.get(plain(asked))
        if question is None:
            raise BadRow(f"there is no question called {asked[:60]!r}")
        owner = self._by_tag.get(shown[1]) if shown else None
        student = self._student(self.cell(cells, "student"), owner, question)
        # A row that was copied and given another student or question is a new row.
        if shown and (student != owner or shown[2] != hash_of(question)[:4]):
            shown = None
        typed = self.cell(cells, "points")
        points = read_number(typed)
        if typed and points is None:
            raise BadRow(f"the points {typed[:30]!r} are not a number such as 2, 1.5 or 1,5")
        typed_in = {POINTS: points, COMMENT: self.cell(cells, COMMENT)}
        typed_in |= {heading: as_typed(cells[index]) for heading, index in self.own.items()}
        row = Row(
            number=number,
            student=student,
            question=question,
            cells=filled(typed_in),
            for_reading={
                role: self.cell(cells, role) for role in self._columns if role not in _READ
            },
            confirmed=plain(self.cell(cells, "check")) in YES,
        )
        return replace(row, id=shown[0], answer=shown[3], base=int(shown[4])) if shown else row

    def _student(self, cell: str, owner: str | None, question: str) -> str:
        found = self._by_spelling.get(_spelling(cell), [])
        # The id counts over a name that a spreadsheet turned into a date, a number or `???`.
        if owner is not None and (owner in found or not found):
            if self._named_as.setdefault((owner, question), cell) != cell:
                raise BadRow(f"it repeats the id of another row, but names {cell[:60]!r}")
            return owner
        if len(found) > 1 and not cell.isdigit():
            found = [student for student in found if student == cell] or found
        if len(found) > 1:
            raise BadRow(f"{cell!r} could be {' or '.join(found)}; use that student's own row")
        if not found:
            raise BadRow(f"there is no student called {cell[:60]!r} in grades.csv")
        return found[0]


def _spelling(student: str) -> str:
    """A student's name, without the leading zeros or the sign that a spreadsheet may drop."""
    return (plain(student) or as_typed(as_cell(student))).lstrip("0")
