"""Time `tarea grade` against stock `otter run` on synthetic classes."""

import json
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

from tarea import kit
from tarea.authoring.packaging import autograder_files, zipped
from tarea.course.catalogue import Source
from tarea.course.compiling import Assignment, read_assignment
from tarea.course.pins import pins_of
from tarea.showcase import interfaces
from tarea.showcase.stock import against_otter
from tarea.showcase.synthetic import write_class
from tarea.showcase.timing import Timing, tarea
from tarealab.environment.building import provide

# Of each class.
_FLOOR_SAMPLE = 30


@dataclass(frozen=True)
class Cost:
    """Of one notebook, in seconds."""

    # What grading it was spent on.
    parts: dict[str, float]
    floor: float
    processes: int

    @property
    def graded(self) -> float:
        return sum(self.parts.values())


@dataclass(frozen=True)
class Plan:
    count: int
    jobs: int
    otter_sample: int
    # How many classes, of which the median counts.
    seeds: int
    scaling: bool = False
    interfaces: bool = False


def benchmark(source: Source, plan: Plan) -> Iterator[str]:
    """Lines of results, as they are measured."""
    assignment, python = read_assignment(source), provide(pins_of(source)).python
    count, jobs = plan.count, plan.jobs
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def grade(submissions: str, out: str, jobs: int, weigh: bool = False) -> Timing:
            paths = folder / submissions, "--out", folder / out
            return tarea("grade", source.name, *paths, "--jobs", jobs, weigh=weigh)

        yield f"{source.name}: {count} synthetic submissions, {jobs} jobs"
        seeds = range(plan.seeds)
        classes = [write_class(assignment, count, folder / f"in{n}", n) for n in seeds]
        notebooks = classes[0]
        times = [grade(f"in{n}", f"out{n}", jobs).seconds for n in seeds]
        yield f"  tarea grade   {summary(times)}"
        yield f"  regrade       {grade('in0', 'out0', jobs).seconds:.2f} s"
        if sample := notebooks[: plan.otter_sample]:
            autograder, language = folder / "autograder.zip", assignment.bundle.outline.languages[0]
            autograder.write_bytes(zipped(autograder_files(assignment, language, pins_of(source))))
            rate = count / median(times)
            yield from against_otter(autograder, python, sample, jobs, folder / "out0", rate)
        samples = [path for each in classes for path in each[:_FLOOR_SAMPLE]]
        yield from _profile(_costs(assignment, python, samples))
        if plan.interfaces:
            yield from interfaces.for_staff(assignment, folder / "out0", notebooks[-1])
            yield from interfaces.for_students(assignment, folder / "student")
        if plan.scaling:
            single = [grade(f"in{n}", f"single{n}", 1).seconds for n in seeds]
            gain = median(one / many for one, many in zip(single, times, strict=True))
            yield f"  1 job         {summary(single)}; {jobs} are {gain:.2f} x as fast"
            write_class(assignment, 10 * count, folder / "large")
            small = grade("in0", "weighed", jobs, weigh=True)
            large = grade("large", "tenfold", jobs, weigh=True)
            longer = large.seconds / small.seconds
            yield (
                f"  {10 * count:<13} {large.seconds:.0f} s, {longer:.1f} x the time; "
                f"{large.peak_megabytes:.0f} MB at the peak against {small.peak_megabytes:.0f}, "
                f"{large.peak_megabytes / small.peak_megabytes:.2f} x"
            )
            yield from interfaces.for_a_large_class(folder / "tenfold")


def summary(seconds: Sequence[float]) -> str:
    return f"{median(seconds):.1f} s, the median of {', '.join(f'{each:.1f}' for each in seconds)}"


def _costs(assignment: Assignment, python: Path, notebooks: Sequence[Path]) -> list[Cost]:
    asked = json.dumps([assignment.bundle.model_dump_json(), list(map(str, notebooks))]).encode()
    told = subprocess.check_output(
        [python, "-I", *kit.running("tarea.showcase.floor")], input=asked
    )
    return [Cost(**fields) for fields in json.loads(told)]


def _profile(measured: Sequence[Cost]) -> Iterator[str]:
    yield f"  a submission  {_against_the_floor(measured)}"
    if once := [cost for cost in measured if cost.processes == 1]:
        yield f"  run only once {_against_the_floor(once)}"
    purposes = dict.fromkeys(purpose for cost in measured for purpose in cost.parts)
    spent = (f"{p} {1000 * fmean(c.parts.get(p, 0) for c in measured):.0f}" for p in purposes)
    yield f"  ms spent on   {', '.join(spent)}"
    yield f"  processes     {fmean(cost.processes for cost in measured):.1f} a submission"
    yield f"  the slowest   {max(cost.graded for cost in measured):.1f} s"


def _against_the_floor(measured: Sequence[Cost]) -> str:
    graded = 1000 * fmean(cost.graded for cost in measured)
    floor = 1000 * fmean(cost.floor for cost in measured)
    return (
        f"{graded:.0f} ms, on a floor of {floor:.0f} ms: {graded / floor:.2f} x, "
        f"{graded - floor:+.0f} ms (mean of {len(measured)})"
    )
