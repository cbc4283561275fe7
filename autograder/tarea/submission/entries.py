"""A file that is listed but not yet read, whether it is on disk or in a zip."""

import io
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import IO

from tarea.records import Upload
from tarea.submission import limits, reasons
from tarea.submission.names import escapes


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    path: str
    size: int
    # Opening and reading both raise Refusal, and no other error.
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    # Whether the file is a link, a device or a pipe.
    special: bool = False
    # The path of the innermost zip that holds it, once an upload is unpacked.
    archive: str = ""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        """The file's folder with a closing slash, or an empty string at the top."""
        return self.path.removesuffix(self.name)

    def head(self, size: int) -> bytes:
        # Reading with a size stops a zip member from inflating past the size that it declared.
        with self.open() as stream:
            return stream.read(min(size, self.size))

    def read(self) -> bytes:
        data = self.head(self.size)
        if len(data) < self.size:
            raise reasons.damaged_zip(file=self.path)
        return data

    def check_safe(self) -> None:
        limits.PATH_LENGTH.check(len(self.path))
        if escapes(self.path):
            raise reasons.escaping(file=self.path)
        if self.special:
            raise reasons.link(file=self.path)


def in_memory(path: str, data: bytes) -> Entry:
    return Entry(path, len(data), lambda: io.BytesIO(data))


def load(entries: Iterable[Entry]) -> Upload:
    """Read one student's files, once their listing is known to be safe and within the limits."""
    listed: list[Entry] = []
    size = 0
    for entry in entries:
        entry.check_safe()
        listed.append(entry)
        size += entry.size
        limits.FILES.check(len(listed))
        limits.UPLOAD.check(size)
    upload: Upload = {}
    for position, entry in enumerate(sorted(listed, key=lambda entry: entry.path)):
        path = entry.path
        while path in upload:
            path = f"copy {position}/{path}"
        upload[path] = entry.read()
    return upload
