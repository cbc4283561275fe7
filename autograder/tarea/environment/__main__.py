"""python -m tarea.environment PINS: build that environment, and print its Python's path.

install.sh runs this on an image's own Python, which may be 3.10 and has no libraries.
"""

import sys
from pathlib import Path

from tarealab.environment import CannotBuild
from tarealab.environment.building import provide
from tarealab.environment.pins import read_pins

try:
    print(provide(read_pins(Path(sys.argv[1]))).python)
except CannotBuild as error:
    sys.exit(str(error))
