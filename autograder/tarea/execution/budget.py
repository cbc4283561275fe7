"""How long things may take. The notebook has one budget, and each question has its own."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from tarealab.feedback.failure import Mistake

# After this many hangs, each statement or call gets only a part of the timeout.
PATIENCE, _BRIEF = 3, 1 / 20
# After the first number of timeouts no new work begins. After the second, even restarts end.
_ENOUGH, _TOO_MUCH = 8, 20
# A lost process costs at least this part of a timeout, which bounds how many can be lost.
_RESTART = 0.1
# The clock is sampled, so it cannot tell a shorter time from none.
_SHORTEST_SECONDS = 0.15

SKIPPED = Mistake(
    "skipped",
    es=(
        "Celdas sin ejecutar",
        "El cuaderno agotó su tiempo. Desde aquí solo se ejecutó lo que no llama a nada: "
        "importaciones, definiciones y asignaciones sencillas.",
    ),
    en=(
        "Cells left out",
        "The notebook used up its time. From here on, only what calls nothing was run: imports, "
        "definitions and plain assignments.",
    ),
)
OUT_OF_TIME = Mistake(
    "out_of_time",
    es=("Tiempo agotado", "No quedó tiempo para este test. Acelera tus funciones más lentas."),
    en=("Out of time", "No time was left for this test. Speed up your slowest functions."),
)


class Stop(Exception):
    """The process was lost: it hung, died or passed a limit."""

    def __init__(self, mistake: Mistake, hung: bool) -> None:
        self.mistake, self.hung = mistake, hung


@dataclass
class Budget:
    timeout: float
    # The most that any limit may be just now, so that all get a turn before a deadline.
    share: Callable[[], float]
    spent: float = 0.0
    hangs: int = 0
    # The answers that a hanging statement named. Their hangs shorten no other statement's time.
    hanging: set[str] = field(default_factory=set)

    def limit(self, answers: Collection[str] = (), is_proven: bool = False) -> float:
        """The seconds that the next call gets, or the next statement if it names these answers."""
        is_patient = is_proven or (self.hangs < PATIENCE and self.hanging.isdisjoint(answers))
        usual = self.timeout if is_patient else max(self.timeout * _BRIEF, _SHORTEST_SECONDS)
        return min(usual, self.timeout, self.share())

    @property
    def used_up(self) -> bool:
        return self.spent >= _ENOUGH * self.timeout

    @property
    def overdrawn(self) -> bool:
        return self.spent >= _TOO_MUCH * self.timeout

    def lose_process(self, hung: bool, answers: Collection[str] = ()) -> None:
        if not hung:
            self.spent += _RESTART * self.timeout
        elif answers:
            self.hanging.update(answers)
        else:
            self.hangs += 1
