"""Every mark ever entered. The sheets are only a way to edit this."""

from collections.abc import Mapping
from typing import Literal

from tarea.errors import TareaError
from tarea.records import Outline, Record
from tarea.roster import Mark, Scorecard
from tarea.store.folder import Folder, digest, stamp
from tarea.store.records import StudentRecord

POINTS, COMMENT = "points", "comment"

# What is filled in for one answer: its points, its comment, and the instructor's own columns.
Cells = dict[str, float | str]


def filled(cells: Mapping[str, float | str | None]) -> Cells:
    return {column: cell for column, cell in cells.items() if cell is not None and cell != ""}


class Revision(Record):
    points: float | None = None
    comment: str = ""
    # By the heading of a column that the instructor added.
    own: dict[str, str] = {}
    # The `answer_tag` of what was marked.
    answer: str = ""
    # The number of the revision that the edited row showed. 0 is the empty mark.
    base: int = 0

    @classmethod
    def of(cls, cells: Cells, answer: str, base: int) -> "Revision":
        mark = {column: cells[column] for column in (POINTS, COMMENT) if column in cells}
        own = {column: cell for column, cell in cells.items() if column not in mark}
        return cls.model_validate({**mark, "own": own, "answer": answer, "base": base})

    @property
    def cells(self) -> Cells:
        return filled({POINTS: self.points, COMMENT: self.comment, **self.own})

    @property
    def empty(self) -> bool:
        return self.points is None and not self.comment

    def fits(self, most: float) -> bool:
        """A question's points can be lowered after it was marked."""
        return (self.points or 0) <= round(most, 6)


class _Stored(Record):
    # Version 2 added `own` and all but `marks` here.
    format: Literal[1, 2] = 2
    # By student, then question.
    marks: dict[str, dict[str, list[Revision]]] = {}
    # For each copy of a sheet, its edited rows when it was last read, by their id.
    copies: list[dict[str, Cells]] = []
    # The sheets that were not written again after that, so that the same file is still there.
    left_in_place: list[str] = []


def answer_tag(entry: StudentRecord, question: str) -> str:
    """Changes when a mark needs a second look: with the answer's text, or for an override,
    with the submission or its automatic score."""
    if question in entry.answers:
        return entry.answers[question].digest[:8]
    return stamp(entry.upload, entry.scores.get(question))[:8]


def maxima(outline: Outline) -> dict[str, float]:
    automatic = {question.name: question.points for question in outline.questions}
    return automatic | {question.name: question.points for question in outline.written}


class Ledger:
    def __init__(self, folder: Folder) -> None:
        self._folder, self.path = folder, folder.state / "marks.json"
        try:
            self._saved = self.path.read_bytes() if self.path.exists() else b"{}"
            self._stored = _Stored.model_validate_json(self._saved)
        except ValueError:
            raise TareaError(
                f"{self.path} is damaged. Delete it, and the marks will be read again from "
                "marks.csv and overrides.csv."
            ) from None
        self._stored.format = 2
        self.marks, self.copies = self._stored.marks, self._stored.copies
        self._empty = Revision()

    def history(self, student: str, question: str) -> list[Revision]:
        """Revision 0, which is empty, and all that followed it."""
        return [self._empty, *self.marks.get(student, {}).get(question, [])]

    def record(self, student: str, question: str, revision: Revision) -> None:
        self.marks.setdefault(student, {}).setdefault(question, []).append(revision)

    def digest(self) -> str:
        return digest(self._saved)

    def is_left_in_place(self, sheet: str) -> bool:
        return sheet in self._stored.left_in_place

    def leave_in_place(self, sheets: list[str]) -> None:
        if sheets != self._stored.left_in_place:
            self._stored.left_in_place = sheets
            self.save()

    def save(self) -> None:
        data = self._stored.model_dump_json().encode()
        if data != self._saved:
            self._folder.write(self.path, [data], durable=True)
            self._saved = data

    def scorecard(self, entry: StudentRecord, outline: Outline) -> Scorecard:
        marks = {}
        for question, most in maxima(outline).items():
            mark = self.history(entry.identity.student, question)[-1]
            if not mark.empty and mark.fits(most):
                stale = mark.answer != answer_tag(entry, question)
                marks[question] = Mark(mark.points, mark.comment, stale)
        return Scorecard(entry.scores, marks)
