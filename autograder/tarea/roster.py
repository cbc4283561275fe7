"""Who handed in, and the points that each student has."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from pydantic import AwareDatetime

from tarea.records import Outline, Record, Result, Words
from tarealab.feedback.text import say


class Person(Record):
    name: str = ""
    email: str = ""
    # The institution's student number, with its leading zeros.
    sid: str = ""


class Identity(Record):
    """Whose submission this is, as far as its download tells."""

    # This is unique in a class, and the same in every download. For a loose file it is the stem.
    student: str
    # The name to show to people.
    name: str
    origin: Literal["file", "canvas", "moodle", "gradescope"]
    # Canvas's user id or anonymous id; Moodle's participant id or group id.
    lms_id: str = ""
    anonymous: bool = False
    # The group's name, where the download shows that it is one.
    group: str = ""
    # The submitters, as Gradescope lists them.
    members: list[Person] = []
    late: bool = False
    handed_in: AwareDatetime | None = None
    # Where the files were found, for the instructor.
    files: list[str] = []


def numbered(name: str) -> Iterator[str]:
    """The names to try when this one may be taken: `ana`, `ana (2)`, `ana (3)` and so on."""
    return (name if number == 1 else f"{name} ({number})" for number in itertools.count(1))


class Unplaced(Record):
    """Something in a download that belongs to no student."""

    path: str
    reason: str


@dataclass(frozen=True)
class Mark:
    """The instructor's points for a written answer, or in place of an automatic score."""

    # The points are None while there is only a comment.
    points: float | None
    comment: str = ""
    # Whether the answer has changed since it was marked.
    stale: bool = False


@dataclass(frozen=True)
class Adjustment:
    """Points added to a student's total, or taken from it, with the reason that they are shown."""

    points: float
    reason: str

    def __str__(self) -> str:
        return f"{self.reason} ({self.points:+g})" if self.points else self.reason


@dataclass(frozen=True)
class Lateness:
    """The effect of the class's rule for late work on one submission."""

    late: bool
    # What is taken off the total.
    points: float = 0.0
    reason: Words | None = None


@dataclass(frozen=True)
class Scorecard:
    """A student's points by question name, which are small enough to hold for a whole class."""

    scores: dict[str, float]
    marks: dict[str, Mark] = field(default_factory=dict)
    adjustments: tuple[Adjustment, ...] = ()
    # This is None while the class has no rule for late work.
    lateness: Lateness | None = None

    def is_late(self, identity: Identity) -> bool:
        return self.lateness.late if self.lateness else identity.late

    @property
    def late_deduction(self) -> float:
        return self.lateness.points if self.lateness else 0.0

    def changes(self, language: str) -> list[Adjustment]:
        """The bonuses and deductions, including any for late work."""
        late = self.lateness
        if late is None or late.reason is None:
            return list(self.adjustments)
        return [*self.adjustments, Adjustment(0.0 - late.points, say(late.reason, language))]

    @property
    def change(self) -> float:
        return sum(change.points for change in self.changes("en"))

    def points(self, question: str) -> float | None:
        """What counts for one question, or None while it has neither a score nor a mark."""
        mark = self.marks.get(question)
        if mark is not None and mark.points is not None:
            return mark.points
        return self.scores.get(question)

    def automatic(self, outline: Outline) -> float | None:
        """The automatic score with its overrides, or None if the submission was not graded."""
        scores = [self.points(question.name) for question in outline.questions]
        if None in scores:
            return None
        return round(outline.settings.final_score(sum(filter(None, scores)), outline.points), 6)

    def unmarked(self, outline: Outline) -> list[str]:
        if self.automatic(outline) is None:
            return []
        return [written.name for written in outline.written if self.points(written.name) is None]

    def total(self, outline: Outline) -> float | None:
        """The automatic score plus the marks and changes so far, or None if it was not graded."""
        automatic = self.automatic(outline)
        if automatic is None:
            return None
        marks = [self.points(written.name) for written in outline.written]
        return round(max(automatic + sum(filter(None, marks)) + self.change, 0.0), 6)


@dataclass(frozen=True)
class MarkedResult:
    """A student's result with the instructor's marks."""

    identity: Identity
    result: Result
    scorecard: Scorecard
    # Whether their feedback shows a failing hidden case.
    reveal: bool = field(default=False, kw_only=True)
    # Whether it is feedback on practice work, which shows no total.
    practice: bool = field(default=False, kw_only=True)


def maximum(outline: Outline) -> float:
    """The highest total, written questions included."""
    return outline.automatic_maximum + sum(written.points for written in outline.written)
