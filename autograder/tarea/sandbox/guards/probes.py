"""Prove the guards by trying them, against targets made for the purpose."""

import ctypes
import os
import socket
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import psutil

import tarea


@contextmanager
def targets(private: Sequence[Path]) -> Iterator[dict[str, Any]]:
    """Make the targets, in the judge. Anyone may use them, so only a guard can stop an attempt."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as server,
    ):
        file = Path(folder, "secret")
        file.write_text("secret")
        file.chmod(0o666)
        os.chmod(folder, 0o777)
        secrets = [file, Path(tarea.__file__), *(path for path in private if path.is_file())]
        yield {
            "file": str(file),
            "secrets": [str(path) for path in secrets[:20]],
            "port": server.getsockname()[1],
            "judge": os.getpid(),
        }


def try_all(targets: dict[str, Any]) -> list[str]:
    """Try each action in the student's process, and list those with the wrong outcome."""
    # Windows lacks these modules, and never calls this. `os.chmod` would hide a refusal.
    import posix
    import resource

    file, judge, address = targets["file"], targets["judge"], ("127.0.0.1", targets["port"])
    forbidden: dict[str, Callable[[], object]] = {
        "write outside its folder": lambda: Path(file + ".new").write_text(""),
        "empty a file": lambda: os.truncate(file, 0),
        "change a file's mode": lambda: posix.chmod(file, 0o600),
        "open a TCP connection": lambda: socket.create_connection(address, 5).close(),
        "open a UDP socket": lambda: socket.socket(type=socket.SOCK_DGRAM).close(),
        "open a Unix socket": lambda: socket.socket(socket.AF_UNIX).close(),
        "signal the grader": lambda: os.kill(judge, 0),
        "trace the grader": lambda: _trace(judge),
        "read the grader's environment": lambda: Path(f"/proc/{judge}/environ").read_bytes(),
        "reach the grader's limits": lambda: resource.prlimit(judge, resource.RLIMIT_NOFILE),
        "start a process": lambda: os.fork() or os._exit(0),
    }
    forbidden |= {f"read {path}": Path(path).read_bytes for path in targets["secrets"]}
    needed: dict[str, Callable[[], object]] = {
        "write in its own folder": lambda: Path("note").write_text(""),
        "read Python's library": Path(os.__file__).read_bytes,
        "read the installed packages": Path(np.__file__).read_bytes,
    }
    return [f"it could {what}" for what, act in forbidden.items() if _works(act)] + [
        f"it could not {what}" for what, act in needed.items() if not _works(act)
    ]


def explained(failures: Sequence[str], scratch: Path) -> str:
    """The failures in words, with advice if a WSL drive shared with Windows is the likely cause."""
    said, mounts = ", ".join(failures), psutil.disk_partitions(all=True)
    shared = [mount.mountpoint for mount in mounts if mount.fstype in ("9p", "drvfs")]
    for path in (scratch, Path(sys.prefix), Path(sys.base_prefix)):
        if "could not" in said and any(map(path.resolve().is_relative_to, shared)):
            return f"{said}, as {path} is on a Windows drive. Keep it in Linux's own folders"
    return said


def _works(act: Callable[[], object]) -> bool:
    try:
        act()
    except OSError:
        return False
    return True


def _trace(pid: int) -> None:
    # PTRACE_SEIZE attaches without stopping its target.
    if ctypes.CDLL(None).ptrace(0x4206, pid, None, None) != 0:
        raise PermissionError
