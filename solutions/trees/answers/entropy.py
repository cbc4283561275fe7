# %% right: SciPy
from scipy import stats


def entropy(y):
    return stats.entropy(np.bincount(y), base=2)


# %% right: the mean surprise of a label
import math


def entropy(y):
    labels = list(y)
    return sum(math.log(len(labels) / labels.count(k), 2) for k in labels) / len(labels)


# %% right: a tiny guard inside the logarithm, in a list
def entropy(y):
    p = np.bincount(y) / len(y)
    return [-(p * np.log2(p + 1e-12)).sum()]


# %% slip: natural logarithm -> log_base
def entropy(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(p * np.log(p))


# %% slip: decimal logarithm -> log_base
def entropy(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(p * np.log10(p))


# %% slip: no minus sign -> negative
def entropy(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return np.sum(p * np.log2(p))


# %% wrong: the formula for two classes -> two_classes
def entropy(y):
    p = np.mean(y == y[0])
    return 0 if p == 1 else -p * np.log2(p) - (1 - p) * np.log2(1 - p)


# %% wrong: the logarithm of an absent class -> zero_share
def entropy(y):
    p = np.bincount(y) / len(y)
    return -np.sum(p * np.log2(p))


# %% wrong: labels taken to be 0 to k - 1 -> consecutive_labels
def entropy(y):
    p = np.array([np.mean(y == k) for k in range(len(set(y)))])
    return -np.sum(p[p > 0] * np.log2(p[p > 0]))


# %% slip: scaled to a maximum of 1 -> normalised
def entropy(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(p * np.log2(p)) / np.log2(max(len(p), 2))


# %% wrong: drops rare classes -> rare_classes
def entropy(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    p = p[p > 0.01]
    return -np.sum(p * np.log2(p))
