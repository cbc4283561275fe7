"""Feedback pictures as plain data, so that each output can draw them in its own way."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal

# line: joined points. dots: separate points. bars: `x` holds the bin edges, one more than `y`.
# rule: a vertical line at each `x`, with no `y`.
Kind = Literal["line", "dots", "bars", "rule"]

# What a layer means. Each role has its own colour and its own shape or dash.
Role = Literal["truth", "student", "missing", "stray", "context"]


@dataclass
class Layer:
    kind: Kind
    role: Role
    # Empty to stay out of the legend.
    label: dict[str, str]
    x: list[float]
    y: list[float] = field(default_factory=list)


@dataclass
class Picture:
    title: dict[str, str]
    # xmin, xmax, ymin, ymax
    limits: tuple[float, float, float, float]
    layers: list[Layer]
    x_label: str = "x"
    y_label: str = ""
    # Whether a unit is as long on one axis as on the other.
    square: bool = False


# Where the comparisons leave their pictures while a test case runs.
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
