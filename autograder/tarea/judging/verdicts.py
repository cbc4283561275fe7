"""Which attempts a question gets, in what order, and which verdict counts.

The notebook runs once, to its end, and that shared run settles every question that passes there.
It never fails one: another answer may have disturbed it. Each of the rest gets attempts of its own,
in new processes and on its own budget, and the best of them counts.
"""

import itertools
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from tarea.judging.budget import PATIENCE, Budget
from tarea.judging.history import History, carry_out, repeatable
from tarea.judging.reach import Reach
from tarea.judging.runs import Attempt, Start
from tarea.judging.sitting import Sitting
from tarealab.cases import Case, Outcome

# Failures that never reached a comparison, and so say least about the answer's method.
_ACCIDENTS = {"raised", "unknown_name", "timeout", "crash", "memory", "out_of_time", "broken_test"}
# A statement that keeps this part of the memory limit may starve an answer.
_HOARD = 0.25
# With more helpers than this, not every mix of lent and own ones is tried.
_MOST_MIXED = 3


@dataclass
class Verdict:
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    # The reference's functions that were called to reach it.
    lent: set[str] = field(default_factory=set)
    # Points lost, cases failed, then accidents. Less is better.
    loss: tuple[float, int, int] = (0.0, 0, 0)
    # A test's own error, in any attempt. Unless it passed all the same, this is then no verdict.
    broken: tuple[Case, Exception] | None = None

    @property
    def passed(self) -> bool:
        return not self.loss[1]

    def add(self, case: Case, outcome: Outcome) -> None:
        self.outcomes[case.name] = outcome
        if outcome.error and not self.broken:
            self.broken = case, outcome.error
        if outcome.failure:
            points, failed, accidents = self.loss
            accidents += outcome.failure.mistake.code in _ACCIDENTS
            self.loss = round(points + case.points, 6), failed + 1, accidents


def reach_verdicts(
    start: Start,
    cases: Mapping[str, Sequence[Case]],
    timeout: Callable[[int], float],
    in_modules: Collection[str] = (),
) -> tuple[dict[str, Verdict], History]:
    """Each question's verdict, and what the notebook's statements did.

    `timeout(n)` is the limit for one statement or call, if `n` of them must still fit in.
    `in_modules` are the questions that the student's own modules name.
    """
    run, history = carry_out(start, Attempt(), Budget(timeout(16)), History())
    whole = repeatable(Attempt(), history)
    with closing(Sitting(start, whole, history, run)) as shared:
        seen = _share(shared, cases, timeout(2 * len(cases)))
    verdicts = {
        name: verdict
        for name, verdict in seen.items()
        if len(verdict.outcomes) == len(cases[name]) and _is_final(verdict, history, name)
    }
    reach = Reach(history.statements)
    for name in [name for name in cases if name not in verdicts or not verdicts[name].passed]:
        helpers = _helpers(name, cases[name], reach.of([name, *in_modules]))
        wrong = {other for other, verdict in verdicts.items() if not verdict.passed or verdict.lent}
        waiting = sum(other not in verdicts for other in cases) or 1
        budget = Budget(timeout((PATIENCE + 1) * waiting))
        search = _Search(start, history, reach, cases[name], budget, seen[name], verdicts.get(name))
        verdicts[name] = search.best(helpers, helpers & wrong)
    return {name: verdicts[name] for name in cases}, history


def _share(
    shared: Sitting, cases: Mapping[str, Sequence[Case]], timeout: float
) -> dict[str, Verdict]:
    """Each question's cases up to its first failure, for as long as the process lives."""
    seen = {name: Verdict() for name in cases}
    budgets = {name: Budget(timeout) for name in cases}
    # A public case shows the student's own messages, so it never follows a hidden input.
    for case in sorted(itertools.chain(*cases.values()), key=lambda case: case.hidden):
        verdict = seen[case.question]
        if shared.run and _is_final(verdict, shared.history, case.question):
            verdict.add(case, shared.take(case, budgets[case.question]))
    return seen


def _is_final(verdict: Verdict, history: History, name: str) -> bool:
    """A pass is. So is a failure where there is no answer to disturb."""
    answer = history.describe(name)
    return verdict.passed or answer.blank or not answer.defined


