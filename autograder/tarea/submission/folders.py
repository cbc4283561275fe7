"""One student's folder on disk."""

import os
import stat
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from tarea.records import Upload
from tarea.submission import limits, reasons
from tarea.submission.entries import Entry, load
from tarea.submission.names import clutter_among, tidy_path
from tarea.submission.refusal import Refusal


def read_folder(path: Path) -> Upload:
    """The files in and below `path`, without the clutter. Raises Refusal."""
    return load(list_folder(str(path))) if path.exists() else {}


def list_folder(root: str, skip: Collection[str] = ()) -> Iterator[Entry]:
    """List a folder lazily, so that a limit can stop the walk. Links are never followed."""
    pending = [(root, "")]
    seen = 0
    while pending:
        folder, prefix = pending.pop()
        limits.PATH_LENGTH.check(len(prefix))
        for item in scan(folder, skip):
            seen += 1
            limits.LISTED.check(seen)
            path = prefix + tidy_path(item.name)
            if item.is_dir(follow_symlinks=False):
                pending.append((item.path, path + "/"))
            else:
                yield file_entry(item.path, path)


def scan(folder: str, skip: Collection[str] = ()) -> list[os.DirEntry[str]]:
    """What lies directly in `folder`, in a fixed order and without the clutter."""
    try:
        with os.scandir(folder) as listing:
            items = sorted(listing, key=lambda item: item.name)
    except OSError as error:
        raise _cannot_open(os.path.basename(folder), error) from error
    clutter = clutter_among(item.name for item in items)
    return [item for item in items if not clutter(item.name) and item.path not in skip]


def file_entry(location: str, path: str) -> Entry:
    try:
        status = os.lstat(location)
    except OSError as error:
        raise _cannot_open(path, error) from error
    return Entry(
        path, status.st_size, partial(_open, location, path), not stat.S_ISREG(status.st_mode)
    )


@contextmanager
def _open(location: str, path: str) -> Iterator[IO[bytes]]:
    try:
        with open(location, "rb") as file:
            yield file
    except OSError as error:
        raise _cannot_open(path, error) from error


def _cannot_open(path: str, error: OSError) -> Refusal:
    return reasons.cannot_open(file=path, cause=error.strerror or type(error).__name__)
