"""What a page showed, so that an action applies to that or is refused.

A page carries a stamp of each subject that can be changed from it, and sends them all with every
edit. The edit names the subjects that it depends on.
"""

from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase

from tarea.marking.actions import Refused
from tarea.marking.rubrics import current_items
from tarea.marking_app.queues import MarkingQueue
from tarea.marking_app.session import Session
from tarea.store.folder import hash_of


def hashes(session: Session, key: str, queue: MarkingQueue | None) -> dict[str, str]:
    """Of a page about the student with this `key`, and about this question, if it has either."""
    ledger = session.ledger
    shown: dict[str, object] = {"notes": session.unread}
    if entry := session.students.get(key):
        student = entry.identity.student
        marks = [ledger.history(student, name)[-1].cells for name in session.maxima]
        shown["scores"] = entry.upload, entry.result, marks
        shown["adjustments"] = list(current_items(ledger.adjustments.get(student, {})))
        shown["extension"] = str(session.late.extensions.get(student, ""))
    if queue:
        rubric = session.rubric(queue.question)
        if (at := queue.position(key)) is not None:
            answers, mark = queue.groups[at].answers, queue.groups[at].mark
            shown["mark"] = answers, mark.choice, mark.earned, mark.applied
        shown["rubric"] = [item.tag for item in rubric.items.values()], rubric.from_full
        shown |= {f"having {item}": queue.having(item) for item in rubric.items}
    return {subject: hash_of(value)[:12] for subject, value in shown.items()}


def require_unchanged(
    seen: Mapping[str, str], now: Mapping[str, str], subjects: Collection[str]
) -> None:
    """A subject may have a wildcard."""
    changed = {name for name in (*seen, *now) if seen.get(name) != now.get(name)}
    if any(fnmatchcase(name, subject) for name in changed for subject in subjects):
        raise Refused("changed_elsewhere")


def carried_over(
    seen: Mapping[str, str], before: Mapping[str, str], after: Mapping[str, str]
) -> dict[str, str]:
    """A marker knows what their own edit did. What others did before it is still unseen."""
    return {name: after[name] if seen.get(name) == before.get(name) else "" for name in after}
