"""How a test says that an answer is wrong."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from tarealab.feedback.credit import Credit
from tarealab.feedback.text import Text, as_text, say


class Mistake:
    """A way to be wrong: a stable code, and in each language a short name and a hint.

        Mistake("variance", en=("Variance for deviation", "`scale` is the deviation itself."))

    Students see both after a hidden test too, so neither may hold a hidden value.
    `credit` is "slip" or "made_up". A `vague` one names no cause, and gives way to any that does.
    """

    def __init__(
        self,
        code: str,
        *,
        credit: Credit | None = None,
        vague: bool = False,
        **languages: tuple[str, str],
    ) -> None:
        if credit not in (None, *get_args(Credit)):
            raise RuntimeError(f'the `credit` of `{code}` must be "slip" or "made_up"')
        self.code, self.credit, self.vague = code, credit, vague
        self.name = Text({language: texts[0] for language, texts in languages.items()})
        self.hint = Text({language: texts[1] for language, texts in languages.items()})

    def __repr__(self) -> str:
        return f"Mistake({self.code!r})"

    def format(self, **values: object) -> Mistake:
        """The same mistake with the `{placeholders}` of its hint filled."""
        other = copy.copy(self)
        other.hint = self.hint.format(**values)
        return other

    def followed_by(self, advice: Text) -> Mistake:
        other = copy.copy(self)
        other.hint = self.hint.followed_by(advice)
        return other


class General(Mistake):
    """A mistake that Tarea itself finds. Its credit counts only with the tag `partial`."""


@dataclass(frozen=True)
class Comparison:
    got: Any
    expected: Any
    # What the test calls the value, in a message.
    what: Mapping[str, str] | str | None = None
    tol: float = 1e-6
    rel: float = 0.0
    # What the test calls a wrong value that is none of the mistakes that it knows.
    otherwise: Mistake | None = None


class Failure(AssertionError):
    """A wrong answer. `detail` may quote values, so it is withheld for hidden tests."""

    def __init__(
        self,
        mistake: Mistake,
        detail: Mapping[str, str] | str | None = None,
        location: tuple[int, int] | None = None,
        missing: str | None = None,
    ) -> None:
        super().__init__(mistake.code)
        self.mistake = mistake
        self.detail = as_text(detail) if detail else None
        # Cell and line in the student's notebook.
        self.location = location
        # A name that had no value, whose cause may lie further up the notebook.
        self.missing = missing
        # A name of the notebook's whose value broke this line, so that the fault is further up.
        self.culprit: str | None = None
        # The line that raised the error, if `location` is an earlier one that caused it.
        self.broke: tuple[int, int] | None = None
        self.comparison: Comparison | None = None
        # The mistake without the figure in its hint, which the second run may not tell.
        self.concealed: Mistake | None = None
        # What it is if `mistake` was a chance match. None if that is no guess.
        self.otherwise: Mistake | None = None
        # Whether the result is what the mistake with some code gives. None if it cannot tell.
        self.looks_like: Callable[[str], bool | None] = lambda code: None

    def agrees_with(self, mistake: Mistake) -> bool | None:
        return mistake.code == self.mistake.code or self.looks_like(mistake.code)

    def renamed(self, mistake: Mistake, more: Text | None = None) -> Failure:
        """The same failure, put down to another mistake. `more` is added to its detail."""
        other = type(self)(mistake)
        vars(other).update(vars(self), mistake=mistake)
        if more:
            other.detail = self.detail.followed_by(more) if self.detail else more
        return other

    def __str__(self) -> str:
        detail = say(self.detail) if self.detail else ""
        lines = [f"{say(self.mistake.name)}.", detail, say(self.mistake.hint)]
        return "\n".join(line for line in lines if line)
