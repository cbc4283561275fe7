"""Time `tarea grade` against stock `otter run` on synthetic classes."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from statistics import median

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

# How many notebooks of each class are profiled.
_PROFILED = 30


def benchmark(source: Source, plan: Plan) -> Iterator[str]:
    """Time one of Tarea's assignments, and yield each line to print as soon as it is measured."""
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
        if plan.sample and assignment.bundle.hidden_files:
            yield "  note          scores differ where a test reads hidden data, which Otter lacks"
        again = grade(source.name, folder / "in0", folder / "out0", plan.jobs)
        yield f"  regrade       {again.seconds:.2f} s"
        samples = [path for notebooks in classes for path in notebooks[:_PROFILED]]
        yield from _profile(assignment, python, samples)
        yield f"  on Gradescope {_gradescope(autograder, folder / 'gradescope', classes[0][-1])}"
        if plan.interfaces:
            yield from interfaces.for_staff(assignment, folder / "out0", classes[0][-1])
            yield from interfaces.for_students(assignment, folder / "student")
        if plan.tail:
            times = [_tail(assignment, plan, folder / f"tail{n}", n) for n in range(plan.seeds)]
            yield f"  any helper    {summary(times, 's')}"
        if plan.scaling:
            yield from _scaling(assignment, plan, folder, races)


def _gradescope(autograder: Path, root: Path, notebook: Path) -> str:
    """The memory that one submission takes, when it is graded as the Gradescope zip does it."""
    shutil.unpack_archive(autograder, root / "source")
    kit.write_files(root / "submission", {notebook.name: notebook.read_bytes()})
    return f"{tarea('gradescope', root, memory=True).megabytes:.0f} MB at the peak"


def _tail(assignment: Assignment, plan: Plan, folder: Path, seed: int) -> float:
    """The seconds for a class whose right helpers may be slow ones."""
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
    small = grade(name, folder / "in0", folder / "small", plan.jobs, memory=True)
    large = grade(name, folder / "large", folder / "tenfold", plan.jobs, memory=True)
    yield (
        f"  {10 * plan.count:<13} {large.seconds:.0f} s, "
        f"{large.seconds / small.seconds:.1f} x the time; "
        f"{large.megabytes:.0f} MB at the peak against {small.megabytes:.0f}, "
        f"{large.megabytes / small.megabytes:.2f} x"
    )
    yield from interfaces.for_a_large_class(folder / "tenfold")


def _profile(assignment: Assignment, python: Path, notebooks: Sequence[Path]) -> list[str]:
    """The lines of `showcase.floor`, which has to run in the assignment's own environment."""
    request = json.dumps([assignment.bundle.model_dump_json(), list(map(str, notebooks))])
    command = [str(python), "-I", *kit.running("tarea.showcase.floor")]
    return subprocess.check_output(command, input=request, text=True).splitlines()
