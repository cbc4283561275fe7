"""Run the handout's first cells once, so that students' processes can be forked after them."""

import os
import sys
from pathlib import PurePath
from typing import Any

import psutil

from tarea.sandbox.child.server import Server
from tarealab.runtime.calling import Sink


def run_opening(server: Server, load: dict[str, Any]) -> bool:
    """Run the opening. Returns whether a fork of this process is as good as running it again.

    It is not if the cells fail, give an answer, or leave anything that a fork loses or shares.
    """
    folder, process = os.getcwd(), psutil.Process()
    sys.stdout = sys.stderr = Sink()
    server.load(**load)
    assert (notebook := server.notebook)
    notebook.on_pause = lambda pause: None

    def outside_memory() -> object:
        shared = [line for line in _mappings() if line.split()[1].endswith("s")]
        return os.getcwd(), [*sys.path], process.num_fds(), process.num_threads(), shared

    before = outside_memory()
    for index in range(len(notebook.statements)):
        server.execute(index)
    paths = (value for value in notebook.namespace.values() if isinstance(value, str | PurePath))
    return (
        outside_memory() == before
        and not any(folder in str(path) for path in paths)
        and notebook.namespace.keys().isdisjoint(server.signatures)
    )


def _mappings() -> list[str]:
    with open("/proc/self/maps") as file:
        return file.readlines()
