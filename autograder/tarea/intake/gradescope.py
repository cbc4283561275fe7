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

_METADATA = "submission_metadata.yml"
_FOLDER = re.compile(r"(submission_\d+)(?:\.\w+)?")
# The file has an unindented key for each folder, and that folder's fields are indented by two.
_FOLDER_KEY = re.compile(rb"""(?:\xef\xbb\xbf)?["']?(submission_\d+)(?:\.\w+)?["']?:""")
_FIELD_KEY = re.compile(rb"""  ["']?:?(\w+)""")
_MOST_LINES = 20_000_000
_MOST_ENTRY_BYTES = _LONGEST_LINE = 16_384


def is_export(nodes: Sequence[Node]) -> bool:
    has_metadata = any(node.name == _METADATA and not node.is_folder for node in nodes)
    return has_metadata and any(_FOLDER.fullmatch(node.name) for node in nodes)


def submissions(
    nodes: Sequence[Node], list_unplaced: Callable[[list[Node], str], None]
) -> tuple[list[HandIn], list[Node]]:
    """The submissions of an export, and the nodes that are not part of it."""
    if not is_export(nodes):
        return [], list(nodes)
    metadata = next(node for node in nodes if node.name == _METADATA and not node.is_folder)
    entries = _entries(metadata)
    parts: dict[str, list[tuple[str, Node]]] = {folder: [] for folder in entries}
    rest = []
    for node in nodes:
        if match := _FOLDER.fullmatch(node.name):
            parts.setdefault(match[1], []).append(("" if node.is_folder else node.name, node))
        elif node is not metadata:
            rest.append(node)

    identities = {folder: _identity(folder, entries.get(folder, b"")) for folder in parts}
    students = Counter(identity.student for identity in identities.values())
    for folder, identity in identities.items():
        if not identity.members:
            reason = f"{_METADATA} does not say whose this is. It is graded as {folder}."
            list_unplaced([parts[folder][0][1] if parts[folder] else metadata], reason)
        elif students[identity.student] > 1:
            identity.student += f" ({folder})"
    return [HandIn(identities[folder], parts[folder]) for folder in parts], rest


def _entries(metadata: Node) -> dict[str, bytes]:
    """Each folder's entry in the YAML file, cut down to its submitters and its time.

    Nearly all of the file is results and history, which take seconds to parse at class size, and
    stray `...` lines keep it from loading as one document.
    """
    entries: dict[str, bytes] = {}
    folder, is_wanted = "", False
    for line in islice(_lines(metadata), _MOST_LINES):
        if key := _FOLDER_KEY.match(line):
            folder, is_wanted = key[1].decode(), False
            entries[folder] = b""
        elif folder and (key := _FIELD_KEY.match(line)):
            is_wanted = key[1] in (b"submitters", b"created_at")
        if is_wanted and line.startswith(b" ") and len(entries[folder]) < _MOST_ENTRY_BYTES:
            entries[folder] += line
    return entries


def _lines(file: Node) -> Iterator[bytes]:
    """The file's lines as far as they can be read, each cut to a bounded length."""
    if (entry := file.entry) and not entry.special:
        with suppress(Refusal), entry.open() as stream:
            at_start = True
            for piece in iter(partial(stream.readline, _LONGEST_LINE), b""):
                if at_start:
                    yield piece
                at_start = piece.endswith(b"\n")


def _identity(folder: str, entry: bytes) -> Identity:
    """Who handed in a folder, and when. If its entry cannot be read, it keeps its own name."""
    import yaml

    # The base loader builds no objects and keeps scalars as text, so 007 keeps its zeros.
    class Loader(yaml.BaseLoader):
        def construct_scalar(self, node: Any) -> str:
            return _text(node)

    people, time = [], None
    # A damaged entry can raise many kinds of error, and must not stop the rest of the class.
    with suppress(Exception):
        fields = yaml.load(entry, Loader)
        for submitter in fields.get("submitters", []):
            details = {key: submitter.get(key, "") for key in Person.model_fields}
            if any(details.values()):
                people.append(Person(**details))
        time = datetime.fromisoformat(re.sub(r" (?=[Z+-])", "", fields["created_at"]))
    return Identity(
        student="+".join(sorted(p.email.lower() or p.sid or p.name for p in people)) or folder,
        name=" & ".join(p.name or p.email or p.sid for p in people) or folder,
        origin="gradescope",
        members=people,
        # In YAML, a time that names no zone is in UTC.
        handed_in=time and time.replace(tzinfo=time.tzinfo or timezone.utc),
    )


def _text(scalar: Any) -> str:
    """A YAML scalar as Ruby wrote it. A symbol such as `:name` loses its colon."""
    if not scalar.style and scalar.value in ("~", "null"):
        return ""
    # Ruby writes a name this way when it does not know its encoding.
    if scalar.tag.endswith("binary"):
        return tidy(base64.b64decode(scalar.value).decode(errors="replace")).strip()
    return tidy(scalar.value.removeprefix(":")).strip()
