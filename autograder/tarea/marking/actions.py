"""The steps that a marker can take in the app. Each one runs inside `Ledger.editing`."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tarea.errors import TareaError
from tarea.marking.ledger import Ledger, answer_tag, maxima
from tarea.marking.revisions import Item, Revision, Version, timestamp
from tarea.marking.rubrics import FROM_FULL, FROM_ZERO, START, Rubric, current_items, first_versions
from tarea.records import Guide, Outline, Words
from tarea.store.records import StudentRecord

V = TypeVar("V", bound=Version)
Histories = dict[str, list[Item]]
_LARGEST_ADJUSTMENT = 10_000


class Refused(TareaError):
    """A refused edit. `why` names the message, `values` fill it in, and `field` is at fault."""

    def __init__(self, why: str, *values: float, field: str = "") -> None:
        super().__init__(why)
        self.why, self.values, self.field = why, values, field


@dataclass
class Action:
    ledger: Ledger
    outline: Outline
    guides: Mapping[str, Guide]
    by: str
    at: str = field(default_factory=timestamp)
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    has_changed: bool = False

    def mark(self, entry: StudentRecord, question: str, **changes: Any) -> None:
        """Change a mark. With no `changes`, confirm it for an answer that has changed."""
        student, most = entry.identity.student, maxima(self.outline)[question]
        before = self.ledger.mark(student, question)
        mark = before.replace(**changes, answer=answer_tag(entry, question))
        if not 0 <= (changes.get("points") or 0) <= round(most, 6):
            raise Refused("out_of_range", 0, most, field="points")
        if self.outline.is_automatic(question):
            mark = mark.as_override(before)
            if mark.points is not None and not mark.comment:
                raise Refused("needs_reason", field="comment")
        elif mark.items and START not in current_items(histories := self._rubric(question)):
            # The direction is fixed now, or a new item could reverse it and move every score.
            start = FROM_FULL if Rubric.of(histories).from_full else FROM_ZERO
            histories.setdefault(START, []).append(self._signed(start).replace(action=""))
        mark = self.ledger.rubric(question).scored(mark, most)
        if mark.choice != before.choice and not (mark.empty and before.empty):
            self.ledger.record(student, question, self._signed(mark))

    def toggle(self, entry: StudentRecord, question: str, key: str) -> None:
        """Apply an item or take it off. Applying one drops any direct score."""
        if key not in self._rubric(question):
            raise Refused("changed_elsewhere")
        mark = self.ledger.mark(entry.identity.student, question)
        direct = mark.points if key in mark.items else None
        self.mark(entry, question, items=sorted({key} ^ {*mark.items}), points=direct)

    def set_item(self, question: str, key: str, points: float | None, comment: Words) -> None:
        """Edit an item of the rubric. An empty `key` adds one, and `points` of None removes it."""
        histories, most = self._rubric(question), maxima(self.outline)[question]
        self._set(histories, key, points, comment, most)
        self._rescore()

    def count_from(self, question: str, *, full: bool) -> None:
        history = self._rubric(question).setdefault(START, [])
        history.append(self._signed(FROM_FULL if full else FROM_ZERO))
        self._rescore()

    def adjust(self, student: str, key: str, points: float | None, reason: Words) -> None:
        """Add or remove a bonus or a deduction, in the same way as an item of a rubric."""
        histories = self.ledger.adjustments.setdefault(student, {})
        self._set(histories, key, points, reason, _LARGEST_ADJUSTMENT)

    def undo(self, action: str) -> None:
        """Put back what that action changed, unless that would change anything else."""
        for table in self.ledger.tables().values():
            for history in (each for histories in table.values() for each in histories.values()):
                made = [at for at, version in enumerate(history) if version.action == action != ""]
                if made and history[made[-1]].choice != history[-1].choice:
                    raise Refused("cannot_undo")
                if made:
                    before = history[made[0] - 1] if made[0] else type(history[0])()
                    history.append(self._signed(before))
        for history in self._rescore():
            # That action did not move this mark, so someone has given the mark since then.
            if not any(version.follows == action for version in history):
                raise Refused("cannot_undo")

    def _rescore(self) -> list[list[Revision]]:
        return self.ledger.rescore(self.outline, self.by, self.at, self.id)

    def _rubric(self, question: str) -> Histories:
        """The histories of the class's rubric, which is copied from the master at its first use."""
        guide = self.guides.get(question, Guide())
        return self.ledger.rubrics.setdefault(question, first_versions(guide))

    def _set(
        self, histories: Histories, key: str, points: float | None, comment: Words, most: float
    ) -> None:
        if abs(points or 0) > most:
            raise Refused("out_of_range", -most, most, field="points")
        if points is not None and not comment:
            raise Refused("needs_comment", field="comment")
        item = Item(points=points, comment=comment)
        history = histories.setdefault(key or self.id, [])
        if not history or history[-1].choice != item.choice:
            history.append(self._signed(item))

    def _signed(self, version: V) -> V:
        self.has_changed = True
        return version.signed(self.by, self.at, self.id)
