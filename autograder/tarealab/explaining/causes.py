"""From the outcomes of a question's cases to the cause that they all agree on, and its credit."""

from __future__ import annotations

import copy
import functools
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from tarealab.explaining import observations, words
from tarealab.explaining.arguments import misreadings
from tarealab.explaining.inputs import telling_trait
from tarealab.explaining.relations import relations
from tarealab.explaining.standard import proven
from tarealab.feedback import mistakes
from tarealab.feedback.credit import Credit
from tarealab.feedback.evidence import NoResult
from tarealab.feedback.failure import Failure, General, Mistake
from tarealab.feedback.text import Text
from tarealab.testing.results import Observation, Tolerance

if TYPE_CHECKING:
    from tarealab.testing.cases import Case, Outcome


@dataclass(frozen=True)
class Explanation:
    # The same outcomes, with each failure named after its cause.
    outcomes: Sequence[Outcome]
    credit: Credit | None = None


@dataclass(frozen=True)
class _Cause:
    mistake: Mistake
    # The failing cases that it accounts for. It need not account for an accident.
    cases: frozenset[int]
    # Whether nothing else was found wrong in them.
    is_all: bool
    figures: Text | None = None
    # The cases whose result it cannot predict. They take its name only if they have no other.
    unforeseen: frozenset[int] = frozenset()
    # Whether it is only what the test says of any wrong value that it does not know.
    is_fallback: bool = False


