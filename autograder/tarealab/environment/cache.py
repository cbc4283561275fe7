"""Where environments are kept, for all of a user's assignments."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

VARIABLE = "TAREA_CACHE"


def folder() -> Path:
    usual = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    own = os.environ.get(VARIABLE) or Path(usual or os.path.expanduser("~/.cache"), "tarea")
    return Path(own).absolute()


@contextmanager
def locked() -> Iterator[None]:
    """A lock that admits one builder. SQLite's works on every system, and ends with its process."""
    folder().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder() / "lock", timeout=1)) as lock:
        while True:
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if "locked" not in str(error):
                    raise OSError(f"{folder()}: {error}") from error
        yield
