"""The kinds of question, and what each asks beyond its cases."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tarealab.feedback.evidence import Call


def is_function(signature: str) -> bool:
    """Whether a signature is like `rms(x)`. A class's is `class Stack`, and a value's its name."""
    return signature.endswith(")")


def is_value(signature: str) -> bool:
    return signature.isidentifier()


@dataclass(frozen=True)
class Rules:
    """What a question asks beyond its cases. Its public test file has this, so none is secret."""

    # Libraries and names that the answer may not call.
    forbid: Sequence[str] = ()
    # The checksums of the supplied statements, which may call what is forbidden.
    supplied: Sequence[int] = ()
    # The other names that its cell leaves for the student to fill.
    also: Sequence[str] = ()
    # The earlier values that its cases read as they were at their own checks.
    as_checked: Sequence[str] = ()
    # Whether a later question reads its own values so.
    is_kept: bool = False
    # The earlier questions that its solution is made from.
    sources: Sequence[str] = ()
    # Whether the answer has so few options that a second try would be a second guess.
    is_choice: bool = False
    # Whether the causes that Tarea finds by itself earn their credit.
    partial: bool = False
    # The functions for which None is a result, and not a forgotten `return`.
    may_return_none: Sequence[str] = ()
    # The personal values that it depends on, each with the master's example.
    personal: Mapping[str, int | str] = field(default_factory=dict)


@dataclass
class Baseline:
    """The kinds of result that the solution returned in one case. A student's are held to them.

    So an object cannot stand in for a number or a table, and an array's test gets an array.
    """

    is_known: bool = False
    returns_objects: bool = False
    returns_tables: bool = False
    # The calls that it made to the question's own function.
    calls: Sequence[Call] = ()


Signatures = Mapping[str, str]
