"""At image build: fail now, rather than on a student, if the tests cannot load."""

import sys
from pathlib import Path

from tarea.course.cases import load_cases
from tarea.course.stored import load_stored

if __name__ == "__main__":
    for question, tests in load_stored(Path(sys.argv[1]))[0].tests.items():
        load_cases(question, tests)
