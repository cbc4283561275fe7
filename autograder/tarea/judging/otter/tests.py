"""An Otter zip's tests, and what the policy needs of a run that takes them."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Protocol

from tarea.judging.runs import Attempt, Notes, Run
from tarea.records import Digests
from tarealab.diagnosis import Raised
from tarealab.failure import Mistake


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


@dataclass(frozen=True)
class Script:
    """One case as a process gets it: a doctest, or a test file and a case's place in it."""

    source: str
    index: int | None = None


@dataclass(frozen=True)
class Case:
    name: str
    hidden: bool
    points: float
    if_passed: str
    if_failed: str
    # The doctest, or the function's name.
    body: str


@dataclass
class TestFile:
    name: str
    is_doctest: bool
    all_or_nothing: bool
    cases: list[Case]
    # What `grader.check` calls it.
    stem: str = ""
    # For each case, as Otter runs it, and the student's names that it takes.
    scripts: list[Script] = field(default_factory=list)
    takes: list[list[str]] = field(default_factory=list)
    # By position: the public cases, with nothing in them of a hidden one.
    public: dict[int, Script] = field(default_factory=dict)
    # Whether its cases share something that the file makes, such as a generator.
    has_state: bool = False

    @cached_property
    def late(self) -> list[int]:
        """The cases that wait until the notebook has run."""
        return [at for at in range(len(self.cases)) if at not in self.public]

    @cached_property
    def is_in_order(self) -> bool:
        """Whether the public cases come first in Otter too."""
        return max(self.public, default=-1) < len(self.public)

    @cached_property
    def words(self) -> set[str]:
        return words_of(" ".join({script.source for script in self.scripts}))

    @cached_property
    def public_words(self) -> set[str]:
        return words_of(" ".join({script.source for script in self.public.values()}))


@dataclass
class Report:
    """What a process says of one case. Any of it may be a lie."""

    passed: bool
    # The test up to where it failed, and what it wanted and got there.
    code: str = ""
    expected: str = ""
    got: str = ""
    raised: Raised | None = None


@dataclass
class Taken:
    passed: bool
    # Kept only for a failure.
    report: Report | None = None
    stopped: Mistake | None = None
    # Whether its process had seen no hidden case, so that the student may read all of this.
    is_public: bool = False
    blank: Sequence[str] = ()
    undefined: Sequence[str] = ()
    # The student's names that it took, if all of them hold choices.
    choices: Sequence[str] = ()


# A moment that is "restored" had changed, and is now as it was at its check.
State = Literal["as it was", "restored", "lost"]
# A "choice" is a whole number or a text, or a few of them. "blank" is `...`.
Holding = Literal["nothing", "blank", "choice", "library", "other"]


class OtterRun(Run, Protocol):
    # Called with a question's stem as the notebook checks it. It gives whether the check passed,
    # or None to leave the notebook there. Its time is not the statement's.
    at_check: Callable[[str], bool | None]

    def take(self, script: Script, first: bool, limit: float) -> Report:
        """`first` is whether it begins a check."""

    def holdings(self, names: Collection[str]) -> dict[str, Holding]:
        """What each of these names holds."""

    def note(self, stem: str, words: Collection[str]) -> None:
        """Remember this moment, and the values that these words name."""

    def return_to(self, stem: str | None, words: Collection[str]) -> tuple[State, Digests]:
        """After the last cell: to that moment, or to the end, for code with these words."""

    def digests(self, words: Collection[str]) -> Digests:
        """Of the values that these words reach."""


OtterStart = Callable[[Attempt, Notes], OtterRun]


def changed(before: Digests, after: Digests) -> set[str]:
    """Or perhaps changed."""
    return {
        name for name in before | after if not before.get(name) or before[name] != after.get(name)
    }
