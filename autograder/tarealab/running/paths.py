"""Give a path that fails a second try, among the files that were handed in.

This is a convenience above the guards, and no part of them: every second try is inside the root.
"""

from __future__ import annotations

import builtins
import bz2
import errno
import functools
import glob
import importlib.util
import io
import os
import sqlite3
import sys
import tarfile
import tokenize
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.machinery import ModuleSpec
from os import scandir as _scandir
from pathlib import Path
from stat import S_ISREG
from types import BuiltinFunctionType
from typing import Any

from tarealab.running.handed_in import HandedIn
from tarealab.runtime.ownership import INSTALLED

SYSTEM = (*INSTALLED, "/dev/", "/proc/", "/sys/", "/etc/", "/usr/", "/lib/", "/lib64/")

_LIBRARIES = tuple(sys.path)

_handed_in: HandedIn | None = None
# The folder in /proc of the process that the guards were put on. Its forks may read no other.
_own_proc = ""
# A function that tells, from a call's arguments, how each of its leading paths is used.
Uses = Callable[..., tuple[Callable[[HandedIn, str], str], ...]]


def settle(root: str, cells: Iterable[tuple[int, str]], elsewhere: str | None = None) -> None:
    """Index the files that were handed in. The current folder must be the notebook's."""
    global _handed_in, _own_proc
    _own_proc = f"/proc/{os.getpid()}/"
    home, code = os.getcwd(), "\n".join(source for _, source in cells)
    _handed_in = HandedIn(root, home, elsewhere or os.path.join(root, ".elsewhere"), code)
    sys.path[:] = [home, *_LIBRARIES, ""]


def readable(path: str) -> str:
    return _handed_in.to_read(path) if _handed_in and not os.path.isfile(path) else path


class _SecondTry:
    """A file function that retries. It is a class so that, like a built-in, it never binds."""

    def __init__(self, function: Callable[..., Any], uses: Uses) -> None:
        functools.update_wrapper(self, function)
        self._function, self._uses = function, uses

    def __reduce__(self) -> Any:
        return type(self), (self._function, None)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return self._function(*args, **kwargs)
        except (FileNotFoundError, PermissionError) as error:
            first = error
        if not args and (key := next(filter(kwargs.__contains__, ("file", "path")), None)):
            args = (kwargs.pop(key),)
        uses = self._uses(*args, **kwargs)
        paths = [os.fsdecode(arg) for arg in args[: len(uses)] if not isinstance(arg, int)]
        is_by_descriptor = any(value for key, value in kwargs.items() if key.endswith("dir_fd"))
        if _handed_in and len(paths) == len(uses) and not is_by_descriptor:
            try:
                if all(path and not os.path.abspath(path).startswith(SYSTEM) for path in paths):
                    others = [use(_handed_in, path) for use, path in zip(uses, paths, strict=True)]
                    return self._function(*others, *args[len(uses) :], **kwargs)
                for own in ("/proc/self/", f"/proc/{os.getpid()}/"):
                    if paths[0].startswith(own):
                        return self._function(paths[0].replace(own, _own_proc), *args[1:], **kwargs)
            except (FileNotFoundError, PermissionError):
                pass
        raise first


class _Modules:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """The last resort, for a module whose folder was lost in the upload."""
        if _handed_in is None or path is not None:
            return None
        usual = ("", _handed_in.home, *_LIBRARIES)
        found = _handed_in.module(name, [entry for entry in sys.path if entry not in usual])
        return importlib.util.spec_from_file_location(name, found) if found else None


def _import_from(entry: str) -> Any:
    """A path hook that lets a folder of the student's own machine keep its turn in `sys.path`."""
    if _handed_in is None or entry.startswith(SYSTEM) or _can_list(entry):
        raise ImportError
    return sys.path_hooks[-1](_handed_in.to_import_from(entry))


def _can_list(folder: str) -> bool:
    with suppress(OSError), _scandir(folder):
        return True
    return False


