"""Derive the limits that nobody has stated from the solution's time and memory."""

import math
from collections.abc import Mapping

import psutil

from tarea.records import Limits
from tarea.sandbox.limits import MEGABYTE, Usage

# A right answer may well be this many times as slow as the solution, or as large.
_SLOWER, _LARGER = 3, 2
_LONGEST_SECONDS = 600


def for_the_solution(stated: Mapping[str, float]) -> Limits:
    generous = {"timeout": _LONGEST_SECONDS, "memory_mb": psutil.virtual_memory().total // MEGABYTE}
    return Limits.model_validate(generous | dict(stated))


def following(usage: Usage, stated: Mapping[str, float]) -> Limits:
    """The limits for this usage. They rise in whole steps, so that two machines seldom differ."""
    usual = Limits()
    derived = {
        "timeout": _in_steps(_SLOWER * usage.seconds, usual.timeout),
        "memory_mb": _in_steps(_LARGER * usage.bytes / MEGABYTE, usual.memory_mb),
    }
    return Limits.model_validate(derived | dict(stated))


def _in_steps(amount: float, step: float) -> float:
    return step * max(math.ceil(amount / step), 1)
