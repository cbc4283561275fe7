"""One question's answers across the class, in the order and groups that they are marked in."""

from dataclasses import dataclass

from tarea.desk.session import Session
from tarea.marking.ledger import answer_tag, has_picture
from tarea.marking.revisions import Revision
from tarea.store.entries import ANSWER_LIMIT
from tarea.store.folder import stamp
from tarea.store.records import StudentRecord


@dataclass
class Group:
    """Students with the same answer and the same mark. Most groups have one."""

    members: dict[str, StudentRecord]
    mark: Revision
    # The `answer_tag` that they share.
    answer: str
    # Marked, but for another answer or above the question's present points.
    is_doubtful: bool
    # Whether "next" stops here.
    is_pending: bool

    @property
    def key(self) -> str:
        return next(iter(self.members))

    @property
    def seen(self) -> str:
        """An edit carries this, and is refused if it is no longer what its page showed."""
        return stamp(sorted(self.members), self.answer, self.mark.choice)


class Pile:
    def __init__(
        self, session: Session, question: str, students: dict[str, StudentRecord], *, grouped: bool
    ) -> None:
        self.question, self.most = question, session.maxima[question]
        self.is_written = not session.outline.is_automatic(question)
        groups: dict[object, Group] = {}
        for key, entry in students.items():
            if self.is_written and not session.ledger.can_be_marked(entry):
                continue
            mark = session.ledger.history(entry.identity.student, question)[-1]
            answer = answer_tag(entry, question)
            likeness = (grouped and self._likeness(entry, mark)) or key
            if likeness not in groups:
                is_doubtful = not mark.empty and (mark.answer != answer or not mark.fits(self.most))
                is_pending = is_doubtful or (mark.score is None and self._is_open(entry))
                groups[likeness] = Group({}, mark, answer, is_doubtful, is_pending)
            groups[likeness].members[key] = entry
        self.groups = list(groups.values())
        self.size = sum(len(group.members) for group in self.groups)
        self.doubtful = sum(len(g.members) for g in self.groups if g.is_doubtful)
        self.pending = sum(len(g.members) for g in self.groups if g.is_pending)
        self.marked = sum(len(g.members) for g in self.groups if g.mark.score is not None)

    def _is_open(self, entry: StudentRecord) -> bool:
        """An automatic score is worth a look only where points were lost."""
        return self.is_written or entry.scores.get(self.question, -1) < self.most - 1e-6

    def _likeness(self, entry: StudentRecord, mark: Revision) -> object:
        """None if the text is not all of the answer: it has a picture, or code with its output."""
        answer = entry.answers.get(self.question)
        if answer is None or has_picture(entry, self.question) or "```" in answer.excerpt:
            return None
        if len(answer.excerpt) > ANSWER_LIMIT:
            return None
        # Those who were marked apart stay apart, so that no group grows under the marker's hands.
        return (answer.digest, None if mark.empty else (mark.action, repr(mark.choice)))

    def position(self, student: str) -> int | None:
        return next((at for at, group in enumerate(self.groups) if student in group.members), None)

    def next_pending(self, after: int = -1) -> Group | None:
        """It goes round, to those that were passed over."""
        others = self.groups[after + 1 :] + self.groups[: max(after, 0)]
        return next((group for group in others if group.is_pending), None)

    def having(self, item: str) -> int:
        return sum(len(group.members) for group in self.groups if item in group.mark.items)
