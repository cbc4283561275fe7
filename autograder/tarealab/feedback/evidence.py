"""What a case saw on its way to a verdict: its last calls, and its comparisons."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from tarealab.feedback.failure import Comparison, Failure

_MOST_KEPT = 12


class NoResult(Enum):
    RAISED = "raised"
    # Too large to keep, or not something that can be compared.
    UNKNOWN = "unknown"


class Likeness(ABC):
    """A result that is not compared number by number, such as the points of a curve."""

    @abstractmethod
    def is_like(self, other: Any) -> bool: ...


@dataclass
class Call:
    args: tuple[Any, ...]
    kwargs: Mapping[str, Any]
    result: Any = NoResult.RAISED
    # Whether it is one that no test makes.
    is_extra: bool = False


@dataclass
class Evidence:
    # The latest calls to the question's own function.
    calls: deque[Call] = field(default_factory=lambda: deque(maxlen=_MOST_KEPT))
    # The calls that were made after the case had failed.
    further: list[Call] = field(default_factory=list)
    # The failures that it would have met after its first, and whether it is going on to find them.
    later: list[Failure] = field(default_factory=list)
    goes_on: bool = False
    # The comparisons that passed. One that fails is kept in its `Failure`.
    comparisons: deque[Comparison] = field(default_factory=lambda: deque(maxlen=_MOST_KEPT))


_evidence: ContextVar[Evidence | None] = ContextVar("evidence", default=None)


@contextmanager
def gathering(evidence: Evidence) -> Iterator[None]:
    token = _evidence.set(evidence)
    try:
        yield
    finally:
        _evidence.reset(token)


def fail(failure: Failure) -> None:
    """Raise the failure, or only record it if the case is being run on past its failures."""
    if not ((evidence := _evidence.get()) and evidence.goes_on):
        raise failure
    evidence.later.append(failure)


def note(seen: Call | Comparison) -> None:
    if evidence := _evidence.get():
        if isinstance(seen, Call):
            evidence.calls.append(seen)
        else:
            evidence.comparisons.append(seen)
