"""grades.csv, mistakes.csv and metrics.csv."""

from collections.abc import Iterator

from tarea.marking.ledger import maxima
from tarea.records import Outline
from tarea.reports.extracts import Extracts
from tarea.reports.summary import Reported
from tarea.roster import maximum
from tarea.tables import as_cell, write_number
from tarealab.feedback.text import say

_OURS = (
    *("student", "status", "total", "out_of", "unmarked", "name", "late", "reason", "notes"),
    *("feedback", "adjustment", "late_deduction"),
)


def grades(outline: Outline, students: list[Reported]) -> Iterator[list[str]]:
    questions, out_of = list(maxima(outline)), write_number(maximum(outline))
    ours = [_distinct(questions, heading) for heading in _OURS]
    yield [*ours[:2], *questions, *ours[2:]]
    for student in students:
        entry, card = student.entry, student.scorecard
        total = card.total(outline)
        by_hand = total is not None and entry.status != "graded"
        yield [
            as_cell(student.key),
            "overridden" if by_hand else entry.status,
            *(write_number(card.points(question)) for question in questions),
            write_number(total),
            out_of,
            " ".join(card.unmarked(outline)),
            as_cell(entry.identity.name),
            "late" if card.is_late(entry.identity) else "",
            "" if entry.status == "graded" else as_cell(student.reason),
            as_cell(" | ".join(_notes(outline, student))),
            as_cell(f"feedback/{entry.page}"),
            write_number(sum(a.points for a in card.adjustments) if card.adjustments else None),
            write_number(card.late_deduction or None),
        ]


def _distinct(questions: list[str], heading: str) -> str:
    """Our column's heading, with underscores added until no question has the same name."""
    return _distinct(questions, f"{heading}_") if heading in questions else heading


def _notes(outline: Outline, student: Reported) -> Iterator[str]:
    for question in outline.questions:
        if (mark := student.scorecard.marks.get(question.name)) and mark.points is not None:
            yield f"{question.name} overridden: {mark.comment}"
    yield from map(str, student.scorecard.changes("en"))
    yield from (f"{question} changed since it was marked" for question in student.stale)
    if student.outdated:
        yield "graded with earlier tests or settings"


def mistakes(students: list[Reported], extracts: Extracts, language: str) -> Iterator[list[str]]:
    yield ["student", "question", "code", "name"]
    for student in students:
        key = as_cell(student.key)
        for made in extracts.of[student.entry.result].mistakes:
            yield [key, *map(as_cell, (made.question, made.code, say(made.name, language)))]


def metrics(students: list[Reported], extracts: Extracts) -> Iterator[list[str]]:
    yield ["student", "question", "value"]
    for student in students:
        for question, metric in extracts.of[student.entry.result].metrics:
            yield [as_cell(student.key), as_cell(question), repr(metric.value)]
