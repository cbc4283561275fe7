"""Export a graded class to the instructor's gradebook file and to a zip of feedback."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from pathlib import Path

from tarea.errors import TareaError
from tarea.gradebooks.canvas import CanvasGradebook
from tarea.gradebooks.gradebook import GradebookEntry, GradeRow
from tarea.gradebooks.matching import Matching, match
from tarea.gradebooks.moodle import MoodleWorksheet
from tarea.gradebooks.returning import WAITING_FOR_STAFF, FeedbackZip
from tarea.gradebooks.times import take_times
from tarea.records import Outline
from tarea.reports.publishing import Publication
from tarea.reports.summary import Reported, Summary, count, section
from tarea.roster import maximum
from tarea.store.entries import open_class

Gradebook = CanvasGradebook | MoodleWorksheet
Matches = Sequence[tuple[str, str]]


def export_class(
    root: Path, gradebook: Gradebook, matches: Matches, automatic_only: bool
) -> tuple[list[str], bool]:
    """Write the gradebook and the zip. Returns the lines to print, and whether it has any grade."""
    system, sheet = gradebook.system, f"{gradebook.system}.csv"
    with open_class(root) as store:
        record = store.require_class()
        rows = gradebook.rows(record)
        matching = match(store, rows, system, matches)
        notices = take_times(store, rows, matching.owners)
        if record.outline.personal:
            numbers: dict[str, list[str]] = {}
            for row, student in matching.owners.items():
                numbers.setdefault(student, []).extend(row.sids)
            store.update_class(numbers=numbers)
        publication = Publication(store)
        summary, outputs = publication.finish(notices), publication.outputs
        summary.require_usable_marks()
        feedback = FeedbackZip(store, system, rows)
        outputs.require_own(sheet, feedback.path.name)
        store.update_class(
            matches=record.matches | {system: matching.pairs},
            column=gradebook.chosen or record.column,
        )
        export = _Export(summary, rows, matching, automatic_only)
        feedback.write(outputs, export.recipients if export.grades else [], summary)
        if export.grades:
            outputs.write(sheet, gradebook.fill(export.grades), summary.source)
            grades = count(len(export.grades), "grade")
            lines = [f"Wrote {root / sheet} with {grades}. {gradebook.upload_advice()}"]
        else:
            outputs.remove(sheet)
            lines = [f"There is no grade to export, so there is no {root / sheet}."]
        outputs.compact()
    summary.old_exports = [name for name in summary.old_exports if name != sheet]
    summary.notices += matching.notices + gradebook.notices
    return [*lines, *export.lines(feedback, system)], bool(export.grades)


def export_feedback(root: Path, gradebook: Gradebook | None, matches: Matches) -> list[str]:
    """Write only the feedback zip, for practice work that gets no grade. Returns what to print."""
    with open_class(root) as store:
        if gradebook:
            system, rows = gradebook.system, gradebook.rows(store.require_class())
            owners = match(store, rows, system, matches).owners
        else:
            # Without a gradebook, the IDs in the download say who gets each file.
            identities = [entry.identity for entry in store.in_order()]
            system = "canvas" if any(each.origin == "canvas" for each in identities) else "moodle"
            owners = {
                GradeRow(at, each.name, each.lms_id, maximum=0, grade="", points=None): each.student
                for at, each in enumerate(identities)
                if each.origin == system and each.lms_id
            }
            rows = list(owners)
        publication = Publication(store)
        summary, feedback = publication.finish(), FeedbackZip(store, system, rows, practice=True)
        ready = {s.key: s for s in summary.students if s.entry.status not in WAITING_FOR_STAFF}
        recipients = [(row, ready[key]) for row, key in owners.items() if key in ready]
        feedback.write(publication.outputs, recipients, summary)
    returned = ready.keys() & owners.values()
    left_out = [s.key for s in summary.students if s.key not in returned]
    lines = list(section("Left out: held, not graded, or not from Canvas or Moodle", left_out))
    lines += section("Feedback to return by hand; these pages show totals", feedback.left_out)
    if not feedback.count:
        advice = (
            "Grade Canvas's or Moodle's own download, add --moodle WORKSHEET, "
            f"or hand out the pages in {root / 'feedback'}, which show totals."
        )
        raise TareaError("\n".join([f"There is no feedback to upload. {advice}", *lines]))
    return [feedback.outcome(), "It gives no grade.", *lines, *summary.cautions()]


class _Export:
    """The grade for each row of the gradebook, or the reason why the row gets none."""

    def __init__(
        self, summary: Summary, rows: list[GradeRow], matching: Matching, automatic_only: bool
    ) -> None:
        self._summary, self._matching, self._automatic_only = summary, matching, automatic_only
        outline, students = summary.outline, {student.key: student for student in summary.students}
        self._shares = {key: _share(s, outline, automatic_only) for key, s in students.items()}
        self._absent = [str(row) for row in rows if row not in matching.owners]
        self._closed, self._capped = list[str](), list[str]()
        self.grades: list[GradebookEntry] = []
        self.recipients: list[tuple[GradeRow, Reported]] = []
        for row in filter(matching.owners.__contains__, rows):
            student = students[matching.owners[row]]
            if row.closed:
                self._closed.append(f"{row}: {row.closed}")
            elif (share := self._shares[student.key]) is None:
                # A refused submission gets no grade, but its student is told why.
                if student.entry.status not in WAITING_FOR_STAFF:
                    self.recipients.append((row, student))
            elif automatic_only or not student.scorecard.unmarked(outline):
                comments = _comments(student, outline, automatic_only)
                self.grades.append(GradebookEntry(row, _scaled(share, row.maximum), comments))
                self.recipients.append((row, student))
                if round(share, 6) > 1:
                    self._capped.append(f"{row}: {share * row.maximum:.2f}")

    def lines(self, feedback: FeedbackZip, system: str) -> Iterator[str]:
        summary = self._summary
        late = [s.lateness for s in summary.students if s.scorecard.late_deduction]
        replaced = [f"{g.row}: {g.row.grade} -> {g.cell('.')}" for g in self.grades if g.replaces]
        ungraded = [f"{s.key}: {s.reason}" for s in summary.students if self._shares[s.key] is None]
        if feedback.count:
            yield feedback.outcome()
        if late and system == "canvas":
            yield "Late work is already deducted. A late policy in Canvas may deduct again."
        if self._automatic_only:
            yield "These are the automatic scores alone. Written answers do not count in them."
        yield from section("Replaces a different grade", replaced)
        yield from section("Deducted for late work", late, rest="grades.csv")
        yield from section("Above the maximum, and so given the maximum", self._capped)
        yield from section("Feedback to return by hand", feedback.left_out)
        yield from section("Left out: not graded", ungraded)
        yield from section("Left as they are", self._closed)
        title = "Submissions that match no row; settle each with --match STUDENT=ID"
        yield from section(title, self._matching.unmatched)
        yield from section("Rows that match no submission, left as they are", self._absent)
        yield from summary.cautions()
        title = "Still unmarked" if self._automatic_only else "Left out: written answers unmarked"
        yield from section(title, summary.unmarked, rest="grades.csv")
        if summary.unmarked and not self._automatic_only:
            yield (
                f"Unmarked is not 0. Mark them with `tarea mark {summary.folder}` or in marks.csv "
                "and export again, or add --automatic-only to export the automatic scores alone."
            )


def _share(student: Reported, outline: Outline, automatic_only: bool) -> float | None:
    card, whole = student.scorecard, maximum(outline)
    earned, possible = card.total(outline), whole
    if automatic_only:
        earned, possible = card.automatic(outline), outline.automatic_maximum
    if possible <= 0:
        raise TareaError(f"{outline.name} has no points to export.")
    if earned is None:
        return None
    # A bonus or a deduction keeps the same share of the grade, with or without written answers.
    return max(earned / possible + (card.change / whole if automatic_only else 0), 0)


def _scaled(share: float, most: float) -> float:
    """The points, rounded half up to two decimals. Moodle skips any that exceed the maximum."""
    cent = Decimal("0.01")
    points = Decimal(f"{share * most:.8f}").quantize(cent, ROUND_HALF_UP)
    return float(min(points, Decimal(f"{most:.8f}").quantize(cent, ROUND_DOWN)))


def _comments(student: Reported, outline: Outline, automatic_only: bool) -> tuple[str, ...]:
    left_out = {written.name for written in outline.written if automatic_only}
    comments = (
        f"{question}: {mark.comment}"
        for question, mark in student.scorecard.marks.items()
        if mark.comment and question not in left_out
    )
    return (*comments, *map(str, student.scorecard.changes(student.language)))
