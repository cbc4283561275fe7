"""One question's answers across the class, ordered and grouped for marking."""

from collections import Counter
from dataclasses import dataclass

from tarea.marking.ledger import answer_tag, has_picture
from tarea.marking.revisions import Revision
from tarea.marking_app.session import Session
from tarea.store.entries import ANSWER_LIMIT
from tarea.store.records import StudentRecord


@dataclass
class Group:
    """Students with the same answer, or the same failure, and the same mark."""

    members: dict[str, StudentRecord]
    mark: Revision
    # The last version that a marker chose. Later ones only followed changes of the rubric.
    chosen: Revision
    # What the members have in common, or the student's own key if they are not grouped.
    group_key: str
    # Whether the mark was given to another answer, or exceeds the question's present points.
    needs_check: bool
    # Whether the "next" button stops here.
    is_pending: bool

    @property
    def key(self) -> str:
        return next(iter(self.members))


class MarkingQueue:
    def __init__(
        self,
        session: Session,
        question: str,
        students: dict[str, StudentRecord],
        *,
        grouped: bool,
        apart: str | None = None,
    ) -> None:
        """The queue for one question. `apart` is a student to leave out of their group."""
        self._session, self.question, self.most = session, question, session.maxima[question]
        self.is_written = not session.outline.is_automatic(question)
        groups: dict[object, Group] = {}
        sizes = Counter[str]()
        for key, entry in students.items():
            if self.is_written and not session.ledger.can_be_marked(entry):
                continue
            history = session.ledger.history(entry.identity.student, question)
            mark, answer = history[-1], answer_tag(entry, question)
            needs_check = not mark.empty and (mark.answer != answer or not mark.fits(self.most))
            group_key = (grouped and self._group_key(entry)) or key
            sizes[group_key] += 1
            # Students who were marked separately stay separate, so marking never enlarges a group.
            marked = None if mark.empty else (mark.action, repr(mark.cells), *mark.items)
            together = group_key, marked, needs_check, key == apart
            if together not in groups:
                is_pending = needs_check or (mark.score is None and self._is_open(entry))
                chosen = next(version for version in reversed(history) if not version.follows)
                groups[together] = Group({}, mark, chosen, group_key, needs_check, is_pending)
            groups[together].members[key] = entry
        self.groups = list(groups.values())
        if not self.is_written:
            # Groups are ranked by their size before marking, so that the order stays the same.
            rank = {group_key: at for at, (group_key, _) in enumerate(sizes.most_common())}
            self.groups.sort(key=lambda g: (rank[g.group_key], g.is_pending, len(g.members)))
        self.size = sum(len(group.members) for group in self.groups)
        self.to_check = sum(len(g.members) for g in self.groups if g.needs_check)
        self.pending = sum(len(g.members) for g in self.groups if g.is_pending)
        self.marked = sum(len(g.members) for g in self.groups if g.mark.score is not None)

    def _is_open(self, entry: StudentRecord) -> bool:
        """Whether the answer needs a marker. An automatic one does only if it lost points."""
        return self.is_written or entry.scores.get(self.question, -1) < self.most - 1e-6

    def _group_key(self, entry: StudentRecord) -> str | None:
        """What like answers share. One with a picture or code is never grouped."""
        if not self.is_written:
            failures = self._session.failures(entry) if self._is_open(entry) else {}
            return failures.get(self.question)
        answer = entry.answers.get(self.question)
        if answer is None or has_picture(entry, self.question) or "```" in answer.excerpt:
            return None
        return answer.digest if len(answer.excerpt) <= ANSWER_LIMIT else None

    def position(self, student: str) -> int | None:
        return next((at for at, group in enumerate(self.groups) if student in group.members), None)

    def next_pending(self, after: int = -1) -> Group | None:
        """The next group to mark. The search wraps round to those that were skipped."""
        others = self.groups[after + 1 :] + self.groups[: max(after, 0)]
        return next((group for group in others if group.is_pending), None)

    def having(self, item: str) -> list[str]:
        return sorted(key for g in self.groups if item in g.mark.items for key in g.members)
