"""Which attempts one question gets, in what order, and which verdict counts."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from tarea.judging.budget import Budget
from tarea.judging.helpers import helpers_of, mixes
from tarea.judging.history import History
from tarea.judging.recall import Recall
from tarea.judging.runs import Attempt, Notes, Start
from tarea.judging.sitting import Sitting
from tarea.judging.verdicts import Verdict, accident_in, is_accident
from tarea.records import Effort, Imprint
from tarealab.cases import Case, Outcome
from tarealab.questions import is_function, is_value

# A statement that keeps this part of the memory limit may starve an answer.
_HOARD = 0.25


class Search:
    """The best verdict counts, and of equals the first. `whole` is the shared run's attempt."""

    def __init__(
        self, start: Start, history: History, whole: Attempt, cases: Sequence[Case], effort: Effort
    ):
        self._start, self._history, self._whole, self._cases = start, history, whole, cases
        self._name, self._effort = cases[0].question, effort
        self._is_value = is_value(cases[0].signatures[self._name])
        self._states = (history.last_check if self._is_value else history.states)(self._name)
        self._imprints = list(self._states.values())
        self.shared = Verdict()
        self._recall = Recall(self._states)
        # What it saw in the shared run, before the latest row of its own cases.
        self._at_first = Imprint()
        self._tried: dict[Attempt, Verdict] = {}
        self._best: Verdict | None = None
        self._budget = Budget(0)
        self._wrong: set[str] = set()
        self._is_random = False
        # For each set of lent helpers: those that were called, and if any result was reshaped.
        self._called: dict[frozenset[str], set[str]] = defaultdict(set)
        self._reshaped: set[frozenset[str]] = set()

    @property
    def is_settled(self) -> bool:
        return self.shared.passed and len(self.shared.outcomes) == len(self._cases)

    def share(self, shared: Sitting, case: Case, budget: Budget) -> None:
        """Other answers have been called here, so a failure stands only for what it then saw."""
        if self._is_value:
            digest = self._imprints[0].digest
            # Otherwise it may not be what it was at its check.
            if digest and shared.imprint(self._name, budget).digest == digest:
                self._recall.note(self._whole, case, self._shared(shared, case, budget), digest)
            return
        # Values that another answer left behind may be gone after the call.
        looks_first = self._imprints[-1].reads_data and shared.question != self._name
        if looks_first:
            self._at_first = shared.imprint(self._name, budget)
        outcome = self._shared(shared, case, budget)
        if not (outcome.failure and self._history.is_answered(self._name)):
            self._recall.settle(self._whole, case, outcome)
        elif is_accident(outcome):
            self._recall.note(self._whole, case, outcome)
        else:
            self._imprints.append(after := shared.imprint(self._name, budget))
            seen = self._at_first if self._imprints[-2].reads_data else after
            if seen.digest and (looks_first or seen.digest == after.digest):
                self._recall.note(self._whole, case, outcome, seen.digest)

    def _shared(self, shared: Sitting, case: Case, budget: Budget) -> Outcome:
        self.shared.add(case, outcome := shared.take(case, budget))
        self._is_random |= shared.notes.drew
        return outcome

    def helpers(self, wrong: set[str]) -> frozenset[str]:
        if self._effort != "all":
            return frozenset()
        by_accident = self.shared.passed or self.shared.had_accident
        return helpers_of(self._cases, self._history, self._imprints, by_accident, wrong)

    def best(self, wrong: set[str], budget: Budget) -> Verdict:
        if self.is_settled:
            return self.shared
        if self._effort == "first failure" and not self.shared.passed:
            failed = next(outcome for outcome in self.shared.outcomes.values() if outcome.failure)
            self.shared.outcomes = {c.name: failed for c in self._cases} | self.shared.outcomes
            return self.shared
        self._budget = budget
        for attempt in self._attempts(wrong):
            if attempt not in self._tried:
                self._try(attempt)
            if self._best and (self._best.passed or budget.used_up):
                break
        assert self._best
        if not self._best.passed:
            # An accident has it lent whatever any statement uses, which is nothing to tell of.
            used = helpers_of(self._cases, self._history, self._imprints, False, wrong)
            signatures = self._cases[0].signatures
            self._best.lent = {q for q in self._best.lent if q in used or is_value(signatures[q])}
            self._best.broken = next(filter(None, (v.broken for v in self._tried.values())), None)
        return self._best

    def _attempts(self, wrong: set[str]) -> Iterator[Attempt]:
        self._wrong, lendable = wrong, self.helpers(wrong)
        values = {name for name in lendable if not is_function(self._cases[0].signatures[name])}
        helpers = lendable - values
        if self.shared.passed and not (helpers & wrong or self._is_value):
            # The shared run was lost before it could tell.
            yield self._whole
        # Wrong helpers go first, so that the feedback is about this answer's own mistakes.
        yield from self._lending(helpers & wrong or self._suspects_of_a_hang(helpers))
        yield from self._lending(frozenset())
        # A lent value must stay unseen, so its attempt tells less. It counts only if it is better.
        if values & wrong:
            yield from self._lending(lendable & wrong)
        # Right ones are lent too, or mending a helper could lower this score.
        yield from filter(self._may_help, self._lending(helpers))
        # A value may be right in its own order or form, and so lead to another result here.
        if right := values.intersection(self._cases[0].rules.sources) - wrong:
            yield from filter(self._may_help, self._lending(lendable & wrong | right))
        if self._accidents(helpers) - self._accidents(frozenset()):
            for lent in mixes(helpers):
                yield from self._lending(lent)

    def _suspects_of_a_hang(self, helpers: frozenset[str]) -> frozenset[str]:
        """A right helper may be a slow one, and lending it can spare waiting for it again."""
        verdicts = (self.shared, *self._tried.values())
        return helpers if any(verdict.hung for verdict in verdicts) else frozenset()

    def _lending(self, lent: frozenset[str]) -> Iterator[Attempt]:
        history = self._history
        if lent not in self._called:
            # Hangs with other helpers say nothing of these.
            self._budget.hangs = 0
        # What hung or died may have done so in a helper that is now lent.
        stopped = {i for i in history.left_out if lent.isdisjoint(history.statements[i].mentions)}
        choices = [stopped]
        hoards = {i for i, step in history.steps.items() if step.memory >= _HOARD}
        if hoards and not self._cases[0].rules.is_choice:
            starved = {i for i in stopped if history.left_out[i].mistake.code == "memory"}
            choices.append(stopped - starved | hoards)
        for left_out, state in itertools.product(choices, self._states):
            # Beside a right helper, a namesake in a module is just more of this answer's code.
            yield (attempt := Attempt(*state, frozenset(left_out), lent, lent & self._wrong))
            as_returned = replace(attempt, in_own_form=False)
            if lent in self._reshaped and self._may_help(as_returned):
                yield as_returned

    def _may_help(self, attempt: Attempt) -> bool:
        """Not if the first wrong value comes out just the same in it."""
        best = self._best
        if best is None or best.had_accident or attempt in self._tried:
            return True
        case = min((c for c in self._cases if best.outcomes[c.name].failure), key=self._turn)
        if case.hidden and self._is_random:
            # It would only be a second throw of the dice.
            return False
        with closing(Sitting(self._start, attempt, self._history, Notes())) as sitting:
            outcome = self._take(sitting, attempt, case)
        return str(outcome.failure) != str(best.outcomes[case.name].failure)

    def _accidents(self, lent: frozenset[str]) -> set[object]:
        """Those that it met with, when lent exactly these."""
        verdicts = (verdict for attempt, verdict in self._tried.items() if attempt.lent == lent)
        return {accident for verdict in verdicts for accident in verdict.accidents}

    def _try(self, attempt: Attempt) -> None:
        """It stops as soon as it cannot be the best."""
        verdict = self._tried[attempt] = Verdict(lent=self._called[attempt.lent])
        possible = sum(case.points for case in self._cases)
        with closing(Sitting(self._start, attempt, self._history, Notes())) as sitting:
            for case in sorted(self._cases, key=self._turn):
                error = self._recall.error(attempt, case)
                if error and accident_in(error) in verdict.accidents:
                    verdict.add(case, error)
                else:
                    verdict.add(case, self._take(sitting, attempt, case))
                if self._best and verdict.cannot_beat(self._best, possible):
                    return
        verdict.conclude(self._cases)
        if not self._best or verdict.loss < self._best.loss:
            self._best = verdict

    def _take(self, sitting: Sitting, attempt: Attempt, case: Case) -> Outcome:
        outcome = self._recall.outcome(attempt, case) or sitting.take(case, self._budget)
        self._recall.note(attempt, case, outcome)
        self._called[attempt.lent] |= sitting.notes.called
        self._is_random |= sitting.notes.drew
        if sitting.notes.reshaped:
            self._reshaped.add(attempt.lent)
        return outcome

    def _turn(self, case: Case) -> tuple[bool, bool]:
        """Public cases first. Then those that failed before, which end a vain attempt soonest."""
        before = self._best and self._best.outcomes[case.name]
        return case.hidden, not (before and before.failure)
