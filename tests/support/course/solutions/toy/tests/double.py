import numpy as np
import solution
from otter.test_files import test_case

from tarealab.checks import close

name = "double"
points = 2

UNSEEN = np.array([31337.0, -5.0, 0.25])


@test_case(points=1)
def test_small(double):
    close(double(np.array([1.0, 2.0])), [2, 4])


@test_case(points=1, hidden=True)
def test_unseen(double):
    close(double(UNSEEN), solution.double(UNSEEN))
