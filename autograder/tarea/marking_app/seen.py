"""Hashes of what a page showed, so that an edit is refused if the marker saw something else.

A page carries a hash of each subject that can be changed from it, such as a mark or the rubric, and
sends them all with every edit. Each edit names the subjects that it depends on.
"""

from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase

from tarea.marking.actions import Refused
from tarea.marking.ledger import answer_tag
from tarea.marking.rubrics import current_items
from tarea.marking_app.queues import MarkingQueue
from tarea.marking_app.session import Session
from tarea.store.folder import hash_of


def hashes(session: Session, key: str, queue: MarkingQueue | None) -> dict[str, str]:
    """The hash of each subject on a page, which may be about one student and one question."""
    ledger = session.ledger
    shown: dict[str, object] = {"notes": session.unread}
    if entry := session.students.get(key):
        student = entry.identity.student
        marks = [ledger.mark(student, name).cells for name in session.maxima]
        shown["scores"] = entry.upload, entry.result, marks
        shown["adjustments"] = list(current_items(ledger.adjustments.get(student, {})))
        shown["extension"] = str(session.late.extensions.get(student, ""))
    if queue:
        rubric = session.rubric(queue.question)
        if (at := queue.position(key)) is not None:
            members, mark = queue.groups[at].members, queue.groups[at].mark
            answers = {each: answer_tag(members[each], queue.question) for each in members}
            shown["mark"] = answers, mark.choice, mark.earned, mark.applied
        shown["rubric"] = [item.tag for item in rubric.items.values()], rubric.from_full
        shown |= {f"having {item}": queue.having(item) for item in rubric.items}
    return {subject: hash_of(value)[:12] for subject, value in shown.items()}


def require_unchanged(
    seen: Mapping[str, str], now: Mapping[str, str], subjects: Collection[str]
) -> None:
    """Refuse the edit if any of these subjects has changed. Their names may have wildcards."""
    changed = {name for name in (*seen, *now) if seen.get(name) != now.get(name)}
    if any(fnmatchcase(name, subject) for name in changed for subject in subjects):
        raise Refused("changed_elsewhere")


def carried_over(
    seen: Mapping[str, str], before: Mapping[str, str], after: Mapping[str, str]
) -> dict[str, str]:
    """The page's hashes after its edit. What others changed before the edit stays unseen."""
    return {name: after[name] if seen.get(name) == before.get(name) else "" for name in after}
