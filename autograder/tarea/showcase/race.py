"""Time `tarea grade` and stock `otter run` on one class."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from tarea.errors import TareaError
from tarea.showcase.timing import grade
from tarea.store.entries import Store
from tarea.store.folder import Folder


@dataclass(frozen=True)
class Plan:
    count: int
    jobs: int
    otter_sample: int
    # How many classes, of which the median counts.
    seeds: int
    scaling: bool = False
    interfaces: bool = False
    tail: bool = False


@dataclass(frozen=True)
class Race:
    """The seconds that Tarea took for a class, and Otter for its sample."""

    ours: float
    theirs: float
    # The notebooks of the sample that got the same scores.
    agreeing: int


def race(
    what: object, autograder: Path, python: Path, notebooks: Sequence[Path], out: Path, plan: Plan
) -> Race:
    """One right after the other, since a machine's speed drifts."""
    ours = grade(what, notebooks[0].parent, out, plan.jobs).seconds
    sample = notebooks[: plan.otter_sample]
    score = partial(stock_scores, autograder, python, out.parent)
    if sample:
        # Untimed, so that Otter starts with its bytecode compiled and its caches warm.
        score(sample[0])
    started = time.perf_counter()
    with ThreadPoolExecutor(plan.jobs) as pool:
        theirs = list(pool.map(score, sample))
    seconds, store = time.perf_counter() - started, Store(Folder(out))
    # Otter gives no partial credit, and has no second run.
    agreeing = sum(
        len(questions := store.result(notebook.stem).questions) == len(scores)
        and all(q.lent or abs(q.earned - scores[q.name]) < 1e-4 for q in questions)
        for notebook, scores in zip(sample, theirs, strict=True)
    )
    return Race(ours, seconds, agreeing)


def outcome(races: Sequence[Race], plan: Plan) -> Iterator[str]:
    yield f"  tarea grade   {summary([each.ours for each in races], 's')}"
    if size := min(plan.otter_sample, plan.count):
        agreeing, theirs = sum(each.agreeing for each in races), [each.theirs for each in races]
        yield f"  otter run     {size} in {summary(theirs, 's')}"
        yield f"  same scores   {agreeing} of {size * len(races)}"
        ratios = [each.theirs / size * plan.count / each.ours for each in races]
        yield f"  throughput    {summary(ratios, 'x')}"


def summary(figures: Sequence[float], unit: str) -> str:
    return f"{median(figures):.1f} {unit}, the median of {', '.join(f'{x:.1f}' for x in figures)}"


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
