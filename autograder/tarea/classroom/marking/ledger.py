"""Every mark ever entered. The sheets are only a way to edit this."""

from typing import Literal

from tarea.classroom.folder import Folder, digest, stamp
from tarea.classroom.roster import Mark, Scorecard
from tarea.classroom.store import Entry
from tarea.classroom.tables import as_text, as_typed
from tarea.errors import TareaError
from tarea.records import Outline, Record


class Revision(Record):
    points: float | None = None
    comment: str = ""
    # The `answer_tag` of what was marked.
    answer: str = ""
    # The number of the revision that the edited row showed. 0 is the empty mark.
    base: int = 0

    @property
    def empty(self) -> bool:
        return self.points is None and not self.comment

    def fits(self, most: float) -> bool:
        """A question's points can be lowered after it was marked."""
        return (self.points or 0) <= round(most, 6)

    def reads_as(self, cells: "Revision") -> bool:
        """Whether a row's cells are this mark, but for what saving a sheet does to text."""
        return self.points == cells.points and self.has_comment(cells.comment)

    def has_comment(self, cell: str) -> bool:
        if cell == self.comment:
            return True
        written = as_typed(as_text(self.comment))
        narrowed = written.encode("cp1252", "replace").decode("cp1252")
        return cell.split() in (written.split(), narrowed.split())


class _Stored(Record):
    format: Literal[1] = 1
    # By student, then question.
    marks: dict[str, dict[str, list[Revision]]] = {}


def answer_tag(entry: Entry, question: str) -> str:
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
        self._folder, self._path = folder, folder.state / "marks.json"
        self._changed = False
        try:
            data = self._path.read_bytes() if self._path.exists() else b"{}"
            self._stored = _Stored.model_validate_json(data)
        except ValueError:
            raise TareaError(
                f"{self._path} is damaged. Delete it, and the marks will be read again from "
                "marks.csv and overrides.csv."
            ) from None
        self.marks = self._stored.marks
        self._empty = Revision()

    def history(self, student: str, question: str) -> list[Revision]:
        """Revision 0, which is empty, and all that followed it."""
        return [self._empty, *self.marks.get(student, {}).get(question, [])]

    def record(self, student: str, question: str, revision: Revision) -> None:
        self.marks.setdefault(student, {}).setdefault(question, []).append(revision)
        self._changed = True

    def digest(self) -> str:
        return digest(self._stored.model_dump_json().encode())

    def save(self) -> None:
        if self._changed:
            self._folder.write(self._path, [self._stored.model_dump_json().encode()], durable=True)
            self._changed = False

    def scorecard(self, entry: Entry, outline: Outline) -> Scorecard:
        marks = {}
        for question, most in maxima(outline).items():
            mark = self.history(entry.identity.student, question)[-1]
            if not mark.empty and mark.fits(most):
                stale = mark.answer != answer_tag(entry, question)
                marks[question] = Mark(mark.points, mark.comment, stale)
        return Scorecard(entry.scores, marks)
