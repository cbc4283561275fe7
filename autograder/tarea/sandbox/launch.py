"""Start a Python process that has nothing of this one: no environment variables, no secrets."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import tarea

FONT_CACHE = os.path.expanduser("~/.cache/tarea/matplotlib")

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "LOKY_MAX_CPU_COUNT": "1",
    # Each arena of a thread would count against the address-space limit.
    "MALLOC_ARENA_MAX": "1",
}
# Python itself may not start without these.
_INHERITED = ("LD_LIBRARY_PATH", "SYSTEMROOT", "WINDIR")
_BOOT = """
import sys
del sys.path[0]
import json, os
config = json.load(sys.stdin)
sys.path[:] = config["path"]
os.environ["MPLCONFIGDIR"] = config["font_cache"]
from tarea.sandbox.guest.main import main
main(config)
"""


def launch(folder: Path, log: Path, **config: Any) -> subprocess.Popen[bytes]:
    # Not the current folder, where a submission's file could pose as a library.
    path = [entry for entry in sys.path if entry and Path(entry).resolve() != Path.cwd()]
    config["path"] = [*map(os.path.abspath, path), str(Path(tarea.__file__).parent.parent)]
    config["font_cache"] = FONT_CACHE
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    own = {"PATH": os.defpath, "HOME": str(folder), "USERPROFILE": str(folder)}
    with log.open("ab") as errors:
        process = subprocess.Popen(
            [sys.executable, "-c", _BOOT],
            cwd=folder,
            env=_ENVIRONMENT | inherited | own,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            pass_fds=[config["control"]] if "control" in config else [],
            # Out of reach of the terminal and its Ctrl-C.
            start_new_session=True,
        )
    assert process.stdin
    with process.stdin:
        process.stdin.write(json.dumps(config).encode())
    return process
