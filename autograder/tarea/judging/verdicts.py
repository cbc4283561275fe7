"""Which attempts a question gets, in what order, and which verdict counts.

The notebook runs once, to its end, and that shared run settles every question that passes there.
Each of the rest gets attempts of its own, on its own budget, and the best of them counts. A case
is not run again in a state that is the same to its answer, unless it met with an accident.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from tarea.judging.budget import PATIENCE, Budget
from tarea.judging.carrying import carry_out
from tarea.judging.helpers import helpers_of, mixes
from tarea.judging.history import History
from tarea.judging.runs import Attempt, Notes, Start
from tarea.judging.sitting import Sitting
from tarealab.cases import Case, Outcome

# Failures that never reached a comparison. Anything in the process may have caused them.
_ACCIDENTS = {
    *("raised", "unknown_name", "missing_package", "not_finite", "broken_test"),
    *("timeout", "crash", "memory", "disk", "threads", "out_of_time", "skipped"),
}
# A statement that keeps this part of the memory limit may starve an answer.
_HOARD = 0.25

# Outcomes that need no second run, by attempt, what the answer saw there, and case.
_Known = dict[tuple[Attempt, str | int | None, str], Outcome]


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
            self.loss = (
                round(points + case.points, 6),
                failed + 1,
                accidents + _is_accident(outcome),
            )


def reach_verdicts(
    start: Start, cases: Mapping[str, Sequence[Case]], timeout: Callable[[int], float]
) -> tuple[dict[str, Verdict], History]:
    """Each question's verdict, and what the notebook's statements did.

    `timeout(n)` is the limit for one statement or call, if `n` of them must still fit in.
    """
    run, history = carry_out(start, Attempt(), Budget(timeout(16)), History(), Notes(), cases)
    whole = Attempt(left_out=frozenset(history.left_out))
    searches = {name: _Search(start, history, whole, cases[name]) for name in cases}
    with closing(Sitting(start, whole, history, run)) as shared:
        budgets = {name: Budget(timeout(2 * len(cases))) for name in cases}
        # A public case shows the student's own messages, so it never follows a hidden input.
        for case in sorted(itertools.chain(*cases.values()), key=lambda case: case.hidden):
            search = searches[case.question]
            failing = {name for name in cases if not searches[name].shared.passed}
            # One that will be lent a helper goes no further with its own.
            if shared.run and not (case.question in failing and search.helpers(failing) & failing):
                search.share(shared, case, budgets[case.question])
    verdicts: dict[str, Verdict] = {}
    for name, search in searches.items():
        wrong = {other for other, verdict in verdicts.items() if verdict.lent or not verdict.passed}
        waiting = sum(not searches[other].is_settled for other in cases if other not in verdicts)
        verdicts[name] = search.best(wrong, Budget(timeout((PATIENCE + 1) * max(waiting, 1))))
    return verdicts, history


class _Search:
    """For the attempt in which one question does best. Of equals, the first counts."""

    def __init__(self, start: Start, history: History, whole: Attempt, cases: Sequence[Case]):
        self._start, self._history, self._whole, self._cases = start, history, whole, cases
        self._name = cases[0].question
        self._states = history.states(self._name)
        self._imprints = list(self._states.values())
        self.shared = Verdict()
        self._known: _Known = {}
        self._tried: dict[Attempt, Verdict] = {}
        self._best: Verdict | None = None
        self._budget = Budget(0)
        self._is_random = False
        # For each set of lent helpers: those that were called, and if any result was reshaped.
        self._called: dict[frozenset[str], set[str]] = defaultdict(set)
        self._reshaped: set[frozenset[str]] = set()

    @property
    def is_settled(self) -> bool:
        return self.shared.passed and len(self.shared.outcomes) == len(self._cases)

    def share(self, shared: Sitting, case: Case, budget: Budget) -> None:
        """Other answers have been called here, so a failure stands only for what it then saw."""
        outcome = shared.take(case, budget)
        self.shared.add(case, outcome)
        self._is_random |= shared.notes.drew
        if not (outcome.failure and self._history.is_answered(self._name)):
            self._known[self._key(self._whole, case)] = outcome
        elif not _is_accident(outcome) and (imprint := shared.imprint(self._name)).digest:
            self._known[self._whole, imprint.digest, case.name] = outcome
            self._imprints.append(imprint)

    def helpers(self, wrong: set[str]) -> frozenset[str]:
        by_accident = self.shared.passed or bool(self.shared.loss[2])
        return helpers_of(self._cases, self._history, self._imprints, by_accident, wrong)

    def best(self, wrong: set[str], budget: Budget) -> Verdict:
        if self.is_settled:
            return self.shared
        self._budget = budget
        for attempt in self._attempts(wrong):
            if attempt not in self._tried:
                self._try(attempt)
            if self._best and (self._best.passed or budget.used_up):
                break
        assert self._best
        if not self._best.passed:
            self._best.broken = next(filter(None, (v.broken for v in self._tried.values())), None)
        return self._best

    def _attempts(self, wrong: set[str]) -> Iterator[Attempt]:
        if self.shared.passed:
            # The shared run was lost before it could tell.
            yield self._whole
        helpers = self.helpers(wrong)
        # Wrong helpers go first, so that the feedback is about this answer's own mistakes.
        yield from self._lending(helpers & wrong)
        yield from self._lending(frozenset())
        # Right ones are lent too, or mending a helper could lower this score.
        yield from filter(self._may_help, self._lending(helpers))
        if self._accidents(helpers) - self._accidents(frozenset()):
            for lent in mixes(helpers):
                yield from self._lending(lent)

    def _lending(self, lent: frozenset[str]) -> Iterator[Attempt]:
        history = self._history
        # What hung or died may have done so in a helper that is now lent.
        stopped = {i for i in history.left_out if lent.isdisjoint(history.statements[i].mentions)}
        choices = [stopped]
        if hoards := {i for i, step in history.steps.items() if step.memory >= _HOARD}:
            starved = {i for i in stopped if history.left_out[i].mistake.code == "memory"}
            choices.append(stopped - starved | hoards)
        for left_out, upto in itertools.product(choices, self._states):
            yield Attempt(upto, frozenset(left_out), lent)
            as_returned = Attempt(upto, frozenset(left_out), lent, in_own_form=False)
            if lent in self._reshaped and self._may_help(as_returned):
                yield as_returned

    def _may_help(self, attempt: Attempt) -> bool:
        """Not if the first wrong value comes out just the same in it."""
        best = self._best
        if best is None or best.loss[2] or attempt in self._tried:
            return True
        case = next(
            case for case in sorted(self._cases, key=self._turn) if best.outcomes[case.name].failure
        )
        if case.hidden and self._is_random:
            # It would only be a second throw of the dice.
            return False
        with closing(Sitting(self._start, attempt, self._history)) as sitting:
            outcome = self._take(sitting, attempt, case)
        return str(outcome.failure) != str(best.outcomes[case.name].failure)

    def _accidents(self, lent: frozenset[str]) -> set[object]:
        """Those that it met with, when lent exactly these."""
        verdicts = (verdict for attempt, verdict in self._tried.items() if attempt.lent == lent)
        outcomes = (outcome for verdict in verdicts for outcome in verdict.outcomes.values())
        return {
            (o.failure.place, str(o.failure)) for o in outcomes if o.failure and _is_accident(o)
        }

    def _try(self, attempt: Attempt) -> None:
        """It stops as soon as it cannot be the best."""
        verdict = self._tried[attempt] = Verdict(lent=self._called[attempt.lent])
        with closing(Sitting(self._start, attempt, self._history)) as sitting:
            for case in sorted(self._cases, key=self._turn):
                verdict.add(case, self._take(sitting, attempt, case))
                if self._best and verdict.loss >= self._best.loss:
                    return
        self._best = verdict

    def _take(self, sitting: Sitting, attempt: Attempt, case: Case) -> Outcome:
        key = self._key(attempt, case)
        outcome = self._known.get(key) or sitting.take(case, self._budget)
        if not _is_accident(outcome):
            self._known[key] = outcome
        self._called[attempt.lent] |= sitting.notes.called
        self._is_random |= sitting.notes.drew
        if sitting.notes.reshaped:
            self._reshaped.add(attempt.lent)
        return outcome

    def _key(self, attempt: Attempt, case: Case) -> tuple[Attempt, str | int | None, str]:
        return (
            replace(attempt, upto=None),
            self._states[attempt.upto].digest or attempt.upto,
            case.name,
        )

    def _turn(self, case: Case) -> tuple[bool, bool]:
        """Public cases first. Then those that failed before, which end a vain attempt soonest."""
        before = self._best and self._best.outcomes[case.name]
        return case.hidden, not (before and before.failure)


def _is_accident(outcome: Outcome) -> bool:
    return outcome.failure is not None and outcome.failure.mistake.code in _ACCIDENTS
