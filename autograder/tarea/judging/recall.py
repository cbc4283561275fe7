"""The outcomes that another run would only repeat."""

from collections.abc import Mapping
from dataclasses import replace

from tarea.judging.runs import Attempt
from tarea.judging.verdicts import is_accident
from tarea.records import Imprint
from tarealab.cases import Case, Outcome

# An attempt but for how far it runs, what the answer sees there (or else how far), and a case.
_Key = tuple[Attempt, object, str]


class Recall:
    """Of one question. Two of its states with the same imprint are one to it."""

    def __init__(self, states: Mapping[tuple[int | None, int], Imprint]) -> None:
        self._states = states
        self._settled: dict[_Key, Outcome] = {}
        self._errors: dict[_Key, Outcome] = {}

    def outcome(self, attempt: Attempt, case: Case) -> Outcome | None:
        return self._settled.get(self._key(attempt, case))

    def error(self, attempt: Attempt, case: Case) -> Outcome | None:
        """An accident may not come again. It stands only if another case meets the same one."""
        return self._errors.get(self._key(attempt, case))

    def settle(self, attempt: Attempt, case: Case, outcome: Outcome) -> None:
        self._settled[self._key(attempt, case)] = outcome

    def note(self, attempt: Attempt, case: Case, outcome: Outcome, seen: str | None = None) -> None:
        """`seen` is the digest of what the answer saw, if other answers may have changed that."""
        if not is_accident(outcome):
            self._settled[self._key(attempt, case, seen)] = outcome
        elif outcome.failure and outcome.failure.detail:
            # A hang or a crash has no detail, so two of them may look alike and not be.
            self._errors[self._key(attempt, case, seen)] = outcome

    def _key(self, attempt: Attempt, case: Case, seen: str | None = None) -> _Key:
        state = attempt.upto, attempt.pause
        sight = seen or self._states[state].digest or state
        return replace(attempt, upto=None, pause=0), sight, case.name
