"""From the outcomes of a question's cases to the cause that they all agree on, and its credit."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from tarealab import mistakes
from tarealab.credit import Credit
from tarealab.evidence import NoResult
from tarealab.explaining import sightings, words
from tarealab.explaining.arguments import misreadings
from tarealab.explaining.inputs import telling_trait
from tarealab.explaining.relations import relation
from tarealab.explaining.results import Sighting, Tolerance
from tarealab.failure import Failure, General, Mistake
from tarealab.text import Text

if TYPE_CHECKING:
    from tarealab.cases import Case, Outcome


@dataclass(frozen=True)
class Explanation:
    # With each failure under the name of its cause.
    outcomes: Sequence[Outcome]
    credit: Credit | None = None


@dataclass(frozen=True)
class _Cause:
    mistake: Mistake
    # The failing cases that it accounts for. It need not account for an accident.
    cases: frozenset[int]
    figures: Text | None = None
    # Those that it does not foretell. They take its name only if they have none.
    unforeseen: frozenset[int] = frozenset()


def explain(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Explanation:
    """Both are in the same order, with the public cases first."""
    failures = {at: outcome.failure for at, outcome in enumerate(outcomes) if outcome.failure}
    is_unanswered = any(failure.mistake.code in mistakes.NO_ANSWER for failure in failures.values())
    if not failures or is_unanswered or cases[0].rules.is_choice:
        return Explanation(outcomes)
    inquiry = _Inquiry(cases, outcomes, failures)
    constant = inquiry.constant()
    cause = inquiry.by_the_author() or constant or inquiry.agreed() or inquiry.general()
    told = {at: inquiry.unrefuted(failure) for at, failure in failures.items()}
    if cause:
        nameless = {at for at in cause.unforeseen if at in told and told[at].mistake.vague}
        told |= {
            at: failures[at].renamed(cause.mistake, cause.figures) for at in cause.cases | nameless
        }
    elif trait := inquiry.trait():
        told = {at: _only_when(failure, trait) for at, failure in told.items()}

    def credit_of(mistake: Mistake) -> Credit | None:
        return mistake.credit if cases[0].rules.partial or type(mistake) is not General else None

    named = [failure.mistake for failure in told.values()] + [words.CONSTANT] * bool(constant)
    credit: Credit | None = "made_up" if "made_up" in map(credit_of, named) else None
    if not credit and cause and cause.cases == failures.keys():
        credit = credit_of(cause.mistake)
    return Explanation([replace(o, failure=told.get(at)) for at, o in enumerate(outcomes)], credit)


def _only_when(failure: Failure, trait: Text) -> Failure:
    mistake, only_when = failure.mistake, words.ONLY_WHEN.format(trait=trait)
    if mistake.vague:
        return failure.renamed(only_when.followed_by(mistake.hint))
    return (
        failure.renamed(mistake.followed_by(only_when.hint)) if _is_an_error(failure) else failure
    )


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
        calls = sightings.of_calls(outcomes, self._reference, self._tolerance)
        self._calls = list(calls) if self._reference.has_results else []
        self._tried: set[str] = set()

    def by_the_author(self) -> _Cause | None:
        """One of the test file's `mistaken` results, at every call."""
        listed = functools.cache(lambda at: self._reference.mistakes(self._calls[at].arguments))
        for number, (mistake, _) in enumerate(listed(0) if self._calls else ()):
            self._tried.add(mistake.code)
            if cause := self._predicted(mistake, lambda at, n=number: listed(at)[n][1]()):  # type: ignore[misc]
                return cause
        return None

    def agreed(self) -> _Cause | None:
        """One that a case has named, and that every other names or finds as well."""
        failures = self._failures
        for mistake in (failures[at].mistake for at in sorted(self._judged)):
            cases = frozenset(at for at, f in failures.items() if f.agrees_with(mistake))
            if not mistake.vague and self._judged <= cases:
                # If the author's version of it gave something else, it takes two matches by value.
                matches = sum(bool(failures[at].looks_like(mistake.code)) for at in cases)
                return (
                    None if mistake.code in self._tried and matches < 2 else _Cause(mistake, cases)
                )
        return None

    def unrefuted(self, failure: Failure) -> Failure:
        """A result that looks like a mistake's is only a chance match, if another does not."""
        others = (self._failures[at].agrees_with(failure.mistake) for at in self._judged)
        if failure.otherwise and (failure.mistake.code in self._tried or False in others):
            return failure.renamed(failure.otherwise)
        return failure

    def constant(self) -> _Cause | None:
        """The same result for every input, or only those of the public examples."""
        calls, exactly = self._calls, Tolerance(1e-12)
        if any(s.as_returned is None or type(s.as_returned) is NoResult for s in calls):
            return None

        def repeats(these: Sequence[Sighting], those: Sequence[Sighting]) -> bool:
            """Where the right results differ."""
            return not all(self._tolerance.same(s.right, these[0].right) for s in these) and all(
                any(exactly.same(s.as_returned, other.as_returned) for other in those)
                for s in these
            )

        examples = [s for s in calls if not (s.is_wrong or self._cases[s.case].hidden)]
        rest = [s for s in calls if s.is_wrong or self._cases[s.case].hidden]
        passes_hidden = any(case.hidden and not outcome.failure for case, outcome in self._pairs())
        is_a_table = not passes_hidden and (repeats(rest, rest[:1]) or repeats(rest, examples))
        return (
            self._cause(words.CONSTANT, calls) if repeats(calls, calls[:1]) or is_a_table else None
        )

    def general(self) -> _Cause | None:
        returned = [s for s in self._calls if s.got is not NoResult.RAISED]
        if self._spans(returned) and (found := relation(returned, self._tolerance)):
            return self._cause(found[0], returned, found[1])
        compared = list(sightings.of_comparisons(self._outcomes, self._tolerance))
        if self._spans(compared) and (found := relation(compared, self._tolerance)):
            # If it does not hold for the whole results, it is not their only mistake.
            mistake = copy.copy(found[0])
            mistake.credit = None if self._spans(returned) else mistake.credit
            return self._cause(mistake, compared, found[1])
        if not self._spans(returned):
            return None
        for mistake, change in misreadings(self._calls, self._reference):

            def predict(at: int, change: Any = change) -> Any:
                arguments = self._calls[at].arguments
                return self._reference.result(arguments, **change(arguments))

            if cause := self._predicted(mistake, predict, least=2):
                return cause
        return None

    def trait(self) -> Text | None:
        failing, passing, public = [], [], []
        for case, outcome in self._pairs():
            calls = [
                self._reference.arguments(call, False) or {} for call in outcome.evidence.calls
            ]
            if outcome.failure and not calls:
                return None
            public += [] if case.hidden else calls
            failing += [calls.pop()] if outcome.failure else []
            passing += calls
        # One wrong result has too many traits by chance. An error has its own message too.
        if len(failing) < 2 and self._judged:
            return None
        # A case may make all its calls before it looks at any result.
        passing = [each for each in passing if not self._went_wrong(each)]
        return telling_trait(failing, passing, public)

    def _went_wrong(self, arguments: dict[str, Any]) -> bool:
        wrong = (s.arguments.values() for s in self._calls if s.is_wrong)
        return any(
            all(a is b or b is ... for a, b in zip(w, arguments.values(), strict=False))
            for w in wrong
        )

    def _predicted(
        self, mistake: Mistake, predict: Callable[[int], Any], least: int = 1
    ) -> _Cause | None:
        """It must give the student's result at each call. `least` of those must be wrong values."""
        explained, unforeseen, matches = [], set(), 0
        for at, seen in sorted(enumerate(self._calls), key=lambda pair: not pair[1].is_wrong):
            outcome = predict(at)
            if outcome is ...:
                unforeseen.add(seen.case)
            elif self._tolerance.same(seen.got, outcome):
                explained.append(seen)
                matches += seen.is_wrong and outcome is not NoResult.RAISED
            elif seen.case in self._judged or not seen.is_wrong:
                return None
        # One wrong value may be chance, unless the mistake also foretold many right ones.
        is_enough = matches >= least or (matches > 0 and len(self._calls) > 4)
        cases = self._cases_of(explained)
        # The author's may also be one that raises an error wherever it is not right.
        only_raises = least == 1 and len(explained) == len(self._calls) > len(cases) > 0
        if (is_enough or only_raises) and self._judged <= cases | unforeseen:
            # Where it foretells nothing, the case itself may have found the same mistake.
            cases |= {at for at in self._judged if self._failures[at].agrees_with(mistake)}
            return _Cause(mistake, cases, None, frozenset(unforeseen))
        return None

    def _cause(
        self, mistake: Mistake, explained: Sequence[Sighting], figures: Text | None = None
    ) -> _Cause | None:
        return (
            _Cause(mistake, self._cases_of(explained), figures) if self._spans(explained) else None
        )

    def _spans(self, seen: Sequence[Sighting]) -> bool:
        """Whether they show what went wrong in every case that came to a result."""
        cases = self._cases_of(seen)
        return bool(cases) and self._judged <= cases

    def _cases_of(self, seen: Sequence[Sighting]) -> frozenset[int]:
        return frozenset(each.case for each in seen if each.is_wrong) & self._explicable

    def _pairs(self) -> Iterable[tuple[Case, Outcome]]:
        return zip(self._cases, self._outcomes, strict=True)
