"""Attempts, and what the policy needs of a run that carries one out."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from tarea.records import Imprint, Statement
from tarealab.calling import Description
from tarealab.crossing.visit import Visit
from tarealab.failure import Failure, Mistake


@dataclass(frozen=True)
class Attempt:
    """One way to run a notebook, from the top, in a new process."""

    # How many of its statements to run. None for all.
    upto: int | None = None
    # If not 0, the last of them runs only as far as this one of the checks that it makes.
    pause: int = 0
    left_out: frozenset[int] = frozenset()
    # The questions whose reference answers replace the student's, where those are defined.
    lent: frozenset[str] = frozenset()
    # Those of them that also replace any function of their name in the student's modules.
    in_modules: frozenset[str] = frozenset()
    # Whether lent results take the form of the student's own, such as a list or a column.
    in_own_form: bool = True


@dataclass(frozen=True)
class Step:
    """What one statement was seen to do."""

    failure: Failure | None = None
    # The answers that it defined, and those that it checked.
    defined: Mapping[str, Description] = field(default_factory=dict)
    checked: Sequence[str] = ()
    # Whether it may have gone on after those checks, as a loop or a function does.
    midway: bool = False
    # It called nothing and changed nothing. At most it gave a value to a new name.
    harmless: bool = False
    # The part of the memory limit that it took and kept.
    memory: float = 0.0


@dataclass
class Notes:
    """What a run and its sitting tell each other about the calls."""

    # The lent functions that were called.
    called: set[str] = field(default_factory=set)
    # Whether a result had to be put in the student's own form.
    reshaped: bool = False
    # Whether the case under way drew random numbers.
    drew: bool = False
    # Set for the run: the case is hidden, so nothing of its calls may be kept for another run.
    hidden: bool = False
    # The case under way.
    visit: Visit | None = None


class Stop(Exception):
    """The process was lost: it hung, died or passed a limit."""

    def __init__(self, mistake: Mistake, hung: bool) -> None:
        self.mistake = mistake
        self.hung = hung


class Run(Protocol):
    """A process that carries out one attempt. After a `Stop` it can only be closed."""

    @property
    def seconds(self) -> float:
        """Its own time so far."""

    def statements(self) -> Sequence[Statement]:
        """The whole notebook's. Only to be asked before any has run."""

    def execute(self, index: int, limit: float, pause: int) -> Step: ...

    def call(
        self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any], seed: str, limit: float
    ) -> Any:
        """As `Student.call`, on the answer's latest definition."""

    def operate(self, operation: str, arguments: Any, seed: str, limit: float) -> Any:
        """As `Student.operate`."""

    def imprints(self, names: Collection[str], limit: float) -> Mapping[str, Imprint]:
        """What each of these answers can see now."""

    def close(self) -> None: ...


Start = Callable[[Attempt, Notes], Run]
