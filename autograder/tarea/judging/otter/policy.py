"""Which outcomes count for each question of an Otter zip or an nbgrader assignment.

The scoring run takes every case where the other tool takes it, so the scores are that tool's.
Once its process has seen a hidden case, nothing that it says may be shown to the student. So if
that keeps a failure from being explained, the notebook runs again with only the public cases, as it
did for the student. That run changes no score.
"""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from tarea.execution.budget import OUT_OF_TIME, Stop
from tarea.execution.otter_runs import OtterProcess, OtterRun, Script
from tarea.execution.program import Program
from tarea.execution.runs import Restart
from tarea.judging.otter import canaries
from tarea.judging.otter.tests import OtterOutcome, Outcomes, TestFile
from tarea.sandbox.hosts import Files
from tarealab.feedback.failure import Failure, Mistake
from tarealab.grading.rule import NeverEnds
from tarealab.running.history import Pause

# A statement, and which of its checks.
Check = tuple[int, int]


class Tampered(Exception):
    """Raised with a question's name when a case that must fail has passed."""


class AnsweredTwice(Exception):
    """A question holds two choices, and Otter would have judged the wrong one."""


@dataclass
class _Found:
    """What one run has found so far."""

    run: OtterRun
    results: dict[str, Outcomes] = field(default_factory=dict)
    # Each question's latest check, and the one at which all its cases were taken.
    latest: dict[str, Check] = field(default_factory=dict)
    scored: dict[str, Check] = field(default_factory=dict)
    # The statement during which the process first saw a hidden case.
    exposed_at: float = math.inf
    # Whether a question's last check was not the last one in the notebook's text.
    has_misjudged: bool = False
    # The canaries for which the process could not be copied, by question.
    waiting: dict[str, Script] = field(default_factory=dict)

    @property
    def failing(self) -> set[str]:
        return {s for s, outcomes in self.results.items() if not _passes(outcomes)}


