"""Putting a graded class into the instructor's own gradebook file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from pathlib import Path

from tarea.errors import TareaError
from tarea.gradebooks.gradebook import Grade, Gradebook, Seat
from tarea.gradebooks.matching import Matching, match
from tarea.records import Outline
from tarea.reports.publishing import publish
from tarea.reports.summary import Graded, Summary, count, section
from tarea.roster import maximum
from tarea.store.entries import Store
from tarea.store.folder import occupy
from tarea.store.outputs import Outputs


@dataclass
class Export:
    summary: Summary
    path: Path
    advice: str
    automatic_only: bool
    # The file is written only if there are any.
    grades: list[Grade] = field(default_factory=list)
    unmarked: list[str] = field(default_factory=list)
    ungraded: list[str] = field(default_factory=list)
    closed: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        if self.grades:
            yield f"Wrote {self.path} with {count(len(self.grades), 'grade')}. {self.advice}"
        else:
            yield f"There is no grade to export, so {self.path} was not written."
        if self.automatic_only:
            yield "These are the automatic scores alone. Written answers do not count in them."
        replaced = [f"{g.seat}: {g.seat.grade} -> {g.cell('.')}" for g in self.grades if g.replaces]
        yield from section("Replaces a different grade", replaced)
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
                f"Unmarked is not 0. Give their points in {self.summary.folder / 'marks.csv'} and "
                "export again, or add --automatic-only to export the automatic scores alone."
            )


def export_class(
    root: Path,
    gradebook: Gradebook,
    *,
    automatic_only: bool = False,
    matches: Sequence[tuple[str, str]] = (),
) -> Export:
    name = f"{gradebook.system}.csv"
    with occupy(root) as folder:
        store = Store(folder)
        seats = gradebook.seats(store.require_class().outline)
        summary = publish(store)
        if summary.mark_problems:
            problems = section("Put these marks right", summary.mark_problems)
            raise TareaError("\n".join(["Nothing was exported.", *problems]))
        outputs = Outputs(folder)
        if outputs.is_foreign(name):
            raise TareaError(
                f"{root / name} is not as Tarea wrote it, and would be replaced. Move or rename it."
            )
        export = Export(summary, root / name, gradebook.upload_advice(), automatic_only)
        remembered = store.require_class().matches
        identities = [student.entry.identity for student in summary.students]
        system = gradebook.system
        matching = match(identities, seats, system, matches, remembered.get(system, []))
        store.update_class(matches=remembered | {system: matching.pairs})
        _sort_out(export, seats, matching)
        if export.grades:
            outputs.write(name, gradebook.fill(export.grades))
        summary.notices += gradebook.notices
    return export


def _sort_out(export: Export, seats: list[Seat], matching: Matching) -> None:
    """Give each row a grade, or list it under the reason why it gets none."""
    outline = export.summary.outline
    students = {student.key: student for student in export.summary.students}
    export.unmatched = matching.unmatched
    export.summary.notices += matching.notices
    shares = {}
    for key, student in students.items():
        if unmarked := student.scorecard.unmarked(outline):
            export.unmarked.append(f"{key}: {', '.join(unmarked)}")
        share = _share(student, outline, export.automatic_only)
        if share is None:
            export.ungraded.append(f"{key}: {student.reason}")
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
            export.grades.append(Grade(seat, _scaled(shares[owner], seat.maximum), comments))


def _share(student: Graded, outline: Outline, automatic_only: bool) -> float | None:
    card, possible = student.scorecard, maximum(outline)
    earned = card.automatic(outline) if automatic_only else card.total(outline)
    if automatic_only:
        possible -= sum(written.points for written in outline.written)
    if possible <= 0:
        raise TareaError(f"{outline.name} has no points to export.")
    return None if earned is None else earned / possible


def _scaled(share: float, most: float) -> float:
    """To two decimals, halves up, and never past the maximum: Moodle would skip that."""
    cent = Decimal("0.01")
    points = Decimal(f"{share * most:.8f}").quantize(cent, ROUND_HALF_UP)
    return float(min(points, Decimal(f"{most:.8f}").quantize(cent, ROUND_DOWN)))


def _comments(student: Graded, outline: Outline, automatic_only: bool) -> tuple[str, ...]:
    left_out = {written.name for written in outline.written if automatic_only}
    return tuple(
        f"{question}: {mark.comment}"
        for question, mark in student.scorecard.marks.items()
        if mark.comment and question not in left_out
    )
