"""Time `tarea grade` against Otter or nbgrader, on an assignment of that tool's."""

import itertools
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from tarea.batch.otter import load_otter_examiner
from tarea.errors import TareaError
from tarea.kit import write_files
from tarea.showcase.race import Plan, outcome, race
from tarea.showcase.rivals import nbgrader_autograde, otter_run
from tarealab.environment.building import provide


def benchmark_tool(
    title: str, write: Callable[[int, int, Path], Path], plan: Plan
) -> Iterator[str]:
    """`write` takes a class's size, seed and folder. It fills submitted/, and gives the tests."""
    yield f"{title}: {plan.count} submissions, {plan.jobs} jobs"
    races = []
    for seed in range(plan.seeds):
        with tempfile.TemporaryDirectory() as folder:
            tests, out = write(plan.count, seed, Path(folder)), Path(folder, "graded")
            python = provide(load_otter_examiner(tests, out, {})[0].pins).python
            if tests.is_dir():
                name, rival = "nbgrader", nbgrader_autograde(tests, python)
            else:
                name, rival = "otter run", otter_run(tests, python, plan.jobs)
            races.append(race(tests, rival, Path(folder, "submitted"), out, plan))
    yield from outcome(races, plan, name)


def write_copies(autograder: Path, examples: Path, count: int, seed: int, folder: Path) -> Path:
    if not (found := sorted(examples.glob("*.ipynb"))):
        raise TareaError(f"{examples} holds no notebook.")
    for number, example in zip(range(count), itertools.cycle(found)):
        write_files(folder, {f"submitted/copy-{number:04}.ipynb": example.read_bytes()})
    return autograder
