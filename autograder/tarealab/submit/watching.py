"""Note what a running notebook opens or lacks, and refuse what the grader would refuse."""

import errno
import functools
import importlib.machinery
import importlib.util
import os
import re
import sys
import tempfile
from collections.abc import Callable
from traceback import walk_stack
from typing import Any

from tarealab.environment.installed import modules_of
from tarealab.feedback import mistakes
from tarealab.running import commands, paths
from tarealab.running.statements import location_among
from tarealab.runtime.diagnosis import lack_of
from tarealab.runtime.ownership import INSTALLED, is_own_file

_DOWNLOADS = re.compile(r"\b(wget|curl|gdown|kaggle|git +clone)\b")
_ON_A_PATH = ("os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rename", "os.rmdir")
_PROCESSES = ("subprocess.Popen", "os.fork", "os.posix_spawn", "os.exec")


class Watcher:
    """An audit hook. It stands in for the grader's guards, but only against accidents."""

    def __init__(self, tell: Callable[..., None], packages: set[str], root: str | None) -> None:
        """If `root` is given, the notebook may reach no file outside it."""
        self._tell, self._packages, self._root = tell, packages, root
        self._written: set[str] = set()
        self._is_busy = False

    def start(self) -> None:
        if self._root:
            tempfile.tempdir = os.environ["HOME"] = os.environ["USERPROFILE"] = self._root
        sys.addaudithook(self._on_event)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        spec = importlib.machinery.PathFinder.find_spec(name) if path is None else None
        locations = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
        is_installed = any(location.startswith(INSTALLED) for location in locations)
        if is_installed and name not in sys.stdlib_module_names and name not in self._modules:
            frames = (frame.f_code.co_filename for frame, _ in walk_stack(sys._getframe(1)))
            if is_own_file(next(file for file in frames if "importlib" not in file)):
                self._lacks(mistakes.MISSING_PACKAGE.code, name)
            if self._root:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    @functools.cached_property
    def _modules(self) -> set[str]:
        return modules_of(self._packages)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._is_busy:
            return
        if event in ("open", *_ON_A_PATH):
            self._is_busy = True
            try:
                self._reaches(event, *arguments)
            finally:
                self._is_busy = False
        elif event in ("socket.getaddrinfo", "socket.connect"):
            # Windows makes a pair of sockets, as for asyncio, by connecting to itself.
            if "socketpair" not in sys._getframe(1).f_code.co_name:
                host = arguments[0] if event == "socket.getaddrinfo" else ""
                self._lacks(mistakes.NO_NETWORK.code, str(host))
                self._refuse(errno.EPERM)
        elif event in _PROCESSES:
            self._refuse(errno.EPERM)
        elif event == "builtins.input":
            self._lacks(mistakes.NO_INPUT.code, "input()")
        elif event == commands.EVENT and (download := _DOWNLOADS.search(arguments[0])):
            self._lacks(mistakes.NO_NETWORK.code, f"!{download[0]}")

    def _reaches(self, event: str, path: Any, mode: Any = None, flags: Any = 0, *_: Any) -> None:
        if not isinstance(path, str | bytes | os.PathLike) or path == os.devnull:
            return
        full = os.path.abspath(os.fsdecode(path))
        if full.startswith(paths.SYSTEM):
            return
        if self._root:
            if not os.path.join(full, "").startswith(os.path.join(self._root, "")):
                self._refuse(errno.EACCES, os.fsdecode(path))
        elif event == "open" and (flags & (os.O_TRUNC | os.O_EXCL) or _is_new(full, flags)):
            self._written.add(full)
            self._tell(written=full)
        elif event == "open":
            if os.path.basename(os.path.dirname(full)) == "__pycache__":
                full = importlib.util.source_from_cache(full) if full.endswith(".pyc") else ""
            if full not in self._written and os.path.isfile(full):
                self._tell(opened=full, cell=_cell())

    def _lacks(self, code: str, what: str) -> None:
        self._tell(lacks=lack_of(code, what), what=what, cell=_cell())

    def _refuse(self, number: int, *path: str) -> None:
        if self._root:
            raise PermissionError(number, os.strerror(number), *path)


def _is_new(path: str, flags: int) -> bool:
    return bool(flags & os.O_CREAT) and not os.path.exists(path)


def _cell() -> int | None:
    location = location_among(walk_stack(sys._getframe()))
    return location[0] if location else None