def _helpers(name: str, cases: Sequence[Case], reached: set[str]) -> frozenset[str]:
    """The earlier questions that this one, or its cases, may call. Never the question itself."""
    earlier = itertools.takewhile(lambda other: other != name, cases[0].signatures)
    beside = {other for case in cases for other in case.takes}
    # A case that takes only other functions would be passed by the reference's.
    alone = {other for case in cases if name not in case.takes for other in case.takes}
    return frozenset(earlier) & (reached | beside) - alone


class _Search:
    """For the attempt in which one question does best. Of equals, the first counts."""

    def __init__(
        self,
        start: Start,
        history: History,
        reach: Reach,
        cases: Sequence[Case],
        budget: Budget,
        seen: Verdict,
        best: Verdict | None,
    ) -> None:
        self._start, self._history, self._reach = start, history, reach
        self._cases, self._budget, self._seen, self._best = cases, budget, seen, best
        self._whole = repeatable(Attempt(), history)
        self._tried = {self._whole: best} if best else {}

    def best(self, helpers: frozenset[str], wrong: frozenset[str]) -> Verdict:
        pending = self._attempts(helpers, wrong)
        while not (self._best and (self._best.passed or self._budget.used_up)):
            if (attempt := next(pending, None)) is None:
                break
            self._try(attempt)
        assert self._best
        if not self._best.passed:
            self._best.broken = next(filter(None, (v.broken for v in self._tried.values())), None)
        return self._best

    def _attempts(self, helpers: frozenset[str], wrong: frozenset[str]) -> Iterator[Attempt]:
        if self._seen.passed:
            # The shared run was lost before it could tell.
            yield self._whole
        # Wrong helpers go first, so that the feedback is about this answer's own mistakes. Right
        # ones are lent too, or mending a helper could lower this score.
        for lent in (wrong, frozenset[str](), helpers):
            yield from self._lending(lent)
        if self._trips_on_the_reference(helpers):
            sizes = range(1, len(helpers) if len(helpers) <= _MOST_MIXED else 2)
            for size in sizes:
                for mix in itertools.combinations(sorted(helpers), size):
                    yield from self._lending(frozenset(mix))

    def _lending(self, lent: frozenset[str]) -> Iterator[Attempt]:
        history = self._history
        # What hung or died may have done so in a helper that is now lent.
        stopped = frozenset(
            at
            for at in history.left_out
            if not (lent and lent & self._reach.of(history.statements[at].names))
        )
        choices = [stopped]
        if hoards := {at for at, step in history.steps.items() if step.memory >= _HOARD}:
            starved = {at for at in stopped if history.left_out[at].mistake.code == "memory"}
            choices.append(stopped - starved | hoards)
        for left_out in choices:
            for upto in history.states(self._cases[0].question):
                yield Attempt(upto, left_out, lent)

    def _trips_on_the_reference(self, helpers: frozenset[str]) -> bool:
        """Whether it raises with the reference's helpers where it does not with its own."""

        def errors(lent: frozenset[str]) -> set[object]:
            verdicts = (verdict for tried, verdict in self._tried.items() if tried.lent == lent)
            failures = (o.failure for verdict in verdicts for o in verdict.outcomes.values())
            return {f.place for f in failures if f and f.mistake.code in _ACCIDENTS}

        return bool(errors(helpers) - errors(frozenset()))

    def _try(self, attempt: Attempt) -> None:
        if attempt in self._tried:
            return
        verdict = self._tried[attempt] = Verdict()
        known = self._seen.outcomes if attempt == self._whole else {}
        with closing(Sitting(self._start, attempt, self._history)) as sitting:
            for case in sorted(self._cases, key=self._turn):
                outcome = known.get(case.name)
                if outcome is None or outcome.failure:
                    outcome = sitting.take(case, self._budget)
                verdict.add(case, outcome)
                if self._best and verdict.loss >= self._best.loss:
                    break
            else:
                self._best = verdict
        verdict.lent = sitting.called
        if sitting.reshaped and not verdict.passed:
            self._try(replace(attempt, in_own_form=False))

    def _turn(self, case: Case) -> tuple[bool, bool]:
        """Public cases first. Then those that failed before, which end a vain attempt soonest."""
        before = self._best and self._best.outcomes[case.name]
        return case.hidden, not (before and before.failure)
