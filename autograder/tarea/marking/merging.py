"""Take the instructor's edits from a sheet into the ledger, cell by cell.

A cell is an edit if it has a new value: one that Tarea has neither written nor read there. So
saving twice applies nothing twice, and an older copy undoes nothing. If the ledger's value has also
changed meanwhile, that value is kept and the conflict is reported.

A cell that was filled and emptied again since the sheet was opened has no new value, and looks just
like another marker's copy. It counts as an edit only if nothing else in the sheet changed.
"""

from collections.abc import Sequence
from dataclasses import replace

from tarea.marking.ledger import Ledger, answer_tag, maxima
from tarea.marking.revisions import COMMENT, POINTS, Cells, Revision, filled, timestamp
from tarea.marking.rows import BadRow, Row, SheetReader
from tarea.store.entries import Store
from tarea.tables import as_cell, as_typed, write_number

_EXAMPLES = 3


class Merger:
    """The merge of one sheet's edits into the ledger, with its problems and notices."""

    def __init__(self, name: str, store: Store, ledger: Ledger) -> None:
        self._name, self._store, self._ledger = name, store, ledger
        self._outline = store.require_class().outline
        self.rows: dict[tuple[str, str], Row] = {}
        self.problems: list[str] = []
        self.notices: list[str] = []
        # These lines quote what else the sheet holds, which would be lost when it is rewritten.
        self.extras: list[str] = []
        self.has_conflict = False
        # These cells are back at an earlier value, which someone may expect to count.
        self._reverted: list[str] = []

    def merge(self, reader: SheetReader) -> None:
        self._read(reader)
        # An unedited sheet falls behind whenever the app is used, which is not worth reporting.
        rows, read = self.rows.values(), self._ledger.rows_read
        if any(self._is_edited(row) or row.confirmed or row.id in read for row in rows):
            with self._ledger.editing():
                self._take_all()

    def _take_all(self) -> None:
        rows, last = self.rows.values(), self._ledger.last_sheets.get(self._name, {})
        edited = {row.id: row.cells for row in rows if row.id and self._is_edited(row)}
        changed = [key for key in last | edited if last.get(key) != edited.get(key)]
        self._ledger.last_sheets[self._name] = edited
        for row in rows:
            try:
                self._take(row, is_the_only_change=changed == [row.id])
            except BadRow as cause:
                self._problem(row.number, row.student, row.question, cause=cause)
        if reverted := self._reverted:
            some = "; ".join(reverted[:_EXAMPLES]) + "; …" * (len(reverted) > _EXAMPLES)
            self.notices.append(
                f"{self._name} had an earlier value in {len(reverted)} of its cells, which changes "
                f"nothing ({some}). To go back to one, open the sheet again and change it there."
            )

    def _read(self, reader: SheetReader) -> None:
        most, rows = maxima(self._outline), self.rows
        if title := reader.table.title:
            self.extras.append(f"{self._name}: {title[:200]!r} is above the headings.")
        for number, cells in reader.table.rows:
            try:
                row = reader.read(number, cells)
                points, limit = row.cells.get(POINTS, 0), most.get(row.question)
                if limit is not None and not 0 <= float(points) <= round(limit, 6):
                    raise BadRow(f"{describe(points)} is outside 0 to {write_number(limit)} points")
                first = rows.setdefault((row.student, row.question), row)
                if first is not row and self._is_edited(row):
                    if self._is_edited(first) and differing(first.cells, row.cells):
                        rows[row.student, row.question] = replace(first, cells=self._shown(first))
                        raise BadRow(f"row {first.number} gives the same answer a different mark")
                    rows[row.student, row.question] = row
            except BadRow as cause:
                marked = reader.cell(cells, POINTS) or reader.cell(cells, COMMENT)
                # A row that names no student is the instructor's own, such as a sum or a rubric.
                if marked and any(reader.cell(cells, role) for role in ("student", "id")):
                    who = (reader.cell(cells, role) for role in ("student", "question"))
                    self._problem(number, *who, cause=cause)
                elif not reader.cell(cells, "id") or any(cells[i] for i in reader.own.values()):
                    text = " ".join(cells).strip()[:200]
                    self.extras.append(f"{self._name}, row {number}: {text!r} is no mark.")

    def _take(self, row: Row, is_the_only_change: bool) -> None:
        current, who = self._history(row)[-1], f"{row.student}, {row.question}"
        now, written, key = current.cells, self._shown(row), row.id or who
        *earlier, before = [written, *self._ledger.rows_read.get(key, [])]
        unlike = set(differing(before, row.cells))
        new = unlike.intersection(*(differing(cells, row.cells) for cells in earlier))
        if is_the_only_change and unlike and unlike.isdisjoint(row.cells):
            # Forget the earlier values, so that typing the same value again counts as new.
            new, earlier = unlike, []
        # A row that was added by hand showed no mark, and is meant to replace any.
        changed_elsewhere = differing(now, before) if self._is_known(row) else []
        taken: dict[str, float | str | None] = {}
        comment = "reason" if self._outline.is_automatic(row.question) else COMMENT
        notices = []
        for column in differing(now, row.cells):
            what = {POINTS: "mark", COMMENT: comment}.get(column, column)
            ours, theirs = describe(now.get(column)), describe(row.cells.get(column))
            if column not in unlike:
                # The wording never varies, so the app shows it only once while the sheet is open.
                notices.append(f"{self._name} was opened before some marks changed. Those stand.")
            elif column not in new:
                self._reverted.append(f"{who}: the {what} is {ours}, not {theirs}")
            elif column in changed_elsewhere:
                self.has_conflict = True
                self.notices.append(
                    f"{who}: two edits conflict. The {what} {ours} stands, and the sheet's "
                    f"{theirs} does not. To use that, open the sheet again and type it there."
                )
            else:
                taken[column] = row.cells.get(column)
                if column in now:
                    notices.append(f"{who}: the {what} {ours} is now {theirs}.")
        if taken.get(POINTS) is not None and comment == "reason" and COMMENT not in now:
            # The open sheet still shows the reason that went with a withdrawn override.
            taken[COMMENT] = row.cells.get(COMMENT)
        self._record(row, current, filled({**now, **taken}))
        self.notices += notices
        if new:
            latest = filled({**before, **{column: row.cells.get(column) for column in new}})
            self._ledger.rows_read[key] = [*earlier[1:], before, latest] if earlier else [latest]

    def _record(self, row: Row, current: Revision, cells: Cells) -> None:
        entry = self._store.entries.get(row.student)
        present = answer_tag(entry, row.question) if entry else current.answer
        marked = {POINTS, COMMENT}.intersection(differing(current.cells, cells))
        edited = current.with_cells(cells)
        if marked and self._outline.is_automatic(row.question):
            edited = edited.as_override(current)
            if edited.points is not None and not edited.comment:
                raise BadRow("an override needs a reason, which the student will see")
        confirmed = row.confirmed and not current.empty and (row.answer or present) == present
        answer = row.answer or present if marked or confirmed else current.answer
        if cells != current.cells or answer != current.answer:
            base = row.base if self._is_known(row) else len(self._history(row)) - 1
            saved = timestamp((self._store.folder.root / self._name).stat().st_mtime)
            edited = edited.replace(answer=answer, base=base or 0).signed(self._name, saved)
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

    def _problem(self, number: int, *who: str, cause: BadRow) -> None:
        names = ", ".join(name[:60] for name in who)
        self.problems.append(f"{self._name}, row {number} ({names}): {cause}.")


def differing(stored: Cells, cells: Cells) -> list[str]:
    return [column for column in stored | cells if not _same(stored.get(column), cells.get(column))]


def _same(stored: float | str | None, cell: float | str | None) -> bool:
    """Whether a cell holds this value, allowing for the changes that saving makes to text."""
    if stored == cell or not (isinstance(stored, str) and isinstance(cell, str)):
        return stored == cell
    written = as_typed(as_cell(stored))
    narrowed = written.encode("cp1252", "replace").decode("cp1252")
    return cell.split() in (written.split(), narrowed.split())


def describe(cell: float | str | None) -> str:
    return repr(cell) if isinstance(cell, str) else write_number(cell) or "(none)"
