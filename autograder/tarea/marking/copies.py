"""Whether a sheet is the one that was read before, still open and edited further, or another copy.

Both have the same ids, so only their cells can tell.
"""

from collections.abc import Mapping

from tarea.marking.ledger import Cells
from tarea.tables import as_text, as_typed


def same(stored: float | str | None, cell: float | str | None) -> bool:
    """Whether a cell holds this value, but for what saving a sheet does to text."""
    if stored == cell or not (isinstance(stored, str) and isinstance(cell, str)):
        return stored == cell
    written = as_typed(as_text(stored))
    narrowed = written.encode("cp1252", "replace").decode("cp1252")
    return cell.split() in (written.split(), narrowed.split())


def differing(stored: Cells, cells: Cells) -> list[str]:
    return [column for column in stored | cells if not same(stored.get(column), cells.get(column))]


def continues(copy: Mapping[str, Cells], rows: Mapping[str, tuple[Cells, Cells]]) -> bool:
    """It does if it still has half of that copy's edits, or differs from it in one mark only.

    `rows` has, by id, what each row showed when it was written and what it holds now.
    """
    kept = lost = 0
    changes: list[set[bool]] = []
    for identifier, (shown, cells) in rows.items():
        before = copy.get(identifier, shown)
        edits, changed = differing(shown, before), differing(before, cells)
        kept += len(set(edits).difference(changed))
        lost += len(set(edits).intersection(changed))
        if changed:
            changes.append({same(shown.get(column), cells.get(column)) for column in changed})
    # A row that both lacks an edit and has a new one is another person's.
    one_mark = len(changes) == 1 and len(changes[0]) == 1
    return kept + lost > 0 and (kept >= lost or one_mark)
