"""Look at and call a student's function, in the process where it lives."""

from __future__ import annotations

import dis
import functools
import inspect
import io
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Any

from tarealab.runtime.plain import File

_IDLE_OPERATIONS = {"RESUME", "NOP", "RETURN_VALUE"}


class Sink(io.TextIOWrapper):
    """A text stream that keeps nothing."""

    def __init__(self) -> None:
        super().__init__(_Drain(), encoding="utf-8", errors="replace")

    def close(self) -> None:
        pass


class _Drain(io.BytesIO):
    def write(self, data: Any) -> int:
        return len(data)


@dataclass(frozen=True)
class Description:
    defined: bool = False
    # Whether the body is still the template's `...`.
    blank: bool = False
    # The parameters as the student wrote them, for messages.
    parameters: str = ""
    # The cell and line of the statement that bound it.
    position: tuple[int, int] | None = None


def describe(function: Any) -> Description:
    if not callable(function):
        return Description()
    blank = isinstance(function, FunctionType) and all(
        step.opname in _IDLE_OPERATIONS or ("_CONST" in step.opname and step.argrepr == "None")
        for step in dis.get_instructions(function)
    )
    signature = _signature(function)
    return Description(True, blank, ", ".join(signature.parameters) if signature else "...")


def accepts(function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> bool:
    signature = _signature(function)
    try:
        if signature:
            signature.bind(*args, **kwargs)
    except TypeError:
        return False
    return True


def _signature(function: Any) -> inspect.Signature | None:
    try:
        return inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return None


@contextmanager
def quietly(
    args: Sequence[Any] = (), kwargs: Mapping[str, Any] | None = None
) -> Iterator[tuple[list[Any], dict[str, Any]]]:
    """Drop prints and figures. Yields the arguments, with a real file for each `File`."""
    with ExitStack() as stack:

        def prepared(value: Any) -> Any:
            if type(value) is not File:
                return value
            path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / Path(value.name).name
            path.write_bytes(value.text.encode(errors="surrogateescape"))
            return str(path)

        positional = [prepared(value) for value in args]
        named = {name: prepared(value) for name, value in (kwargs or {}).items()}
        sink = stack.enter_context(redirect_stdout(Sink()))
        stack.enter_context(redirect_stderr(sink))
        stack.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore")
        stack.enter_context(_figures_dropped())
        yield positional, named


@functools.lru_cache(256)
def taking_files(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function so that it gets the path of a real file for each `File`."""

    @functools.wraps(function, updated=())
    def call(*args: Any, **kwargs: Any) -> Any:
        if File not in map(type, (*args, *kwargs.values())):
            return function(*args, **kwargs)
        with quietly(args, kwargs) as (paths, named):
            return function(*paths, **named)

    return call


@contextmanager
def _figures_dropped() -> Iterator[None]:
    pyplot: Any = sys.modules.get("matplotlib.pyplot")
    if pyplot is None:
        yield
        return
    before, show = pyplot.get_fignums(), pyplot.show

    def close_new(*args: object, **kwargs: object) -> None:
        for number in set(pyplot.get_fignums()) - set(before):
            pyplot.close(number)

    pyplot.show = close_new
    if before:
        # Otherwise the function would draw on the figure that its caller is making.
        current = pyplot.gcf()
        pyplot.figure()
    try:
        yield
    finally:
        pyplot.show = show
        close_new()
        if before and pyplot.fignum_exists(current.number):
            pyplot.figure(current.number)
