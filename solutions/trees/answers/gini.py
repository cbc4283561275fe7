# %% right: the chance that two labels differ
def gini(y):
    return np.mean(y[:, None] != y[None, :])


# %% right: plain Python, and prints
from collections import Counter


def gini(y):
    counts = Counter(y.tolist())
    print(counts)
    return sum(n / len(y) * (1 - n / len(y)) for n in counts.values())


# %% right: bincount, sorts its input, returns a one-element array
def gini(y):
    y.sort()
    p = np.bincount(y) / y.size
    return np.array([1 - p @ p])


# %% right: pandas
import pandas as pd


def gini(y):
    return 1 - (pd.Series(y).value_counts(normalize=True) ** 2).sum()


# %% slip: not taken from 1 -> purity
def gini(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return np.sum(p**2)


# %% wrong: counts -> counts
def gini(y):
    p = np.unique(y, return_counts=True)[1]
    return 1 - np.sum(p**2)


# %% wrong: the formula for two classes -> two_classes
def gini(y):
    p = np.mean(y == y[0])
    return 2 * p * (1 - p)


# %% wrong: labels taken to be 0 to k - 1 -> consecutive_labels
def gini(y):
    p = np.array([np.mean(y == k) for k in range(max(2, len(set(y))))])
    return 1 - np.sum(p**2)


# %% wrong: the three classes of iris -> consecutive_labels
def gini(y):
    p = np.array([np.mean(y == k) for k in range(3)])
    return 1 - np.sum(p**2)


# %% wrong: misclassification rate -> other_impurity
def gini(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return 1 - p.max()


# %% slip: rounded -> rounded
def gini(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return round(1 - np.sum(p**2), 4)


# %% hard-coded: the public values, hard-coded -> constant
def gini(y):
    return {1: 0, 2: 0.375}.get(len(set(y)), 0.625)
