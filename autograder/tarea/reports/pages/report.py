"""The instructor's page about the whole class."""

from collections.abc import Iterable, Sequence

from tarea.copying import Pair
from tarea.reports.extracts import Extracts
from tarea.reports.obstacles import warnings
from tarea.reports.pages.metrics import histograms
from tarea.reports.pages.personal import personal_issues
from tarea.reports.pages.rendering import environment
from tarea.reports.pages.tally import StudentRow, Tally
from tarea.reports.summary import Reported
from tarea.roster import maximum
from tarea.store.records import ClassRecord


def class_report(
    record: ClassRecord,
    students: Iterable[Reported],
    extracts: Extracts,
    language: str,
    pairs: Sequence[Pair],
) -> bytes:
    outline, page = record.outline, environment(language).get_template("report.html")
    rows = [
        StudentRow(each, extracts.of[each.entry.result], outline, language) for each in students
    ]
    tally = Tally(outline, rows)
    ungraded = [row for row in tally.rows if row.total is None]
    pieces = page.generate(
        **vars(tally),
        outline=outline,
        maximum=maximum(outline),
        graded=len(rows) - len(ungraded),
        errors=[row for row in ungraded if row.status == "grader_error"],
        refused=[row for row in ungraded if row.status != "grader_error"],
        obstacles=warnings([row.extract.obstacles for row in tally.tested]),
        unplaced=record.unplaced,
        stale=[row for row in tally.rows if row.stale],
        unmarked=[question for question in tally.success if question.unmarked],
        late=[row for row in tally.rows if row.late],
        changed=[row for row in tally.rows if row.changes],
        answered=[row for row in tally.rows if row.total is not None or row.extract.answers],
        histograms=histograms(rows),
        personal_issues=list(personal_issues(outline.personal, rows, record.numbers)),
        figures=extracts.figures,
        pairs=pairs,
        by_student={row.student: row for row in rows},
    )
    # The pieces are encoded singly, since one string could take four bytes for each character.
    return b"".join(map(str.encode, pieces))
