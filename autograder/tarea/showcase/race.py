"""Time `tarea grade` and the tool that an assignment was made for, on one class."""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from tarea.batch.otter import load_otter_grader
from tarea.showcase.rivals import Rival, nbgrader_autograde, otter_run
from tarea.showcase.timing import grade
from tarea.store.entries import Store
from tarea.store.folder import Folder
from tarealab.environment.building import provide


@dataclass(frozen=True)
class Plan:
    """The options of `tarea benchmark`."""

    count: int
    jobs: int
    # How many submissions of each class the rival grades.
    sample: int
    # How many classes are timed. Their median counts.
    seeds: int
    scaling: bool
    interfaces: bool
    tail: bool


@dataclass(frozen=True)
class Race:
    """The seconds that Tarea took for a class, and its rival for the sample."""

    ours: float
    theirs: float
    # How many notebooks of the sample got the same scores from both.
    agreeing: int


def race_a_tool(title: str, write: Callable[[int, int, Path], Path], plan: Plan) -> Iterator[str]:
    """Time an assignment of Otter's or nbgrader's, and yield the lines to print.

    `write` takes a class's size, seed and folder. It fills submitted/, and returns the tests' path.
    """
    yield f"{title}: {plan.count} submissions, {plan.jobs} jobs"
    races = []
    for seed in range(plan.seeds):
        with tempfile.TemporaryDirectory() as folder:
            tests, out = write(plan.count, seed, Path(folder)), Path(folder, "graded")
            python = provide(load_otter_grader(tests, out, {})[0].pins).python
            if tests.is_dir():
                name, rival = "nbgrader", nbgrader_autograde(tests, python)
            else:
                name, rival = "otter run", otter_run(tests, python, plan.jobs)
            races.append(race(tests, rival, Path(folder, "submitted"), out, plan))
    yield from outcome(races, plan, name)


def race(what: object, rival: Rival, submissions: Path, out: Path, plan: Plan) -> Race:
    """Time Tarea and then the rival straight away, since a machine's speed drifts."""
    ours, sample = grade(what, submissions, out, plan.jobs).seconds, sorted(submissions.iterdir())
    if not (sample := sample[: plan.sample]):
        return Race(ours, 0, 0)
    # One run is not timed, so that the rival has its bytecode compiled and its caches warm.
    rival(sample[:1])
    started, theirs = time.perf_counter(), rival(sample)
    seconds, store = time.perf_counter() - started, Store(Folder(out))
    # Partial credit and the second run are left out, since no rival has either.
    agreeing = sum(
        len(questions := store.result(submission.stem).questions) == len(scores)
        and all(q.lent or abs(q.earned - scores[q.name]) < 1e-4 for q in questions)
        for submission, scores in zip(sample, theirs, strict=True)
    )
    return Race(ours, seconds, agreeing)


def outcome(races: Sequence[Race], plan: Plan, rival: str = "otter run") -> Iterator[str]:
    yield f"  tarea grade   {summary([each.ours for each in races], 's')}"
    if size := min(plan.sample, plan.count):
        yield f"  {rival:<13} {size} in {summary([each.theirs for each in races], 's')}"
        yield f"  same scores   {sum(each.agreeing for each in races)} of {size * len(races)}"
        ratios = [each.theirs / size * plan.count / each.ours for each in races]
        yield f"  throughput    {summary(ratios, 'x')}"


def summary(figures: Sequence[float], unit: str) -> str:
    return f"{median(figures):.1f} {unit}, the median of {', '.join(f'{x:.1f}' for x in figures)}"
