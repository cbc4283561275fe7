"""A question's rubric as it now stands, and what its items come to."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tarea.marking.revisions import Item, Revision
from tarea.records import Guide
from tarea.store.folder import stamp
from tarea.tables import write_number
from tarealab.text import say

# Where scores count from is kept like an item, under this key, to be undone and merged like one.
START = "start"
FROM_ZERO = Item(points=0, comment={"en": "count up from zero"})
FROM_FULL = Item(points=0, comment={"en": "count down from the full points"})


@dataclass(frozen=True)
class Rubric:
    items: dict[str, Item]
    from_full: bool

    @classmethod
    def of(cls, histories: Mapping[str, Sequence[Item]]) -> "Rubric":
        """Until it has a start, it counts down if it has deductions alone."""
        items = standing(histories)
        if start := items.pop(START, None):
            return cls(items, start.choice == FROM_FULL.choice)
        points = [item.points or 0 for item in items.values()]
        return cls(items, any(points) and max(points) <= 0)

    def seen(self, key: str) -> str:
        """Changes when that item is edited or removed."""
        return stamp(key in self.items and self.items[key].choice)

    def earned(self, applied: Collection[str], most: float) -> float | None:
        """None if no item is applied."""
        points = [item.points or 0 for key, item in self.items.items() if key in applied]
        total = sum(points) + most * self.from_full
        return round(min(max(total, 0.0), most), 6) if points else None

    def comment(self, mark: Revision, language: str) -> str:
        """All that the student reads. Under a direct score, the items' points would mislead."""
        lines = []
        for item in (item for key, item in self.items.items() if key in mark.items):
            points = write_number(item.points, "," if language == "es" else ".")
            worth = f" ({'' if points.startswith('-') else '+'}{points})"
            lines.append(
                say(item.comment, language) + worth * (mark.points is None and points != "0")
            )
        return "\n".join(filter(None, [*lines, mark.comment]))


def standing(histories: Mapping[str, Sequence[Item]]) -> dict[str, Item]:
    """The items that are not removed."""
    return {
        key: history[-1] for key, history in histories.items() if history[-1].points is not None
    }


def first_versions(guide: Guide) -> dict[str, list[Item]]:
    """The master's rubric, under keys that are the same in every copy of the folder."""
    return {
        stamp(number, item.comment)[:8]: [Item(points=item.points, comment=item.comment)]
        for number, item in enumerate(guide.rubric)
    }
