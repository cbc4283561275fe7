"""At image build: do the slow things once, and fail now rather than on a student."""

import os
import sys
from pathlib import Path

from tarea.course.cases import load_cases
from tarea.course.stored import load_stored
from tarea.sandbox.guards import jail
from tarea.sandbox.launch import FONT_CACHE


def prepare(source: Path, jail_folder: Path) -> None:
    os.environ["MPLCONFIGDIR"] = FONT_CACHE
    bundle, _ = load_stored(source)
    for question, tests in bundle.tests.items():
        load_cases(question, tests)
    __import__("matplotlib.font_manager")
    jail.build(jail_folder)


if __name__ == "__main__":
    prepare(*map(Path, sys.argv[1:]))
