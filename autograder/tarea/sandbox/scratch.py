"""The folder that a student's process may write in."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tarea.sandbox import limits

_CLASHES = (FileExistsError, NotADirectoryError, IsADirectoryError)


def create(parent: Path, files: Mapping[str, bytes]) -> Path:
    folder = Path(tempfile.mkdtemp(dir=parent))
    for name, content in files.items():
        path = Path(os.path.normpath(folder / name))
        if folder in path.parents and all(len(os.fsencode(part)) < 256 for part in path.parts):
            # A zip can hold a file and a folder of one name. The first is kept.
            with suppress(*_CLASHES):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
    return folder


def is_overfull(folder: Path, pid: int, given: Mapping[str, bytes]) -> bool:
    """Whether the process has added more than its share to the files that it was `given`."""
    size, entries = -sum(map(len, given.values())), -2 * len(given)
    pending = [str(folder)]
    while pending and size <= limits.DISK_BYTES and entries <= limits.DISK_ENTRIES:
        try:
            for entry in os.scandir(pending.pop()):
                entries += 1
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
                else:
                    with suppress(FileNotFoundError):
                        size += entry.stat(follow_symlinks=False).st_size
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            # A folder that cannot be measured could hide anything.
            return True
    return size + _deleted_but_open(pid) > limits.DISK_BYTES or entries > limits.DISK_ENTRIES


def _deleted_but_open(pid: int) -> int:
    with suppress(OSError):
        files = [entry.stat() for entry in os.scandir(f"/proc/{pid}/fd")]
        return sum(file.st_size for file in files if file.st_nlink == 0)
    return 0


def remove(folder: Path | str) -> None:
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if os.path.exists(folder) and os.name == "posix":
        # These two cope with unreadable folders and with any depth.
        for command in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
            subprocess.run([*command, str(folder)], capture_output=True, check=False)
