"""Time `tarea grade` against stock `otter run` on an Otter zip."""

import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tarea.course.otter_zip import read_otter_zip
from tarea.course.pins import pins_for_listed
from tarea.errors import TareaError
from tarea.showcase.otter_class import write_otter_class
from tarea.showcase.race import Plan, outcome, race
from tarealab.environment.building import provide


def benchmark_zip(name: str, examples: Path | None, plan: Plan) -> Iterator[str]:
    """`name` is a kind of synthetic assignment, or a zip whose class repeats the `examples`."""
    count, jobs, races = plan.count, plan.jobs, []
    with tempfile.TemporaryDirectory() as temporary:
        yield f"{name}: {count} submissions, {jobs} jobs"
        for seed in range(plan.seeds):
            folder = Path(temporary, str(seed))
            if examples is None:
                autograder, notebooks = write_otter_class(name, count, folder, seed)
            else:
                autograder, notebooks = Path(name), _copies(examples, count, folder / "class")
            python = provide(pins_for_listed(read_otter_zip(autograder).listed, autograder)).python
            races.append(race(autograder, autograder, python, notebooks, folder / "graded", plan))
    yield from outcome(races, plan)
    yield f"  a submission  {median(each.ours for each in races) * jobs / count:.2f} s of one job"


def _copies(examples: Path, count: int, folder: Path) -> list[Path]:
    found = sorted(examples.glob("*.ipynb"))
    if not found:
        raise TareaError(f"{examples} holds no notebook.")
    folder.mkdir(parents=True)
    copies = [folder / f"copy-{number:04}.ipynb" for number in range(count)]
    for copy, example in zip(copies, itertools.cycle(found)):
        copy.write_bytes(example.read_bytes())
    return copies
