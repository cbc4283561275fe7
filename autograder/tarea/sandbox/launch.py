"""Start a Python process that inherits no environment variables or secrets from this one."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from tarea import kit
from tarealab.environment import HEADLESS, cache

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    **HEADLESS,
    # Each arena of a thread would count against the address-space limit.
    "MALLOC_ARENA_MAX": "1",
}
# Python itself may not start without these.
_INHERITED = ("LD_LIBRARY_PATH", "SYSTEMROOT", "WINDIR")


def launch(folder: Path, log: Path, **config: Any) -> subprocess.Popen[bytes]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    own = {"PATH": os.defpath, "HOME": str(folder), "USERPROFILE": str(folder)}
    own["USER"] = "student"
    own["MPLCONFIGDIR"] = str(cache.folder() / "matplotlib")
    with log.open("ab") as errors:
        process = subprocess.Popen(
            [sys.executable, "-s", *kit.running("tarea.sandbox.child.main")],
            cwd=folder,
            env=_ENVIRONMENT | inherited | own,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            pass_fds=[config["control"]] if "control" in config else [],
            # A new session is out of reach of the terminal and its Ctrl-C.
            start_new_session=True,
        )
    assert process.stdin
    with process.stdin:
        process.stdin.write(json.dumps(config).encode())
    return process


def end_session(leader: int) -> None:
    """End all that a launched process has forked. The guards let none of them leave its session."""
    for process in psutil.process_iter():
        with suppress(OSError, psutil.Error):
            if process.pid != leader and os.getsid(process.pid) == leader:
                process.kill()
