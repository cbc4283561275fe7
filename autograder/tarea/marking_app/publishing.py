"""Keep grades.csv, the pages and the sheets up to date while the app is open.

This runs `tarea report` in a separate process, so that the app can go on answering requests.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from tarea import kit
from tarea.errors import TareaError
from tarea.marking.ledger import Ledger
from tarea.marking.sheets import MARKS, OVERRIDES
from tarea.marking_app.session import file_version
from tarea.records import Record
from tarea.reports.publishing import EXPORTS, report_class
from tarea.reports.summary import section
from tarea.store.folder import Folder, Occupied

# The report runs after this many quiet seconds, or as long as it last took if that is more.
_QUIET, _TICK = 2.0, 0.25


class PublishingState(Record):
    state: Literal["current", "behind", "waiting", "failed"]
    # The problems that remain, and the notices that this run added to the ledger.
    problems: list[str] = []
    notices: list[str] = []
    # Exported files that were made before the latest change.
    old_exports: list[str] = []


class Publisher:
    def __init__(self, folder: Folder, tell: Callable[[str], None]) -> None:
        self._folder, self._tell = folder, tell
        self.last = PublishingState(state="behind")
        self._asked: float | None = time.monotonic()
        self._is_running, self._files_seen = False, self._files()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    @property
    def state(self) -> str:
        is_behind = self._asked is not None or self._is_running
        return "behind" if is_behind and self.last.state == "current" else self.last.state

    def ask(self) -> None:
        self._asked = time.monotonic()

    def start(self) -> None:
        self._thread.start()

    def finish(self) -> bool:
        """Publish a last time, once the folder is free. Returns False if problems remain."""
        self._closing.set()
        self._thread.join()
        self.publish()
        if self.state == "waiting":
            self._tell("Waiting for another tarea command to finish with the folder…")
        while self.state == "waiting":
            time.sleep(_QUIET)
            self.publish()
        return not self.last.problems

    def publish(self) -> None:
        # The files are noted before the run, so that a sheet saved during it causes another run.
        self._is_running, self._asked, self._files_seen = True, None, self._files()
        command = [sys.executable, *kit.running(__name__), str(self._folder.root)]
        # The process gets its own session, so that Ctrl-C does not cut it short.
        ended = subprocess.run(command, capture_output=True, start_new_session=True)
        try:
            outcome = PublishingState.model_validate_json(ended.stdout)
        except ValueError:
            cause = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            outcome = PublishingState(state="failed", problems=[f"`tarea report` failed. {cause}"])
        known, self.last = self.last.problems, outcome
        if outcome.state == "waiting":
            self.ask()
        self._is_running = False
        news = [line for line in (*outcome.notices, *outcome.problems) if line not in known]
        for line in section("Notes", news):
            self._tell(line)

    def _files(self) -> object:
        return [file_version(self._folder.root / name) for name in (MARKS, OVERRIDES, *EXPORTS)]

    def _watch(self) -> None:
        quiet = _QUIET
        while not self._closing.wait(_TICK):
            began = time.monotonic()
            if self._asked is None and self._files() != self._files_seen:
                self.ask()
            if self._asked is not None and began - self._asked > quiet:
                self.publish()
                quiet = max(_QUIET, time.monotonic() - began)


def _keep_notes(folder: Folder, notices: list[str]) -> list[str]:
    """Store the notices until they have been read and no longer recur. Returns the new ones."""
    ledger = Ledger(folder)
    with ledger.editing():
        new = [notice for notice in notices if notice not in ledger.notes]
        for note in [n for n, is_read in ledger.notes.items() if is_read and n not in notices]:
            del ledger.notes[note]
        ledger.notes.update(dict.fromkeys(new, False))
    return new


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    folder = Folder(Path(sys.argv[-1]))
    try:
        # While this lock is held, a new command waits its turn and does not stop with an error.
        with folder.lock("entry"):
            summary = report_class(folder.root)
        outcome = PublishingState(
            state="failed" if summary.unwritten else "current",
            problems=[*summary.mark_problems, *summary.unwritten],
            notices=_keep_notes(folder, summary.notices),
            old_exports=summary.old_exports,
        )
    except Occupied:
        outcome = PublishingState(state="waiting")
    except TareaError as error:
        outcome = PublishingState(state="failed", problems=[str(error)])
    print(outcome.model_dump_json())
