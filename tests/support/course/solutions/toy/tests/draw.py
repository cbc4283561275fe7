from otter.test_files import test_case
from scipy.stats import norm

from tarealab.checks import drawn_from, fresh, histogram, numbers, show

name = "draw"
points = 2


@test_case(points=1)
def test_fresh(draw):
    sample = numbers(draw(50), (50,))
    show("sample", (8, 16, 0, 1), histogram("student", "yours", sample, range(8, 17)))
    fresh(sample, draw(50))


@test_case(points=1, hidden=True)
def test_distribution(draw):
    drawn_from(numbers(draw(2000), (2000,)), norm(12, 1))
