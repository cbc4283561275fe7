"""What a question's cases saw, as pairs of the student's result and the right one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tarealab.evidence import Likeness, NoResult
from tarealab.explaining.reference import Reference
from tarealab.explaining.results import Sighting, Tolerance, is_data

if TYPE_CHECKING:
    from tarealab.cases import Outcome


def of_calls(
    outcomes: Sequence[Outcome], reference: Reference, tolerance: Tolerance
) -> Iterator[Sighting]:
    """Each against the solution's result for the same arguments."""
    for at, outcome in enumerate(outcomes):
        for call in (*outcome.evidence.calls, *outcome.evidence.further):
            # An error that the case went on from was only a trial of its own.
            is_last = call is outcome.evidence.calls[-1]
            was_caught = call.result is NoResult.RAISED and not is_last
            if was_caught or (arguments := reference.arguments(call)) is None:
                continue
            right = reference.result(arguments)
            is_readable = type(call.result) is NoResult or is_data(call.result)
            result = call.result if is_readable else NoResult.UNKNOWN
            got = reference.comparable(result, arguments)
            is_wrong = not tolerance.same(got, right)
            # A likeness is looser than the test, whose verdict on its last call stands.
            is_wrong |= isinstance(got, Likeness) and is_last and bool(outcome.failure)
            # Where a case accepts another result than the solution's, several are right.
            if type(right) is not NoResult and (outcome.failure or not is_wrong):
                yield Sighting(at, got, right, is_wrong, arguments, None, result)


def of_comparisons(outcomes: Sequence[Outcome], tolerance: Tolerance) -> Iterator[Sighting]:
    """Those that failed, and those of the same value that passed."""
    failures = {at: outcome.failure for at, outcome in enumerate(outcomes) if outcome.failure}
    failed = {at: failure.comparison for at, failure in failures.items() if failure.comparison}
    names = [comparison.what for comparison in failed.values()]
    if any(name != names[0] for name in names):
        return
    for at, outcome in enumerate(outcomes):
        for each in (each for each in outcome.evidence.comparisons if each.what in names):
            if tolerance.same(each.got, each.expected):
                yield Sighting(at, each.got, each.expected, False, what=each.what)
        if at in failed:
            yield Sighting(at, failed[at].got, failed[at].expected, True, what=names[0])
