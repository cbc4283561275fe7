"""Gradescope's "Export submissions": numbered folders, and a YAML file that says whose they are."""

import base64
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timezone
from functools import partial
from itertools import islice
from typing import Any

from tarea.intake.trees import HandIn, Node
from tarea.roster import Identity, Person
from tarea.submission.names import tidy
from tarea.submission.refusal import Refusal

METADATA = "submission_metadata.yml"

_FOLDER = re.compile(r"(submission_\d+)(?:\.\w+)?")
_ENTRY = re.compile(rb"""["']?(submission_\d+)(?:\.\w+)?["']?:""")
_WANTED = re.compile(rb"""["']?:?(submitters|created_at)["']?:""")
_NULLS = ("", "~", "null")
_MOST_LINES = 20_000_000
_MOST_ENTRY_LINES = 200
_LONGEST_TIME = 50
# libyaml recurses on the C stack, so the size of its input is limited.
_MOST_ENTRY_BYTES = _LONGEST_LINE = 16_384


def is_export(nodes: Sequence[Node]) -> bool:
    return any(node.name == METADATA and not node.is_folder for node in nodes) and any(
        _FOLDER.fullmatch(node.name) for node in nodes
    )


def claim(
    nodes: Sequence[Node], list_unplaced: Callable[[list[Node], str], None]
) -> tuple[list[HandIn], list[Node]]:
    """The submissions of an export, and the nodes that are not part of it."""
    if not is_export(nodes):
        return [], list(nodes)
    metadata = next(node for node in nodes if node.name == METADATA and not node.is_folder)
    entries = {folder: _parsed(text) for folder, text in _entries(_lines(metadata))}
    submitters = {folder: _people(fields) for folder, fields in entries.items()}
    parts: dict[str, list[tuple[str, Node]]] = {folder: [] for folder in submitters}
    rest = []
    for node in nodes:
        if match := _FOLDER.fullmatch(node.name):
            parts.setdefault(match[1], []).append(("" if node.is_folder else node.name, node))
        elif node is not metadata:
            rest.append(node)

    hand_ins = []
    students = Counter(_student(people) for people in submitters.values())
    for folder, found in parts.items():
        people = submitters.get(folder, [])
        student = _student(people)
        if not people:
            reason = f"{METADATA} does not say whose this is. It is graded as {folder}."
            list_unplaced([found[0][1] if found else metadata], reason)
        elif students[student] > 1:
            student = f"{student} ({folder})"
        identity = Identity(
            student=student or folder,
            name=" & ".join(p.name or p.email or p.sid for p in people) or folder,
            origin="gradescope",
            members=people,
            handed_in=_time(entries.get(folder, {})),
        )
        hand_ins.append(HandIn(identity, found))
    return hand_ins, rest


def _student(people: list[Person]) -> str:
    return "+".join(sorted(p.email.lower() or p.sid or p.name for p in people))


def _lines(file: Node) -> Iterator[bytes]:
    """The file's lines as far as they can be read, each cut to a bounded length."""
    if (entry := file.entry) and not entry.special:
        with suppress(Refusal), entry.open() as stream:
            at_start = True
            for piece in iter(partial(stream.readline, _LONGEST_LINE), b""):
                if at_start:
                    yield piece
                at_start = piece.endswith(b"\n")


def _entries(lines: Iterator[bytes]) -> Iterator[tuple[str, bytes]]:
    """Each folder's entry, cut down to its submitters and its time.

    Nearly all of the file is results and history, which take seconds to parse at class size, and
    stray `...` lines keep it from loading as one document.
    """
    folder = ""
    kept: list[bytes] = []
    indent = None
    wanted = False
    for line in islice(lines, _MOST_LINES):
        text = line.lstrip(b" ")
        depth = len(line) - len(text)
        if depth == 0:
            if match := _ENTRY.match(line.removeprefix(b"\xef\xbb\xbf")):
                if folder:
                    yield folder, b"".join(kept)
                folder, kept, indent, wanted = match[1].decode(), [line], None, False
            continue
        indent = indent or depth
        if depth == indent and text.strip() and not text.startswith(b"-"):
            wanted = bool(_WANTED.match(text))
        if wanted and len(kept) < _MOST_ENTRY_LINES:
            kept.append(line)
    if folder:
        yield folder, b"".join(kept)


def _parsed(entry: bytes) -> dict[str, Any]:
    import yaml

    try:
        # This loader builds no objects and keeps scalars as text, so 007 keeps its zeros.
        root = yaml.compose(
            entry[:_MOST_ENTRY_BYTES], getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        )
        return _fields(next(iter(_fields(root).values()), None))
    except (yaml.YAMLError, ValueError, RecursionError):
        return {}


def _people(entry: dict[str, Any]) -> list[Person]:
    submitters = entry.get("submitters")
    listed = submitters.value if submitters is not None and submitters.id == "sequence" else []
    try:
        people = [
            Person(**{key: _scalar(fields.get(key)) for key in ("name", "email", "sid")})
            for fields in map(_fields, listed)
        ]
    except ValueError:
        return []
    return [person for person in people if person != Person()]


def _time(entry: dict[str, Any]) -> datetime | None:
    import yaml

    try:
        time = yaml.safe_load(_scalar(entry.get("created_at"))[:_LONGEST_TIME])
    except (yaml.YAMLError, ValueError):
        return None
    # In YAML, a time that names no zone is in UTC.
    return time.replace(tzinfo=time.tzinfo or timezone.utc) if isinstance(time, datetime) else None


def _fields(node: Any) -> dict[str, Any]:
    pairs = node.value if node is not None and node.id == "mapping" else []
    return {_scalar(key).lstrip(":"): value for key, value in pairs}


def _scalar(node: Any) -> str:
    if node is None or node.id != "scalar" or (not node.style and node.value in _NULLS):
        return ""
    # Ruby writes a name this way when it does not know its encoding.
    if node.tag.endswith("binary"):
        return tidy(base64.b64decode(node.value).decode(errors="replace")).strip()
    return tidy(node.value).strip()
