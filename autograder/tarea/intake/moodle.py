"""Moodle's "Download all submissions": NAME_ID_assignsubmission_PLUGIN, a folder or a prefix."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from tarea.intake.trees import HandIn, Node
from tarea.roster import Identity
from tarea.submission.refusal import Refusal

_NAME = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d*))?_assignsubmission_(?P<plugin>[a-z0-9]+)_?(?P<file>.*)"
)
_PARTICIPANT = frozenset(
    {"participant", "participante", "partecipante", "teilnehmer", "teilnehmerin", "teilnehmer/in"}
    | {"deelnemer", "parte-hartzailea", "partaidea", "uczestnik", "deltagare", "участник"}
)


def prefix_length(name: str) -> int | None:
    """The length of the prefix that Moodle put on a name, or None if it has none."""
    match = _NAME.fullmatch(name)
    return match.end("plugin") if match else None


def submissions(nodes: Sequence[Node]) -> list[HandIn]:
    hand_ins: dict[tuple[str, str], HandIn] = {}
    for node in nodes:
        if match := _NAME.fullmatch(node.name):
            key = match["name"], match["id"] or ""
            if key not in hand_ins:
                hand_ins[key] = HandIn(_identity(*key), [])
            hand_ins[key].parts.append((_path(match, node), node))
    _mark_groups(hand_ins.values())
    return list(hand_ins.values())


def _identity(name: str, number: str) -> Identity:
    if not number:
        # Only the default group has no number.
        return Identity(student=name, name=name, origin="moodle", group=name)
    anonymous = name.lower() in _PARTICIPANT
    return Identity(
        # Moodle's word for a participant varies with the language of whoever downloads.
        student=f"{'participant' if anonymous else name}_{number}",
        name=f"{name} {number}" if anonymous else name,
        origin="moodle",
        lms_id=number,
        anonymous=anonymous,
    )


def _path(match: re.Match[str], node: Node) -> str:
    plugin, file = match["plugin"], match["file"]
    if not node.is_folder and (not file or file.startswith(".")):
        file = plugin + file
    return file if plugin == "file" else f"{plugin}/{file}".rstrip("/")


def _mark_groups(hand_ins: Iterable[HandIn]) -> None:
    """Find older Moodle's groups, whose members are named GROUP-NAME and have equal files."""
    copies: dict[object, list[Identity]] = defaultdict(list)
    for hand_in in hand_ins:
        start, hyphen, _ = hand_in.identity.name.partition("-")
        if hyphen:
            with suppress(Refusal):
                listing = frozenset((file.path, file.size) for file in hand_in.entries())
                copies[start, listing].append(hand_in.identity)
    for members in (members for members in copies.values() if len(members) > 1):
        # The group's own name may have hyphens too.
        group = os.path.commonprefix([member.name for member in members]).rpartition("-")[0]
        for member in members:
            member.group, member.name = group, member.name.removeprefix(f"{group}-")
