"""python -m tarealab.environment PINS: build that environment, and print its Python's path."""

import sys
from pathlib import Path

from tarealab.environment import CannotBuild
from tarealab.environment.building import provide
from tarealab.environment.pins import read_pins

try:
    print(provide(read_pins(Path(sys.argv[1]))).python)
except CannotBuild as error:
    sys.exit(str(error))
