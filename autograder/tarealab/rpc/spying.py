"""See what an answer passes to other functions while it runs, in the process where it lives."""

from __future__ import annotations

import functools
import inspect
import pkgutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from tarealab.runtime.plain import plain

_MOST_CALLS = 500
# This is cached because, for a class, it first searches the disk for a module of that name.
_resolve = functools.cache(pkgutil.resolve_name)


@contextmanager
def spying(targets: Sequence[str], namespace: dict[str, Any]) -> Iterator[list[Any]]:
    """Record the calls to each target: a notebook's function, or a library's by its full path.

    The list gets each call's target and positional arguments. An estimator is its parameters.
    """
    calls: list[Any] = []

    def watched(target: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            given = (*args, *kwargs.values())
            if kwargs:
                with suppress(TypeError, ValueError):
                    given = inspect.signature(function).bind(*args, **kwargs).args
            if len(calls) < _MOST_CALLS:
                described = [v.get_params() if hasattr(v, "get_params") else v for v in given]
                calls.append((target, plain(tuple(described))))
            return function(*args, **kwargs)

        return call

    with ExitStack() as stack:
        for target in targets:
            path, _, name = target.rpartition(".")
            if path:
                owner = _resolve(path)
                stack.callback(setattr, owner, name, original := getattr(owner, name))
                setattr(owner, name, watched(target, original))
            elif callable(original := namespace.get(name)):
                stack.callback(namespace.__setitem__, name, original)
                namespace[name] = watched(target, original)
        yield calls
