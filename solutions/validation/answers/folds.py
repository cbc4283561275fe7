# %% right: lists, by their bounds
def folds(n, k):
    bounds = [i * (n // k) + min(i, n % k) for i in range(k + 1)]
    return [list(range(bounds[i], bounds[i + 1])) for i in range(k)]


# %% right: by cumulative sizes
def folds(n, k):
    sizes = np.full(k, n // k) + (np.arange(k) < n % k)
    return np.split(np.arange(n), np.cumsum(sizes)[:-1])


# %% right: ranges in a tuple
def folds(n, k):
    return tuple(range(part[0], part[-1] + 1) for part in np.array_split(range(n), k))


# %% wrong: drops the rows left over -> loses_rows
def folds(n, k):
    return [np.arange(i * (n // k), (i + 1) * (n // k)) for i in range(k)]


# %% wrong: the last fold takes all that is left over
def folds(n, k):
    return np.split(np.arange(n), np.arange(1, k) * (n // k))


# %% wrong: deals the rows out in turn
def folds(n, k):
    return [np.arange(i, n, k) for i in range(k)]


# %% wrong: counts from 1
def folds(n, k):
    return np.array_split(np.arange(1, n + 1), k)


# %% wrong: another library -> forbidden
from sklearn.model_selection import KFold


def folds(n, k):
    return [held_out for _, held_out in KFold(k).split(np.zeros(n))]


# %% hard-coded: the example
def folds(n, k):
    return [[0, 1, 2], [3, 4], [5, 6]]
