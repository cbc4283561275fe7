"""Files' digests, so that a large class is not read whole at every command."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tarea.store.folder import Folder


class Digests:
    """As in Git, a file is read again only if its size or times have changed."""

    def __init__(self, folder: Folder, name: str) -> None:
        self._folder, self._path = folder, folder.state / f"{name}.digests"
        self._known: dict[str, str] = {}
        self._changed = False
        with suppress(FileNotFoundError, ValueError, TypeError):
            self._known = dict(json.loads(self._path.read_bytes()))

    def of(self, name: str, status: os.stat_result, read: Callable[[], str]) -> str:
        mark, _, content = self._known.get(name, "").partition("=")
        if mark != _mark(status):
            self._known[name] = f"{_mark(status)}={(content := read())}"
            self._changed = True
        return content

    def note(self, name: str, path: Path, content: str) -> None:
        """For a file that we have just written."""
        self._known.pop(name, None)
        self.of(name, path.stat(), lambda: content)

    def save(self) -> None:
        if self._changed:
            self._folder.write(self._path, [json.dumps(self._known).encode()])
            self._changed = False


def _mark(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
