"""The ledger: every mark ever entered, and the rubrics. The sheets and the app only edit it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import model_validator

from tarea.marking.revisions import Cells, Item, Revision
from tarea.marking.rubrics import Rubric, current_items
from tarea.records import Outline, Record
from tarea.roster import Adjustment, Mark, Scorecard
from tarea.store.folder import Folder, digest, hash_of, read_versioned
from tarea.store.records import StudentRecord
from tarealab.feedback.text import say

_PICTURE = re.compile(r"\[imagen?\]|!\[")
_FORMAT = 3


class _Stored(Record):
    # Version 1 had only `marks`, with their points and comment.
    format: int = 1
    # The history of each mark, by student and then by question.
    marks: dict[str, dict[str, list[Revision]]] = {}
    # The history of each item, by question and then by the item's key.
    rubrics: dict[str, dict[str, list[Item]]] = {}
    # The history of each bonus or deduction, by student and then by its key.
    adjustments: dict[str, dict[str, list[Item]]] = {}
    # The values that each edited row of a sheet has held, by the row's id. The latest is last.
    rows_read: dict[str, list[Cells]] = {}
    # The edited rows in the last copy of each sheet that had any.
    last_sheets: dict[str, dict[str, Cells]] = {}
    # The app's notices about the sheets, each with whether someone has read it.
    notes: dict[str, bool] = {}

    @model_validator(mode="before")
    @classmethod
    def _from_version_2(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Upgrade version 2, which stored the edited rows separately for each copy of a sheet."""
        stored.pop("left_in_place", None)
        rows = {key: [cells] for copy in stored.pop("copies", []) for key, cells in copy.items()}
        return {"rows_read": rows} | stored


def has_picture(entry: StudentRecord, question: str) -> bool:
    """Whether a written answer has a picture, and so is more than its text."""
    return question in entry.answers and bool(_PICTURE.search(entry.answers[question].excerpt))


def answer_tag(entry: StudentRecord, question: str) -> str:
    """A hash that changes when a mark needs checking again. For a written answer it covers the
    text, plots and pictures. For an override it covers the upload and the automatic score."""
    if question not in entry.answers:
        return hash_of(entry.upload, entry.scores.get(question))[:8]
    answer = entry.answers[question]
    upload = entry.upload if entry.earlier and has_picture(entry, question) else answer.rerun_in
    return (hash_of(answer.digest, upload) if upload else answer.digest)[:8]


def maxima(outline: Outline) -> dict[str, float]:
    automatic = {question.name: question.points for question in outline.questions}
    return automatic | {question.name: question.points for question in outline.written}


class Ledger:
    """The ledger file. It has its own lock, so the app can write while a command has the folder."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self.path = folder, folder.state / "marks.json"
        self._lock, self._empty = folder.lock("marks"), Revision()
        self._saved: bytes | None = None
        self.refresh()

    def refresh(self) -> None:
        with self._lock:
            data = self.path.read_bytes() if self.path.exists() else b"{}"
        if data == self._saved:
            return
        advice = (
            "Restore it from a backup. Or move it away, and the marks will be read again from the "
            "sheets, without rubrics, bonuses and deductions."
        )
        self._stored = stored = read_versioned(self.path, data, _Stored, _FORMAT, advice)
        self._saved, self.digest, stored.format = data, digest(data), _FORMAT
        self.marks, self.rubrics, self.notes = stored.marks, stored.rubrics, stored.notes
        self.adjustments, self.rows_read = stored.adjustments, stored.rows_read
        self.last_sheets = stored.last_sheets

    @contextmanager
    def editing(self) -> Iterator[None]:
        """A transaction: it starts from the latest ledger, and saves all its changes or none."""
        with self._lock:
            self.refresh()
            saved, self._saved = self._saved, None
            try:
                yield
                data = self._stored.model_dump_json(exclude_defaults=True).encode()
                if data != saved:
                    self._folder.write(self.path, [data], durable=True, draft_name=".marks-draft")
                self._saved, self.digest = data, digest(data)
            finally:
                if self._saved is None:
                    self.refresh()

    def tables(self) -> dict[str, dict[str, dict[str, list[Any]]]]:
        """All the histories. They may only grow, since a sheet's ids hold positions in them."""
        return {"marks": self.marks, "rubrics": self.rubrics, "adjustments": self.adjustments}

    def history(self, student: str, question: str) -> list[Revision]:
        """The revisions of one mark, starting with the empty revision 0."""
        return [self._empty, *self.marks.get(student, {}).get(question, [])]

    def mark(self, student: str, question: str) -> Revision:
        """The latest revision, which is the one that counts."""
        return self.history(student, question)[-1]

    def record(self, student: str, question: str, revision: Revision) -> None:
        self.marks.setdefault(student, {}).setdefault(question, []).append(revision)

    def rubric(self, question: str) -> Rubric:
        return Rubric.of(self.rubrics.get(question, {}))

    def rescore(
        self, outline: Outline, by: str, at: str, action: str = "command"
    ) -> list[list[Revision]]:
        """Score every mark again by its rubric. Returns the histories of those that changed."""
        rescored = []
        for question in outline.written:
            rubric = self.rubric(question.name)
            for marks in self.marks.values():
                if (history := marks.get(question.name)) and (mark := history[-1]).items:
                    now = rubric.scored(mark, question.points)
                    if now.earned != mark.earned or mark.applied not in (None, now.applied):
                        history.append(now.replace(by=by, at=at, follows=action))
                        rescored.append(history)
        return rescored

    def can_be_marked(self, entry: StudentRecord) -> bool:
        """Whether the student has written answers to mark. If not graded, they need an override."""
        return entry.status == "graded" or entry.identity.student in self.marks

    def scorecard(self, entry: StudentRecord, outline: Outline, language: str = "en") -> Scorecard:
        """The student's scores with the marks that count. The comments are in `language`."""
        student, marks = entry.identity.student, {}
        for question, most in maxima(outline).items():
            mark = self.mark(student, question)
            if not mark.empty and mark.fits(most):
                stale = mark.answer != answer_tag(entry, question)
                said = self.rubric(question).comment(mark, language) if mark.items else mark.comment
                marks[question] = Mark(mark.score, said, stale)
        adjustments = tuple(
            Adjustment(item.points or 0, say(item.comment, language))
            for item in current_items(self.adjustments.get(student, {})).values()
        )
        card = Scorecard(entry.scores, marks, adjustments)
        # Bonuses and deductions wait until there is a total to add them to.
        return Scorecard(entry.scores, marks) if card.automatic(outline) is None else card
