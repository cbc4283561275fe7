"""Files and folders, on disk or in a zip, and the set of them that one student handed in."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tarea.errors import TareaError
from tarea.records import Upload
from tarea.roster import Identity
from tarea.submission.entries import Entry, load
from tarea.submission.folders import file_entry, list_folder, scan
from tarea.submission.names import is_clutter, tidy
from tarea.submission.refusal import Refusal


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A file or a folder. Nothing of it is read until it is asked for."""

    name: str
    # The path to show to the instructor.
    where: str
    is_folder: bool
    children: Callable[[], list["Node"]]
    # This lists the file itself, or all the files below the folder. It may raise Refusal.
    files: Callable[[], Iterable[Entry]]
    # The path on disk, which is empty for a member of a zip.
    location: str = ""

    @property
    def escapes(self) -> bool:
        """Whether this node of a zip starts an absolute path, or is `..`."""
        return self.name in ("", "..")

    @property
    def entry(self) -> Entry | None:
        """The file, or None for a folder and for a file that cannot be reached."""
        with suppress(Refusal):
            return None if self.is_folder else next(iter(self.files()))
        return None

    def head(self, size: int) -> bytes:
        """The start of a file, or nothing if it cannot be read."""
        with suppress(Refusal):
            if (entry := self.entry) and not entry.special:
                return entry.head(size)
        return b""


@dataclass(slots=True)
class HandIn:
    """One student's files, not yet read."""

    identity: Identity
    # Each file or folder comes with its path in the upload. A folder at "" is the upload's root.
    parts: list[tuple[str, Node]]

    @property
    def places(self) -> tuple[str, ...]:
        """The full paths where the files were found."""
        return tuple(dict.fromkeys(node.where for _, node in self.parts))

    def load(self) -> Upload:
        """The student's files. Raises Refusal past a limit or for an unsafe path."""
        return load(self.entries())

    def entries(self) -> Iterator[Entry]:
        for path, node in self.parts:
            folder = path and f"{path}/"
            for entry in node.files():
                yield replace(entry, path=folder + entry.path if node.is_folder else path)


def on_disk(where: str, is_folder: bool, location: str, skip: frozenset[str]) -> Node:
    name = where.rpartition("/")[2]

    def children() -> list[Node]:
        # If the folder cannot be listed, reading its files will give the reason.
        with suppress(Refusal):
            return [
                on_disk(f"{where}/{tidy(i.name)}", i.is_dir(follow_symlinks=False), i.path, skip)
                for i in scan(location, skip)
            ]
        return []

    if is_folder:
        return Node(name, where, True, children, partial(list_folder, location, skip), location)
    return Node(name, where, False, list, lambda: [file_entry(location, name)], location)


def in_zip(where: str, entries: list[Entry]) -> list[Node]:
    """The nodes at the top of a zip, or of a folder in one, that holds these entries."""
    nodes = []
    folders: dict[str, list[Entry]] = {}
    for entry in entries:
        name, slash, rest = entry.path.partition("/")
        if slash:
            folders.setdefault(name, []).append(replace(entry, path=rest))
        else:
            nodes.append(Node(name, f"{where}/{name}", False, list, [entry].copy))
    for name, below in folders.items():
        path = f"{where}/{name}"
        nodes.append(Node(name, path, True, partial(in_zip, path, below), below.copy))
    return sorted(nodes, key=lambda node: node.name)


def given(paths: Iterable[Path], skip: Iterable[Path]) -> list[list[Node]]:
    """The paths of the command line, each once, grouped by the folder that they are in."""
    skipped = frozenset(os.path.realpath(path) for path in skip)
    siblings: dict[str, dict[str, Node]] = {}
    for path in paths:
        if not os.path.exists(path):
            raise TareaError(f"{tidy(str(path))} does not exist.")
        if not os.access(path, os.R_OK):
            raise TareaError(f"{tidy(str(path))} cannot be read: permission denied.")
        parent, name = os.path.split(os.path.abspath(path))
        location = os.path.realpath(path)
        is_folder = os.path.isdir(location)
        if location not in skipped and (is_folder or not is_clutter(name)):
            node = on_disk(tidy(Path(parent, name).as_posix()), is_folder, location, skipped)
            siblings.setdefault(os.path.realpath(parent), {})[name] = node
    return [[nodes[name] for name in sorted(nodes)] for _, nodes in sorted(siblings.items())]
