"""The folder that a student's process may write in."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from tarea.errors import GraderFault
from tarea.sandbox import limits

_CLASHES = (FileExistsError, NotADirectoryError, IsADirectoryError)

# The files of a folder by relative path. A subfolder has None, and comes before its files.
FolderState = dict[str, bytes | None]


class ScratchFolder:
    def __init__(self, parent: Path, files: Mapping[str, bytes | None]) -> None:
        self.path = Path(tempfile.mkdtemp(dir=parent))
        # The room that the disk must have, if the process writes at all.
        self.promised_bytes = limits.FILE_BYTES
        # Each file's content, and the version by which to tell that it has not changed.
        self._known: dict[str, tuple[object, bytes]] = {}
        try:
            for name, content in files.items():
                path = Path(os.path.normpath(self.path / name))
                if self.path in path.parents and all(len(os.fsencode(p)) < 256 for p in path.parts):
                    # A zip can hold a file and a folder of one name. The first is kept.
                    with suppress(*_CLASHES):
                        path.parent.mkdir(parents=True, exist_ok=True)
                        self._write(str(path.relative_to(self.path)), content)
        except OSError:
            self.remove()
            raise
        self._given = self.save()
        self._made_at = self._back_date(str(self.path)).st_mtime_ns

    def save(self) -> FolderState:
        """The folder's contents. Only the files that changed since the last call are read."""
        contents: FolderState = {}
        for entry in self._entries():
            name = entry.path[len(str(self.path)) + 1 :]
            if entry.is_dir(follow_symlinks=False):
                contents[name] = None
                continue
            if self._known.get(name, [None])[0] != _version(entry.stat(follow_symlinks=False)):
                self._remember(name, Path(entry.path).read_bytes())
            contents[name] = self._known[name][1]
        self._known = {name: known for name, known in self._known.items() if name in contents}
        return contents

    def restore(self, wanted: FolderState) -> FolderState:
        """Give the folder these contents, and return what it held before."""
        found = self.save()
        for name in reversed(found):
            if name not in wanted or (wanted[name] is None) != (found[name] is None):
                (os.rmdir if found[name] is None else os.remove)(self.path / name)
        for name, content in wanted.items():
            if found.get(name, ...) is not content:
                self._write(name, content)
        return found

    def added_bytes(self, saved: Iterable[FolderState]) -> int:
        """The memory that these saved contents take, beyond the files that the folder was given."""
        sizes = {id(data): len(data) for contents in saved for data in contents.values() if data}
        return sum(sizes.values()) - sum(sizes.get(id(data), 0) for data in self._given.values())

    def is_overfull(self, pid: int) -> bool:
        """Whether the process has added more than its share to the files that it was given."""
        size = _deleted_but_open(pid) - sum(len(data or b"") for data in self._given.values())
        try:
            for count, entry in enumerate(self._entries(), 1 - len(self._given)):
                with suppress(FileNotFoundError):
                    size += entry.stat(follow_symlinks=False).st_size * entry.is_file()
                if count > limits.DISK_ENTRIES:
                    return True
        except OSError:
            # A folder that cannot be measured could hide anything.
            return True
        return size > limits.DISK_BYTES

    def check_room(self) -> None:
        """Raise GraderFault if a write that the limits allow may have failed for want of room.

        Libraries report a full disk in many ways, and a notebook may catch the error. So this
        looks at the disk, and not at what the student's code said.
        """
        free = shutil.disk_usage(self.path).free
        if free < self.promised_bytes and (free < limits.MEGABYTE or self._was_written_to()):
            raise GraderFault("The grader's temporary folder is full.")

    def remove(self) -> None:
        remove(self.path)

    def _was_written_to(self) -> bool:
        return self.path.stat().st_mtime_ns != self._made_at or self.save() != self._given

    def _entries(self) -> Iterator[os.DirEntry[str]]:
        for folder in (pending := [str(self.path)]):
            with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
                for entry in entries:
                    yield entry
                    pending += [entry.path] if entry.is_dir(follow_symlinks=False) else []

    def _write(self, name: str, content: bytes | None) -> None:
        """Write a file or a folder. A file is overwritten in place, as a fork may have it open."""
        path = self.path / name
        if content is None:
            path.mkdir(exist_ok=True)
        else:
            path.write_bytes(content)
            self._remember(name, content)
        # In a jail, the folder belongs to the user that the student's process runs as.
        if (owner := self.path.stat()).st_uid != path.stat().st_uid:
            os.chown(path, owner.st_uid, owner.st_gid)

    def _remember(self, name: str, content: bytes) -> None:
        self._known[name] = _version(self._back_date(str(self.path / name))), content

    @staticmethod
    def _back_date(path: str) -> os.stat_result:
        """Move a file's time back a little, so that a write in the same clock tick still shows."""
        found = os.stat(path)
        os.utime(path, ns=(found.st_atime_ns, found.st_mtime_ns - 1000))
        return os.stat(path)


def _version(status: os.stat_result) -> object:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _deleted_but_open(pid: int) -> int:
    with suppress(OSError):
        files = [entry.stat() for entry in os.scandir(f"/proc/{pid}/fd")]
        return sum(file.st_size for file in files if file.st_nlink == 0)
    return 0


def remove(folder: Path | str) -> None:
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if os.path.exists(folder) and os.name == "posix":
        # These two commands cope with unreadable folders and with any depth.
        for command in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
            subprocess.run([*command, str(folder)], capture_output=True, check=False)
