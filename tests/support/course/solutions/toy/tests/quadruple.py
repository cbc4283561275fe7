import numpy as np
import solution
from otter.test_files import test_case

from tarealab.checks import close

name = "quadruple"
points = 2

UNSEEN = np.array([31337.0, -5.0, 0.25])


@test_case(points=1)
def test_small(quadruple):
    close(quadruple(np.array([1.0, 2.0])), [4, 8])


@test_case(points=1, hidden=True)
def test_unseen(quadruple):
    close(quadruple(UNSEEN), solution.quadruple(UNSEEN))
