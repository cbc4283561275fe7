"""What a notebook's statements were seen to do in one run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tarea.judging.runs import Step
from tarea.records import Imprint, Statement
from tarealab.calling import Description
from tarealab.failure import Failure
from tarealab.running.causes import why_missing

_MOST_STATES = 12


class Problem(Failure):
    """A statement's failure. It came before any test, so it can quote no hidden input."""


@dataclass
class History:
    statements: Sequence[Statement] = ()
    # By statement: what those that ran did, and why the others were left out.
    steps: dict[int, Step] = field(default_factory=dict)
    left_out: dict[int, Failure] = field(default_factory=dict)
    # The answers that may be judged just before a statement, or at the end, and what each saw.
    checkpoints: dict[int | None, Mapping[str, Imprint]] = field(default_factory=dict)

    @property
    def problems(self) -> dict[int, Failure]:
        raised = {index: step.failure for index, step in self.steps.items() if step.failure}
        return self.left_out | raised

    def definition(self, name: str, before: int | None = None) -> int | None:
        """The statement that last defined an answer. It replaces all before it."""
        steps = (at for at in reversed(self.steps) if before is None or at < before)
        return next((at for at in steps if name in self.steps[at].defined), None)

    def describe(self, name: str) -> Description:
        at = self.definition(name)
        return Description() if at is None else self.steps[at].defined[name]

    def is_answered(self, name: str) -> bool:
        return self.describe(name).defined and not self.describe(name).blank

    def states(self, name: str) -> dict[tuple[int | None, int], Imprint]:
        """An answer's `upto` and `pause`: its checks, latest first, its definition, and the end."""
        found: dict[tuple[int | None, int], Imprint] = {}
        at = self.definition(name)
        if at is not None and self.is_answered(name):
            for index in (index for index in self.steps if index > at):
                if name in self.checkpoints.get(index, ()):
                    found[index, 0] = self.checkpoints[index][name]
                if (step := self.steps[index]).midway:
                    pauses = (n for n, checked in enumerate(step.checked, 1) if checked == name)
                    found |= {(index + 1, pause): Imprint() for pause in pauses}
        states, end = list(found.items()), ((None, 0), self.checkpoints[None][name])
        return dict([*states[::-1][:_MOST_STATES], *states[:1], end])

    def checked_at(self, name: str) -> int | None:
        """A value's last check. None too if it was first written below that, so no try is lost."""
        at = max(
            (index for index, step in self.steps.items() if name in step.checked), default=None
        )
        if at is None or self.definition(name, before=at + 1) == self.definition(name):
            return at
        before = self.definition(name, before=at + 1)
        is_blank = before is None or self.steps[before].defined[name].blank
        return None if is_blank and not self._failed_to_bind(name, at) else at

    def last_check(self, name: str) -> dict[tuple[int | None, int], Imprint]:
        """The one state in which a value is judged. It is the end, if it has no check."""
        at = self.checked_at(name)
        if at is not None and (step := self.steps[at]).midway:
            pause = len(step.checked) - list(step.checked)[::-1].index(name)
            return {(at + 1, pause): Imprint()}
        later = (i for i in self.steps if at is not None and i > at)
        upto = next((index for index in later if name in self.checkpoints.get(index, ())), None)
        return {(upto, 0): self.checkpoints[upto][name]}

    def _failed_to_bind(self, name: str, before: int) -> bool:
        return any(at < before and name in self.statements[at].binds for at in self.problems)

    def why_missing(self, name: str | None, before: int | None = None) -> Failure | None:
        binds = [statement.binds for statement in self.statements[:before]]
        return why_missing(name, binds, self.problems) if name else None