def explain(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Explanation:
    """Find the cause of a question's failures. The public cases must come first."""
    failures = {at: outcome.failure for at, outcome in enumerate(outcomes) if outcome.failure}
    is_unanswered = any(failure.mistake.code in mistakes.NO_ANSWER for failure in failures.values())
    if not failures or is_unanswered or cases[0].rules.is_choice:
        return Explanation(outcomes)
    inquiry = _Inquiry(cases, outcomes, failures)
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        constant = inquiry.constant()
        cause = inquiry.by_the_author() or constant or inquiry.agreed()
        if not cause or cause.is_fallback:
            cause = inquiry.general() or cause
    told = {at: inquiry.unrefuted(failure) for at, failure in failures.items()}
    if cause:
        nameless = {at for at in cause.unforeseen if at in told and told[at].mistake.vague}
        told |= {
            at: failures[at].renamed(cause.mistake, cause.figures) for at in cause.cases | nameless
        }
    elif trait := telling_trait(inquiry.calls):
        told = {at: _only_when(failure, trait) for at, failure in told.items()}

    def credit_of(mistake: Mistake) -> Credit | None:
        return mistake.credit if cases[0].rules.partial or type(mistake) is not General else None

    named = [failure.mistake for failure in told.values()] + [words.CONSTANT] * bool(constant)
    credit: Credit | None = "made_up" if "made_up" in map(credit_of, named) else None
    if not credit and cause and cause.is_all and cause.cases == failures.keys():
        credit = credit_of(cause.mistake)
    return Explanation([replace(o, failure=told.get(at)) for at, o in enumerate(outcomes)], credit)


def _as_seen(mistake: Mistake) -> Mistake:
    """The mistake, with a hint that says that only the results were checked, and not the code."""
    other = copy.copy(mistake)
    other.hint = mistakes.AS_SEEN.followed_by(mistake.hint)
    return other


def _only_when(failure: Failure, trait: Text) -> Failure:
    mistake, only_when = failure.mistake, words.ONLY_WHEN.format(trait=trait)
    if mistake.vague:
        return failure.renamed(only_when)
    is_an_accident = _is_an_error(failure) or mistake.code == mistakes.NO_RETURN.code
    return failure.renamed(mistake.followed_by(only_when.hint)) if is_an_accident else failure


def _is_an_error(failure: Failure) -> bool:
    """An accident that the answer's own arithmetic may have caused."""
    return failure.mistake.code in (mistakes.RAISED.code, mistakes.NOT_FINITE.code)


class _Inquiry:
    def __init__(
        self, cases: Sequence[Case], outcomes: Sequence[Outcome], failures: dict[int, Failure]
    ) -> None:
        self._cases, self._outcomes, self._failures = cases, outcomes, failures
        self._reference = cases[0].reference
        # The failures that came of a result, all of which a cause must account for.
        self._judged = {
            at for at, f in failures.items() if f.mistake.code not in mistakes.ACCIDENTS
        }
        self._explicable = self._judged | {at for at, f in failures.items() if _is_an_error(f)}
        compared = [f.comparison for f in failures.values() if f.comparison]
        compared = compared or [each for o in outcomes for each in o.evidence.comparisons]
        tolerances = [(max(each.tol, 1e-6), each.rel) for each in compared]
        self._tolerance = Tolerance(*min(tolerances, default=(self._reference.tolerance, 0.0)))
        calls = observations.of_calls(outcomes, self._reference, self._tolerance)
        self.calls = list(calls) if self._reference.has_results else []
        self._returned = [seen for seen in self.calls if seen.got is not NoResult.RAISED]
        self._own = [seen for seen in self.calls if not seen.is_extra]
        self._later = [failure for outcome in outcomes for failure in outcome.evidence.later]
        self._raises_later = any(f.mistake.code in mistakes.ACCIDENTS for f in self._later)
        self._tried: set[str] = set()

    def by_the_author(self) -> _Cause | None:
        """The mistake in the test file's `mistaken` that gives the student's every result."""
        listed = functools.cache(lambda at: self._reference.mistakes(self._own[at].arguments))
        for number, (mistake, _) in enumerate(listed(0) if self._own else ()):
            self._tried.add(mistake.code)
            if cause := self._predicted(mistake, lambda at, n=number: listed(at)[n][1]()):  # type: ignore[misc]
                return cause
        return None

    def agreed(self) -> _Cause | None:
        """A mistake that one case has named, and that every other case names or matches too."""
        failures = self._failures
        for failure in (failures[at] for at in sorted(self._judged)):
            mistake = failure.mistake
            cases = frozenset(at for at, f in failures.items() if f.agrees_with(mistake))
            if not mistake.vague and self._judged <= cases:
                # If the author's version of it gave something else, it takes two matches by value.
                matches = sum(bool(failures[at].looks_like(mistake.code)) for at in cases)
                if mistake.code in self._tried and matches < 2:
                    return None
                is_all = all(later.agrees_with(mistake) for later in self._later)
                told = _as_seen(mistake) if failure.otherwise else mistake
                is_fallback = bool(failure.comparison and failure.comparison.otherwise is mistake)
                return _Cause(told, cases, is_all, is_fallback=is_fallback)
        return None

    def unrefuted(self, failure: Failure) -> Failure:
        """The failure, without a mistake that matched by chance, as another case has shown."""
        if not failure.otherwise:
            return failure
        others = (self._failures[at].agrees_with(failure.mistake) for at in self._judged)
        is_refuted = failure.mistake.code in self._tried or False in others
        return failure.renamed(failure.otherwise if is_refuted else _as_seen(failure.mistake))

    def constant(self) -> _Cause | None:
        """The cause for an answer that always returns the same, or only the public examples."""
        calls = [replace(seen, got=seen.as_returned) for seen in self.calls]
        if any(seen.got is None or type(seen.got) is NoResult for seen in calls):
            return None
        examples = [s for s in calls if not (s.is_wrong or self._cases[s.case].hidden)]
        rest = [s for s in calls if s.is_wrong or self._cases[s.case].hidden]
        taken = zip(self._cases, self._outcomes, strict=True)
        passes_hidden = any(case.hidden and not outcome.failure for case, outcome in taken)
        tables = [] if passes_hidden else [(rest, rest[:1]), (rest, examples)]
        for these, known in [(calls, calls[:1]), *tables]:

            def repeated(seen: Observation, known: Any = known) -> Any:
                equal = (each for each in known if Tolerance(0).same(seen.got, each.got))
                return next(equal, known[0]).got

            # A result that is known is no evidence, nor is one that ought to be repeated.
            others = [s for s in these if not any(s is each for each in known)]
            if known and not all(self._tolerance.same(s.right, these[0].right) for s in these):
                cases = proven(others, repeated, choices=len(known))
                cases |= {seen.case for seen in known if seen.is_wrong and cases}
                if cause := self._cause(words.CONSTANT, cases, True):
                    return cause
        return None

    def general(self) -> _Cause | None:
        # If it holds only for what was compared, and not for all the results, more is wrong.
        has_whole = self._judged <= {seen.case for seen in self._returned if seen.is_wrong}
        is_compared = all(later.comparison for later in self._later) and not has_whole
        for seen, is_all in (
            (self._returned, not self._raises_later),
            (list(observations.of_comparisons(self._outcomes, goes_on=True)), is_compared),
            (list(observations.of_comparisons(self._outcomes, goes_on=False)), False),
        ):
            for mistake, cases, figures in relations(seen) if seen else ():
                if cause := self._cause(mistake, cases, is_all):
                    return replace(cause, figures=figures)
        calls = sorted(self._returned, key=lambda seen: seen.rank) if has_whole else []
        for mistake, change in misreadings(self._own, self._reference) if calls else ():

            def predict(seen: Observation, change: Any = change) -> Any:
                return self._reference.result(seen.arguments, **change(seen.arguments))

            if cause := self._cause(mistake, proven(calls, predict), not self._raises_later):
                return cause
        return None

    def _predicted(self, mistake: Mistake, predict: Callable[[int], Any]) -> _Cause | None:
        """An author's mistake as the cause, if it gives the student's result at each call."""
        explained, unforeseen, matches, is_all = [], set(), 0, not self._raises_later
        for at, seen in sorted(enumerate(self._own), key=lambda pair: pair[1].rank):
            outcome = predict(at)
            if outcome is ...:
                unforeseen.add(seen.case)
            elif self._tolerance.same(seen.got, outcome):
                explained.append(seen)
                matches += seen.is_wrong and outcome is not NoResult.RAISED
            elif seen.is_further:
                # Something else is wrong too, which the test did not get as far as.
                is_all &= not seen.is_wrong
            elif seen.case in self._judged or not seen.is_wrong:
                return None
        cases = frozenset(seen.case for seen in explained if seen.is_wrong) & self._explicable
        # It may also be one that raises an error wherever it is not right.
        only_raises = len(explained) == len(self._own) > len(cases) > 0
        if (matches or only_raises) and self._judged <= cases | unforeseen:
            # Where it foretells nothing, the case itself may have found the same mistake.
            cases |= {at for at in self._judged if self._failures[at].agrees_with(mistake)}
            return _Cause(_as_seen(mistake), cases, is_all, None, frozenset(unforeseen))
        return None

    def _cause(self, mistake: Mistake, cases: frozenset[int], is_all: bool) -> _Cause | None:
        """A general cause, if it shows what went wrong in every case that came to a result."""
        cases &= self._explicable
        return _Cause(mistake, cases, is_all) if cases and self._judged <= cases else None
