"""An Otter zip's tests, and what the policy needs of a run that takes them."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NoReturn, Protocol

from tarealab.diagnosis import Raised
from tarealab.failure import Failure, Mistake
from tarealab.rule import Run
from tarealab.running.history import History

# A "choice" is a whole number or a text, or a few of them. "blank" is `...`.
Holding = Literal["nothing", "blank", "choice", "library", "other"]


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

    @cached_property
    def late(self) -> list[int]:
        """The cases that wait until the notebook has run."""
        return [at for at in range(len(self.cases)) if at not in self.public]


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
    # Whether all of the student's names that it took hold choices.
    is_a_choice: bool = False

    def note(self, report: Report, test: TestFile, held: Mapping[str, Holding]) -> None:
        self.report = report
        self.blank = [name for name in held if held[name] == "blank"]
        # A doctest that lacks a name raises, whereas a function is given None for it.
        self.undefined = [] if test.is_doctest else [n for n in held if held[n] == "nothing"]
        self.is_a_choice = "choice" in held.values() and not {"blank", "other"} & {*held.values()}


class Taker(Protocol):
    """A process that takes cases. It raises `Stop` if it is lost."""

    @property
    def seconds(self) -> float: ...

    def take(self, script: Script, first: bool, limit: float) -> Report:
        """`first` is whether it begins a check."""

    def holdings(self, names: Collection[str], limit: float) -> dict[str, Holding]: ...

    def close(self) -> None: ...


class OtterRun(Run, Protocol):
    history: History
    # The statements that an error above them in their cell kept from running.
    skipped: dict[int, Failure]
    # Those that ran although an import above them in their cell had failed.
    outlived: set[int]
    # What the check under way is to tell the notebook.
    has_passed: bool

    def taker(self) -> Taker:
        """During a pause: the run's own process."""

    def remember(self, stem: str) -> Callable[[], Taker]:
        """During a pause: a snapshot, in place of this question's last. It makes copies."""

    def restart(self) -> NoReturn:
        """During a pause: end this `play`, which has lost its process in a case."""
