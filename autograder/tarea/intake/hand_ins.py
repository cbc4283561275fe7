"""What the walk through a class finds."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from tarea.intake.trees import Node
from tarea.records import Upload
from tarea.roster import Identity, Unplaced
from tarea.submission.entries import Entry, load


@dataclass(slots=True)
class HandIn:
    identity: Identity
    # Each file or folder, with its path in the upload. A folder at "" is the upload's root.
    parts: list[tuple[str, Node]]

    def load(self) -> Upload:
        """Read the student's files. Raises Refusal past a limit or for an unsafe path."""
        return load(self._entries())

    def _entries(self) -> Iterator[Entry]:
        for path, node in self.parts:
            for entry in node.files():
                if not node.is_folder:
                    yield replace(entry, path=path)
                else:
                    yield replace(entry, path=f"{path}/{entry.path}") if path else entry


@dataclass
class Intake:
    hand_ins: list[HandIn] = field(default_factory=list)
    unplaced: list[Unplaced] = field(default_factory=list)
