"""Stock `otter run`, to compare with."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tarea.errors import TareaError
from tarea.store.entries import Store
from tarea.store.folder import Folder


def against_otter(
    autograder: Path, python: Path, notebooks: Sequence[Path], jobs: int, graded: Path, rate: float
) -> Iterator[str]:
    """`graded` is the class folder that Tarea filled, at `rate` submissions a second."""
    score = partial(stock_scores, autograder, python, graded.parent)
    # Untimed, so that Otter starts with its bytecode compiled and its caches warm.
    score(notebooks[0])
    started = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        theirs = list(pool.map(score, notebooks))
    seconds, store = time.perf_counter() - started, Store(Folder(graded))
    # Before partial credit, which Otter does not give.
    agreeing = sum(
        len(ours := store.result(notebook.stem).questions) == len(scores)
        and all(abs(question.earned - scores[question.name]) < 1e-4 for question in ours)
        for notebook, scores in zip(notebooks, theirs, strict=True)
    )
    yield f"  otter run     {seconds:.1f} s for {len(notebooks)}, {agreeing} with the same scores"
    yield f"  throughput    {seconds / len(notebooks) * rate:.1f} x Otter's"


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
