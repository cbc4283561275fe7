"""Write grades.csv and the pages from the stored results and the instructor's marks."""

import importlib
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path

from tarea.copying import Pair, Profiles, find_pairs
from tarea.errors import TareaError
from tarea.kit import kit_fingerprint
from tarea.marking.ledger import Ledger
from tarea.marking.sheets import collect_marks
from tarea.records import Outline
from tarea.reports import sheets
from tarea.reports.extracts import read_extracts
from tarea.reports.obstacles import warnings
from tarea.reports.summary import Reported, Summary
from tarea.roster import Scorecard
from tarea.store.entries import Store, open_class
from tarea.store.folder import hash_of
from tarea.store.lateness import read_lateness
from tarea.store.outputs import Outputs
from tarea.store.records import EACH_NOTEBOOKS, ClassRecord, StudentRecord
from tarea.tables import Dialect, write_number, write_table
from tarealab.feedback.text import say

# Only `tarea export` writes these files and brings them up to date.
EXPORTS = ("canvas.csv", "canvas-feedback.zip", "moodle.csv", "moodle-feedback.zip")
ARCHIVE = "archive"
_DIALECT = Dialect(newline="\n", bom=False)


def report_class(
    root: Path,
    *,
    language: str | None = None,
    separator: str | None = None,
    forget: Sequence[str] = (),
    reveal: bool | None = None,
) -> Summary:
    """Merge the marks into a graded folder. The submissions are not needed."""
    with open_class(root) as store:
        if language:
            store.update_class(language=None if language == EACH_NOTEBOOKS else language)
        if reveal is not None:
            store.update_class(reveal=reveal)
        notices = _forget(store, forget) if forget else []
        return Publication(store).finish(notices, separator=separator)


