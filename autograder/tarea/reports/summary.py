"""The state of a class after a command, and the lines that describe it on the terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tarea.errors import TareaError
from tarea.records import Outline
from tarea.roster import MarkedResult, Scorecard, Unplaced
from tarea.store.entries import Store
from tarea.store.folder import hash_of
from tarea.store.records import StudentRecord
from tarealab.feedback.text import say

_LISTED = 20


@dataclass(frozen=True)
class Reported:
    entry: StudentRecord
    scorecard: Scorecard
    # The language of the student's feedback.
    language: str
    # Whether the result predates the present tests or settings.
    outdated: bool
    reveal: bool = False

    @property
    def key(self) -> str:
        return self.entry.identity.student

    @cached_property
    def source(self) -> str:
        """A hash of all that this student's grade and feedback are made from."""
        entry = self.entry
        identity = entry.identity.model_dump_json(exclude={"files"})
        shown = self.language, self.reveal
        return hash_of(identity, entry.page, entry.result, *shown, ascii(self.scorecard))

    def marked_result(self, store: Store) -> MarkedResult:
        return MarkedResult(
            self.entry.identity, store.result(self.key), self.scorecard, reveal=self.reveal
        )

    @property
    def reason(self) -> str:
        return say(self.entry.reason or self.entry.status, "en")

    @property
    def lateness(self) -> str:
        return f"{self.key}: {self.scorecard.changes('en')[-1]}"

    @property
    def stale(self) -> list[str]:
        return [question for question, mark in self.scorecard.marks.items() if mark.stale]


@dataclass
class Summary:
    folder: Path
    outline: Outline
    students: list[Reported]
    unplaced: list[Unplaced]
    # A line for each automatic score that has changed since it was last published.
    moved: list[str]
    # The students who had a score before, and of whom nothing else is left.
    unknown: list[str]
    # For each generated file that could not be written, the reason.
    unwritten: list[str]
    # Rows of the marking sheets that could not be used.
    mark_problems: list[str]
    notices: list[str]
    # A hash of every grade and all feedback, and the exported files that do not match it.
    source: str
    old_exports: list[str]
    # How many pairs the report lists under copying.
    pairs: int
    # What stopped many students, and what to do about it.
    obstacles: list[str] = field(default_factory=list)
    # How many submissions this run graded, and how many results it had already.
    graded: int = 0
    reused: int = 0
    # The grader's own failures in this run, by student.
    errors: dict[str, str] = field(default_factory=dict)

    @property
    def unmarked(self) -> list[str]:
        names = {s.key: s.scorecard.unmarked(self.outline) for s in self.students}
        return [f"{key}: {', '.join(names[key])}" for key in names if names[key]]

    def lines(self) -> Iterator[str]:
        ungraded = [s for s in self.students if s.scorecard.total(self.outline) is None]
        size = count(len(self.students) + len(self.unknown), "student")
        yield f"{self.outline.name}: {len(self.students) - len(ungraded)} of {size} with a score."
        if self.graded or self.reused:
            yield f"{self.graded} graded now, {self.reused} unchanged."
        yield from section("Many were stopped by one thing", self.obstacles)
        yield from section(
            "Not graded; to score one yourself, override all its questions",
            [f"{s.key}: {s.reason}" for s in ungraded if s.key not in self.errors],
            rest="grades.csv",
        )
        yield from section(
            "The grader failed on these, and will try again at the next run",
            [f"{student}: {reason}" for student, reason in self.errors.items()],
            rest="grades.csv",
        )
        unplaced = [f"{item.path}: {item.reason}" for item in self.unplaced]
        yield from section("Belongs to no student", unplaced, rest="report.html")
        yield from section("Automatic score moved", self.moved)
        yield from self.cautions()
        yield ""
        if unmarked := sum(len(s.scorecard.unmarked(self.outline)) for s in self.students):
            yield (
                f"{count(unmarked, 'written answer')} still unmarked: run "
                f"`tarea mark {self.folder}`, "
                f"or fill in {self.folder / 'marks.csv'} and run `tarea report {self.folder}`."
            )
        if self.pairs:
            yield f"Copying: the report lists {count(self.pairs, 'pair')} worth a look."
        if any(student.reveal for student in self.students):
            yield "The feedback shows failing hidden tests. `tarea report --no-reveal` hides them."
        yield f"Grades:   {self.folder / 'grades.csv'} (to change one, use `tarea mark`)"
        yield f"Report:   {self.folder / 'report.html'}"
        yield f"Feedback: {self.folder / 'feedback'}"

    def require_usable_marks(self) -> None:
        if self.mark_problems:
            problems = section("Put these marks right", self.mark_problems)
            raise TareaError("\n".join(["Nothing was exported.", *problems]))

    def cautions(self) -> Iterator[str]:
        """The lines that the instructor should read before relying on the grades."""
        yield from section("Marks not used; their sheet is left as it is", self.mark_problems)
        yield from section(
            "Graded with earlier tests or settings; give `tarea grade` their files again",
            [student.key for student in self.students if student.outdated],
            rest="grades.csv",
        )
        yield from section(
            "Changed since you marked or overrode it; your points still count, so look again",
            [f"{s.key}: {', '.join(s.stale)}" for s in self.students if s.stale],
            rest="grades.csv",
        )
        yield from section(
            "Their result is lost; give `tarea grade` their files again", self.unknown
        )
        yield from section(
            "Out of date, as grades or feedback have changed; run `tarea export` again",
            [str(self.folder / name) for name in self.old_exports],
        )
        yield from section("Not brought up to date", self.unwritten)
        yield from section("Notes", self.notices)


def section(title: str, items: Sequence[str], *, rest: str | None = None) -> Iterator[str]:
    """A titled list. It is cut short only if `rest` names a file that has the whole list."""
    if not items:
        return
    yield ""
    yield f"{title} ({len(items)}):"
    for item in items[:_LISTED] if rest else items:
        yield f"  {printable(item)}"
    if rest and len(items) > _LISTED:
        yield f"  and {len(items) - _LISTED} more: see {rest}"


def printable(text: str) -> str:
    """The text without control characters, so that a file name cannot drive a terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")
