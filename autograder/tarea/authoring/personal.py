"""Try an assignment's solution under other personal values than the master's."""

import random
import string
from collections.abc import Iterator
from dataclasses import dataclass

from tarea.authoring.audit import feedback_of, in_words
from tarea.course.compiling import Assignment
from tarea.course.personal import example_in
from tarea.grading.protocol import Trial
from tarea.grading.remote import RemoteJudge
from tarea.records import Cell
from tarealab.testing.personal import Value

VALUES = 20


@dataclass
class PersonalAudit:
    # Why the solution fails, by the line that gives the values.
    faults: dict[str, str]
    # The questions that answers made with the master's values pass under all the others.
    same_for_all: list[str]


def audit_personal(assignment: Assignment, judge: RemoteJudge, jobs: int) -> PersonalAudit:
    found = PersonalAudit({}, [question.name for question in assignment.bundle.outline.questions])
    for (line, is_copied), result in judge.grade_each(_trials(assignment), jobs):
        failures = [*result.problems, *(feedback for _, feedback in feedback_of(result))]
        failed = [question.name for question in result.questions if not question.passed]
        if is_copied:
            found.same_for_all = [name for name in found.same_for_all if name not in failed]
        elif result.reason or failures:
            why = result.for_staff if result.reason else in_words(failures[0])
            found.faults[line] = f"{', '.join(failed)}: {why}".removeprefix(": ")
    return found


def _trials(assignment: Assignment) -> Iterator[tuple[tuple[str, bool], Trial]]:
    """Two trials for each value: the solution with it, and the master's own answers under it."""
    rng = random.Random(0)
    for _ in range(VALUES):
        lines = personal_cells(assignment, rng)
        line = "; ".join(lines.values())
        yield (line, False), Trial(assignment.solved(lines), candid=True, first_run_only=True)
        last = "\n".join([line, *(f"grader.check({name!r})" for name in lines)])
        copied = [*assignment.solved(), Cell(kind="code", source=last)]
        yield (line, True), Trial(copied, first_run_only=True)


def personal_cells(assignment: Assignment, rng: random.Random) -> dict[str, str]:
    """The code of each personal cell, with a value drawn at random."""
    examples = {t.name: example_in(t.cell) for t in assignment.tasks if t.cell.is_personal}
    return {name: f"{name} = {_like(value, rng)!r}" for name, value in examples.items()}


def _like(example: Value, rng: random.Random) -> Value:
    """A random value like the example, with other digits or, if it has none, other letters."""
    if isinstance(example, int):
        digits = len(str(abs(example)))
        return rng.randrange(10 ** (digits - 1), 10**digits)
    kind = string.digits if any(map(str.isdigit, example)) else string.ascii_lowercase
    return "".join(rng.choice(kind) if each.lower() in kind else each for each in example)
