"""What this machine can do for grading, as far as can be told without trying."""

import os
import sys


def default_jobs() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def why_unconfinable() -> str | None:
    if sys.platform != "linux":
        return "the guards need Linux"
    return "TAREA_CONFINEMENT rules it out" if os.getenv("TAREA_CONFINEMENT") == "none" else None
