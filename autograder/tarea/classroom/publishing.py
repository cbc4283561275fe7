"""Making grades.csv and the pages from the stored results and the instructor's marks."""

import io
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from tarea import __version__
from tarea.classroom.folder import digest, occupy, stamp
from tarea.classroom.marking.ledger import Ledger, maxima
from tarea.classroom.marking.sheets import collect_marks
from tarea.classroom.outputs import Outputs
from tarea.classroom.roster import Scorecard, Standing, maximum
from tarea.classroom.store import Manifest, Store
from tarea.classroom.summary import Move, Student, Summary
from tarea.classroom.tables import Dialect, as_text, write_number, write_table
from tarea.errors import TareaError
from tarea.records import Outline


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
        manifest = store.require_manifest()
        if language:
            store.save_manifest(manifest.model_copy(update={"language": language}))
        notices = _forget(store, forget) if forget else []
        return publish(store, notices, separator=separator)


def publish(store: Store, notices: Sequence[str] = (), *, separator: str | None = None) -> Summary:
    manifest, outputs = store.require_manifest(), Outputs(store.folder)
    marking = collect_marks(store, separator=separator)
    students = _students(store, marking.ledger)
    grades = write_table(_grades(manifest.outline, students), Dialect(newline="\n", bom=False))
    outputs.write("grades.csv", grades)
    _write_pages(store, students, outputs)
    outputs.compact()
    notices = [*notices, *marking.notices, *outputs.notices]
    notices += [
        f"{path} is damaged, so one student is missing. Grade the submissions again."
        for path in store.damaged
    ]
    if not manifest.finished:
        notices.append("The last `tarea grade` did not finish. Run it again to grade the rest.")
    return Summary(
        folder=store.folder.root,
        outline=manifest.outline,
        students=students,
        unplaced=manifest.unplaced,
        moved=_moves(store, manifest.outline),
        mark_problems=marking.problems,
        notices=notices,
    )


def _forget(store: Store, students: Sequence[str]) -> list[str]:
    if unknown := [student for student in students if student not in store.entries]:
        raise TareaError(f"There is no student called {unknown[0]!r} in grades.csv.")
    notices, outputs = collect_marks(store).notices, Outputs(store.folder)
    for student in dict.fromkeys(students):
        outputs.remove(f"feedback/{store.entries[student].page}")
        store.forget(student)
    store.drop_unused_uploads()
    return notices


def _students(store: Store, ledger: Ledger) -> list[Student]:
    manifest = store.require_manifest()
    return [
        Student(
            entry,
            ledger.scorecard(entry, manifest.outline),
            outdated=bool(entry.upload) and entry.terms != manifest.terms,
        )
        for entry in store.in_order()
    ]


def _standing(store: Store, student: Student) -> Standing:
    entry = student.entry
    return Standing(entry.identity, store.result(student.key), entry.page, student.scorecard.marks)


def _grades(outline: Outline, students: list[Student]) -> Iterator[list[str]]:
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


def _write_pages(store: Store, students: list[Student], outputs: Outputs) -> None:
    """Only a page whose sources have changed is made again, and only then is its result read."""
    manifest = store.require_manifest()
    outline, design = manifest.outline, _design(manifest)
    default = manifest.language or outline.languages[0]
    sources = []
    for student in students:
        entry, name = student.entry, f"feedback/{student.entry.page}"
        language = manifest.language or entry.language or default
        marks = {question: astuple(mark) for question, mark in student.scorecard.marks.items()}
        source = stamp(design, name, language, entry.identity.model_dump(), entry.result, marks)
        sources.append(source)
        if not outputs.is_current(name, source):
            from tarea.classroom.pages import student_page

            page = student_page(outline, _standing(store, student), language)
            outputs.write(name, page.encode(), source)
    source = stamp(design, default, sources, [item.model_dump() for item in manifest.unplaced])
    if not outputs.is_current("report.html", source):
        from tarea.classroom.pages import class_report

        standings = (_standing(store, student) for student in students)
        report = io.BytesIO()
        for piece in class_report(outline, standings, manifest.unplaced, default):
            report.write(piece.encode())
        outputs.write("report.html", report.getvalue(), source)


def _design(manifest: Manifest) -> str:
    """A stamp of what all pages share: the outline, and the code that draws them."""
    files = sorted((Path(__file__).parent / "pages").rglob("*"))
    code = [digest(f.read_bytes()) for f in files if f.is_file() and f.parent.name != "__pycache__"]
    return stamp(__version__, code, manifest.outline.model_dump())


def _moves(store: Store, outline: Outline) -> list[Move]:
    """Against the scores last published, so that an interrupted run hides no change."""
    path = store.folder.state / "published.json"
    before: dict[str, float | None] = {}
    with suppress(FileNotFoundError, ValueError):
        before = json.loads(path.read_bytes())
    now = {e.identity.student: Scorecard(e.scores).automatic(outline) for e in store.in_order()}
    if now != before:
        store.folder.write(path, [json.dumps(now).encode()])
    return [Move(s, before[s], score) for s, score in now.items() if before.get(s, score) != score]