def _stat(stat: Any, open_file: Any, path: Any, *args: Any, **kwargs: Any) -> os.stat_result:
    """Make a file that the guards keep shut look absent, so that a library goes on without it."""
    found: os.stat_result = stat(path, *args, **kwargs)
    is_a_file = S_ISREG(found.st_mode) and not (isinstance(path, int) or kwargs.get("dir_fd"))
    if _handed_in and is_a_file:
        full = os.path.abspath(os.fsdecode(path))
        if not full.startswith((_handed_in.root, sys.prefix)):
            try:
                os.close(open_file(full, os.O_RDONLY))
            except PermissionError:
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path) from None
    return found


def _connect(connect: Any, database: Any, *args: Any, **kwargs: Any) -> Any:
    """Open a database without locks, which the guards refuse. SQLite opens its file in C."""
    path = os.fsdecode(database)
    if _handed_in and not kwargs.get("uri") and path not in ("", ":memory:"):
        # Opening it in Python first gives it its second try, and shows that it is used.
        with open(path, "rb" if os.path.isfile(readable(path)) else "ab") as file:
            database, kwargs["uri"] = f"{Path(file.name).absolute().as_uri()}?nolock=1", True
    return connect(database, *args, **kwargs)


def take_over() -> None:
    import pandas.io.common
    from numpy.lib import _datasource

    def by_mode(file: object = None, mode: str = "r", *_: object, **__: object) -> Any:
        return (HandedIn.to_read if "r" in mode else HandedIn.to_write,)

    def by_flags(path: object = None, flags: int = 0, *_: object, **__: object) -> Any:
        return (HandedIn.to_write if flags & os.O_CREAT else HandedIn.to_read,)

    def always(*uses: Callable[[HandedIn, str], str]) -> Uses:
        return lambda *_, **__: uses

    _replace(os, "stat", functools.partial(_stat, os.stat, os.open))
    table: list[tuple[Any, str, Uses]] = [
        (builtins, "open", by_mode),
        (io, "open open_code", by_mode),
        # These modules keep their own reference to the original `open`.
        (_datasource, "open", by_mode),
        (tarfile, "bltn_open", by_mode),
        (bz2, "_builtin_open", by_mode),
        (tokenize, "_builtin_open", by_mode),
        (os, "open", by_flags),
        *(
            (globber, name, always(HandedIn.to_look_at))
            for globber in filter(None, [vars(glob).get("_StringGlobber")])
            for name in ("scandir", "lstat")
            if isinstance(getattr(globber, name, None), BuiltinFunctionType)
        ),
        (os, "stat lstat listdir scandir", always(HandedIn.to_look_at)),
        (os, "remove unlink rmdir", always(HandedIn.mapped)),
        (os, "mkdir", always(HandedIn.to_write)),
        (os, "chdir", always(HandedIn.to_enter)),
        (os, "rename replace", always(HandedIn.to_read, HandedIn.to_write)),
    ]
    for module, names, uses in table:
        for name in names.split():
            _replace(module, name, _SecondTry(getattr(module, name), uses))
    # Copying a file copies its mode and times, which the guards refuse and no result depends on.
    for name, instead in (("chmod", None), ("utime", None), ("listxattr", ())):
        if hasattr(os, name):
            _replace(os, name, functools.partial(_unless_refused, getattr(os, name), instead))
    vars(pandas.io.common).update(check_parent_directory=lambda path: None)
    sys.meta_path.append(_Modules)
    sys.path_hooks.insert(0, _import_from)
    vars(sqlite3).update(connect=functools.partial(_connect, sqlite3.connect))
    vars(sqlite3.dbapi2).update(connect=sqlite3.connect)
    iglob = glob.iglob
    vars(glob).update(iglob=lambda pattern, **options: iglob(_with_slashes(pattern), **options))


def _with_slashes(pattern: Any) -> Any:
    return pattern.replace("\\", os.sep) if isinstance(pattern, str) else pattern


def _replace(module: Any, name: str, function: Callable[..., Any]) -> None:
    for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if getattr(module, name) in able:
            able.add(function)
    setattr(module, name, function)


def _unless_refused(function: Callable[..., Any], instead: Any, *args: Any, **kwargs: Any) -> Any:
    try:
        return function(*args, **kwargs)
    except PermissionError as error:
        if error.errno != errno.EPERM:
            raise
    return instead
