"""Taking the instructor's edits from a sheet into the ledger.

A row's id says which revision it showed, so an edit can be told from an old copy of the sheet.
"""

from dataclasses import dataclass, field

from tarea.classroom.marking.ledger import Ledger, Revision, answer_tag, maxima
from tarea.classroom.marking.rows import BadRow, Row, SheetReader
from tarea.classroom.store import Store
from tarea.classroom.tables import write_number


@dataclass
class Merge:
    """What reading one sheet found."""

    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    # The cells of the instructor's own columns, by student and question.
    own_cells: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    # Whether the sheet has rows that writing it again would drop.
    has_own_rows: bool = False


def merge_sheet(reader: SheetReader, name: str, store: Store, ledger: Ledger) -> Merge:
    merge, outline = Merge(), store.require_manifest().outline
    most, automatic = maxima(outline), {question.name for question in outline.questions}
    edits: dict[tuple[str, str], tuple[int, Revision | None]] = {}
    for number, cells in reader.table.rows:
        try:
            row = reader.read(number, cells)
            key = (row.student, row.question)
            if any(own := [cells[index] for index in reader.own_columns]):
                merge.own_cells[key] = own
            if row.question in most:
                _check(row, most[row.question], row.question in automatic)
            edit = _edit(row, store, ledger, merge)
            if edit is not None:
                first, other = edits.setdefault(key, (number, edit))
                if other is None or not other.reads_as(edit):
                    edits[key] = (first, None)
                    raise BadRow(f"row {first} gives the same answer a different mark")
        except BadRow as cause:
            marked = reader.cell(cells, "points") or reader.cell(cells, "comment")
            # A row about nobody is the instructor's own, such as a sum or a rubric.
            if marked and any(reader.cell(cells, role) for role in ("student", "id")):
                who = f"{reader.cell(cells, 'student')[:60]}, {reader.cell(cells, 'question')[:60]}"
                merge.problems.append(f"{name}, row {number} ({who}): {cause}.")
            elif not reader.cell(cells, "id"):
                merge.has_own_rows = True
    for (student, question), (_, edit) in edits.items():
        if edit is not None:
            before = ledger.history(student, question)[-1]
            if edit.empty or before.points not in (None, edit.points):
                change = f"{_told(before)} is now {_told(edit)}"
                merge.notices.append(f"{student}, {question}: the mark {change}.")
            ledger.record(student, question, edit)
    return merge


def _check(row: Row, most: float, automatic: bool) -> None:
    if row.points is None:
        return
    if not 0 <= row.points <= round(most, 6):
        raise BadRow(f"{write_number(row.points)} is outside 0 to {write_number(most)} points")
    if automatic and not row.comment:
        raise BadRow("an override needs a reason, which the student will see")


def _edit(row: Row, store: Store, ledger: Ledger, merge: Merge) -> Revision | None:
    """The revision that this row asks for, if any."""
    history = ledger.history(row.student, row.question)
    current, latest = history[-1], len(history) - 1
    if not latest and row.points is None and not row.comment:
        return None
    entry = store.entries.get(row.student)
    present = answer_tag(entry, row.question) if entry else current.answer
    known = row.base is not None and row.base <= latest
    base = row.base if row.base is not None and known else latest
    cells = Revision(
        points=row.points, comment=row.comment, answer=row.answer or present, base=base
    )
    if current.reads_as(cells):
        if row.confirmed and not current.empty and current.answer != cells.answer == present:
            return current.model_copy(update={"answer": present, "base": base})
        return None
    if not known:
        return None if cells.empty else cells
    if current.points is None and cells.points is not None and history[base].reads_as(cells):
        # Putting back an older copy is how one undoes having emptied the cells.
        merge.notices.append(f"{row.student}, {row.question}: the mark {_told(cells)} is back.")
        return history[base].model_copy(update={"base": base})
    superseded = base < current.base and any(r.base == base and r.reads_as(cells) for r in history)
    if superseded or history[base].reads_as(cells):
        if not cells.empty:
            merge.notices.append(
                f"{row.student}, {row.question}: the sheet was an older copy, with "
                f"{_told(cells)}. The newer mark, {_told(current)}, stands."
            )
        return None
    # Only the cell that was edited changes: the other may be older, or have lost characters.
    if base < current.base and cells.points == history[base].points:
        cells.points = current.points
    if current.has_comment(cells.comment) or (
        base < current.base and history[base].has_comment(cells.comment)
    ):
        cells.comment = current.comment
    return None if current.reads_as(cells) else cells


def _told(mark: Revision) -> str:
    points = write_number(mark.points) or "(none)"
    return f"{points} {mark.comment!r}" if mark.comment else points
