"""Time `tarea grade` against stock `otter run` on one synthetic class."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

import psutil

from tarea import kit
from tarea.authoring.packaging import autograder_files, zipped
from tarea.course.catalogue import Source
from tarea.course.compiling import Assignment, read_assignment
from tarea.course.pins import pins_of
from tarea.errors import TareaError
from tarea.showcase.synthetic import write_class
from tarealab.environment.building import provide

_FLOOR_SAMPLE = 40


@dataclass(frozen=True)
class Timing:
    seconds: float
    # Of the command and all its processes, counting shared pages once. 0 unless it was weighed.
    peak_megabytes: float


@dataclass(frozen=True)
class Cost:
    """Of one notebook, in seconds."""

    graded: float
    floor: float
    # Whether it was lent a helper of the reference's, which answers from another process.
    lent: bool


def benchmark(
    source: Source, count: int, jobs: int, otter_sample: int, scaling: bool
) -> Iterator[str]:
    """Lines of results, as they are measured."""
    assignment, python = read_assignment(source), provide(pins_of(source)).python
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def grade(submissions: str, out: str, jobs: int, weigh: bool = False) -> Timing:
            paths = [str(folder / submissions), "--out", str(folder / out)]
            return timed(["tarea", "grade", source.name, *paths, "--jobs", str(jobs)], weigh)

        notebooks = write_class(assignment, count, folder / "class")
        yield f"{source.name}: {count} synthetic submissions, {jobs} jobs"
        first = grade("class", "first", jobs)
        yield f"  tarea grade   {first.seconds:.1f} s"
        again = grade("class", "first", jobs).seconds
        yield f"  regrade       {again:.2f} s, {again / first.seconds:.1%} of the first run"
        if sample := notebooks[:otter_sample]:
            autograder, language = folder / "autograder.zip", assignment.bundle.outline.languages[0]
            autograder.write_bytes(zipped(autograder_files(assignment, language, pins_of(source))))
            yield from against_otter(
                autograder, python, sample, jobs, folder / "first", count / first.seconds
            )
        measured = _costs(assignment, python, notebooks[:_FLOOR_SAMPLE])
        yield f"  a submission  {_against_the_floor(measured)}"
        if unaided := [cost for cost in measured if not cost.lent]:
            yield f"  nothing lent  {_against_the_floor(unaided)}"
        if scaling:
            single = grade("class", "single", 1).seconds
            gain = single / first.seconds
            yield f"  1 job         {single:.1f} s; {jobs} are {gain:.2f} x as fast"
            write_class(assignment, 10 * count, folder / "large")
            small = grade("class", "weighed", jobs, weigh=True)
            large = grade("large", "tenfold", jobs, weigh=True)
            longer = large.seconds / small.seconds
            yield (
                f"  {10 * count:<13} {large.seconds:.0f} s, {longer:.1f} x the time; "
                f"{large.peak_megabytes:.0f} MB at the peak against {small.peak_megabytes:.0f}, "
                f"{large.peak_megabytes / small.peak_megabytes:.2f} x"
            )


def _costs(assignment: Assignment, python: Path, notebooks: Sequence[Path]) -> list[Cost]:
    asked = json.dumps([assignment.bundle.model_dump_json(), list(map(str, notebooks))]).encode()
    told = subprocess.check_output(
        [python, "-I", *kit.running("tarea.showcase.floor")], input=asked
    )
    return [Cost(*fields) for fields in json.loads(told)]


def _against_the_floor(measured: Sequence[Cost]) -> str:
    graded = 1000 * fmean(cost.graded for cost in measured)
    floor = 1000 * fmean(cost.floor for cost in measured)
    return (
        f"{graded:.0f} ms, on a floor of {floor:.0f} ms: {graded / floor:.2f} x, "
        f"{graded - floor:+.0f} ms (mean of {len(measured)})"
    )


def timed(arguments: Sequence[str], weigh: bool) -> Timing:
    """Weighing the memory takes time from the command, so it is done only where it is compared."""
    started, peak = time.perf_counter(), 0
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen([sys.executable, "-m", *arguments], stdout=log, stderr=log) as command,
        ThreadPoolExecutor(1) as waiter,
    ):
        ended = waiter.submit(lambda: (command.wait(), time.perf_counter()))
        while weigh and not ended.done():
            time.sleep(1)
            peak = max(peak, _memory(command.pid))
        if ended.result()[0]:
            log.seek(0)
            raise TareaError(f"{' '.join(arguments[:2])} failed:\n{log.read()[-2000:]}")
    return Timing(ended.result()[1] - started, peak / 2**20)


def _memory(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total


def against_otter(
    autograder: Path, python: Path, notebooks: Sequence[Path], jobs: int, graded: Path, rate: float
) -> Iterator[str]:
    """`graded` is the class folder that Tarea filled, at `rate` submissions a second."""
    seconds, scores = _otter(autograder, python, notebooks, jobs, graded.parent)
    with (graded / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        ours = {row["student"]: row for row in csv.DictReader(file)}
    agreeing = sum(
        all(abs(float(ours[student][name] or "nan") - score) < 1e-4 for name, score in each.items())
        for student, each in scores.items()
    )
    yield f"  otter run     {seconds:.1f} s for {len(notebooks)}, {agreeing} with the same scores"
    yield f"  throughput    {seconds / len(notebooks) * rate:.1f} x Otter's"


def _otter(
    autograder: Path, python: Path, notebooks: Sequence[Path], jobs: int, folder: Path
) -> tuple[float, dict[str, dict[str, float]]]:
    """The time that the notebooks take, and their scores."""
    score = partial(stock_scores, autograder, python, folder)
    # Untimed, so that Otter starts with its bytecode compiled and its caches warm.
    score(notebooks[0])
    started = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        scores = dict(zip((n.stem for n in notebooks), pool.map(score, notebooks), strict=True))
    return time.perf_counter() - started, scores


def stock_scores(autograder: Path, python: Path, folder: Path, notebook: Path) -> dict[str, float]:
    """What `otter run` gives each question, with its kernel in the environment of `python`."""
    path = os.pathsep.join([str(python.parent), os.environ.get("PATH", "")])
    out = tempfile.mkdtemp(dir=folder)
    command = [str(python), "-m", "otter", "run", "-a", str(autograder), "-o", out]
    run = subprocess.run([*command, notebook], capture_output=True, env=os.environ | {"PATH": path})
    if run.returncode:
        raise TareaError(f"otter run failed:\n{run.stderr.decode(errors='replace')[-2000:]}")
    tests = json.loads(Path(out, "results.json").read_bytes())["tests"]
    return {test["name"]: float(test["score"]) for test in tests if "score" in test}
