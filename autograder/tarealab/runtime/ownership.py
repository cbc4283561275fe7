"""Tell the student's own code from the libraries'."""

import inspect
import os
import site
import sys
from collections.abc import Mapping
from contextlib import suppress
from types import FunctionType
from typing import Any

from tarealab.runtime.names import reachable, read_by

_HOMES = (sys.prefix, sys.base_prefix, *site.getsitepackages(), site.getusersitepackages())
# Python, its libraries and the kit. Debian's Python has all of /usr for its prefix.
INSTALLED = tuple(
    {os.path.join(way(home), "") for home in _HOMES for way in (str, os.path.realpath)}
    | {os.path.join(os.path.dirname(os.path.dirname(__file__)), "")}
    | {os.path.join(*module.__path__, "") for module in filter(None, [sys.modules.get("tarea")])}
)


def is_own(value: Any) -> bool:
    """Whether it is a function that the student wrote, or one that wraps such a function."""
    with suppress(Exception):
        function = inspect.unwrap(value)
        return isinstance(function, FunctionType) and is_own_file(function.__code__.co_filename)
    return False


def is_own_file(name: str) -> bool:
    if name.startswith("<"):
        return name.startswith(("<cell", "<string>", "<ipython-input"))
    return not os.path.isabs(name) or not name.startswith(INSTALLED)


def reached_from(name: str, namespace: Mapping[str, Any]) -> set[str]:
    """The names that a function or a class reads, itself or through others of the student's."""

    def reads(each: str) -> set[str]:
        value: Any = namespace.get(each)
        functions = filter(is_own, vars(value).values() if type(value) is type else [value])
        return set[str]().union(*(read_by(inspect.unwrap(f).__code__) for f in functions))

    return reachable(reads(name), reads)