@dataclass
class Grading:
    tests: Mapping[str, TestFile]
    program: Program
    # Whether stock Otter would have made none of the checks, for want of the notebook's old name.
    is_renamed: bool = False
    # Whether any failure ends its cell, as in nbgrader.
    is_strict: bool = False
    # The notebook that was graded before this one, in the same folder.
    earlier: "Grading | None" = None
    # What the folder held after the scoring run, if that differs from what was handed in.
    _written: Files | None = None
    # The statements that hung or died before any hidden case, which no later run need try.
    _left_out: dict[int, Failure] = field(default_factory=dict)
    # The cases that hung or died, by where they were taken.
    _lost: dict[tuple[Check, str, int], Mistake] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.budgets = {stem: self.program.budget(2 * len(self.tests)) for stem in self.tests}

    def grade(self) -> tuple[dict[str, Outcomes], OtterRun]:
        """Each question's outcomes, and a run whose problems the student may read."""
        scoring, own = self._play(), None
        if scoring.has_misjudged:
            # Only a run that has seen no hidden case may say where the hidden cases belong.
            self._lost.clear()
            own = self._play(public_only=True)
            scoring = self._play(own.latest)
        left = {name: data for name, data in (scoring.run.files or {}).items() if data is not None}
        self._written = scoring.run.files if left != self.program.files else None
        self._try_accidents(scoring)
        if own is None and self._has_untold_failures(scoring):
            with suppress(NeverEnds):
                own = self._play(scoring.scored, scoring.failing, public_only=True)
        told = own.results if own else {}
        results = {
            stem: self.tests[stem].with_told(outcomes, told.get(stem, {}))
            for stem, outcomes in scoring.results.items()
        }
        scoring.run.forget_problems(scoring.exposed_at)
        return results, (own or scoring).run

    @cached_property
    def _written_in_public(self) -> Files | None:
        """The files left by a run without hidden cases, so that none can reveal such a case."""
        return self._play(public_only=True).run.files

    def _has_untold_failures(self, found: _Found) -> bool:
        """Whether a public case, or a statement above a failing check, failed after exposure."""
        for stem in found.failing:
            test, problems = self.tests[stem], found.run.history.problems
            public = [t for at, t in found.results[stem].items() if at in test.public]
            if any(not (outcome.passed or outcome.is_public) for outcome in public):
                return True
            if any(found.exposed_at <= at <= found.scored[stem][0] for at in problems):
                return True
        return False

    def _try_accidents(self, ours: _Found) -> None:
        """Grade again as Otter would after a rename or a failed import, and keep what is better."""
        doubtful = self._answered_twice(ours)
        wanted = doubtful | (ours.failing if self.is_renamed or ours.run.outlived else set())
        found: dict[str, Outcomes] = {}
        with suppress(NeverEnds):
            found = self._play(ours.scored, wanted, accidents=True).results if wanted else {}
        for stem in wanted & found.keys():
            test, otters = self.tests[stem], found[stem]
            if _merit(test, otters) > _merit(test, ours.results[stem]):
                ours.results[stem] = otters
            elif stem in doubtful and _merit(test, ours.results[stem])[0] > _merit(test, otters)[0]:
                failed = [(test.cases[at], t) for at, t in otters.items() if not t.passed]
                if all(case.hidden and outcome.is_a_choice for case, outcome in failed):
                    raise AnsweredTwice(test.name)

    def _play(
        self,
        last: Mapping[str, Check] | None = None,
        wanted: Collection[str] | None = None,
        *,
        public_only: bool = False,
        accidents: bool = False,
    ) -> _Found:
        """Run the notebook, as far as the last check of the `wanted` questions.

        `last` has each question's last check. Without it, the last one in the text is taken for it.
        """

        def is_last(stem: str, check: Check) -> bool:
            below = run.history.statements[check[0] + 1 :]
            return check >= last[stem] if last else all(each.checks != stem for each in below)

        def at_check(stem: str, check: Check, is_end: bool) -> Outcomes:
            test, is_done = self.tests[stem], stem in found.scored
            found.has_misjudged |= is_done or (is_end and stem in found.latest)
            found.latest[stem] = check
            # Hidden cases run once, so that no cell can read them and then check again.
            counts = not is_done and (is_end or is_last(stem, check))
            scripts = test.scripts if counts and not public_only else test.public
            outcomes = self._take(found, check, stem, scripts)
            if counts:
                found.scored[stem] = check
            if public_only:
                found.results[stem] = outcomes
            elif counts:
                # The first result stands, or a crash that restarts the run would be a second try.
                found.results[stem] = first_results.setdefault(stem, outcomes)
                self._try_mutated(found, stem, outcomes)
            return outcomes

        def on_pause(pause: Pause) -> bool:
            if accidents and self.is_renamed and not pause.is_end:
                return False
            unchecked = sorted(self.tests.keys() - found.results.keys())
            for stem in unchecked if pause.is_end else pause.checked & self.tests.keys():
                made[pause.statement] += 1
                try:
                    outcomes = at_check(
                        stem, (pause.statement, made[pause.statement]), pause.is_end
                    )
                except Stop:
                    raise Restart from None
                run.has_passed = _passes(outcomes)
            is_over = pause.is_end or (wanted is not None and {*wanted} <= found.scored.keys())
            with suppress(Stop):
                for stem, canary in found.waiting.items() if is_over else ():
                    self._must_fail(run.process(), stem, canary)
            return is_over

        inherited = self.earlier._written if self.earlier else None
        if self.earlier and inherited and public_only:
            inherited = self.earlier._written_in_public
        program = replace(self.program, files=inherited or self.program.files)
        first_results: dict[str, Outcomes] = {}
        with closing(run := OtterRun(program, self._left_out)):
            run.is_strict, made = self.is_strict or accidents, Counter[int]()
            found = _Found(run, exposed_at=-1 if inherited and not public_only else math.inf)
            while not run.play(on_pause):
                found, made = _Found(run, exposed_at=found.exposed_at), Counter()
        self._left_out |= {at: why for at, why in run.left_out.items() if at < found.exposed_at}
        return found

    def _take(
        self, found: _Found, check: Check, stem: str, scripts: Mapping[int, Script]
    ) -> Outcomes:
        """Run cases at a check. One that hangs or dies raises Stop, and is skipped next time."""
        test, budget, process = self.tests[stem], self.budgets[stem], found.run.process()
        outcomes, is_first = Outcomes(), True
        for at, script in scripts.items():
            if script != test.public.get(at):
                found.exposed_at = min(found.exposed_at, check[0])
            outcome = outcomes[at] = OtterOutcome(False, is_public=found.exposed_at == math.inf)
            if budget.used_up or (check, stem, at) in self._lost:
                outcome.stopped = self._lost.get((check, stem, at), OUT_OF_TIME)
                continue
            before = process.seconds
            try:
                report, is_first = process.take(script, is_first, budget.limit()), False
                outcome.judge(report, test.cases[at])
                outcome.stopped = found.run.timeout_in(
                    report.raised.message if report.raised else ""
                )
                if not outcome.passed:
                    outcome.note(report, test, process.holdings(test.takes[at], budget.limit()))
                if at == max(scripts) and any(each.passed for each in outcomes.values()):
                    self._must_fail(process, stem, canaries.plain(test))
            except Stop as stop:
                self._lost[check, stem, at] = stop.mistake
                budget.lose_process(stop.hung)
                raise
            finally:
                budget.spent += process.seconds - before
        return test.with_visible_part(outcomes)

    def _try_mutated(self, found: _Found, stem: str, outcomes: Outcomes) -> None:
        """Run the canary that calls the student's code, in a fork so that it disturbs nothing."""
        canary = canaries.mutated(self.tests[stem], outcomes)
        if canary and (process := found.run.fork()):
            with suppress(Stop), closing(process):
                self._must_fail(process, stem, canary)
        elif canary:
            found.waiting[stem] = canary

    def _must_fail(self, process: OtterProcess, stem: str, canary: Script) -> None:
        if process.take(canary, False, self.budgets[stem].limit()).passed:
            raise Tampered(self.tests[stem].name)

    def _answered_twice(self, found: _Found) -> set[str]:
        """The questions with a name that is bound again where one of Otter's accidents decides.

        A name that another question takes too is one that the assignment itself uses again.
        """
        takes = {stem: set().union(*test.takes) for stem, test in self.tests.items()}
        users = Counter(name for names in takes.values() for name in names)
        bound: set[str] = set()
        doubtful = set()
        for at, statement in enumerate(found.run.history.statements):
            again = {name for name in statement.binds & bound if users[name] == 1}
            for stem in (stem for stem in takes if again & takes[stem]):
                if at in found.run.outlived or (self.is_renamed and at > found.scored[stem][0]):
                    doubtful.add(stem)
            bound |= statement.binds
        return doubtful


def _passes(outcomes: Outcomes) -> bool:
    return all(outcome.passed for outcome in outcomes.values())


def _merit(test: TestFile, outcomes: Outcomes) -> tuple[float, int]:
    passed = [test.cases[at] for at, outcome in outcomes.items() if outcome.passed]
    is_void = test.all_or_nothing and len(passed) < len(test.cases)
    return 0.0 if is_void else round(sum(case.points for case in passed), 6), len(passed)
