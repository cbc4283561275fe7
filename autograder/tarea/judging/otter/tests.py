"""An Otter zip's tests, and how each case came out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tarea.execution.otter_runs import Holding, Report, Script
from tarealab.failure import Mistake


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


@dataclass(frozen=True)
class OtterCase:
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
    cases: list[OtterCase]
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
class Taken:
    passed: bool
    # Kept only for a failure.
    report: Report | None = None
    stopped: Mistake | None = None
    # Whether its process had seen no hidden case, so that the student may read all of this.
    is_public: bool = False
    is_from_second_run: bool = False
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
