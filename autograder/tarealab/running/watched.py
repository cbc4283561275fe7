"""What the process that runs a notebook is told to watch for, and how much it will take."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tarealab.feedback.questions import is_value
from tarealab.testing.cases import Case

MOST_STATEMENTS = 10_000
# A statement's later checks do nothing, so an endless loop around one runs out of time.
MOST_CHECKS = 100


@dataclass(frozen=True)
class Watched:
    """What the process that runs a notebook is told of the questions. None of it is secret."""

    signatures: Mapping[str, str]
    # A value is judged by how it was made, so every statement is watched for these calls.
    forbid: Sequence[str]
    # The names to copy at a question's check, for later tests that read them as they were there.
    keep: Mapping[str, Sequence[str]]
    # The sources of the handout's supplied cells.
    supplied: Collection[str] = ()

    @classmethod
    def of(
        cls, questions: Mapping[str, Sequence[Case]], supplied: Collection[str] = ()
    ) -> "Watched":
        first = {name: cases[0] for name, cases in questions.items()}
        signatures = {name: case.signatures[name] for name, case in first.items()}
        values = [case for name, case in first.items() if is_value(signatures[name])]
        return cls(
            signatures,
            [rule for case in values for rule in case.rules.forbid],
            {c.question: [c.question, *c.rules.also] for c in values if c.rules.is_kept},
            supplied,
        )
