"""Grade the submission in Gradescope's folder, and write results.json."""

import json
import time
from contextlib import closing, suppress
from pathlib import Path

from tarea.course.stored import load_stored
from tarea.errors import GraderFault, TareaError
from tarea.gradescope.results import results_of
from tarea.grading.pool import native_judge
from tarea.records import Bundle, Limits, Options, Result
from tarea.submission.folders import read_folder
from tarea.submission.refusal import Refusal
from tarealab.environment.pins import REQUIREMENTS, read_pins

_MEMORY_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
# The judge and the warm parent take this much of the container's memory.
_OWN_MEGABYTES = 400


def run(root: Path) -> None:
    started = time.monotonic()
    source, target = root / "source", root / "results" / "results.json"
    if not source.is_dir():
        raise TareaError(f"{root} has no source/ folder, as Gradescope's /autograder does.")
    target.parent.mkdir(exist_ok=True)
    # If the grader fails, there must be no results file, so that Gradescope gives no score.
    target.unlink(missing_ok=True)
    bundle, language = load_stored(source)
    result = _grade(root, bundle, started)
    if result.status == "grader_error":
        raise GraderFault(result.for_staff)
    results = results_of(result, bundle.outline, result.language or language)
    target.with_suffix(".part").write_text(json.dumps(results, allow_nan=False), "ascii")
    target.with_suffix(".part").replace(target)


def _grade(root: Path, bundle: Bundle, started: float) -> Result:
    try:
        upload = read_folder(root / "submission") if (root / "submission").is_dir() else {}
    except Refusal as refusal:
        return refusal.result
    private = [root, *(root / "source" / "tests").glob("*.py")]
    pins = read_pins(root / "source" / REQUIREMENTS)
    options = Options(memory_mb=_memory_left(Limits.model_validate(bundle.limits).memory_mb))
    with closing(native_judge(bundle, pins, options, private)) as judge:
        return judge.grade(upload, started + judge.limits.on_gradescope - time.monotonic())


def _memory_left(wanted: int) -> int | None:
    """What the container leaves for a student, if that is less than the assignment allows."""
    for path in _MEMORY_LIMITS:
        with suppress(OSError, ValueError):
            left = max(int(Path(path).read_text()) // 2**20 - _OWN_MEGABYTES, 256)
            return left if left < wanted else None
    return None
