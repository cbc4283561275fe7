"""Making grades.csv and the pages from the stored results and the instructor's marks."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tarea import __version__
from tarea.copying import Pair, find_pairs
from tarea.errors import TareaError
from tarea.marking.ledger import Ledger
from tarea.marking.sheets import collect_marks
from tarea.records import Outline
from tarea.reports import sheets
from tarea.reports.gists import read_gists
from tarea.reports.summary import Graded, Move, Summary
from tarea.roster import Scorecard
from tarea.store.entries import Store
from tarea.store.folder import digest, occupy, stamp
from tarea.store.lateness import LateRule, read_lateness
from tarea.store.outputs import Outputs
from tarea.store.records import EACH_NOTEBOOKS, ClassRecord
from tarea.tables import Dialect, write_table

# What `tarea export` writes, and only it brings up to date.
EXPORTS = ("canvas.csv", "canvas-feedback.zip", "moodle.csv", "moodle-feedback.zip")
_DIALECT = Dialect(newline="\n", bom=False)


def report_class(
    root: Path,
    *,
    language: str | None = None,
    separator: str | None = None,
    forget: Sequence[str] = (),
) -> Summary:
    """Merge the marks into a graded folder. The submissions are not needed."""
    with occupy(root) as folder:
        store = Store(folder)
        store.require_class()
        if language:
            store.update_class(language=None if language == EACH_NOTEBOOKS else language)
        notices = _forget(store, forget) if forget else []
        return publish(store, notices, separator=separator)


def publish(store: Store, notices: Sequence[str] = (), *, separator: str | None = None) -> Summary:
    record, outputs = store.require_class(), Outputs(store.folder)
    marks = collect_marks(store, separator=separator)
    rule = read_lateness(store.folder)
    students = _students(store, marks.ledger, rule)
    outputs.offer("grades.csv", write_table(sheets.grades(record.outline, students), _DIALECT))
    design = _design(record)
    _write_pages(store, students, outputs, design)
    pairs = find_pairs(store)
    _write_overview(store, students, pairs, outputs, design)
    outputs.compact()
    store.save_roll()
    moved, unknown = _moves(store, record.outline)
    notices = list(dict.fromkeys([*notices, *marks.notices, *outputs.notices]))
    notices += [
        f"{student}: the copy of their upload is missing. Give `tarea grade` their files again."
        for student in store.without_upload()
    ]
    if rule.per_day and not rule.flat:
        notices += [
            f"{s.key} is late, but by how long is not known, so nothing is taken off. "
            "See --flat and --handed-in of `tarea late`."
            for s in students
            if s.scorecard.is_late(s.entry.identity) and not rule.handed_in(s.entry)
        ]
    if not record.finished:
        notices.append("The last `tarea grade` did not finish. Run it again to grade the rest.")
    source = stamp(record.outline.model_dump(), [student.source for student in students])
    return Summary(
        source=source,
        old_exports=[name for name in EXPORTS if outputs.is_outdated(name, source)],
        pairs=len(pairs),
        folder=store.folder.root,
        outline=record.outline,
        students=students,
        unplaced=record.unplaced,
        moved=moved,
        unknown=unknown,
        unwritten=outputs.unwritten,
        mark_problems=marks.problems,
        notices=notices,
    )


def require_students(store: Store, students: Sequence[str]) -> None:
    if unknown := [student for student in students if student not in store.entries]:
        raise TareaError(f"There is no student called {unknown[0]!r} in grades.csv.")


def _forget(store: Store, students: Sequence[str]) -> list[str]:
    require_students(store, students)
    notices, outputs = collect_marks(store).notices, Outputs(store.folder)
    for student in dict.fromkeys(students):
        outputs.remove(f"feedback/{store.entries[student].page}")
        store.forget(student)
    return notices


def _students(store: Store, ledger: Ledger, rule: LateRule) -> list[Graded]:
    record = store.require_class()
    outline = record.outline
    return [
        Graded(
            entry,
            rule.applied(ledger.scorecard(entry, outline), entry, outline),
            language=record.language or entry.language or outline.languages[0],
            outdated=bool(entry.upload and entry.terms) and entry.terms != record.terms,
        )
        for entry in store.in_order()
    ]


def _write_pages(store: Store, students: list[Graded], outputs: Outputs, design: str) -> None:
    """Only a page whose sources have changed is made again, and only then is its result read."""
    outline = store.require_class().outline
    for student in students:
        name, source = f"feedback/{student.entry.page}", stamp(design, student.source)
        if not outputs.is_current(name, source):
            from tarea.reports.pages import student_page

            page = student_page(outline, student.standing(store), student.language)
            outputs.offer(name, page.encode(), source)


def _write_overview(
    store: Store, students: list[Graded], pairs: list[Pair], outputs: Outputs, design: str
) -> None:
    """mistakes.csv and report.html."""
    record = store.require_class()
    language = record.language or record.outline.languages[0]
    results = stamp(design, language, [(s.key, s.entry.result) for s in students])
    found = [item.model_dump() for item in (*record.unplaced, *pairs)]
    source = stamp(results, [student.source for student in students], found)
    gists = cache(lambda: read_gists(store))
    if not outputs.is_current("mistakes.csv", results):
        rows = sheets.mistakes(students, gists(), language)
        outputs.offer("mistakes.csv", write_table(rows, _DIALECT), results)
    if not outputs.is_current("report.html", source):
        from tarea.reports.pages import Listed, class_report

        listed = (
            Listed(e.identity, e.page, e.status, e.reason, card, gists().of[e.result])
            for e, card in ((student.entry, student.scorecard) for student in students)
        )
        report = io.BytesIO()
        for piece in class_report(
            record.outline, listed, record.unplaced, language, gists().figures, pairs
        ):
            report.write(piece.encode())
        outputs.offer("report.html", report.getvalue(), source)


def _design(record: ClassRecord) -> str:
    """A stamp of what all pages share: the outline, and the code that draws them."""
    files = sorted((Path(__file__).parent / "pages").rglob("*"))
    code = [digest(f.read_bytes()) for f in files if f.is_file() and f.parent.name != "__pycache__"]
    return stamp(__version__, code, record.outline.model_dump())


def _moves(store: Store, outline: Outline) -> tuple[list[Move], list[str]]:
    """Against the scores last published, so that an interrupted run hides no change.

    Also whoever had one then, and is now nowhere.
    """
    before = store.published()
    now = {e.identity.student: Scorecard(e.scores).automatic(outline) for e in store.in_order()}
    store.save_published(before | now)
    moved = [Move(s, before[s], score) for s, score in now.items() if before.get(s, score) != score]
    return moved, sorted(before.keys() - now.keys())
