# %% right: lists from the standard library
import math
import random


def make_sine(n, noise):
    xs = [2 * math.pi * i / n for i in range(n)]
    return [[x] for x in xs], [random.gauss(math.sin(x), noise) for x in xs]


# %% right: a new generator, and y as a column
def make_sine(n, noise):
    X = np.linspace(0, 2 * np.pi, n + 1)[:-1, None]
    return X, np.sin(X) + noise * np.random.default_rng().standard_normal((n, 1))


# %% right: arange and SciPy, with a flat X
from scipy import stats


def make_sine(n, noise):
    x = np.arange(n) * 2 * np.pi / n
    return x, stats.norm.rvs(np.sin(x), noise)


# %% wrong: arange with a step that is not whole -> other_length
def make_sine(n, noise):
    x = np.arange(0, 2 * np.pi, 2 * np.pi / n)
    return x[:, None], np.sin(x) + np.random.normal(0, noise, len(x))


# %% slip: includes the endpoint -> endpoint
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n)
    return x[:, None], np.sin(x) + np.random.normal(0, noise, n)


# %% slip: squares the deviation -> squared
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x[:, None], np.sin(x) + np.random.normal(0, noise**2, n)


# %% slip: takes noise for the variance -> variance
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x[:, None], np.sin(x) + np.sqrt(noise) * np.random.randn(n)


# %% made up: uniform noise with the right deviation -> uniform
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x[:, None], np.sin(x) + np.sqrt(3) * noise * np.random.uniform(-1, 1, n)


# %% made up: rand for randn -> uniform
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x[:, None], np.sin(x) + noise * np.random.rand(n)


# %% wrong: a seed inside -> same_sample
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x[:, None], np.sin(x) + np.random.default_rng(0).normal(0, noise, n)


# %% wrong: one draw for all the points -> no_noise
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x[:, None], np.sin(x) + np.random.normal(0, noise)


# %% wrong: clipped noise -> no_tails
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x[:, None], np.sin(x) + noise * np.random.randn(n).clip(-2.9, 2.9)


# %% wrong: sorted noise -> not_independent
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x[:, None], np.sin(x) + np.sort(np.random.normal(0, noise, n))


# %% wrong: the lesson's noise -> noise_ignored
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x[:, None], np.sin(x) + np.random.normal(0, 0.2, n)


# %% wrong: noise inside the sine -> noise_misplaced
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x[:, None], np.sin(x + np.random.normal(0, noise, n))


# %% wrong: a column plus a vector -> broadcast
def make_sine(n, noise):
    X = np.linspace(0, 2 * np.pi, n, endpoint=False)[:, None]
    return X, np.sin(X) + np.random.normal(0, noise, n)
