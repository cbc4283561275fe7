"""Load the tests while Gradescope builds the image, so that a fault stops the build."""

import os
import sys
from pathlib import Path

from tarea.course.cases import load_cases
from tarea.course.stored import load_stored

if __name__ == "__main__":
    bundle = load_stored(Path(sys.argv[1]))[0]
    os.chdir(files := Path(sys.argv[1], "files"))
    sys.path.append(str(files))
    for question, tests in bundle.tests.items():
        load_cases(question, tests)
