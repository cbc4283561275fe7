"""Where the comparisons leave their pictures while a test case runs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tarealab.pictures import Picture

_pictures: ContextVar[list[Picture] | None] = ContextVar("pictures", default=None)


@contextmanager
def collecting(pictures: list[Picture] | None) -> Iterator[None]:
    token = _pictures.set(pictures)
    try:
        yield
    finally:
        _pictures.reset(token)


def offer(make: Callable[[], Picture]) -> None:
    """Add a picture to the feedback, unless this case shows none."""
    pictures = _pictures.get()
    if pictures is not None:
        pictures.append(make())
