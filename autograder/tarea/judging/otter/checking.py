"""Run a notebook as Otter does: a check takes its public cases, and an error ends its cell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tarea.judging.budget import OUT_OF_TIME, Budget
from tarea.judging.carrying import NeverEnds, carry_out
from tarea.judging.history import History
from tarea.judging.otter import canaries
from tarea.judging.otter.tests import (
    Holding,
    OtterRun,
    OtterStart,
    Script,
    Taken,
    TestFile,
    changed,
)
from tarea.judging.runs import Attempt, Notes, Step, Stop
from tarea.records import Digests, Statement
from tarealab.failure import Failure, Mistake
from tarealab.mistakes import MISSING_PACKAGE, NO_COLAB

# A statement, and which of its checks. The end of the notebook is (None, 0).
Check = tuple[int | None, int]
END: Check = (None, 0)
# A question's public cases, by position, and the names whose values they changed.
Public = tuple[dict[int, Taken], set[str]]
_MOST_RESTARTS = 200
_IMPORTS = {MISSING_PACKAGE.code, NO_COLAB.code}


class Tampered(Exception):
    """A case that must fail has passed. It has the question's name."""


class Lost(Exception):
    """The process was lost in a case, so no statement is to blame."""


@dataclass
class Grading:
    """What all the runs of one submission share."""

    start: OtterStart
    tests: Mapping[str, TestFile]
    timeout: float
    # The words of each cell, by its number.
    words: Mapping[int, set[str]]
    # With the accidents of stock Otter: an import ends its cell, and checks may never be made.
    imports_end_cells: bool = False
    checks_count: bool = True

    budgets: dict[str, Budget] = field(default_factory=dict, init=False)
    # The cases that hung or died, by where they were taken, and the statements that did.
    lost: dict[tuple[Check, str, int], Mistake] = field(default_factory=dict, init=False)
    stopped: dict[int, Failure] = field(default_factory=dict, init=False)
    # Whether looking at the student's objects is safe.
    looking: bool = field(default=True, init=False)

    def budget(self, stem: str) -> Budget:
        return self.budgets.setdefault(stem, Budget(self.timeout))

    def take(
        self, run: OtterRun, check: Check, test: TestFile, scripts: Mapping[int, Script], show: bool
    ) -> dict[int, Taken]:
        """Some cases, by position. `show` is whether the process has seen nothing hidden."""
        budget, taken, first = self.budget(test.stem), {}, True
        for at, script in scripts.items():
            stopped = self.lost.get((check, test.stem, at)) or (
                OUT_OF_TIME if budget.used_up else None
            )
            if stopped:
                taken[at] = Taken(False, stopped=stopped, is_public=show)
                continue
            before = run.seconds
            try:
                report, first = run.take(script, first, budget.limit()), False
                taken[at] = Taken(report.passed, None if report.passed else report, is_public=show)
                if not report.passed:
                    _note_holdings(taken[at], test, run.holdings(test.takes[at]))
                if at == max(scripts) and any(each.passed for each in taken.values()):
                    self.must_fail(run, test, canaries.plain(test))
            except Stop as stop:
                self.lost[check, test.stem, at] = stop.mistake
                budget.lose_process(stop.hung)
                raise Lost from None
            finally:
                budget.spent += run.seconds - before
        return taken

    def take_public(self, run: OtterRun, check: Check, test: TestFile) -> Public:
        # What they change matters only where Otter runs some hidden case before them.
        words = test.public_words if check == END or not test.is_in_order else None
        before = self.digests(run, words)
        taken = self.take(run, check, test, test.public, show=True)
        return taken, changed(before, self.digests(run, words))

    def digests(self, run: OtterRun, words: set[str] | None) -> Digests:
        if not (words and self.looking):
            return dict.fromkeys(words or ())
        try:
            return run.digests(words)
        except Stop:
            self.looking = False
            raise Lost from None

    def must_fail(self, run: OtterRun, test: TestFile, canary: Script) -> None:
        if run.take(canary, False, self.budget(test.stem).limit()).passed:
            raise Tampered(test.name)

    def run_to(self, check: Check, noting: bool) -> "Checking":
        """A run that has got as far as that check, and has yet to take its cases."""
        spent = 0.0
        for _ in range(_MOST_RESTARTS):
            upto = None if check[0] is None else check[0] + 1
            attempt = Attempt(upto, left_out=frozenset(self.stopped))
            budget = Budget(self.timeout)
            try:
                run, history = carry_out(
                    lambda *asked: Checking(self.start(*asked), self, check, noting),  # type: ignore[arg-type]
                    attempt,
                    budget,
                    History(left_out=dict(self.stopped)),
                    Notes(),
                )
            except Lost:
                if Budget(self.timeout, spent := spent + budget.spent).overdrawn:
                    break
            else:
                assert isinstance(run, Checking)
                run.history, self.stopped = history, self.stopped | history.left_out
                return run
        raise NeverEnds


