"""What a failed case goes on to ask of the answer, since one wrong result seldom shows its cause.

None of it changes the case's verdict, and each call gets little time.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from tarealab.feedback import mistakes
from tarealab.feedback.evidence import Call, Evidence, NoResult, gathering
from tarealab.feedback.failure import Failure
from tarealab.rpc.client import Client
from tarealab.testing.reference import Reference

# For each argument, how many other values of it are tried.
_MOST_OTHERS = 2


def probe(
    client: Client,
    reference: Reference,
    number: int,
    run_case: Callable[[], object],
    failure: Failure,
    evidence: Evidence,
) -> Failure:
    """Add to the `evidence` of the case with this `number`.

    Returns its failure, with anything more that is now known of it.
    """
    code, known, rules = failure.mistake.code, client.baseline.calls, client.rules
    client.is_probing = True
    if code == mistakes.NOT_FINITE.code and evidence.calls:
        return _float_error(client, evidence.calls[-1]) or failure
    if evidence.calls and code not in mistakes.STOPS:
        # These are the calls that a right answer gets too, so a wrong one takes no longer.
        rest = [] if code in mistakes.ACCIDENTS else known[len(evidence.calls) :]
        calls = [call for call in rest if call.result is not NoResult.RAISED]
        # A result with so few digits matches many causes by chance, so it takes more of them.
        if any(type(call.result) in (bool, int, str) for call in known):
            calls += _recombined(reference, number, evidence.calls[-1])
        _make(client, list(filter(reference.arguments, calls)), evidence)
    may_earn = not rules.is_choice and (rules.partial or failure.mistake.credit == "slip")
    if may_earn and failure.comparison and client.baseline.is_known and not reference.is_described:
        # A slip earns its credit only if nothing else is wrong in the rest of the case.
        with gathering(again := Evidence(goes_on=True)):
            last = _failure_of(run_case)
        evidence.later += again.later
        evidence.later += [last] if last and last.mistake.code not in mistakes.STOPS else []
    return failure


def _make(client: Client, calls: Sequence[Call], evidence: Evidence) -> None:
    for call in calls:
        with gathering(seen := Evidence()):
            met = _failure_of(partial(client.call, client.question, call.args, call.kwargs))
        if met and met.mistake.code in mistakes.STOPS:
            return
        evidence.further += [replace(made, is_extra=call.is_extra) for made in seen.calls]
        evidence.later += [met] if met and not call.is_extra else []


def _float_error(client: Client, call: Call) -> Failure | None:
    """The failure for the operation that made a NaN, found by having NumPy raise an error."""
    client.options["float_errors"] = "raise"
    met = _failure_of(partial(client.call, client.question, call.args, call.kwargs))
    for sign, mistake in mistakes.FLOAT_ERRORS.items():
        if met and met.detail and met.detail["en"].startswith(f"FloatingPointError: {sign}"):
            return Failure(mistake, met.detail, met.location)
    return None


def _failure_of(attempt: Callable[[], object]) -> Failure | None:
    try:
        attempt()
    except Failure as failure:
        return failure
    except Exception:
        return Failure(mistakes.NOT_AS_ASKED)
    return None


def _recombined(reference: Reference, number: int, call: Call) -> Iterator[Call]:
    """The call with one argument taken from another. A public case borrows no hidden argument."""
    is_hidden = reference.asked[number][0]
    known = [c for hidden, calls in reference.asked.values() if hidden <= is_hidden for c in calls]
    alike = [c for c in known if len(c.args) == len(call.args) > 1 and reference.arguments(c)]
    for at, own in enumerate(call.args if reference.arguments(call) else ()):
        others = {pickle.dumps(each.args[at]): each.args[at] for each in alike}
        others.pop(pickle.dumps(own), None)
        # Each case begins further along, so that between them they try more values.
        values, start = list(others.values()), number * _MOST_OTHERS % max(len(others), 1)
        for value in (values[start:] + values[:start])[:_MOST_OTHERS]:
            yield Call((*call.args[:at], value, *call.args[at + 1 :]), call.kwargs, is_extra=True)
