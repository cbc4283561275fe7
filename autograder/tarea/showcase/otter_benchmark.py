"""Time `tarea grade` against stock `otter run` on an Otter zip."""

import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tarea.course.otter_zip import read_otter_zip
from tarea.course.pins import pins_for_listed
from tarea.errors import TareaError
from tarea.showcase.benchmark import Plan, summary
from tarea.showcase.otter_class import write_otter_class
from tarea.showcase.stock import against_otter
from tarea.showcase.timing import tarea
from tarealab.environment.building import provide


def benchmark_zip(name: str, examples: Path | None, plan: Plan) -> Iterator[str]:
    """`name` is a kind of synthetic assignment, or a zip whose class repeats the `examples`."""
    count, jobs, times = plan.count, plan.jobs, []
    with tempfile.TemporaryDirectory() as temporary:
        yield f"{name}: {count} submissions, {jobs} jobs"
        for seed in range(plan.seeds):
            folder = Path(temporary, str(seed))
            if examples is None:
                autograder, notebooks = write_otter_class(name, count, folder, seed)
            else:
                autograder, notebooks = Path(name), _copies(examples, count, folder / "class")
            python = provide(pins_for_listed(read_otter_zip(autograder).listed, autograder)).python
            paths = autograder, folder / "class", "--out", folder / "graded"
            times.append(tarea("grade", *paths, "--jobs", jobs).seconds)
        yield f"  tarea grade   {summary(times)}: {median(times) * jobs / count:.3f} s a submission"
        if sample := notebooks[: plan.otter_sample]:
            rate = count / median(times)
            yield from against_otter(autograder, python, sample, jobs, folder / "graded", rate)


def _copies(examples: Path, count: int, folder: Path) -> list[Path]:
    found = sorted(examples.glob("*.ipynb"))
    if not found:
        raise TareaError(f"{examples} holds no notebook.")
    folder.mkdir(parents=True)
    copies = [folder / f"copy-{number:04}.ipynb" for number in range(count)]
    for copy, example in zip(copies, itertools.cycle(found)):
        copy.write_bytes(example.read_bytes())
    return copies