def _note_holdings(taken: Taken, test: TestFile, held: Mapping[str, Holding]) -> None:
    taken.blank = [name for name in held if held[name] == "blank"]
    # A doctest that lacks a name raises, whereas a function is given None for it.
    taken.undefined = [name for name in held if held[name] == "nothing" and not test.is_doctest]
    if {"blank", "other"}.isdisjoint(held.values()):
        taken.choices = [name for name in held if held[name] == "choice"]


class Checking:
    """A run that keeps Otter's rules. Of a `Run`, it has what `carry_out` asks for."""

    def __init__(self, run: OtterRun, grading: Grading, until: Check, noting: bool) -> None:
        self.run, self._grading, self._until, self._noting = run, grading, until, noting
        self.history = History()
        # Each question's last check, in their order, and its public cases there.
        self.checks: dict[str, Check] = {}
        self.public: dict[str, Public] = {}
        # The statements that an error above them in their cell kept from running.
        self.skipped: dict[int, Failure] = {}
        self.outlived_an_import = False
        self._statements = run.statements()
        self._here, self._cell = (0, 0), 0
        self._error: Failure | None = None
        self._words: set[str] = set()
        self._is_fresh = True
        run.at_check = self._at_check

    @property
    def seconds(self) -> float:
        return self.run.seconds

    def statements(self) -> Sequence[Statement]:
        return self._statements

    def close(self) -> None:
        self.run.close()

    def execute(self, index: int, limit: float, pause: int) -> Step:
        statement = self._statements[index]
        if statement.cell != self._cell:
            self._cell, self._error = statement.cell, None
        if self._error:
            if self._grading.imports_end_cells or self._error.mistake.code not in _IMPORTS:
                self.skipped[index] = self._error
                return Step()
            self.outlived_an_import = True
        if statement.binds and statement.cell > 0:
            # Its question's tests will mostly ask for what the cells since the last check name.
            self._words, self._is_fresh = set() if not self._is_fresh else self._words, True
        self._words |= self._grading.words.get(statement.cell, set())
        self._here = index, 0
        try:
            step = self.run.execute(index, limit, pause)
        except Stop as stop:
            self._grading.stopped[index] = Failure(stop.mistake, None, statement.place)
            raise
        self._error = step.failure
        return step

    def _at_check(self, stem: str) -> bool | None:
        grading, self._is_fresh = self._grading, False
        check = self._here = self._here[0], self._here[1] + 1
        if check == self._until:
            return None
        if not grading.checks_count or stem not in grading.tests:
            return False
        test = grading.tests[stem]
        self.checks.pop(stem, None)
        self.checks[stem] = check
        self.public[stem] = grading.take_public(self.run, check, test)
        if self._noting and grading.looking:
            try:
                self.run.note(stem, self._words | test.public_words)
            except Stop:
                grading.looking = False
                raise Lost from None
        return all(taken.passed for taken in self.public[stem][0].values())
