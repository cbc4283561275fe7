"""Where a path of the student's machine leads, among the files that they handed in."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from os import listdir, scandir, stat
from pathlib import Path

_DRIVE = re.compile(r"[A-Za-z]:")
_STRING = re.compile(r"""["']([^"'\n]+)["']""")
# A student's own folder may be their whole home, of which only the top is worth listing.
_MOST_LISTED = 10_000

Steps = tuple[str, ...]


class HandedIn:
    """The files that were handed in, under `root`. `home` is the notebook's folder among them.

    `elsewhere` stands for the rest of the student's disk, so what is written there can be read.
    """

    def __init__(self, root: str, home: str, elsewhere: str, code: str) -> None:
        self.root, self.home, self._elsewhere, self._code = root, home, elsewhere, code
        self._files: dict[Steps, str] = {}
        self._folders: dict[Steps, str] = {}
        for folder in (waiting := [root]):
            with suppress(OSError), scandir(folder) as entries:
                for entry in (entry for entry in entries if not entry.name.startswith(".")):
                    is_folder = entry.is_dir(follow_symlinks=False)
                    (self._folders if is_folder else self._files)[self._steps(entry.path)] = (
                        entry.path
                    )
                    if is_folder and len(self._files) < _MOST_LISTED:
                        waiting.append(entry.path)

    def mapped(self, path: str) -> str:
        """The same path under the root, in the letter case of whatever part of it exists."""
        full = _full(path)
        mapped, steps = self.root, full.removeprefix(self.root).split(os.sep)
        if self._is_foreign(full):
            mapped, steps = self._elsewhere, [step.rstrip(":") for step in steps]
        for step in filter(None, steps):
            with suppress(OSError):
                names = [step] if _exists(f"{mapped}/{step}") else sorted(listdir(mapped))
                step = next((name for name in names if _folded(name) == _folded(step)), step)
            mapped = os.path.join(mapped, step)
        return mapped

    def to_write(self, path: str) -> str:
        """Where to write a file whose folder only the student had."""
        mapped = self.mapped(path)
        os.makedirs(os.path.dirname(mapped), exist_ok=True)
        return mapped

    def to_read(self, path: str) -> str:
        """The file to read. Uploading moves files, so one whose path ends alike will do."""
        return self._search(path, self._files)

    def to_look_at(self, path: str) -> str:
        """The path to look at. Code that asks if `out/x.csv` exists must not be shown `x.csv`."""
        if not self._is_foreign(_full(path)):
            return self.mapped(path)
        return self._search(path, self._files | self._folders)

    def to_enter(self, path: str) -> str:
        found = self._search(path, self._folders)
        if not _exists(found) and self._is_foreign(_full(path)):
            return self.home
        os.makedirs(found, exist_ok=True)
        return found

    def to_import_from(self, path: str) -> str:
        return self._search(path, self._folders)

    def module(self, name: str, folders: Sequence[str]) -> str | None:
        """The file of a module that `sys.path` was meant to lead to."""
        for ending in ((_folded(name), "__init__.py"), (_folded(name) + ".py",)):
            rivals = {s: path for s, path in self._files.items() if s[-len(ending) :] == ending}
            for folder in folders if rivals else ():
                if found := _closest(self._steps(_full(str(folder))) + ending, rivals):
                    return found
        return None

    def _search(self, path: str, known: dict[Steps, str]) -> str:
        full, mapped = _full(path), self.mapped(path)
        if _exists(mapped):
            return mapped
        asked = self._steps(full)
        if self._is_foreign(full):
            steps = full.split(os.sep)
            tails = (os.path.join(self.home, *steps[at:]) for at in range(1, len(steps)))
            here = {self._steps(tail): tail for tail in filter(_exists, tails)}
            return _closest(asked, known | here) or next(iter(here.values()), mapped)
        # Of two paths here, one must end in the whole of the other: `a/x` is not `b/x`.
        whole = {s: p for s, p in known.items() if _shared(asked, s) == min(len(s), len(asked))}
        # Code that spells out both paths means two files, such as the raw and the cleaned one.
        spelled = (
            {self._steps(_full(text)) for text in _STRING.findall(self._code)} if whole else ()
        )
        return (
            _closest(asked, {s: p for s, p in whole.items() if not {s, asked} <= {*spelled}})
            or mapped
        )

    def _is_foreign(self, full: str) -> bool:
        inner = full.removeprefix(self.root).split(os.sep)
        return not Path(full).is_relative_to(self.root) or any(map(_DRIVE.fullmatch, inner))

    def _steps(self, full: str) -> Steps:
        if Path(full).is_relative_to(self.root):
            full = os.path.relpath(full, self.home)
        return tuple(_folded(step) for step in full.split(os.sep) if step not in ("", "..", "."))


def _closest(asked: Steps, known: dict[Steps, str]) -> str | None:
    """The known file whose path ends most like the one asked for, or None if two tie."""
    most = max((_shared(asked, steps) for steps in known), default=0)
    best = [path for steps, path in known.items() if most and _shared(asked, steps) == most]
    return best[0] if len(best) == 1 else None


def _shared(one: Steps, other: Steps) -> int:
    pairs = list(zip(reversed(one), reversed(other), strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _full(path: str) -> str:
    return os.path.abspath(path.replace("\\", "/"))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _exists(path: str) -> bool:
    """Whether a path exists, by the real `stat`, which is imported before it is replaced."""
    with suppress(OSError):
        return bool(stat(path))
    return False
