"""marks.csv and overrides.csv: read into the ledger, then written again from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tarea.classroom.folder import digest, stamp
from tarea.classroom.marking.ledger import Ledger, Revision, answer_tag, maxima
from tarea.classroom.marking.merging import Merge, merge_sheet
from tarea.classroom.marking.rows import SheetReader, row_id
from tarea.classroom.store import Entry, Store
from tarea.classroom.tables import (
    Dialect,
    as_comment,
    as_text,
    read_bytes,
    unformula,
    write_number,
    write_table,
)
from tarea.errors import TareaError

MARKS, OVERRIDES = "marks.csv", "overrides.csv"
_HEADERS = {
    MARKS: ["question", "student", "name", "answer", "out_of", "points", "comment", "check", "id"],
    OVERRIDES: [
        *("question", "student", "name", "automatic", "out_of", "points", "reason", "check", "id")
    ],
}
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
class Marking:
    ledger: Ledger
    # Rows that could not be used. Their sheet is left as it is until they are put right.
    problems: list[str]
    notices: list[str]


def collect_marks(store: Store, *, separator: str | None = None) -> Marking:
    """Take in the instructor's edits, and bring both sheets up to date with the class."""
    ledger, notices = Ledger(store.folder), []
    # What the sheets and their sources were when they last agreed, to spare reading them.
    agreed = store.folder.state / "sheets"
    if not separator and agreed.exists():
        contents = [_on_disk(name, store) for name in _HEADERS]
        if agreed.read_bytes() == _state(contents, store, ledger):
            return Marking(ledger, [], [])
    for _ in range(_ATTEMPTS):
        sheets = [_read(name, store, ledger) for name in _HEADERS]
        ledger.save()
        notices += [notice for sheet in sheets for notice in sheet.merge.notices]
        usual = next((sheet.separator for sheet in sheets if sheet.separator), ",")
        for sheet in sheets:
            sheet.separator = separator or sheet.separator or usual
        sound = [sheet for sheet in sheets if not sheet.merge.problems]
        if all(_rewrite(sheet, store, ledger, notices) for sheet in sound):
            if len(sound) == len(sheets):
                store.folder.write(agreed, [_state([s.data for s in sheets], store, ledger)])
            break
    problems = [problem for sheet in sheets for problem in sheet.merge.problems]
    return Marking(ledger, problems, list(dict.fromkeys(notices)))


def _state(contents: list[bytes | None], store: Store, ledger: Ledger) -> bytes:
    sheets = [digest(data or b"") for data in contents]
    entries = [(e.identity.student, e.identity.name, e.upload, e.result) for e in store.in_order()]
    return stamp(sheets, entries, ledger.digest(), store.require_manifest().fingerprint).encode()


def _on_disk(name: str, store: Store) -> bytes | None:
    path = store.folder.root / name
    return read_bytes(path) if path.exists() else None


def _read(name: str, store: Store, ledger: Ledger) -> _Sheet:
    sheet = _Sheet(name, _on_disk(name, store))
    if not sheet.data:
        return sheet
    questions = {question for marks in ledger.marks.values() for question in marks}
    questions |= maxima(store.require_manifest().outline).keys()
    try:
        reader = SheetReader(sheet.data, name, {*store.entries, *ledger.marks}, questions)
    except TareaError as error:
        advice = "Or move it away: `tarea report` writes a new one, with all marks read so far."
        sheet.merge.problems.append(f"{error} Put that right. {advice}")
        return sheet
    sheet.separator = reader.table.dialect.separator
    sheet.own_headings = [reader.table.header[index] for index in reader.own_columns]
    sheet.merge = merge_sheet(reader, name, store, ledger)
    return sheet


def _rewrite(sheet: _Sheet, store: Store, ledger: Ledger, notices: list[str]) -> bool:
    """False if the instructor saved the sheet meanwhile, so that it must be read again."""
    if sheet.name == MARKS and sheet.data is None and not store.require_manifest().outline.written:
        return True
    path = store.folder.root / sheet.name
    data = write_table(_rows(sheet, store, ledger), Dialect(sheet.separator or ","))
    if data == sheet.data:
        return True
    if sheet.merge.has_own_rows or sheet.merge.own_cells:
        kept = store.folder.set_aside(path)
        notices.append(f"{sheet.name} had rows that are not marks. That version is {kept}.")
    read, sheet.data = sheet.data, data
    return store.folder.write(path, [data], provided=lambda: _on_disk(sheet.name, store) == read)


def _rows(sheet: _Sheet, store: Store, ledger: Ledger) -> Iterator[list[str]]:
    """Takes each of the instructor's own cells out of `sheet` as it finds its row."""
    outline = store.require_manifest().outline
    most, entries = maxima(outline), store.in_order()
    decimal = "," if sheet.separator == ";" else "."
    if sheet.name == MARKS:
        # One who was not graded has no answers to show, until overrides give them a score.
        entries = [e for e in entries if e.status == "graded" or e.identity.student in ledger.marks]
        pairs = ((entry, written.name) for written in outline.written for entry in entries)
    else:
        pairs = ((entry, question.name) for entry in entries for question in outline.questions)
    yield _HEADERS[sheet.name] + [unformula(heading) for heading in sheet.own_headings]
    for entry, question in pairs:
        student, answer = entry.identity.student, answer_tag(entry, question)
        history = ledger.history(student, question)
        mark = history[-1]
        own = sheet.merge.own_cells.pop((student, question), [""] * len(sheet.own_headings))
        yield [
            question,
            as_text(student),
            as_text(entry.identity.name),
            _shown(entry, question, decimal),
            write_number(most[question], decimal),
            _points(mark.points, decimal),
            as_comment(mark.comment),
            _check(mark, answer, most[question]),
            row_id(student, question, answer, len(history) - 1),
            *map(unformula, own),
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


def _shown(entry: Entry, question: str, decimal: str) -> str:
    if question in entry.scores:
        return write_number(entry.scores[question], decimal)
    if question in entry.answers and entry.answers[question].excerpt:
        return as_text(entry.answers[question].excerpt)
    return "(no answer)" if entry.status == "graded" else f"(not graded: {entry.status})"
