"""marks.csv and overrides.csv: read into the ledger, then written again from it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from tarea.errors import TareaError
from tarea.marking.ledger import Ledger, answer_tag, maxima
from tarea.marking.merging import Merge, Merger, told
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
    MARKS: ["question", "student", "name", "answer", "out_of", "points", "comment", "check", "id"],
    OVERRIDES: [
        *("question", "student", "name", "automatic", "out_of", "points", "reason", "check", "id")
    ],
}
_ID = _HEADERS[MARKS].index("id")
_ATTEMPTS = 3


@dataclass
class _Sheet:
    name: str
    # As it was last read or written. None if there is no file.
    data: bytes | None
    separator: str | None = None
    own_headings: list[str] = field(default_factory=list)
    merge: Merge = field(default_factory=Merge)


@dataclass(frozen=True)
class Marks:
    ledger: Ledger
    # Rows that could not be used. Their sheet is left as it is until they are put right.
    problems: list[str]
    notices: list[str]


def collect_marks(store: Store, *, separator: str | None = None) -> Marks:
    """Take in the instructor's edits, and bring both sheets up to date with the class."""
    record, notices = store.require_class(), []
    ledger = Ledger(store.folder, record.language)
    # A question's points may have changed since its rubric was applied.
    with ledger.editing():
        ledger.rescore(record.outline, "tarea", timestamp())
    for _ in range(_ATTEMPTS):
        sheets = [_Sheet(name, _on_disk(name, store)) for name in _HEADERS]
        for sheet in sheets:
            _read(sheet, store, ledger)
        notices += [notice for sheet in sheets for notice in sheet.merge.notices]
        usual = next((sheet.separator for sheet in sheets if sheet.separator), ",")
        for sheet in sheets:
            sheet.separator = separator or sheet.separator or usual
        if all(_rewrite(s, store, ledger, notices) for s in sheets if not s.merge.problems):
            break
    problems = [problem for sheet in sheets for problem in sheet.merge.problems]
    return Marks(ledger, problems, notices)


def _on_disk(name: str, store: Store) -> bytes | None:
    path = store.folder.root / name
    return read_bytes(path) if path.exists() else None


def _read(sheet: _Sheet, store: Store, ledger: Ledger) -> None:
    if not sheet.data:
        return
    name = sheet.name
    questions = {question for marks in ledger.marks.values() for question in marks}
    questions |= maxima(store.require_class().outline).keys()
    try:
        reader = SheetReader(
            sheet.data, name, _HEADERS[name], {*store.entries, *ledger.marks}, questions
        )
    except TareaError as error:
        advice = "Or move it away: `tarea report` writes a new one, with all marks read so far."
        sheet.merge.problems.append(f"{error} Put that right. {advice}")
        return
    sheet.separator = reader.table.dialect.separator
    sheet.own_headings = list(reader.own)
    sheet.merge = Merger(name, store, ledger).merge(reader)


def _rewrite(sheet: _Sheet, store: Store, ledger: Ledger, notices: list[str]) -> bool:
    """False if the instructor saved the sheet meanwhile, so that it must be read again."""
    if sheet.name == MARKS and sheet.data is None and not store.require_class().outline.written:
        return True
    rows = list(_rows(sheet, store, ledger))
    data = write_table(rows, Dialect(sheet.separator or ","))
    if data == sheet.data:
        return True
    path = store.folder.root / sheet.name
    dropped = list(_dropped(sheet, rows, store))
    read, sheet.data = sheet.data, data
    kept = (
        store.folder.set_aside(path)
        if dropped or sheet.merge.extras or sheet.merge.has_conflict
        else None
    )
    try:
        written = store.folder.write(
            path, [data], provided=lambda: _on_disk(sheet.name, store) == read
        )
    except InUse as error:
        notices.append(f"{error} The marks read so far count, but it gets no new rows until then.")
        return True
    if kept:
        notices += dropped + sheet.merge.extras
        notices.append(f"{sheet.name} held more than the new one does. It is kept as {kept}.")
    return written


