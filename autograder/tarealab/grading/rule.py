"""The rule that decides a grade. `grade`, `audit`, Gradescope and `submit.py` all follow it.

1. An answer is looked at in three places: at its first check, at its last check, and at the
   notebook's end. With no check, the end of the cell that gives it stands for the checks.
2. If it fails, it is looked at once more, in a second run where the earlier answers are the
   solution's.
3. The best of these counts. A choice is looked at only once, since another try would be a guess:
   at its last check or else the end or, if it is worked out from a wrong answer, in the second run.
4. A case that hangs or crashes loses only itself. A statement that does is left out.

This file starts no process. A `Run` and its `Place`s do that, and they see to the fourth point.
The second run follows a plan, so its places are worked out apart, in `tarea.judging.planner`.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tarealab.feedback.questions import is_value
from tarealab.grading.looks import Look
from tarealab.running.history import Pause
from tarealab.runtime.calling import Description
from tarealab.testing.cases import Case, Outcome

# Each question's cases, public ones first. The questions are in the notebook's order.
Questions = Mapping[str, Sequence[Case]]


class NeverEnds(Exception):
    """The notebook used up its time without reaching its end."""


class Place(Protocol):
    """The notebook as it was at one pause, whatever ran afterwards."""

    answers: Mapping[str, Description]

    def take(self, cases: Sequence[Case]) -> list[Outcome]:
        """Put one question's cases to it. Those that it has taken before are not run again."""

    def close(self) -> None: ...


class Run(Protocol):
    def play(self, on_pause: Callable[[Pause], bool | None]) -> bool:
        """Run the notebook from the top, to its end or until `on_pause` returns True.

        Returns False if a statement hung or crashed. The next `play` then leaves that one out.
        """

    def keep(self, names: Collection[str]) -> Place:
        """Keep the current pause as a place, so that these questions can be looked at later."""


class SecondRun(Run, Protocol):
    def here(self) -> Place:
        """The current pause as a place, which lasts only until the run goes on."""

    def lend(self, name: str) -> None:
        """Put the solution's answer where the student's is. The run must be paused."""


@dataclass
class Grade:
    # The look that counts.
    best: Look
    # The first run's best on the public cases. It is all that a student may see in detail.
    shown: Look


# The first run


def find_places(run: Run, questions: Questions) -> dict[str, list[Place]]:
    """Run the notebook, and return each answer's places: its last check, its first, and the end."""
    choices = {name for name, cases in questions.items() if cases[0].rules.is_choice}
    # Each answer's first and latest check, and the first and latest cell that gave it.
    checks: dict[str, list[Place]] = defaultdict(list)
    cells: dict[str, list[Place]] = defaultdict(list)
    end: list[Place] = []

    def in_use() -> set[Place]:
        return {place for places in (*checks.values(), *cells.values(), end) for place in places}

    def on_pause(pause: Pause) -> None:
        checked = pause.checked & questions.keys()
        given = (pause.given & questions.keys()) - checked - checks.keys() - choices
        if not (checked or given or pause.is_end):
            return
        before, place = in_use(), run.keep(questions if pause.is_end else checked | given)
        for name in checked:
            checks[name] = [place] if name in choices else [*checks[name][:1], place]
            cells.pop(name, None)
        for name in given:
            cells[name] = [*cells[name][:1], place]
        if pause.is_end:
            end.append(place)
        for replaced in before - in_use():
            replaced.close()

    while not run.play(on_pause):
        checks.clear()
        cells.clear()
    places = {}
    for name in questions:
        own = checks.get(name) or cells[name]
        found = (own or end) if name in choices else [*reversed(own), *end]
        places[name] = list(dict.fromkeys(found))
    return places


def grade_first_run(
    places: Mapping[str, Sequence[Place]], questions: Questions
) -> dict[str, Grade]:
    # Once a hidden input has reached the student's code, that code could repeat it in any message.
    # So everything that a student will read in detail is produced first.
    shown = {name: look_in_public(questions[name], places[name])[1] for name in questions}
    grades = {}
    for name, cases in questions.items():
        best = shown_look = _look(cases, shown[name])
        for place in places[name]:
            if place is not shown[name] and not best.passed:
                best = _better(best, _look(cases, place))
        grades[name] = Grade(best, shown_look)
    return grades


def look_in_public(cases: Sequence[Case], places: Sequence[Place]) -> tuple[Look, Place]:
    """The best look on the public cases alone. Of failing ones that are equal, the first counts."""
    public, looks = [case for case in cases if not case.hidden], {}
    # The end goes first because it is cheapest: all the answers share it.
    for place in reversed(places):
        looks[place] = Look(public, place.take(public), place.answers)
        if looks[place].passed:
            return looks[place], place
    best = min(places, key=lambda place: looks[place].loss)
    return looks[best], best


# The second run


class Step(NamedTuple):
    """One thing that the second run does, once it has passed a statement."""

    after: float
    question: str
    # Whether to lend the solution's answer. Otherwise the student's is looked at.
    lends: bool


def gets_a_second_look(grade: Grade, wrong_helpers: Collection[str]) -> bool:
    """Whether to look at an answer again. `wrong_helpers` are the failed answers that it uses."""
    rules = grade.best.cases[0].rules
    if rules.is_choice:
        # Whether it passed makes no difference, or a wrong guess would earn another.
        return any(name in rules.sources for name in wrong_helpers)
    return not grade.best.passed


def second_run(run: SecondRun, questions: Questions, plan: Sequence[Step]) -> dict[str, Look]:
    """The best look at each answer that the plan looks at. Nothing in these may be shown."""
    order, looks = list(questions), dict[str, Look]()
    waiting = {step.question for step in plan if not step.lends}
    looked_at: set[tuple[str, int]] = set()

    def on_pause(pause: Pause) -> bool:
        while waiting and steps and (pause.is_end or steps[0].after < pause.statement):
            _, name, lends = steps.popleft()
            if lends and not _stays(looks.get(name)):
                # No question is judged in a process that has held its solution, and the solution
                # of one answer may hold those of the answers before it.
                waiting.difference_update(order[: order.index(name) + 1])
                run.lend(name)
            elif not lends and name in waiting and (name, pause.statement) not in looked_at:
                looked_at.add((name, pause.statement))
                with closing(run.here()) as place:
                    look = _look(questions[name], place)
                looks[name] = _better(looks.get(name, look), look)
                if look.passed or look.cases[0].rules.is_choice:
                    waiting.remove(name)
        return not (waiting and steps)

    with suppress(NeverEnds):
        while waiting:
            steps = deque(plan)
            if run.play(on_pause):
                break
    return looks


def counts(grade: Grade, second: Look, wrong_helpers: Collection[str]) -> Look:
    """Which look counts, now that there is a second."""
    if second.cases[0].rules.is_choice:
        # A choice whose code could not run on the solution's answers has made no second guess.
        answer = second.answers.get(second.cases[0].question, Description())
        return second if answer.defined and not answer.blank else grade.best
    if second.loss[:2] < grade.best.loss[:2]:
        return second
    # With equal points, the one with right helpers tells of this answer's own mistakes.
    return second if wrong_helpers and second.loss[0] == grade.best.loss[0] else grade.best


def _stays(look: Look | None) -> bool:
    """Whether a value is right in the second run. It then stays: later code may need its form."""
    return bool(look and look.passed and is_value(look.cases[0].signatures[look.cases[0].question]))


def _look(cases: Sequence[Case], place: Place) -> Look:
    return Look.explained(cases, place.take(cases), place.answers)


def _better(one: Look, other: Look) -> Look:
    return other if other.loss < one.loss else one
