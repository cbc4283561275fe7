"""A three-question assignment, and notebooks for it, to test the engine with."""

import json
from pathlib import Path

from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.course.pins import pins_of

COURSE = Path(__file__).parent / "course"
TOY = read_assignment(Course(COURSE).source("toy"))
PINS = pins_of(TOY.source)

GIVEN = "import numpy as np\nfrom scipy.stats import norm\nf1 = norm(12, 1)"
DRAW = "def draw(m):\n    return f1.rvs(m)"
DOUBLE = "def double(x):\n    return 2 * np.asarray(x)"
QUADRUPLE = "def quadruple(x):\n    return 4 * np.asarray(x)"
RIGHT = [GIVEN, DRAW, DOUBLE, QUADRUPLE]
FULL = {"draw": 2, "double": 2, "quadruple": 2}


def right_but(*cells):
    """The right notebook and then these cells. An answer that they define is left out above."""
    own = "\n".join(cells)
    return [*("" if cell.partition("(")[0] + "(" in own else cell for cell in RIGHT), *cells]


def notebook(*sources):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [cell | {"source": source} for source in sources]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()


def upload(*sources):
    return {"toy.ipynb": notebook(*sources)}


def scores(result):
    assert result.status == "graded", result.reason
    return {question.name: question.score for question in result.questions}


def feedback(result, name, hidden=False):
    question = next(question for question in result.questions if question.name == name)
    return next(case.feedback for case in question.cases if case.hidden == hidden)
