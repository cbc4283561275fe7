"""What is found about two submissions."""

from typing import Literal

from tarea.records import Record

Kind = Literal["code", "text", "result"]
# A piece of code, a run of words or a wrong result, as a number: the same in whoever has it.
Trait = int
# One submission's traits, by their kind and their question. That is empty outside any question.
Profile = list[tuple[Kind, str, list[Trait]]]


class Evidence(Record):
    kind: Kind
    questions: list[str]


class Pair(Record):
    first: str
    # None stands for the reference solution.
    second: str | None
    # How much they share, the rarer counting for more. It only orders the pairs of one class.
    weight: float
    # The part of what is rare in one of them that the other has too, from 0 to 1.
    overlap: float
    evidence: list[Evidence]
    traits: list[Trait]
