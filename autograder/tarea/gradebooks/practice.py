"""Returning feedback on practice work, which gets no grade."""

from collections.abc import Sequence
from pathlib import Path

from tarea.errors import TareaError
from tarea.gradebooks.gradebook import Gradebook, Seat
from tarea.gradebooks.matching import match
from tarea.gradebooks.returning import WAITING_FOR_STAFF, Returner
from tarea.reports.publishing import Publication
from tarea.reports.summary import section
from tarea.store.entries import open_class
from tarea.store.outputs import Outputs


def export_feedback(
    root: Path, gradebook: Gradebook | None, matches: Sequence[tuple[str, str]]
) -> list[str]:
    """What to tell the instructor. With no gradebook, the download's own numbers serve."""
    with open_class(root) as store:
        record, identities = store.require_class(), [entry.identity for entry in store.in_order()]
        if gradebook:
            system, seats = gradebook.system, gradebook.seats(record)
            owners = match(
                identities, seats, system, matches, record.matches.get(system, [])
            ).owners
        else:
            system = "canvas" if any(each.origin == "canvas" for each in identities) else "moodle"
            owners = {
                Seat(row, each.name, each.lms_id, maximum=0, grade="", points=None): each.student
                for row, each in enumerate(identities)
                if each.origin == system and each.lms_id
            }
            seats = list(owners)
        summary, outputs = Publication(store).finish(), Outputs(store.folder)
        ready = {s.key: s for s in summary.students if s.entry.status not in WAITING_FOR_STAFF}
        returner = Returner(store, system, seats, practice=True)
        outputs.require_own(returner.path.name)
        recipients = [(seat, ready[key]) for seat, key in owners.items() if key in ready]
        returner.write(outputs, recipients, summary.source)
        outputs.compact()
    returned = ready.keys() & owners.values()
    left_out = [s.key for s in summary.students if s.key not in returned]
    lines = list(section("Left out: held, not graded, or with no place there", left_out))
    lines += section("Feedback to return by hand", returner.left_out)
    if not returner.count:
        advice = (
            "Grade Canvas's or Moodle's own download, add --moodle WORKSHEET, "
            f"or hand out the pages in {root / 'feedback'}, which show totals."
        )
        raise TareaError("\n".join([f"There is no feedback to upload. {advice}", *lines]))
    summary.old_exports = [name for name in summary.old_exports if name != returner.path.name]
    return [returner.outcome(), "It gives no grade.", *lines, *summary.cautions()]
