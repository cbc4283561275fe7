"""Which verdict counts for each question of an Otter zip.

The first run is the student's own: public cases run at their checks, and hidden ones wait until it
has ended, in a snapshot of each last check. If a question fails, and Otter would have run things in
another order, a second run does just what Otter does. The better of the two counts.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field

from tarea.execution.budget import OUT_OF_TIME, Budget, Stop
from tarea.execution.otter_runs import OtterProcess, OtterRun, Script
from tarea.execution.runs import Restart
from tarea.judging.otter import canaries
from tarea.judging.otter.tests import Taken, TestFile
from tarealab.failure import Mistake
from tarealab.rule import NeverEnds
from tarealab.running.history import Pause

# A question's cases, by position.
Verdict = dict[int, Taken]
# A statement, and which of its checks.
Check = tuple[int, int]


class Tampered(Exception):
    """A case that must fail has passed. It has the question's name."""


class AnsweredTwice(Exception):
    """A question holds two choices, and Otter would have judged the wrong one."""


@dataclass
class Grading:
    tests: Mapping[str, TestFile]
    budgets: Mapping[str, Budget]
    # Whether stock Otter would have made none of the checks, for want of the notebook's old name.
    is_renamed: bool
    # Each question's last check in the first run. They are in the order in which Otter scores.
    _checks: dict[str, Check] = field(default_factory=dict, init=False)
    # The cases that hung or died, by where they were taken.
    _lost: dict[tuple[Check, str, int], Mistake] = field(default_factory=dict, init=False)

    def first_run(self, run: OtterRun) -> dict[str, Verdict]:
        public: dict[str, Verdict] = {}
        snapshots: dict[str, Callable[[], OtterProcess]] = {}

        def at_check(stem: str, check: Check) -> Verdict:
            self._checks.pop(stem, None)
            self._checks[stem], snapshots[stem] = check, run.remember(stem)
            public[stem] = self._take(run.process(), check, stem, self.tests[stem].public, True)
            return public[stem]

        while not self._play(run, at_check, self._checks):
            self._checks.clear()
        # From here on a process may know of hidden cases, so nothing that it says is shown.
        return {
            stem: _with_told(self._in_a_copy(snapshots[stem], stem, public[stem]), public[stem])
            for stem in self._checks
        }

    def second_run(self, run: OtterRun, first: OtterRun, verdicts: dict[str, Verdict]) -> None:
        """Otter's accidents can turn out well, and nobody gets less here than there."""
        failing = {stem for stem in verdicts if not all(t.passed for t in verdicts[stem].values())}
        doubtful = self._answered_twice(first)
        order = [stem for stem in self._checks if self.tests[stem].late]
        follow_hidden = {s for s in failing if order and self._checks[s] > self._checks[order[0]]}
        wanted = doubtful | (failing if self.is_renamed or first.outlived else follow_hidden)
        found: dict[str, Verdict] = {}

        def at_check(stem: str, check: Check) -> Verdict:
            test, is_at_end = self.tests[stem], check[0] == len(run.history.statements)
            if self.is_renamed and not is_at_end:
                return {}
            # Hidden cases run once, so that no cell can read them and then check again.
            if stem in found or (check < self._checks[stem] and not is_at_end):
                return self._take(run.process(), check, stem, test.public)
            found[stem] = self._take(run.process(), check, stem, dict(enumerate(test.scripts)))
            if stem in wanted and _merit(test, found[stem]) > _merit(test, verdicts[stem]):
                self._in_a_copy(run.remember(stem), stem, found[stem], is_complete=True)
            return found[stem]

        with suppress(NeverEnds):
            while wanted and not self._play(run, at_check, found, wanted):
                found.clear()
        for stem in wanted & found.keys():
            test, ours, otters = self.tests[stem], verdicts[stem], found[stem]
            if _merit(test, otters) > _merit(test, ours):
                for taken in otters.values():
                    taken.is_from_second_run = True
                verdicts[stem] = _with_told(otters, ours)
            elif stem in doubtful and _merit(test, ours)[0] > _merit(test, otters)[0]:
                failed = [(test.cases[at], t) for at, t in otters.items() if not t.passed]
                if all(case.hidden and taken.is_a_choice for case, taken in failed):
                    raise AnsweredTwice(test.name)

    def _play(
        self,
        run: OtterRun,
        at_check: Callable[[str, Check], Verdict],
        done: Collection[str],
        wanted: Collection[str] | None = None,
    ) -> bool:
        """As `Run.play`. At the end, the questions that are not `done` are checked by name."""
        made: Counter[int] = Counter()

        def on_pause(pause: Pause) -> bool:
            unchecked = sorted(self.tests.keys() - {*done})
            for stem in unchecked if pause.is_end else pause.checked & self.tests.keys():
                made[pause.statement] += 1
                try:
                    verdict = at_check(stem, (pause.statement, made[pause.statement]))
                except Stop:
                    raise Restart from None
                run.has_passed = all(taken.passed for taken in verdict.values())
            return wanted is not None and {*wanted} <= {*done}

        return run.play(on_pause)

    def _in_a_copy(
        self, copy: Callable[[], OtterProcess], stem: str, known: Verdict, is_complete: bool = False
    ) -> Verdict:
        """All of a question's cases in Otter's order, unless they are known, and then a canary."""
        test, verdict = (
            self.tests[stem],
            known if is_complete or not self.tests[stem].late else None,
        )
        while verdict is None or canaries.twisted_one(test, verdict):
            try:
                with closing(copy()) as process:
                    scripts = dict(enumerate(test.scripts))
                    verdict = verdict or self._take(process, self._checks[stem], stem, scripts)
                    if canary := canaries.twisted_one(test, verdict):
                        self._must_fail(process, stem, canary)
                    break
            except Stop:
                self.budgets[stem].lose_process(hung=False)
                if verdict or self.budgets[stem].overdrawn:
                    break
        return verdict or dict.fromkeys(range(len(test.cases)), Taken(False, stopped=OUT_OF_TIME))

    def _take(
        self,
        process: OtterProcess,
        check: Check,
        stem: str,
        scripts: Mapping[int, Script],
        show: bool = False,
    ) -> Verdict:
        """Raises Stop if a case hangs or dies. That case is then not taken there again."""
        test, budget, verdict, is_first = self.tests[stem], self.budgets[stem], Verdict(), True
        for at, script in scripts.items():
            if stopped := self._lost.get(
                (check, stem, at), OUT_OF_TIME if budget.used_up else None
            ):
                verdict[at] = Taken(False, stopped=stopped, is_public=show)
                continue
            before = process.seconds
            try:
                report, is_first = process.take(script, is_first, budget.limit()), False
                verdict[at] = Taken(report.passed, is_public=show)
                if not report.passed:
                    verdict[at].note(report, test, process.holdings(test.takes[at], budget.limit()))
                if at == max(scripts) and any(taken.passed for taken in verdict.values()):
                    self._must_fail(process, stem, canaries.plain(test))
            except Stop as stop:
                self._lost[check, stem, at] = stop.mistake
                budget.lose_process(stop.hung)
                raise
            finally:
                budget.spent += process.seconds - before
        return verdict

    def _must_fail(self, process: OtterProcess, stem: str, canary: Script) -> None:
        if process.take(canary, False, self.budgets[stem].limit()).passed:
            raise Tampered(self.tests[stem].name)

    def _answered_twice(self, run: OtterRun) -> set[str]:
        """The questions with a name that is bound again where one of Otter's accidents decides.

        A name that another question takes too is one that the assignment itself uses again.
        """
        takes = {stem: set().union(*test.takes) for stem, test in self.tests.items()}
        users = Counter(name for names in takes.values() for name in names)
        bound: set[str] = set()
        found = set()
        for at, statement in enumerate(run.history.statements):
            again = {name for name in statement.binds & bound if users[name] == 1}
            for stem in (stem for stem in takes if again & takes[stem]):
                if at in run.outlived or (self.is_renamed and at > self._checks[stem][0]):
                    found.add(stem)
            bound |= statement.binds
        return found


def _with_told(verdict: Verdict, earlier: Verdict) -> Verdict:
    """What the student was told of a public case stays, if that case still fails."""
    told = {at: taken for at, taken in earlier.items() if taken.is_public and not taken.passed}
    return verdict | {at: taken for at, taken in told.items() if not verdict[at].passed}


def _merit(test: TestFile, verdict: Verdict) -> tuple[float, int]:
    passed = [test.cases[at] for at, taken in verdict.items() if taken.passed]
    is_void = test.all_or_nothing and len(passed) < len(test.cases)
    return 0.0 if is_void else round(sum(case.points for case in passed), 6), len(passed)
