"""What `run_autograder` does."""

import json
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tarea.course.stored import load_stored
from tarea.errors import GraderFault, TareaError
from tarea.gradescope.results import results_of
from tarea.grading.pool import native_judge
from tarea.records import Bundle, Options, Result
from tarea.submission.folders import read_folder
from tarea.submission.refusal import Refusal
from tarealab.environment.pins import REQUIREMENTS, read_pins

# Gradescope's default limit is 600 s, after which it shows nothing at all.
_SECONDS = 540
_MEMORY_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
# What the judge and the warm parent take of the container's memory.
_OWN_MEGABYTES = 400


def run(root: Path) -> None:
    started = time.monotonic()
    source, target = root / "source", root / "results" / "results.json"
    if not source.is_dir():
        raise TareaError(f"{root} has no source/ folder, as Gradescope's /autograder does.")
    target.parent.mkdir(exist_ok=True)
    # Gradescope's format has no way to say "no score", but it takes no file for a fault of ours.
    target.unlink(missing_ok=True)
    bundle, language = load_stored(source)
    result = _grade(root, bundle, started + _SECONDS)
    if result.status == "grader_error":
        raise GraderFault(result.for_staff)
    _write(target, results_of(result, bundle.outline, result.language or language))


def _grade(root: Path, bundle: Bundle, until: float) -> Result:
    try:
        upload = read_folder(root / "submission") if (root / "submission").is_dir() else {}
    except Refusal as refusal:
        return refusal.result
    private = [root, *(root / "source" / "tests").glob("*.py")]
    pins, options = read_pins(root / "source" / REQUIREMENTS), Options(memory_mb=_student_memory())
    with closing(native_judge(bundle, pins, options, private)) as judge:
        return judge.grade(upload, until - time.monotonic())


def _student_memory() -> int:
    """The usual allowance, unless the container is too small for it."""
    usual = Options().memory_mb
    for path in _MEMORY_LIMITS:
        with suppress(OSError, ValueError):
            container = int(Path(path).read_text()) // 2**20
            return min(usual, max(container - _OWN_MEGABYTES, 256))
    return usual


def _write(target: Path, results: dict[str, Any]) -> None:
    draft = target.with_suffix(".part")
    draft.write_text(json.dumps(results, allow_nan=False), encoding="ascii")
    draft.replace(target)
