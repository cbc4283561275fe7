"""The instructor's page about the whole class."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tarea.copying import Pair
from tarea.records import Outline
from tarea.reports.obstacles import warnings
from tarea.reports.pages.metrics import spreads
from tarea.reports.pages.personal import doubts
from tarea.reports.pages.rendering import environment, is_embedded_image
from tarea.reports.pages.tally import Listed, Row, Tally
from tarea.roster import Unplaced, maximum


def class_report(
    outline: Outline,
    students: Iterable[Listed],
    unplaced: Sequence[Unplaced],
    language: str,
    figures: Mapping[str, str],
    pairs: Sequence[Pair],
    numbers: Mapping[str, Sequence[str]],
) -> Iterator[str]:
    """The page in pieces, since as one string it takes up to four bytes a character."""
    tally, students = Tally(outline, language), list(students)
    for student in students:
        tally.add(student)
    rows = sorted(tally.rows, key=_alphabetical)
    ungraded = [row for row in rows if row.total is None]
    for answers in tally.answers.values():
        answers.sort(key=lambda answer: _alphabetical(answer.row))
    return (
        environment(language)
        .get_template("report.html")
        .generate(
            outline=outline,
            maximum=maximum(outline),
            rows=rows,
            graded=len(rows) - len(ungraded),
            errors=[row for row in ungraded if row.status == "grader_error"],
            refused=[row for row in ungraded if row.status != "grader_error"],
            obstacles=warnings(tally.obstacles),
            unplaced=unplaced,
            unpassed=tally.unpassed(),
            stale=[row for row in rows if row.stale],
            unmarked=[question for question in tally.success if question.unmarked],
            late=[row for row in rows if row.late],
            distribution=tally.distribution(),
            spreads=spreads(students),
            doubts=list(doubts(outline.personal, students, numbers)),
            success=tally.success,
            mistakes=tally.mistakes(),
            answers=tally.answers,
            figures={key: uri for key, uri in figures.items() if is_embedded_image(uri)},
            changed=[row for row in rows if row.changes],
            pairs=pairs,
            by_student={row.student: row for row in rows},
        )
    )


def _alphabetical(row: Row) -> tuple[str, str]:
    # Decomposed, an accented letter sorts beside its plain one.
    return unicodedata.normalize("NFKD", row.name.casefold()), row.student
