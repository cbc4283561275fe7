"""The instructor's page about the whole class."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from tarea.records import Outline
from tarea.reports.pages.rendering import environment
from tarea.reports.pages.tally import Row, Tally
from tarea.roster import Standing, Unplaced, maximum


def class_report(
    outline: Outline, standings: Iterable[Standing], unplaced: Sequence[Unplaced], language: str
) -> Iterator[str]:
    """The page in pieces, since as one string it takes up to four bytes a character."""
    tally = Tally(outline)
    for standing in standings:
        tally.add(standing)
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
            unplaced=unplaced,
            unpassed=tally.unpassed(),
            stale=[row for row in rows if row.stale],
            unmarked=[question for question in tally.success if question.unmarked],
            late=[row for row in rows if row.late],
            distribution=tally.distribution(),
            success=tally.success,
            mistakes=tally.mistakes(),
            answers=tally.answers,
            figures=tally.figures,
        )
    )


def _alphabetical(row: Row) -> tuple[str, str]:
    # Decomposed, an accented letter sorts beside its plain one.
    return unicodedata.normalize("NFKD", row.name.casefold()), row.student
