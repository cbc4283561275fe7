"""Tell the student's own code from the libraries'."""

import inspect
import os
from contextlib import suppress
from types import FunctionType
from typing import Any

from tarealab.running import paths


def is_own(value: Any) -> bool:
    """Whether it is a function that the student wrote, or one that wraps such a function."""
    with suppress(Exception):
        function = inspect.unwrap(value)
        return isinstance(function, FunctionType) and is_own_file(function.__code__.co_filename)
    return False


def is_own_file(name: str) -> bool:
    if name.startswith("<"):
        return name.startswith(("<cell", "<string>"))
    return not os.path.isabs(name) or not name.startswith(paths.INSTALLED)