def _dropped(sheet: _Sheet, rows: list[list[str]], store: Store) -> Iterator[str]:
    """What someone typed where it does not count, or in a row that the sheet no longer has."""
    written = {row[_ID].rpartition("-")[0]: dict(zip(rows[0], row, strict=True)) for row in rows}
    questions = maxima(store.require_class().outline)
    # A maximum that all its rows agree on is one that has changed since.
    maximum = defaultdict(set)
    for row in sheet.merge.rows.values():
        maximum[row.question].add(row.for_reading["out_of"])
    for row in sheet.merge.rows.values():
        who = f"{row.student}, {row.question}"
        if row.cells and not (row.student in store.entries and row.question in questions):
            cells = ", ".join(map(told, row.cells.values()))
            yield f"{who}: the class has no such answer now, so {cells} does not count."
        elif ours := written.get(row.id.rpartition("-")[0]):
            for heading, cell in row.for_reading.items():
                was_ours = cell == row.student or (
                    heading == "out_of" and len(maximum[row.question]) == 1
                )
                if not was_ours and _is_typed_over(heading, ours[heading], cell):
                    yield f"{who}: {cell[-200:]!r} under `{heading}` does not count."


def _is_typed_over(heading: str, ours: str, cell: str) -> bool:
    if heading == "check":
        return bool(cell) and plain(cell) not in YES and not cell.startswith(("ABOVE", "CHANGED"))
    if heading in ("automatic", "out_of"):
        return read_number(cell) not in (None, read_number(ours))
    # Saving can change or shorten a text, but hardly lengthens it.
    return len(cell) > len(ours)


def _rows(sheet: _Sheet, store: Store, ledger: Ledger) -> Iterator[list[str]]:
    outline = store.require_class().outline
    most, entries = maxima(outline), store.in_order()
    decimal = "," if sheet.separator == ";" else "."
    if sheet.name == MARKS:
        entries = list(filter(ledger.can_be_marked, entries))
        pairs = [(entry, written.name) for written in outline.written for entry in entries]
    else:
        pairs = [(entry, question.name) for entry in entries for question in outline.questions]
    histories = [ledger.history(entry.identity.student, question) for entry, question in pairs]
    filled = (heading for history in histories for heading in history[-1].own)
    own = list(dict.fromkeys([*sheet.own_headings, *filled]))
    yield _HEADERS[sheet.name] + [unformula(heading) for heading in own]
    for (entry, question), history in zip(pairs, histories, strict=True):
        student, answer, mark = entry.identity.student, answer_tag(entry, question), history[-1]
        yield [
            question,
            as_cell(student),
            as_cell(entry.identity.name),
            _shown(entry, question, decimal),
            write_number(most[question], decimal),
            _points(mark.score, decimal),
            as_comment(mark.comment),
            _check(mark, answer, most[question]),
            row_id(student, question, answer, len(history) - 1),
            *(passed_on(mark.own.get(heading, "")) for heading in own),
        ]


def _check(mark: Revision, answer: str, most: float) -> str:
    if not mark.fits(most):
        return "ABOVE the question's present points, so it does not count."
    if not mark.empty and mark.answer != answer:
        return "CHANGED since it was marked. Change the mark, or type ok here to keep it."
    return ""


def _points(points: float | None, decimal: str) -> str:
    """With three decimals, a spreadsheet of the other convention would read 0.125 as 125."""
    text = write_number(points, decimal)
    return f"{text}0" if len(text.partition(decimal)[2]) == 3 else text


def _shown(entry: StudentRecord, question: str, decimal: str) -> str:
    if question in entry.scores:
        return write_number(entry.scores[question], decimal)
    if question in entry.answers and entry.answers[question].excerpt:
        return as_cell(entry.answers[question].excerpt)
    return "(no answer)" if entry.status == "graded" else f"(not graded: {entry.status})"
