"""Moodle's "Download all submissions": NAME_ID_assignsubmission_PLUGIN, a folder or a prefix."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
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


def claim(nodes: Sequence[Node]) -> list[HandIn]:
    hand_ins: dict[tuple[str, str], HandIn] = {}
    for node in nodes:
        if match := _NAME.fullmatch(node.name):
            key = match["name"], match["id"] or ""
            if key not in hand_ins:
                hand_ins[key] = HandIn(_identity(*key), [])
            hand_ins[key].parts.append((_path(match, node), node))
    _mark_groups(list(hand_ins.values()))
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


def _mark_groups(hand_ins: list[HandIn]) -> None:
    """Find older Moodle's groups, whose members are named GROUP-NAME and have equal files."""
    by_start: dict[str, list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        if "-" in hand_in.identity.name:
            by_start[hand_in.identity.name.partition("-")[0]].append(hand_in)
    for alike in (alike for alike in by_start.values() if len(alike) > 1):
        by_files: dict[frozenset[tuple[str, int]], list[Identity]] = defaultdict(list)
        for hand_in in alike:
            with suppress(Refusal):
                files = (entry for _, node in hand_in.parts for entry in node.files())
                listing = frozenset((f.path.removeprefix(_prefix(f.path)), f.size) for f in files)
                by_files[listing].append(hand_in.identity)
        for members in by_files.values():
            if len(members) > 1 and (group := _shared_start([m.name for m in members])):
                for member in members:
                    member.group = group
                    member.name = member.name.removeprefix(group + "-")


def _prefix(name: str) -> str:
    return name[: prefix_length(name) or 0]


def _shared_start(names: list[str]) -> str:
    """The whole words, joined by hyphens, with which all these names begin."""
    return os.path.commonprefix(names).rpartition("-")[0]
