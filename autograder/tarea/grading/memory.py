"""Measure the most memory that a process and its descendants hold at once."""

import threading
from contextlib import suppress

import psutil

_SAMPLE_SECONDS = 0.1


class PeakMemory:
    """A context manager that samples memory. Pages that processes share count once."""

    def __init__(self, pid: int) -> None:
        self.megabytes = 0.0
        self._pid, self._is_done = pid, threading.Event()
        self._thread = threading.Thread(target=self._sample, daemon=True)

    def __enter__(self) -> "PeakMemory":
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._is_done.set()
        self._thread.join()

    def _sample(self) -> None:
        while not self._is_done.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                root = psutil.Process(self._pid)
                held = sum(map(_share_of, [root, *root.children(recursive=True)]))
                self.megabytes = max(self.megabytes, held / 2**20)


def _share_of(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        memory = process.memory_full_info()
        # Only Linux says what a process's share of a shared page is.
        return int(getattr(memory, "pss", memory.uss))
    return 0
