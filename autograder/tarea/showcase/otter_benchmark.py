"""Time `tarea grade` against stock `otter run` on an Otter zip."""

import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tarea.course.otter_zip import read_otter_zip
from tarea.course.pins import pins_for_listed
from tarea.errors import TareaError
from tarea.showcase.benchmark import against_otter, timed
from tarea.showcase.otter_class import write_otter_class
from tarealab.environment.building import provide


def benchmark_zip(
    name: str, examples: Path | None, count: int, jobs: int, otter_sample: int
) -> Iterator[str]:
    """`name` is a kind of synthetic assignment, or a zip whose class repeats the `examples`."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if examples is None:
            autograder, notebooks = write_otter_class(name, count, folder)
        else:
            autograder, notebooks = Path(name).resolve(), _copies(examples, count, folder / "class")
        python = provide(pins_for_listed(read_otter_zip(autograder).listed, autograder)).python
        yield f"{name}: {count} submissions, {jobs} jobs"
        paths = [str(autograder), str(folder / "class"), "--out", str(folder / "graded")]
        seconds = timed(["tarea", "grade", *paths, "--jobs", str(jobs)], weigh=False).seconds
        yield f"  tarea grade   {seconds:.1f} s, {seconds * jobs / count:.3f} s of a job each"
        if sample := notebooks[:otter_sample]:
            rate = count / seconds
            yield from against_otter(autograder, python, sample, jobs, folder / "graded", rate)


def _copies(examples: Path, count: int, folder: Path) -> list[Path]:
    found = sorted(examples.glob("*.ipynb"))
    if not found:
        raise TareaError(f"{examples} holds no notebook.")
    folder.mkdir()
    copies = [folder / f"copy-{number:04}.ipynb" for number in range(count)]
    for copy, example in zip(copies, itertools.cycle(found)):
        copy.write_bytes(example.read_bytes())
    return copies
