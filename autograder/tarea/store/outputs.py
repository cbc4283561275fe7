"""The generated files of a class folder: which are up to date, and which someone has edited."""

import io
import json
from collections import defaultdict
from contextlib import suppress
from typing import BinaryIO

from tarea.errors import TareaError
from tarea.store.folder import Folder, InUse, chunks_of, digest_of_file


class Outputs:
    """The generated files. Each is logged before it is written, so a kill cannot disown it."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.notices: list[str] = []
        self.unwritten: list[str] = []
        self._log = folder.state / "outputs.jsonl"
        # For each file name, this maps the digest of each content to a hash of its sources.
        self._written: dict[str, dict[str, str]] = defaultdict(dict)
        self._changed = False
        for line in self._log.read_bytes().splitlines() if self._log.exists() else []:
            # A kill can cut the last line short.
            with suppress(ValueError, TypeError):
                name, content, source = json.loads(line)
                self._written[name][content] = source

    def _on_disk(self, name: str) -> str | None:
        try:
            with (self.folder.root / name).open("rb") as file:
                return digest_of_file(file)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def is_outdated(self, name: str, source: str) -> bool:
        """Whether a file that Tarea wrote is still there, and was made from other sources."""
        sources = self._written[name].values()
        return bool(sources) and source not in sources and (self.folder.root / name).exists()

    def is_current(self, name: str, source: str) -> bool:
        return self._written[name].get(self._on_disk(name) or "") == source

    def is_foreign(self, name: str) -> bool:
        if (self.folder.root / name).is_dir():
            return True
        content = self._on_disk(name)
        return content is not None and content not in self._written[name]

    def require_own(self, *names: str) -> None:
        for name in filter(self.is_foreign, names):
            raise TareaError(
                f"{self.folder.root / name} is not as Tarea wrote it, and would be replaced. "
                "Move or rename it."
            )

    def offer(self, name: str, data: bytes, source: str = "") -> None:
        """Write a file as `write` does, but only note it if another program has it open."""
        try:
            self.write(name, data, source)
        except InUse as error:
            self.unwritten.append(str(error))

    def write(self, name: str, data: bytes | BinaryIO, source: str = "") -> None:
        file = io.BytesIO(data) if isinstance(data, bytes) else data
        path, content, present = self.folder.root / name, digest_of_file(file), self._on_disk(name)
        if present == content and self._written[name].get(content) == source:
            return
        if present not in (None, content, *self._written[name]):
            kept = self.folder.set_aside(path)
            self.notices.append(
                f"{name} had been changed by hand, and is written anew. Your version is {kept}. "
                "To change a grade, use `tarea mark`, marks.csv or overrides.csv."
            )
        with self._log.open("ab") as log:
            log.write(_line(name, content, source))
        if present != content:
            self.folder.write(path, chunks_of(file))
        self._written[name] = {content: source}
        self._changed = True

    def remove(self, name: str) -> None:
        if not self.is_foreign(name):
            (self.folder.root / name).unlink(missing_ok=True)

    def compact(self) -> None:
        if self._changed:
            written = self._written
            lines = (_line(name, *version) for name in written for version in written[name].items())
            self.folder.write(self._log, lines)


def _line(name: str, content: str, source: str) -> bytes:
    return b"\n" + json.dumps([name, content, source]).encode()
