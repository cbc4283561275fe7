"""Folders on disk and folders inside a zip, seen alike."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tarea.errors import TareaError
from tarea.submission.entries import Entry
from tarea.submission.folders import file_entry, list_folder, scan
from tarea.submission.names import is_clutter, tidy
from tarea.submission.refusal import Refusal


class Node(ABC):
    """A file or a folder."""

    __slots__ = ("is_folder", "name", "where")

    def __init__(self, name: str, where: str, is_folder: bool) -> None:
        self.name = name
        # For the instructor: from the path that they gave.
        self.where = where
        self.is_folder = is_folder

    @property
    def escapes(self) -> bool:
        """In a zip, the first step of an absolute path or a step upwards."""
        return self.name in ("", "..")

    @abstractmethod
    def children(self) -> Sequence["Node"]: ...

    @abstractmethod
    def files(self) -> Iterator[Entry]:
        """The file itself, or all that is below the folder. Raises Refusal."""

    def head(self, size: int) -> bytes:
        """The start of a file, or nothing if it cannot be read."""
        with suppress(Refusal):
            if not self.is_folder and not (entry := next(self.files())).special:
                return entry.head(size)
        return b""

    def lines(self) -> Iterator[bytes]:
        """A file's lines, as far as they can be read."""
        with suppress(Refusal):
            entry = next(self.files())
            if not entry.special:
                yield from entry.lines()

    def is_link(self) -> bool:
        with suppress(Refusal):
            return not self.is_folder and next(self.files()).special
        return False


class DiskNode(Node):
    __slots__ = ("_skip", "location")

    def __init__(
        self, name: str, where: str, is_folder: bool, location: str, skip: frozenset[str]
    ) -> None:
        super().__init__(name, where, is_folder)
        self.location = location
        self._skip = skip

    def children(self) -> list["DiskNode"]:
        try:
            items = scan(self.location, self._skip) if self.is_folder else []
        except Refusal:
            # Reading its files will give the reason.
            return []
        return [
            DiskNode(
                name := tidy(item.name),
                f"{self.where}/{name}",
                item.is_dir(follow_symlinks=False),
                item.path,
                self._skip,
            )
            for item in items
        ]

    def files(self) -> Iterator[Entry]:
        if self.is_folder:
            yield from list_folder(self.location, self._skip)
        else:
            yield file_entry(self.location, self.name)


class ZipNode(Node):
    __slots__ = ("_cut", "_entries")

    def __init__(
        self, name: str, where: str, is_folder: bool, entries: list[Entry], cut: int = 0
    ) -> None:
        """`cut` is the length of the folder's own path in each of `entries`."""
        super().__init__(name, where, is_folder)
        self._entries = entries
        self._cut = cut

    def children(self) -> list["ZipNode"]:
        if not self.is_folder:
            return []
        nodes = []
        folders: dict[str, list[Entry]] = {}
        for entry in self._entries:
            name, slash, _ = entry.path[self._cut :].partition("/")
            if slash:
                folders.setdefault(name, []).append(entry)
            else:
                nodes.append(ZipNode(name, f"{self.where}/{name}", False, [entry], self._cut))
        for name, entries in folders.items():
            cut = self._cut + len(name) + 1
            nodes.append(ZipNode(name, f"{self.where}/{name}", True, entries, cut))
        return sorted(nodes, key=lambda node: node.name)

    def files(self) -> Iterator[Entry]:
        return (replace(entry, path=entry.path[self._cut :]) for entry in self._entries)


def given(paths: Iterable[Path], skip: Iterable[Path]) -> list[list[DiskNode]]:
    """The paths of the command line, each once, grouped by the folder that they are in."""
    skipped = frozenset(os.path.realpath(path) for path in skip)
    nodes: dict[tuple[str, str], DiskNode] = {}
    for path in paths:
        if not os.path.exists(path):
            raise TareaError(f"{tidy(str(path))} does not exist.")
        if not os.access(path, os.R_OK):
            raise TareaError(f"{tidy(str(path))} cannot be read: permission denied.")
        parent, name = os.path.split(os.path.abspath(path))
        location = os.path.realpath(path)
        is_folder = os.path.isdir(location)
        if location not in skipped and (is_folder or not is_clutter(name)):
            where = tidy(Path(parent, name).as_posix())
            node = DiskNode(tidy(name), where, is_folder, location, skipped)
            nodes[os.path.realpath(parent), name] = node
    siblings: dict[str, list[DiskNode]] = {}
    for (parent, _), node in sorted(nodes.items()):
        siblings.setdefault(parent, []).append(node)
    return list(siblings.values())
