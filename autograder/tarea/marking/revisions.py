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
    """One version of something that staff edit. The default one is the state before any edit."""

    # Who made this version, and when. Version 1 of the ledger has neither.
    by: str = ""
    at: str = ""
    # The id of the action in the app that made it. All of an action's versions are undone together.
    action: str = ""
    # If a change of the rubric made this version, the id of the action that made that change.
    follows: str = ""

    _NOT_CHOSEN: ClassVar[set[str]] = {"by", "at", "action", "follows", "base", "earned", "applied"}

    @property
    def choice(self) -> dict[str, Any]:
        """The fields that a person decided, without the bookkeeping."""
        return {name: value for name, value in vars(self).items() if name not in self._NOT_CHOSEN}

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def signed(self, by: str, at: str, action: str = "") -> Self:
        return self.replace(by=by, at=at, action=action, follows="")


class Revision(Version):
    """One version of a mark."""

    # A direct score. It takes precedence over `earned`, which is the sum of the applied `items`.
    points: float | None = None
    items: list[str] = []
    earned: float | None = None
    # The `tag` that each applied item had at the time. Version 2 of the ledger lacks this.
    applied: list[str] | None = None
    comment: str = ""
    # The cells of the columns that the instructor added to the sheet, by heading.
    own: dict[str, str] = {}
    # The `answer_tag` of what was marked.
    answer: str = ""
    # The number of the revision that the edited row showed, where 0 is the empty mark.
    base: int = 0

    def with_cells(self, cells: Cells) -> "Revision":
        """This mark with a row's cells. A typed score keeps its items; an empty one does not."""
        own = {column: cell for column, cell in cells.items() if column not in (POINTS, COMMENT)}
        edited, points = self.replace(comment=cells.get(COMMENT, ""), own=own), cells.get(POINTS)
        if points == self.score:
            return edited
        if points is None:
            return edited.replace(points=None, items=[], earned=None, applied=None)
        return edited.replace(points=points)

    def as_override(self, before: "Revision") -> "Revision":
        """This mark as an override, whose reason is withdrawn along with its points."""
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
        """Whether the score is within the question's points, which may have been lowered since."""
        return (self.score or 0) <= round(most, 6)


class Item(Version):
    """Points with their reason: an item of a rubric, or a student's bonus or deduction."""

    # The points are None once the item is removed.
    points: float | None = None
    comment: Words = {}

    @property
    def tag(self) -> str:
        """A hash of the points and the comment, which is the same in every copy of the folder."""
        return hash_of(self.points, sorted(self.comment.items()))[:8]
