"""Give a path that fails a second try, among the files that were handed in.

This is a convenience above the guards, and no part of them: every second try is inside the root.
"""

from __future__ import annotations

import builtins
import bz2
import errno
import functools
import importlib.util
import io
import os
import site
import sys
import tarfile
import tokenize
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from typing import Any

from tarealab.running.handed_in import HandedIn

_HOMES = (sys.prefix, sys.base_prefix, *site.getsitepackages(), site.getusersitepackages())
# Python, its libraries and the kit. Debian's Python has all of /usr for its prefix.
INSTALLED = tuple(
    {os.path.join(way(home), "") for home in _HOMES for way in (str, os.path.realpath)}
    | {os.path.join(os.path.dirname(os.path.dirname(__file__)), "")}
    | {os.path.join(*module.__path__, "") for module in filter(None, [sys.modules.get("tarea")])}
)
SYSTEM = (*INSTALLED, "/dev/", "/proc/", "/sys/", "/etc/", "/usr/", "/lib/", "/lib64/")

_handed_in: HandedIn | None = None
# From a call's arguments, how each of its leading paths is used.
Uses = Callable[..., tuple[Callable[[HandedIn, str], str], ...]]


def settle(root: str) -> None:
    """The current folder is the notebook's."""
    global _handed_in
    _handed_in = HandedIn(root, os.getcwd())


def readable(path: str) -> str:
    return _handed_in.to_read(path) if _handed_in and not os.path.isfile(path) else path


class _SecondTry:
    """An object, so that it is no more bound to a class that holds it than a built-in is."""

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
            except (FileNotFoundError, PermissionError):
                pass
        raise first


class _Modules:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        found = _handed_in and path is None and _handed_in.module(name, sys.path[::-1])
        return importlib.util.spec_from_file_location(name, found) if found else None


def take_over() -> None:
    import pandas.io.common
    from numpy.lib import _datasource

    def by_mode(file: object = None, mode: str = "r", *_: object, **__: object) -> Any:
        return (HandedIn.to_read if "r" in mode else HandedIn.to_write,)

    def by_flags(path: object = None, flags: int = 0, *_: object, **__: object) -> Any:
        return (HandedIn.to_write if flags & os.O_CREAT else HandedIn.to_read,)

    def always(*uses: Callable[[HandedIn, str], str]) -> Uses:
        return lambda *_, **__: uses

    table: list[tuple[Any, str, Uses]] = [
        (builtins, "open", by_mode),
        (io, "open open_code", by_mode),
        # These hold on to the original.
        (_datasource, "open", by_mode),
        (tarfile, "bltn_open", by_mode),
        (bz2, "_builtin_open", by_mode),
        (tokenize, "_builtin_open", by_mode),
        (os, "open", by_flags),
        (os, "stat lstat listdir scandir", always(HandedIn.to_look_at)),
        (os, "remove unlink rmdir", always(HandedIn.place)),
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
