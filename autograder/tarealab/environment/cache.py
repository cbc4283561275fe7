"""Where environments are kept, for all of a user's assignments."""

import itertools
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tarealab.feedback.text import Text, say

VARIABLE = "TAREA_CACHE"
_WAITING = Text(
    es="Esperando a que termine otra instalación de Tarea.",
    en="Waiting for another installation by Tarea to finish.",
)


def folder() -> Path:
    usual = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    own = os.environ.get(VARIABLE) or Path(usual or os.path.expanduser("~/.cache"), "tarea")
    return Path(own).absolute()


@contextmanager
def locked() -> Iterator[None]:
    """A lock that admits one builder. SQLite's works on every system, and ends with its process."""
    folder().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder() / "lock", timeout=1)) as lock:
        for attempt in itertools.count():
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if "locked" not in str(error):
                    raise OSError(f"{folder()}: {error}") from error
                if attempt == 0:
                    print(say(_WAITING), file=sys.stderr, flush=True)
        yield
