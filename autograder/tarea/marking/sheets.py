"""The sheets marks.csv and overrides.csv, which are read into the ledger and then rewritten."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tarea.errors import TareaError
from tarea.marking.ledger import Ledger, answer_tag, maxima
from tarea.marking.merging import Merger, describe
from tarea.marking.revisions import Revision, timestamp
from tarea.marking.rows import YES, SheetReader, row_id
from tarea.store.entries import Store
from tarea.store.folder import InUse
from tarea.store.records import StudentRecord
from tarea.tables import (
    Dialect,
    as_cell,
    as_comment,
    passed_on,
    plain,
    read_bytes,
    read_number,
    unformula,
    write_number,
    write_table,
)

MARKS, OVERRIDES = "marks.csv", "overrides.csv"
_HEADERS = {
    name: ["question", "student", "name", shown, "out_of", "points", comment, "check", "id"]
    for name, shown, comment in [(MARKS, "answer", "comment"), (OVERRIDES, "automatic", "reason")]
}
_ID = _HEADERS[MARKS].index("id")
_ATTEMPTS = 3


@dataclass(frozen=True)
class Marks:
    ledger: Ledger
    # The rows that could not be used. Their sheet is not rewritten until they are corrected.
    problems: list[str]
    notices: list[str]


def collect_marks(store: Store, *, separator: str | None = None) -> Marks:
    """Take in the instructor's edits, and bring both sheets up to date with the class."""
    ledger, notices = Ledger(store.folder), []
    # A question's points may have changed since its rubric was applied.
    with ledger.editing():
        ledger.rescore(store.require_class().outline, "tarea", timestamp())
    for _ in range(_ATTEMPTS):
        sheets = [_Sheet(name, store, ledger) for name in _HEADERS]
        notices += [notice for sheet in sheets for notice in sheet.notices]
        usual = next((sheet.separator for sheet in sheets if sheet.separator), ",")
        sound = (sheet for sheet in sheets if not sheet.problems)
        if all(sheet.rewrite(separator or sheet.separator or usual, notices) for sheet in sound):
            break
    return Marks(ledger, [problem for sheet in sheets for problem in sheet.problems], notices)


