"""A progress bar for a build, which is a single line where there is no terminal."""

import shutil
import sys

_WIDTH = 20


class Bar:
    def __init__(self, title: str) -> None:
        self._share = 0.0
        self._is_drawn = sys.stderr.isatty()
        print(title, file=sys.stderr, flush=True)

    def show(self, share: float, step: str) -> None:
        self._share = max(self._share, share)
        done = round(self._share * _WIDTH)
        self._draw(f"[{'#' * done}{'.' * (_WIDTH - done)}] {self._share:4.0%} {step}")

    def close(self) -> None:
        self._draw("")

    def _draw(self, line: str) -> None:
        if self._is_drawn:
            columns = shutil.get_terminal_size().columns - 1
            print(f"\r{line:{columns}.{columns}}\r", end="", file=sys.stderr, flush=True)
