"""A question's current rubric, and the score that its items give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tarea.marking.revisions import Item, Revision
from tarea.records import Guide
from tarea.store.folder import hash_of
from tarea.tables import write_number
from tarealab.feedback.text import say

# The rubric's direction is stored as an item with this key, so it is undone and merged like one.
START = "start"
FROM_ZERO = Item(points=0, comment={"en": "count up from zero"})
FROM_FULL = Item(points=0, comment={"en": "count down from the full points"})


@dataclass(frozen=True)
class Rubric:
    items: dict[str, Item]
    from_full: bool

    @classmethod
    def at_time_of(cls, mark: Revision, histories: Mapping[str, Sequence[Item]]) -> "Rubric":
        """The items that an earlier mark had, as they were then. Old ledgers give only the time."""
        then = {}
        for key in (key for key in histories if key in mark.items):
            for item in histories[key]:
                if item.at <= mark.at if mark.applied is None else item.tag in mark.applied:
                    then[key] = [item]
        return cls(current_items(then), from_full=False)

    @classmethod
    def of(cls, histories: Mapping[str, Sequence[Item]]) -> "Rubric":
        """The current rubric. Until its direction is set, it counts down if it only deducts."""
        items = current_items(histories)
        if start := items.pop(START, None):
            return cls(items, start.choice == FROM_FULL.choice)
        points = [item.points or 0 for item in items.values()]
        return cls(items, any(points) and max(points) <= 0)

    def scored(self, mark: Revision, most: float) -> Revision:
        """The mark with the score that its items now give, which is None if it has no item."""
        items = [item for key, item in self.items.items() if key in mark.items]
        total = sum(item.points or 0 for item in items) + most * self.from_full
        earned = round(min(max(total, 0.0), most), 6) if items else None
        tags = sorted(self._tags[key] for key in self.items.keys() & mark.items)
        return mark.replace(earned=earned, applied=tags)

    @cached_property
    def _tags(self) -> dict[str, str]:
        """The items' tags. They are cached because every mark is scored again after each edit."""
        return {key: item.tag for key, item in self.items.items()}

    def comment(self, mark: Revision, language: str) -> str:
        """The comment that the student reads. Under a direct score, the items show no points."""
        lines = []
        for item in (item for key, item in self.items.items() if key in mark.items):
            points = write_number(item.points, "," if language == "es" else ".")
            worth = f" ({'' if points.startswith('-') else '+'}{points})"
            lines.append(
                say(item.comment, language) + worth * (mark.points is None and points != "0")
            )
        return "\n".join(filter(None, [*lines, mark.comment]))


def current_items(histories: Mapping[str, Sequence[Item]]) -> dict[str, Item]:
    """The latest version of each item that has not been removed."""
    return {
        key: history[-1] for key, history in histories.items() if history[-1].points is not None
    }


def first_versions(guide: Guide) -> dict[str, list[Item]]:
    """The master's rubric, under keys that are the same in every copy of the folder."""
    return {
        hash_of(number, item.comment)[:8]: [Item(points=item.points, comment=item.comment)]
        for number, item in enumerate(guide.rubric)
    }
