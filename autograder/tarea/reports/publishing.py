"""Making grades.csv and the pages from the stored results and the instructor's marks."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from pathlib import Path

from tarea import __version__
from tarea.errors import TareaError
from tarea.marking.ledger import Ledger, maxima
from tarea.marking.sheets import collect_marks
from tarea.records import Outline
from tarea.reports.summary import Graded, Move, Summary
from tarea.roster import Scorecard, Standing, maximum
from tarea.store.entries import Store
from tarea.store.folder import digest, occupy, stamp
from tarea.store.outputs import Outputs
from tarea.store.records import EACH_NOTEBOOKS, ClassRecord
from tarea.tables import Dialect, as_text, write_number, write_table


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
    students = _students(store, marks.ledger)
    grades = write_table(_grades(record.outline, students), Dialect(newline="\n", bom=False))
    outputs.offer("grades.csv", grades)
    _write_pages(store, students, outputs)
    outputs.compact()
    store.save_roll()
    moved, unknown = _moves(store, record.outline)
    notices = list(dict.fromkeys([*notices, *marks.notices, *outputs.notices]))
    notices += [
        f"{student}: the copy of their upload is missing. Give `tarea grade` their files again."
        for student in store.without_upload()
    ]
    if not record.finished:
        notices.append("The last `tarea grade` did not finish. Run it again to grade the rest.")
    return Summary(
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


def _forget(store: Store, students: Sequence[str]) -> list[str]:
    if unknown := [student for student in students if student not in store.entries]:
        raise TareaError(f"There is no student called {unknown[0]!r} in grades.csv.")
    notices, outputs = collect_marks(store).notices, Outputs(store.folder)
    for student in dict.fromkeys(students):
        outputs.remove(f"feedback/{store.entries[student].page}")
        store.forget(student)
    return notices


def _students(store: Store, ledger: Ledger) -> list[Graded]:
    record = store.require_class()
    return [
        Graded(
            entry,
            ledger.scorecard(entry, record.outline),
            outdated=bool(entry.upload and entry.terms) and entry.terms != record.terms,
        )
        for entry in store.in_order()
    ]


def _standing(store: Store, student: Graded) -> Standing:
    entry = student.entry
    return Standing(entry.identity, store.result(student.key), entry.page, student.scorecard.marks)


def _grades(outline: Outline, students: list[Graded]) -> Iterator[list[str]]:
    questions = list(maxima(outline))
    yield [
        *("student", "status", *questions, "total", "out_of", "unmarked"),
        *("name", "late", "reason", "notes", "feedback"),
    ]
    for student in students:
        entry, card = student.entry, student.scorecard
        total = card.total(outline)
        by_hand = total is not None and entry.status != "graded"
        notes = [
            f"{question.name} overridden: {mark.comment}"
            for question in outline.questions
            if (mark := card.marks.get(question.name)) and mark.points is not None
        ]
        notes += [f"{question} changed since it was marked" for question in student.stale]
        if student.outdated:
            notes.append("graded with earlier tests or settings")
        yield [
            as_text(student.key),
            "overridden" if by_hand else entry.status,
            *(write_number(card.points(question)) for question in questions),
            write_number(total),
            write_number(maximum(outline)),
            " ".join(card.unmarked(outline)),
            as_text(entry.identity.name),
            "late" if entry.identity.late else "",
            "" if entry.status == "graded" else as_text(student.reason),
            as_text(" | ".join(notes)),
            as_text(f"feedback/{entry.page}"),
        ]


def _write_pages(store: Store, students: list[Graded], outputs: Outputs) -> None:
    """Only a page whose sources have changed is made again, and only then is its result read."""
    record = store.require_class()
    outline, design = record.outline, _design(record)
    default = record.language or outline.languages[0]
    sources = []
    for student in students:
        entry, name = student.entry, f"feedback/{student.entry.page}"
        language = record.language or entry.language or default
        marks = {question: astuple(mark) for question, mark in student.scorecard.marks.items()}
        source = stamp(design, name, language, entry.identity.model_dump(), entry.result, marks)
        sources.append(source)
        if not outputs.is_current(name, source):
            from tarea.reports.pages import student_page

            page = student_page(outline, _standing(store, student), language)
            outputs.offer(name, page.encode(), source)
    source = stamp(design, default, sources, [item.model_dump() for item in record.unplaced])
    if not outputs.is_current("report.html", source):
        from tarea.reports.pages import class_report

        standings = (_standing(store, student) for student in students)
        report = io.BytesIO()
        for piece in class_report(outline, standings, record.unplaced, default):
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