class _Sheet(Merger):
    """A sheet as it is on disk. Reading it takes its edits into the ledger."""

    def __init__(self, name: str, store: Store, ledger: Ledger) -> None:
        super().__init__(name, store, ledger)
        self._path, self._most = store.folder.root / name, maxima(self._outline)
        self._data, self.separator, self._own = self._on_disk(), "", list[str]()
        if not self._data:
            return
        students = {*store.entries, *ledger.marks}
        questions = set(self._most).union(*ledger.marks.values())
        try:
            reader = SheetReader(self._data, name, _HEADERS[name], students, questions)
        except TareaError as error:
            advice = "Or move it away: `tarea report` writes a new one, with all marks read so far."
            self.problems.append(f"{error} Put that right. {advice}")
        else:
            self.separator, self._own = reader.table.dialect.separator, list(reader.own)
            self.merge(reader)

    def _on_disk(self) -> bytes | None:
        return read_bytes(self._path) if self._path.exists() else None

    def rewrite(self, separator: str, notices: list[str]) -> bool:
        """Write the sheet from the ledger. Returns False if someone saved it since it was read."""
        if self._name == MARKS and self._data is None and not self._outline.written:
            return True
        rows = list(self._new_rows(decimal="," if separator == ";" else "."))
        if (data := write_table(rows, Dialect(separator))) == self._data:
            return True
        folder, lost = self._store.folder, [*self._dropped(rows), *self.extras]
        kept = folder.set_aside(self._path) if lost or self.has_conflict else None
        try:
            done = folder.write(self._path, [data], provided=lambda: self._on_disk() == self._data)
        except InUse as error:
            meanwhile = "The marks read so far count, but it gets no new rows until then."
            notices.append(f"{error} {meanwhile}")
            return True
        if kept:
            notices += lost
            notices.append(f"{self._name} held more than the new one does. It is kept as {kept}.")
        return done

    def _dropped(self, rows: list[list[str]]) -> Iterator[str]:
        """Report what was typed in a read-only column, or in a row that the sheet no longer has."""
        new = {row[_ID].rpartition("-")[0]: dict(zip(rows[0], row, strict=True)) for row in rows}
        # If all of a question's rows have the same maximum, its points changed, and nobody typed.
        maximum = defaultdict(set)
        for row in self.rows.values():
            maximum[row.question].add(row.for_reading["out_of"])
        for row in self.rows.values():
            who = f"{row.student}, {row.question}"
            is_in_class = row.student in self._store.entries and row.question in self._most
            if row.cells and not is_in_class:
                cells = ", ".join(map(describe, row.cells.values()))
                yield f"{who}: the class has no such answer now, so {cells} does not count."
            elif ours := new.get(row.id.rpartition("-")[0]):
                for heading, cell in row.for_reading.items():
                    is_shared = heading == "out_of" and len(maximum[row.question]) == 1
                    was_ours = cell == row.student or is_shared
                    if not was_ours and _is_typed_over(heading, ours[heading], cell):
                        yield f"{who}: {cell[-200:]!r} under `{heading}` does not count."

    def _new_rows(self, decimal: str) -> Iterator[list[str]]:
        outline, ledger, entries = self._outline, self._ledger, self._store.in_order()
        if self._name == MARKS:
            entries = list(filter(ledger.can_be_marked, entries))
            pairs = [(entry, written.name) for written in outline.written for entry in entries]
        else:
            pairs = [(entry, question.name) for entry in entries for question in outline.questions]
        histories = [ledger.history(entry.identity.student, question) for entry, question in pairs]
        filled = (heading for history in histories for heading in history[-1].own)
        own = list(dict.fromkeys([*self._own, *filled]))
        yield _HEADERS[self._name] + [unformula(heading) for heading in own]
        for (entry, question), history in zip(pairs, histories, strict=True):
            student, answer, mark = entry.identity.student, answer_tag(entry, question), history[-1]
            yield [
                question,
                as_cell(student),
                as_cell(entry.identity.name),
                _shown(entry, question, decimal),
                write_number(self._most[question], decimal),
                _points(mark.score, decimal),
                as_comment(mark.comment),
                _check(mark, answer, self._most[question]),
                row_id(student, question, answer, len(history) - 1),
                *(passed_on(mark.own.get(heading, "")) for heading in own),
            ]


def _is_typed_over(heading: str, ours: str, cell: str) -> bool:
    if heading == "check":
        return bool(cell) and plain(cell) not in YES and not cell.startswith(("ABOVE", "CHANGED"))
    if heading in ("automatic", "out_of"):
        return read_number(cell) not in (None, read_number(ours))
    # Saving a sheet can alter or shorten a text, but only typing lengthens it.
    return len(cell) > len(ours)


def _check(mark: Revision, answer: str, most: float) -> str:
    if not mark.fits(most):
        return "ABOVE the question's present points, so it does not count."
    if not mark.empty and mark.answer != answer:
        return "CHANGED since it was marked. Change the mark, or type ok here to keep it."
    return ""


def _points(points: float | None, decimal: str) -> str:
    """Points as a cell. 0.125 gets a fourth decimal, or a Spanish spreadsheet would read 125."""
    text = write_number(points, decimal)
    return f"{text}0" if len(text.partition(decimal)[2]) == 3 else text


def _shown(entry: StudentRecord, question: str, decimal: str) -> str:
    if question in entry.scores:
        return write_number(entry.scores[question], decimal)
    if question in entry.answers and entry.answers[question].excerpt:
        return as_cell(entry.answers[question].excerpt)
    return "(no answer)" if entry.status == "graded" else f"(not graded: {entry.status})"
