"""Taking the instructor's edits from a sheet into the ledger, cell by cell.

A cell is an edit if it differs from what it held when that copy was last seen. An edit is taken
unless the ledger's cell has changed meanwhile too: then the ledger's stays, and a line says so.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tarea.marking.copies import continues, differing, same
from tarea.marking.ledger import Ledger, answer_tag, maxima
from tarea.marking.revisions import COMMENT, POINTS, Cells, Revision, filled, timestamp
from tarea.marking.rows import BadRow, Row, SheetReader
from tarea.store.entries import Store
from tarea.tables import write_number

_EXAMPLES = 3


@dataclass
class Merge:
    """What reading one sheet found."""

    rows: dict[tuple[str, str], Row] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    # Lines that show what else it holds, which writing it again would drop.
    extras: list[str] = field(default_factory=list)
    has_conflict: bool = False


class Merger:
    def __init__(self, name: str, store: Store, ledger: Ledger) -> None:
        self._name, self._store, self._ledger = name, store, ledger
        self._outline = store.require_class().outline
        self._merge = Merge()
        self._lacking: dict[str, str] = {}

    def merge(self, reader: SheetReader, is_edited: bool) -> Merge:
        """The app moves the ledger on, so a sheet that nobody edited is no older copy to report.

        It is still taken if the ledger has lost what its rows show.
        """
        self._read(reader)
        if is_edited or not all(map(self._is_known, self._merge.rows.values())):
            with self._ledger.editing():
                self._take_all()
        return self._merge

    def _take_all(self) -> None:
        rows = [row for row in self._merge.rows.values() if self._is_known(row)]
        seen = {row.id: (self._shown(row), row.cells) for row in rows}
        copies = self._ledger.copies
        in_place = self._ledger.is_left_in_place(self._name)
        copy = next((copy for copy in reversed(copies) if continues(copy, seen, in_place)), {})
        before = {row.id: copy.get(row.id, self._shown(row)) for row in rows}
        # Only going back to earlier values is what an older save of it looks like.
        has_news = any(self._has_news(row, before[row.id]) for row in rows)
        for row in self._merge.rows.values():
            try:
                self._take(row, before.get(row.id), may_go_back=has_news)
            except BadRow as cause:
                self._problem(row.number, row.student, row.question, cause=cause)
            else:
                if row.id in before and (row.id in copy or self._is_edited(row)):
                    copy[row.id] = row.cells
        if copy and not any(copy is other for other in copies):
            copies.append(copy)
        if lacking := list(self._lacking.values()):
            some = "; ".join(lacking[:_EXAMPLES]) + "; …" * (len(lacking) > _EXAMPLES)
            self._merge.notices.append(
                f"{self._name} was a copy without {len(lacking)} of the marks ({some}). They "
                "stand. To withdraw one, open the sheet again and empty it there."
            )

    def _read(self, reader: SheetReader) -> None:
        most, rows = maxima(self._outline), self._merge.rows
        if title := reader.table.title:
            self._merge.extras.append(f"{self._name}: {title[:200]!r} is above the headings.")
        for number, cells in reader.table.rows:
            try:
                row = reader.read(number, cells)
                points, limit = row.cells.get(POINTS, 0), most.get(row.question)
                if limit is not None and not 0 <= float(points) <= round(limit, 6):
                    raise BadRow(f"{told(points)} is outside 0 to {write_number(limit)} points")
                first = rows.setdefault((row.student, row.question), row)
                if first is not row and self._is_edited(row):
                    if self._is_edited(first) and differing(first.cells, row.cells):
                        rows[row.student, row.question] = replace(first, cells=self._shown(first))
                        raise BadRow(f"row {first.number} gives the same answer a different mark")
                    rows[row.student, row.question] = row
            except BadRow as cause:
                marked = reader.cell(cells, POINTS) or reader.cell(cells, COMMENT)
                # A row about nobody is the instructor's own, such as a sum or a rubric.
                if marked and any(reader.cell(cells, role) for role in ("student", "id")):
                    who = (reader.cell(cells, role) for role in ("student", "question"))
                    self._problem(number, *who, cause=cause)
                elif not reader.cell(cells, "id") or any(cells[i] for i in reader.own.values()):
                    text = " ".join(cells).strip()[:200]
                    self._merge.extras.append(f"{self._name}, row {number}: {text!r} is no mark.")

    def _take(self, row: Row, before: Cells | None, may_go_back: bool) -> None:
        """`before` is None for a row with no id of this folder: all that it fills in is an edit."""
        current, who = self._history(row)[-1], f"{row.student}, {row.question}"
        now, notices, conflict = current.cells, [], False
        taken: dict[str, float | str | None] = {}
        words = {
            POINTS: "mark",
            COMMENT: "reason" if self._outline.is_automatic(row.question) else COMMENT,
        }
        for column in differing(now, row.cells):
            cell, was = row.cells.get(column), (now if before is None else before).get(column)
            what = words.get(column, column)
            if cell is None and (before is None or was is None):
                self._lacking.setdefault(who, f"{who}: {told(now[column])}")
            elif same(was, cell):
                notices.append(
                    f"{who}: the sheet was an older copy, with the {what} {told(cell)}. "
                    f"The newer one, {told(now.get(column))}, stands."
                )
            elif column in now and (
                not same(now[column], was) or (self._was_read(row, column) and not may_go_back)
            ):
                conflict = True
                notices.append(
                    f"{who}: two edits conflict. The {what} {told(now[column])} stands, and the "
                    f"sheet's {told(cell)} does not. To use that, type it in the new sheet."
                )
            else:
                if column in now:
                    notices.append(
                        f"{who}: the {what} {told(now[column])} is now {told(cell)}. "
                        f"To get it back, type it again: {self._ledger.path} keeps it too."
                    )
                elif self._was_read(row, column):
                    notices.append(f"{who}: the {what} {told(cell)} is back.")
                taken[column] = cell
        self._record(row, current, filled({**now, **taken}))
        self._merge.notices += notices
        self._merge.has_conflict |= conflict

    def _record(self, row: Row, current: Revision, cells: Cells) -> None:
        entry = self._store.entries.get(row.student)
        present = answer_tag(entry, row.question) if entry else current.answer
        marked = {POINTS, COMMENT}.intersection(differing(current.cells, cells))
        if (
            marked
            and self._outline.is_automatic(row.question)
            and POINTS in cells
            and COMMENT not in cells
        ):
            raise BadRow("an override needs a reason, which the student will see")
        confirmed = row.confirmed and not current.empty and (row.answer or present) == present
        answer = row.answer or present if marked or confirmed else current.answer
        if cells != current.cells or answer != current.answer:
            base = row.base if self._is_known(row) else len(self._history(row)) - 1
            edited = current.with_cells(cells).but(
                answer=answer, base=base or 0, by=self._name, at=timestamp(), action=""
            )
            self._ledger.record(row.student, row.question, edited)

    def _history(self, row: Row) -> Sequence[Revision]:
        return self._ledger.history(row.student, row.question)

    def _is_known(self, row: Row) -> bool:
        return row.base is not None and row.base < len(self._history(row))

    def _shown(self, row: Row) -> Cells:
        """What the row held when Tarea wrote it."""
        return self._history(row)[row.base or 0].cells if self._is_known(row) else {}

    def _is_edited(self, row: Row) -> bool:
        return bool(differing(self._shown(row), row.cells))

    def _was_read(self, row: Row, column: str) -> bool:
        """Whether the ledger has had this very value since the row was written."""
        since = self._history(row)[row.base :] if self._is_known(row) else ()
        cell = row.cells.get(column)
        return cell is not None and any(same(past.cells.get(column), cell) for past in since)

    def _has_news(self, row: Row, before: Cells) -> bool:
        changed = set(differing(before, row.cells)).intersection(row.cells)
        return not all(self._was_read(row, column) for column in changed)

    def _problem(self, number: int, *who: str, cause: BadRow) -> None:
        names = ", ".join(name[:60] for name in who)
        self._merge.problems.append(f"{self._name}, row {number} ({names}): {cause}.")


def told(cell: float | str | None) -> str:
    return repr(cell) if isinstance(cell, str) else write_number(cell) or "(none)"
