"""Put a lent function where the student's is defined, so that all that follows sees it.

What is lent only forwards its arguments to the judge. The reference's code never comes here.
"""

import inspect
import os
import re
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import FrameType, FunctionType
from typing import Any

import numpy as np


def is_own(value: Any) -> bool:
    """Whether it is a function that the student wrote, or one that wraps such a function."""
    with suppress(Exception):
        function = inspect.unwrap(value)
        return isinstance(function, FunctionType) and is_own_file(function.__code__.co_filename)
    return False


def is_own_file(name: str) -> bool:
    if name.startswith("<"):
        return name.startswith(("<cell", "<string>"))
    return not os.path.isabs(name) or name.startswith(tempfile.gettempdir())


class LentFunctions:
    def __init__(self, signatures: Mapping[str, str], ask: Callable[[str, Any], Any]) -> None:
        self.names = list(signatures)
        self._parameters = {name: re.findall(r"\w+", text) for name, text in signatures.items()}
        self._ask = ask
        if self.names:
            sys.addaudithook(self._watch_for_modules)

    def replace(self, name: str, own: Any) -> Callable[..., Any]:
        """The lent function to bind in place of `own`, which from now on forwards to it too."""
        signature = None
        with suppress(TypeError, ValueError):
            signature = inspect.signature(own)

        def lent(*args: Any, **kwargs: Any) -> Any:
            if signature and kwargs.keys() - self._parameters[name]:
                # Its callers know the parameters by the student's names for them.
                bound = signature.bind(*args, **kwargs)
                args, kwargs = bound.args, bound.kwargs
            return _numpy_scalars(self._ask(name, (args, kwargs)))

        lent.__name__ = name
        function = inspect.unwrap(own) if is_own(own) else None
        if function and not function.__closure__:
            function.__code__, function.__kwdefaults__ = _forward.__code__, {"_lent": lent}
        for attribute in ("cache_clear", "cache_info"):
            with suppress(AttributeError):
                setattr(lent, attribute, getattr(own, attribute))
        return lent

    def _watch_for_modules(self, event: str, arguments: tuple[Any, ...]) -> None:
        """However a file of the student's comes to be run, follow it line by line."""
        name = getattr(arguments[0], "co_filename", "<") if event == "exec" else "<"
        if not name.startswith("<") and is_own_file(name) and sys.gettrace() is None:
            sys.settrace(self._in_module)

    def _in_module(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_name != "<module>" or not is_own_file(frame.f_code.co_filename):
            return None
        for name in self.names:
            if is_own(value := frame.f_globals.get(name)):
                frame.f_globals[name] = self.replace(name, value)
        return self._in_module


def _forward(*args: Any, _lent: Callable[..., Any], **kwargs: Any) -> Any:
    return _lent(*args, **kwargs)


def _numpy_scalars(value: Any) -> Any:
    """A NumPy float does all that Python's does, and the student's own was probably one."""
    if isinstance(value, tuple):
        return tuple(map(_numpy_scalars, value))
    return np.float64(value) if isinstance(value, float) else value
