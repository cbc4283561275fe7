"""Whether a sheet is the one that was read before, still open and edited further, or another copy.

Both have the same ids, so only their cells can tell.
"""

from collections.abc import Mapping

from tarea.marking.revisions import COMMENT, POINTS, Cells
from tarea.tables import as_cell, as_typed


def same(stored: float | str | None, cell: float | str | None) -> bool:
    """Whether a cell holds this value, but for what saving a sheet does to text."""
    if stored == cell or not (isinstance(stored, str) and isinstance(cell, str)):
        return stored == cell
    written = as_typed(as_cell(stored))
    narrowed = written.encode("cp1252", "replace").decode("cp1252")
    return cell.split() in (written.split(), narrowed.split())


def differing(stored: Cells, cells: Cells) -> list[str]:
    return [column for column in stored | cells if not same(stored.get(column), cells.get(column))]


def continues(
    copy: Mapping[str, Cells], rows: Mapping[str, tuple[Cells, Cells]], in_place: bool
) -> bool:
    """It does if it differs from that copy in one mark only. Or if it has over two thirds of
    that copy's marks unchanged, and lacks one at most. Or if it is `in_place` and lacks none.

    `rows` has, by id, what each row showed when it was written and what it holds now.
    """
    if copy.keys().isdisjoint(rows):
        return False
    kept = lost = lacking = 0
    changes: list[set[bool]] = []
    for identifier, (shown, cells) in rows.items():
        before = copy.get(identifier, shown)
        edits, changed = set(differing(shown, before)), differing(before, cells)
        undone = {same(shown.get(column), cells.get(column)) for column in changed}
        changes += [undone] if undone else []
        lacking += True in undone
        lost += not edits.isdisjoint(changed)
        # Copies may well share a column of their own, such as who is to mark each row.
        kept += edits.isdisjoint(changed) and not edits.isdisjoint((POINTS, COMMENT))
    # A row that both lacks an edit and has a new one is another person's.
    if not kept + lost or {True, False} in changes:
        return False
    return len(changes) == 1 or (lacking <= 1 and kept > 2 * lost) or (in_place and not lacking)
