"""nbgrader's `submitted/`: a folder for each student, and in it one for each assignment."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import datetime, timezone
from zoneinfo import ZoneInfo

from tarea.intake import kinds
from tarea.intake.trees import HandIn, Node
from tarea.roster import Identity

_TIMESTAMP = "timestamp.txt"
# `2024-02-02 14:58:23.948203 UTC`. The zone may also be an offset, or `America/Bogota`.
_TIME = re.compile(r"\s*(.+?)(?:\s+([A-Za-z][\w/+-]*))?\s*")


def submissions(
    nodes: Sequence[Node], asked: kinds.Asked, list_unplaced: Callable[[list[Node], str], None]
) -> tuple[list[HandIn], list[Node]]:
    """The submissions in a `submitted/` folder, and the nodes that are not part of it."""
    name = asked.name
    own = {n: c for n in nodes for c in n.children() if c.is_folder and c.name == name}
    own |= {n: n for n in nodes if n.is_folder and n.name == name and n not in own}
    if not any(_is_one_students(folder, asked.notebooks) for folder in own.values()):
        return [], list(nodes)
    hand_ins, rest = [], []
    for node in nodes:
        if folder := own.get(node):
            student = folder.where.split("/")[-2]
            identity = Identity(student=student, name=student, origin="file")
            identity.handed_in = _handed_in(folder)
            hand_ins.append(HandIn(identity, [("", folder)]))
        elif node.is_folder and all(child.is_folder for child in node.children()):
            list_unplaced([node], f"It has no folder {name}.")
        else:
            rest.append(node)
    return hand_ins, rest


def _is_one_students(folder: Node, notebooks: Collection[str]) -> bool:
    works = {work.name for work in kinds.works(folder.children())}
    is_stamped = any(child.name == _TIMESTAMP for child in folder.children())
    return is_stamped or (bool(works) and works <= {*notebooks})


def _handed_in(folder: Node) -> datetime | None:
    """As in nbgrader, a time is in UTC unless it names another zone."""
    stamps = [child.head(100) for child in folder.children() if child.name == _TIMESTAMP]
    if found := stamps and _TIME.fullmatch(stamps[0].decode("utf-8-sig", "replace")):
        with suppress(ValueError):
            time = datetime.fromisoformat(found[1])
            with suppress(KeyError, ValueError, OSError):
                time = time if time.tzinfo else time.replace(tzinfo=ZoneInfo(found[2] or "UTC"))
            return time if time.tzinfo else time.replace(tzinfo=timezone.utc)
    return None
