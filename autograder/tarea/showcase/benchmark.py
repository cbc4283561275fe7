"""Time `tarea grade` against stock `otter run` on synthetic classes."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

from tarea import kit
from tarea.authoring.packaging import autograder_files, zipped
from tarea.course.catalogue import Source
from tarea.course.compiling import Assignment, read_assignment
from tarea.course.pins import pins_of
from tarea.showcase import interfaces
from tarea.showcase.race import Plan, Race, outcome, race, summary
from tarea.showcase.rivals import otter_run
from tarea.showcase.synthetic import write_class
from tarea.showcase.timing import grade, tarea
from tarealab.environment.building import provide

# Of each class.
_FLOOR_SAMPLE = 30


@dataclass(frozen=True)
class Cost:
    """Of one notebook, in seconds."""

    # What grading it was spent on.
    parts: dict[str, float]
    # What its cells after the supplied opening take by themselves, and what its tests do.
    notebook: float
    tests: float
    runs: int
    forks: int
    is_right: bool

    @property
    def graded(self) -> float:
        return sum(self.parts.values())


def benchmark(source: Source, plan: Plan) -> Iterator[str]:
    """Lines of results, as they are measured."""
    assignment, pins = read_assignment(source), pins_of(source)
    python, language = provide(pins).python, assignment.bundle.outline.languages[0]
    yield f"{source.name}: {plan.count} synthetic submissions, {plan.jobs} jobs"
    # The commands that it times find the assignment in the current folder.
    with tempfile.TemporaryDirectory() as temporary, chdir(source.course_root):
        folder, classes, races = Path(temporary), [], []
        (autograder := folder / "autograder.zip").write_bytes(
            zipped(autograder_files(assignment, language, pins))
        )
        otter = otter_run(autograder, python, plan.jobs)
        for seed in range(plan.seeds):
            handed_in, out = folder / f"in{seed}", folder / f"out{seed}"
            classes.append(write_class(assignment, plan.count, handed_in, seed))
            races.append(race(source.name, otter, handed_in, out, plan))
        yield from outcome(races, plan)
        again = grade(source.name, folder / "in0", folder / "out0", plan.jobs)
        yield f"  regrade       {again.seconds:.2f} s"
        samples = [path for notebooks in classes for path in notebooks[:_FLOOR_SAMPLE]]
        yield from _profile(_costs(assignment, python, samples))
        yield f"  on Gradescope {_gradescope(autograder, folder / 'gradescope', classes[0])}"
        if plan.interfaces:
            yield from interfaces.for_staff(assignment, folder / "out0", classes[0][-1])
            yield from interfaces.for_students(assignment, folder / "student")
        if plan.tail:
            times = [_tail(assignment, plan, folder / f"tail{n}", n) for n in range(plan.seeds)]
            yield f"  any helper    {summary(times, 's')}"
        if plan.scaling:
            yield from _scaling(assignment, plan, folder, races)


def _gradescope(autograder: Path, root: Path, notebooks: Sequence[Path]) -> str:
    """The class's last submission, graded alone as the Gradescope zip does it."""
    shutil.unpack_archive(autograder, root / "source")
    kit.write_files(root / "submission", {notebooks[-1].name: notebooks[-1].read_bytes()})
    return f"{tarea('gradescope', root, weigh=True).peak_megabytes:.0f} MB at the peak"


def _tail(assignment: Assignment, plan: Plan, folder: Path, seed: int) -> float:
    write_class(assignment, plan.count, folder / "in", seed, any_helper=True)
    return grade(assignment.source.name, folder / "in", folder / "out", plan.jobs).seconds


def _scaling(
    assignment: Assignment, plan: Plan, folder: Path, races: Sequence[Race]
) -> Iterator[str]:
    name, seeds = assignment.source.name, range(plan.seeds)
    single = [grade(name, folder / f"in{n}", folder / f"single{n}", 1).seconds for n in seeds]
    gain = median(one / many.ours for one, many in zip(single, races, strict=True))
    yield f"  1 job         {summary(single, 's')}; {plan.jobs} are {gain:.2f} x as fast"
    write_class(assignment, 10 * plan.count, folder / "large")
    small = grade(name, folder / "in0", folder / "weighed", plan.jobs, weigh=True)
    large = grade(name, folder / "large", folder / "tenfold", plan.jobs, weigh=True)
    yield (
        f"  {10 * plan.count:<13} {large.seconds:.0f} s, "
        f"{large.seconds / small.seconds:.1f} x the time; "
        f"{large.peak_megabytes:.0f} MB at the peak against {small.peak_megabytes:.0f}, "
        f"{large.peak_megabytes / small.peak_megabytes:.2f} x"
    )
    yield from interfaces.for_a_large_class(folder / "tenfold")


def _costs(assignment: Assignment, python: Path, notebooks: Sequence[Path]) -> list[Cost]:
    asked = json.dumps([assignment.bundle.model_dump_json(), list(map(str, notebooks))]).encode()
    told = subprocess.check_output(
        [python, "-I", *kit.running("tarea.showcase.floor")], input=asked
    )
    return [Cost(**fields) for fields in json.loads(told)]


def _profile(measured: Sequence[Cost]) -> Iterator[str]:
    yield f"  a submission  {_against_the_floor(measured)}"
    if right := [cost for cost in measured if cost.is_right]:
        yield f"  if all right  {_against_the_floor(right)}"
    purposes = dict.fromkeys(purpose for cost in measured for purpose in cost.parts)
    spent = (f"{p} {1000 * fmean(c.parts.get(p, 0) for c in measured):.0f}" for p in purposes)
    yield f"  ms spent on   {', '.join(spent)}"
    runs, forks = [cost.runs for cost in measured], fmean(cost.forks for cost in measured)
    yield f"  runs          {fmean(runs):.1f} a submission, {max(runs)} at most; {forks:.1f} forks"
    yield f"  the slowest   {max(cost.graded for cost in measured):.1f} s"


def _against_the_floor(measured: Sequence[Cost]) -> str:
    graded = 1000 * fmean(cost.graded for cost in measured)
    notebook = 1000 * fmean(cost.notebook for cost in measured)
    tests = 1000 * fmean(cost.tests for cost in measured)
    return (
        f"{graded:.0f} ms, of which its cells once are {notebook:.0f} and the tests {tests:.0f}: "
        f"{graded - notebook - tests:+.0f} ms (mean of {len(measured)})"
    )