class Publication:
    """One update of a class's outputs. It rewrites only the files whose sources have changed."""

    def __init__(self, store: Store) -> None:
        self.store, self.outputs = store, Outputs(store.folder)
        self._rule = read_lateness(store.folder)
        self._extracts = cache(lambda: read_extracts(store))

    def add(self, student: str) -> None:
        """Do one student's part of `finish` now, while the others are being graded."""
        entry, (ledger, layout, profiles) = self.store.entries[student], self._shared
        # The class's language is not known yet. If this one is wrong, `finish` rewrites the page.
        language = self.store.require_class().outline.languages[0]
        self._write_page(self._reported(entry, ledger, language), layout)
        if entry.upload:
            profiles.of(entry)

    @cached_property
    def _shared(self) -> tuple[Ledger, str, Profiles]:
        """What `add` needs. If any of it changes meanwhile, `finish` redoes what depends on it."""
        # The ranking is slow to import, and would otherwise be imported after the last result.
        importlib.import_module("tarea.copying.ranking")
        return Ledger(self.store.folder), _layout(self.store.require_class()), Profiles(self.store)

    def finish(self, notices: Sequence[str] = (), *, separator: str | None = None) -> Summary:
        store, outputs = self.store, self.outputs
        record, marks = store.require_class(), collect_marks(store, separator=separator)
        counts = Counter(entry.language for entry in store.entries.values())
        language = record.language or max(record.outline.languages, key=counts.__getitem__)
        students = [self._reported(entry, marks.ledger, language) for entry in store.in_order()]
        outputs.offer("grades.csv", write_table(sheets.grades(record.outline, students), _DIALECT))
        layout = _layout(record)
        for student in students:
            self._write_page(student, layout)
        pairs = find_pairs(store)
        self._write_overview(students, pairs, layout, language)
        outputs.compact()
        store.save_roll()
        moved, unknown = _moves(store, record.outline)
        source = hash_of(record.outline.model_dump(), [student.source for student in students])
        notices = [*notices, *marks.notices, *outputs.notices, *self._reminders(students)]
        old_exports = [name for name in EXPORTS if outputs.is_outdated(name, source)]
        if any(outputs.is_outdated(f"{ARCHIVE}/{s.entry.page}", s.source) for s in students):
            old_exports.append(ARCHIVE)
        obstacles = [self._extracts().of[e.result].obstacles for e in store.in_order() if e.scores]
        return Summary(
            source=source,
            old_exports=old_exports,
            pairs=len(pairs),
            obstacles=[say(text, "en") for text in warnings(obstacles)],
            folder=store.folder.root,
            outline=record.outline,
            students=students,
            unplaced=record.unplaced,
            moved=moved,
            unknown=unknown,
            unwritten=list(dict.fromkeys(outputs.unwritten)),
            mark_problems=marks.problems,
            notices=list(dict.fromkeys(notices)),
        )

    def _reported(self, entry: StudentRecord, ledger: Ledger, usual: str) -> Reported:
        """One student to report. `usual` is the language for a notebook that shows none."""
        record = self.store.require_class()
        outline, language = record.outline, record.language or entry.language or usual
        return Reported(
            entry,
            self._rule.applied(ledger.scorecard(entry, outline, language), entry, outline),
            language=language,
            outdated=bool(entry.upload and entry.terms) and entry.terms != record.terms,
            reveal=record.reveal,
        )

    def _write_page(self, student: Reported, layout: str) -> None:
        name, source = f"feedback/{student.entry.page}", hash_of(layout, student.source)
        if not self.outputs.is_current(name, source):
            from tarea.reports.pages import student_page

            outline = self.store.require_class().outline
            page = student_page(outline, student.marked_result(self.store), student.language)
            self.outputs.offer(name, page.encode(), source)

    def _write_overview(
        self, students: list[Reported], pairs: list[Pair], layout: str, language: str
    ) -> None:
        """Write mistakes.csv, metrics.csv and report.html."""
        record, outputs = self.store.require_class(), self.outputs
        results = hash_of(layout, language, [(s.key, s.entry.result) for s in students])
        found = [item.model_dump() for item in (*record.unplaced, *pairs)]
        source = hash_of(results, [student.source for student in students], found, record.numbers)
        if not outputs.is_current("mistakes.csv", results):
            rows = sheets.mistakes(students, self._extracts(), language)
            outputs.offer("mistakes.csv", write_table(rows, _DIALECT), results)
            if len(figures := list(sheets.metrics(students, self._extracts()))) > 1:
                outputs.offer("metrics.csv", write_table(figures, _DIALECT))
            else:
                outputs.remove("metrics.csv")
        if not outputs.is_current("report.html", source):
            from tarea.reports.pages import class_report

            page = class_report(record, students, self._extracts(), language, pairs)
            outputs.offer("report.html", page, source)

    def _reminders(self, students: list[Reported]) -> Iterator[str]:
        for key in self.store.without_upload():
            advice = "Give `tarea grade` their files again."
            yield f"{key}: the copy of their upload is missing. {advice}"
        for s in students if self._rule.per_day and not self._rule.flat else ():
            if s.scorecard.is_late(s.entry.identity) and not self._rule.handed_in(s.entry):
                yield (
                    f"{s.key} is late, but by how long is not known, so nothing is taken off. "
                    "See --flat and --handed-in of `tarea late`."
                )
        if not self.store.require_class().finished:
            yield "The last `tarea grade` did not finish. Run it again to grade the rest."


def require_students(store: Store, students: Sequence[str]) -> None:
    if unknown := [student for student in students if student not in store.entries]:
        near = get_close_matches(unknown[0], store.entries)
        advice = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
        raise TareaError(f"There is no student called {unknown[0]!r} in grades.csv.{advice}")


def _forget(store: Store, students: Sequence[str]) -> list[str]:
    require_students(store, students)
    notices, outputs = collect_marks(store).notices, Outputs(store.folder)
    for student in dict.fromkeys(students):
        for folder in ("feedback", ARCHIVE):
            outputs.remove(f"{folder}/{store.entries[student].page}")
        store.forget(student)
    return notices


def _layout(record: ClassRecord) -> str:
    """A hash of what all the pages share: the outline, and the kit that renders them."""
    return hash_of(kit_fingerprint(), record.outline.model_dump())


def _moves(store: Store, outline: Outline) -> tuple[list[str], list[str]]:
    """The scores that differ from those last published, and the students who have vanished since.

    The comparison is with what was published, so that an interrupted run hides no change.
    """
    before = store.published()
    now = {e.identity.student: Scorecard(e.scores).automatic(outline) for e in store.in_order()}
    store.save_published(before | now)
    moved = [
        f"{s}: {write_number(before[s]) or 'not graded'} -> {write_number(score) or 'not graded'}"
        for s, score in now.items()
        if before.get(s, score) != score
    ]
    return moved, sorted(before.keys() - now.keys())
