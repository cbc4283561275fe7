"""What a question's cases saw, as pairs of the student's result and the right one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tarealab.feedback.evidence import Likeness, NoResult
from tarealab.testing.reference import Reference
from tarealab.testing.results import Observation, Tolerance, is_data

if TYPE_CHECKING:
    from tarealab.testing.cases import Outcome


def of_calls(
    outcomes: Sequence[Outcome], reference: Reference, tolerance: Tolerance
) -> Iterator[Observation]:
    """Each call to the answer, beside the solution's result for the same arguments."""
    for at, outcome in enumerate(outcomes):
        for call in (*outcome.evidence.calls, *outcome.evidence.further):
            # An error that the case went on from was only a trial of its own.
            is_last = call is outcome.evidence.calls[-1]
            was_caught = call.result is NoResult.RAISED and not (is_last or call.is_extra)
            if was_caught or (arguments := reference.arguments(call)) is None:
                continue
            right = reference.result(arguments, **(arguments if call.is_extra else {}))
            is_readable = type(call.result) is NoResult or is_data(call.result)
            result = call.result if is_readable else NoResult.UNKNOWN
            got = reference.comparable(result, arguments)
            is_wrong = not tolerance.same(got, right)
            # A likeness is looser than the test, whose verdict on its last call stands.
            is_wrong |= isinstance(got, Likeness) and is_last and bool(outcome.failure)
            # Where a case accepts another result than the solution's, several are right.
            if type(right) is not NoResult and (outcome.failure or not is_wrong):
                is_further = any(call is each for each in outcome.evidence.further)
                seen = Observation(at, got, right, is_wrong, arguments, as_returned=result)
                yield replace(seen, is_further=is_further, is_extra=call.is_extra)


def of_comparisons(outcomes: Sequence[Outcome], goes_on: bool) -> Iterator[Observation]:
    """The comparisons that failed, and those of the same value that passed.

    With `goes_on`, also those that a case would have failed after its first.
    """
    failed = [
        (at, failure.comparison)
        for at, outcome in enumerate(outcomes)
        for failure in (outcome.failure, *outcome.evidence.later * goes_on)
        if failure and failure.comparison
    ]
    passed = [(at, each) for at, o in enumerate(outcomes) for each in o.evidence.comparisons]
    if failed and all(each.what == failed[0][1].what for _, each in failed):
        for number, (at, each) in enumerate(failed + passed):
            if each.what == failed[0][1].what:
                is_wrong = number < len(failed)
                yield Observation(at, each.got, each.expected, is_wrong, {}, each.what, None, True)
