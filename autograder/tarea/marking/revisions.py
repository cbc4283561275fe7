"""The successive versions of a mark, a rubric's item, and a bonus or deduction."""

import time
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, ClassVar, Self

from tarea.records import Record, Words
from tarea.store.folder import hash_of

POINTS, COMMENT = "points", "comment"

# What is filled in for one answer: its points, its comment, and the instructor's own columns.
Cells = dict[str, float | str]


def filled(cells: Mapping[str, float | str | None]) -> Cells:
    return {column: cell for column, cell in cells.items() if cell is not None and cell != ""}


def timestamp(seconds: float | None = None) -> str:
    return datetime.fromtimestamp(seconds or time.time(), UTC).isoformat(timespec="seconds")


class Version(Record):
    """One state of something that staff edit. With no field given, it is the state before any."""

    # Who and when. Version 1 of the ledger has neither.
    by: str = ""
    at: str = ""
    # Shared by all that one action in the app chose, so that it can be undone as one.
    action: str = ""
    # Set if this version only follows a change of the rubric: the action that made that change.
    follows: str = ""

    _NOT_CHOSEN: ClassVar[set[str]] = {"by", "at", "action", "follows", "base", "earned", "applied"}

    @property
    def choice(self) -> dict[str, Any]:
        """What a person decided, without the bookkeeping."""
        return {name: value for name, value in vars(self).items() if name not in self._NOT_CHOSEN}

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def signed(self, by: str, at: str, action: str = "") -> Self:
        return self.replace(by=by, at=at, action=action, follows="")


class Revision(Version):
    """A mark."""

    # A direct score. It outranks `earned`, which is what the rubric's `items` come to.
    points: float | None = None
    items: list[str] = []
    earned: float | None = None
    # The `tag` that each of those items had then. Version 2 of the ledger did not keep them.
    applied: list[str] | None = None
    comment: str = ""
    # By the heading of a column that the instructor added.
    own: dict[str, str] = {}
    # The `answer_tag` of what was marked.
    answer: str = ""
    # The number of the revision that the edited row showed. 0 is the empty mark.
    base: int = 0

    def with_cells(self, cells: Cells) -> "Revision":
        """A score typed over the rubric's keeps its comments. An emptied one takes them along."""
        own = {column: cell for column, cell in cells.items() if column not in (POINTS, COMMENT)}
        edited, points = self.replace(comment=cells.get(COMMENT, ""), own=own), cells.get(POINTS)
        if points == self.score:
            return edited
        if points is None:
            return edited.replace(points=None, items=[], earned=None, applied=None)
        return edited.replace(points=points)

    def as_override(self, before: "Revision") -> "Revision":
        """An override that is withdrawn takes its reason along."""
        is_withdrawn = self.points is None and before.points is not None
        return self.replace(comment="") if is_withdrawn and self.comment == before.comment else self

    @property
    def score(self) -> float | None:
        return self.earned if self.points is None else self.points

    @property
    def cells(self) -> Cells:
        return filled({POINTS: self.score, COMMENT: self.comment, **self.own})

    @property
    def empty(self) -> bool:
        return self.score is None and not self.comment

    def fits(self, most: float) -> bool:
        """A question's points can be lowered after it was marked."""
        return (self.score or 0) <= round(most, 6)


class Item(Version):
    """Points with their reason: an item of a rubric, or a student's bonus or deduction."""

    # None once it is removed.
    points: float | None = None
    comment: Words = {}

    @property
    def tag(self) -> str:
        """Names these points and words, in every copy of the folder."""
        return hash_of(self.points, sorted(self.comment.items()))[:8]
