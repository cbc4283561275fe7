import numpy as np
import solution
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "rms"
points = 3

NO_ROOT = Mistake(
    "no_root",
    es=("Falta la raíz", "Después de promediar los cuadrados, toma la raíz cuadrada."),
    en=("No square root", "After averaging the squares, take the square root."),
)


@test_case(name=Text(es="Dos valores", en="Two values"), points=1)
def test_two_values(rms):
    close(rms(np.array([1.0, -7.0])), 5, mistakes={NO_ROOT: 25})


@test_case(name=Text(es="Otros datos", en="Other data"), points=2, hidden=True)
def test_unseen_values(rms):
    for size in (1, 9, 50):
        x = np.random.default_rng(size).normal(1, 3, size)
        close(rms(x), solution.rms(x), mistakes={NO_ROOT: np.mean(x**2)})
