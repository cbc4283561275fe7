"""Putting a graded class into the instructor's own gradebook file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from pathlib import Path

from tarea.errors import TareaError
from tarea.gradebooks.gradebook import Gradebook, GradebookEntry, Seat
from tarea.gradebooks.matching import Matching, match
from tarea.gradebooks.returning import WAITING_FOR_STAFF, Returner
from tarea.gradebooks.times import take_times
from tarea.records import Outline
from tarea.reports.publishing import Publication
from tarea.reports.summary import Reported, Summary, count, section
from tarea.roster import maximum
from tarea.store.entries import open_class
from tarea.store.outputs import Outputs


@dataclass
class Export:
    summary: Summary
    gradebook: Gradebook
    returner: Returner
    path: Path
    automatic_only: bool
    # The file is written only if there are any.
    grades: list[GradebookEntry] = field(default_factory=list)
    unmarked: list[str] = field(default_factory=list)
    ungraded: list[str] = field(default_factory=list)
    closed: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    capped: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        if self.grades:
            grades = count(len(self.grades), "grade")
            yield f"Wrote {self.path} with {grades}. {self.gradebook.upload_advice()}"
        else:
            yield f"There is no grade to export, so there is no {self.path}."
        if self.returner.count:
            yield self.returner.outcome()
        cards = {student.key: student.scorecard for student in self.summary.students}
        late = [
            f"{key}: {card.changes('en')[-1]}" for key, card in cards.items() if card.late_deduction
        ]
        if late and self.gradebook.system == "canvas":
            yield "Late work is already deducted. A late policy in Canvas may deduct again."
        if self.automatic_only:
            yield "These are the automatic scores alone. Written answers do not count in them."
        replaced = [f"{g.seat}: {g.seat.grade} -> {g.cell('.')}" for g in self.grades if g.replaces]
        yield from section("Replaces a different grade", replaced)
        yield from section("Deducted for late work", late, rest="grades.csv")
        yield from section("Above the maximum, and so given the maximum", self.capped)
        yield from section("Feedback to return by hand", self.returner.left_out)
        yield from section("Left out: not graded", self.ungraded)
        yield from section("Left as they are", self.closed)
        yield from section(
            "Submissions that match no row; settle each with --match STUDENT=ID", self.unmatched
        )
        yield from section("Rows that match no submission, left as they are", self.absent)
        yield from self.summary.cautions()
        title = "Still unmarked" if self.automatic_only else "Left out: written answers unmarked"
        yield from section(title, self.unmarked, rest="grades.csv")
        if self.unmarked and not self.automatic_only:
            yield (
                f"Unmarked is not 0. Mark them with `tarea mark {self.summary.folder}` or in "
                "marks.csv and export again, or add --automatic-only to export the automatic "
                "scores alone."
            )


def export_class(
    root: Path,
    gradebook: Gradebook,
    *,
    automatic_only: bool = False,
    matches: Sequence[tuple[str, str]] = (),
) -> Export:
    system, sheet = gradebook.system, f"{gradebook.system}.csv"
    with open_class(root) as store:
        folder, record = store.folder, store.require_class()
        seats = gradebook.seats(record)
        identities = [entry.identity for entry in store.in_order()]
        matching = match(identities, seats, system, matches, record.matches.get(system, []))
        notices = take_times(store, seats, matching.owners)
        if record.outline.personal:
            numbers: dict[str, list[str]] = {}
            for seat, student in matching.owners.items():
                numbers.setdefault(student, []).extend(seat.sids)
            store.update_class(numbers=numbers)
        summary = Publication(store).finish(notices)
        summary.require_usable_marks()
        outputs, returner = Outputs(folder), Returner(store, system, seats)
        written = sheet, returner.path.name
        outputs.require_own(*written)
        store.update_class(
            matches=record.matches | {system: matching.pairs},
            column=gradebook.chosen or record.column,
        )
        export = Export(summary, gradebook, returner, root / sheet, automatic_only)
        recipients = _sort_out(export, seats, matching)
        returner.write(outputs, recipients if export.grades else [], summary.source)
        if export.grades:
            outputs.write(sheet, gradebook.fill(export.grades), summary.source)
        else:
            outputs.remove(sheet)
        outputs.compact()
        summary.old_exports = [n for n in summary.old_exports if n not in written]
        summary.notices += gradebook.notices
    return export


def _sort_out(export: Export, seats: list[Seat], matching: Matching) -> list[tuple[Seat, Reported]]:
    """Give each row a grade, or list it under why it gets none. Returns who gets feedback."""
    outline = export.summary.outline
    students = {student.key: student for student in export.summary.students}
    export.unmatched = matching.unmatched
    export.summary.notices += matching.notices
    shares, refused, recipients = {}, set(), []
    for key, student in students.items():
        if unmarked := student.scorecard.unmarked(outline):
            export.unmarked.append(f"{key}: {', '.join(unmarked)}")
        share = _share(student, outline, export.automatic_only)
        if share is None:
            export.ungraded.append(f"{key}: {student.reason}")
            if student.entry.status not in WAITING_FOR_STAFF:
                refused.add(key)
        elif export.automatic_only or not unmarked:
            shares[key] = share
    for seat in seats:
        owner = matching.owners.get(seat)
        if owner is None:
            export.absent.append(str(seat))
        elif seat.closed:
            export.closed.append(f"{seat}: {seat.closed}")
        elif owner in shares:
            comments = _comments(students[owner], outline, export.automatic_only)
            export.grades.append(
                GradebookEntry(seat, _scaled(shares[owner], seat.maximum), comments)
            )
            recipients.append((seat, students[owner]))
            if round(shares[owner], 6) > 1:
                export.capped.append(f"{seat}: {shares[owner] * seat.maximum:.2f}")
        elif owner in refused:
            recipients.append((seat, students[owner]))
    return recipients


def _share(student: Reported, outline: Outline, automatic_only: bool) -> float | None:
    card, whole = student.scorecard, maximum(outline)
    earned, possible = card.total(outline), whole
    if automatic_only:
        earned, possible = card.automatic(outline), outline.automatic_maximum
    if possible <= 0:
        raise TareaError(f"{outline.name} has no points to export.")
    if earned is None:
        return None
    # A bonus or a deduction is the same part of the grade either way.
    return max(earned / possible + (card.change / whole if automatic_only else 0), 0)


def _scaled(share: float, most: float) -> float:
    """To two decimals, halves up, and never past the maximum: Moodle would skip that."""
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
