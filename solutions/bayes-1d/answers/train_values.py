# %% right: NumPy's global generator, float labels
def train_values(m):
    X = np.append(np.random.normal(mean1, desv1, m), np.random.normal(mean2, desv2, m))
    return X, np.append(np.zeros(m), np.ones(m))


# %% right: shuffled columns in float32
def train_values(m):
    rng = np.random.default_rng()
    y = rng.permutation(np.repeat([0, 1], m)).reshape(-1, 1)
    return rng.normal(np.where(y, mean2, mean1), np.where(y, desv2, desv1)).astype("float32"), y


# %% right: sorted by value, boolean labels
def train_values(m):
    X = np.concatenate([f1.rvs(m), f2.rvs(m)])
    order = np.argsort(X)
    return X[order], order >= m


# %% right: ordered by distance from the boundary
def train_values(m):
    X = np.concatenate([f1.rvs(m), f2.rvs(m)])
    order = np.argsort(np.abs(X - 14))
    return X[order], np.repeat([0, 1], m)[order]


# %% right: interleaved lists, from a loop
import random


def train_values(m):
    X, y = [], []
    for _ in range(m):
        X += [random.gauss(mean2, desv2), random.gauss(mean1, desv1)]
        y += [1, 0]
    return X, y


# %% right: pandas, by the inverse distribution function, with a print
import pandas as pd


def train_values(m):
    u = np.random.rand(2, m)
    table = pd.DataFrame({"x": np.r_[f1.ppf(u[0]), f2.ppf(u[1])], "label": [0] * m + [1] * m})
    print(len(table))
    return table[["x"]], table["label"]


# %% slip: variance for deviation -> variance
def train_values(m):
    X = np.r_[np.random.normal(mean1, desv1**2, m), np.random.normal(mean2, desv2**2, m)]
    return X, np.repeat([0, 1], m)


# %% slip: root of the deviation -> root_of_deviation
def train_values(m):
    X = np.r_[norm.rvs(mean1, np.sqrt(desv1), m), norm.rvs(mean2, np.sqrt(desv2), m)]
    return X, np.repeat([0, 1], m)


# %% slip: the first deviation twice -> one_deviation
def train_values(m):
    return np.r_[norm.rvs(mean1, desv1, m), norm.rvs(mean2, desv1, m)], np.repeat([0, 1], m)


# %% slip: m in total -> m_in_total
def train_values(m):
    return np.r_[f1.rvs(m // 2), f2.rvs(m // 2)], np.repeat([0, 1], m // 2)


# %% wrong: random class sizes -> class_sizes
def train_values(m):
    y = np.random.randint(2, size=2 * m)
    return np.where(y, f2.rvs(2 * m), f1.rvs(2 * m)), y


# %% wrong: ignores m -> class_sizes
def train_values(m):
    return np.r_[f1.rvs(100), f2.rvs(100)], np.repeat([0, 1], 100)


# %% slip: labels swapped -> swapped
def train_values(m):
    return np.r_[f1.rvs(m), f2.rvs(m)], np.repeat([1, 0], m)


# %% slip: labels 1 and 2 -> other_labels
def train_values(m):
    return np.r_[f1.rvs(m), f2.rvs(m)], np.repeat([1, 2], m)


# %% wrong: shuffles only the values -> misaligned
def train_values(m):
    return np.random.permutation(np.r_[f1.rvs(m), f2.rvs(m)]), np.repeat([0, 1], m)


# %% wrong: other parameters -> signature
def train_values(m, mean1, mean2, desv1, desv2):
    return np.r_[norm.rvs(mean1, desv1, m), norm.rvs(mean2, desv2, m)], np.repeat([0, 1], m)


# %% wrong: seeds inside -> same_sample
def train_values(m):
    rng = np.random.default_rng(0)
    return np.r_[rng.normal(mean1, desv1, m), rng.normal(mean2, desv2, m)], np.repeat([0, 1], m)


# %% wrong: seeds one class -> same_sample
def train_values(m):
    return np.r_[f1.rvs(m), f2.rvs(m, random_state=1)], np.repeat([0, 1], m)


# %% made up: quantiles -> same_sample
def train_values(m):
    u = np.random.permutation(m) / m + 0.5 / m
    return np.r_[f1.ppf(u), f2.ppf(u)], np.repeat([0, 1], m)


# %% made up: one random value in each quantile -> too_regular
def train_values(m):
    u = (np.arange(m) + np.random.rand(2, m)) / m
    return np.r_[f1.ppf(u[0]), f2.ppf(u[1])], np.repeat([0, 1], m)


# %% wrong: corrects the sample's mean -> too_regular
def train_values(m):
    z = np.random.randn(2, m)
    z -= z.mean(axis=1, keepdims=True)
    return np.r_[mean1 + desv1 * z[0], mean2 + desv2 * z[1]], np.repeat([0, 1], m)


# %% wrong: the same noise for both classes, shuffled -> shared_noise
def train_values(m):
    z = np.random.randn(m)
    return np.r_[mean1 + desv1 * z, mean2 + desv2 * np.random.permutation(z)], np.repeat([0, 1], m)


# %% wrong: correlated classes -> shared_noise
def train_values(m):
    pairs = np.random.multivariate_normal([mean1, mean2], [[1, 1.2], [1.2, 4]], m)
    return pairs.T.ravel(), np.repeat([0, 1], m)


# %% wrong: each value leans on the one before -> dependent
from scipy.signal import lfilter


def train_values(m):
    z = lfilter([0.8], [1, -0.6], np.random.randn(2, m + 30))[:, 30:]
    return np.r_[mean1 + desv1 * z[0], mean2 + desv2 * z[1]], np.repeat([0, 1], m)


# %% wrong: resamples a pool -> repeated_values
def train_values(m):
    X = np.r_[np.random.choice(f1.rvs(20_000), m), np.random.choice(f2.rvs(20_000), m)]
    return X, np.repeat([0, 1], m)


# %% made up: uniform, with the right moments -> uniform
def train_values(m):
    z = np.random.uniform(-np.sqrt(3), np.sqrt(3), (2, m))
    return np.r_[mean1 + desv1 * z[0], mean2 + desv2 * z[1]], np.repeat([0, 1], m)


# %% wrong: discards the tails -> tails
def train_values(m):
    z = stats.truncnorm.rvs(-3, 3, size=(2, m))
    return np.r_[mean1 + desv1 * z[0], mean2 + desv2 * z[1]], np.repeat([0, 1], m)


# %% wrong: a mean off by 0.25 -> mean
def train_values(m):
    return np.r_[f1.rvs(m), f2.rvs(m) + 0.25], np.repeat([0, 1], m)


# %% wrong: a deviation off by 10 % -> spread
def train_values(m):
    return np.r_[norm.rvs(mean1, 1.1, m), f2.rvs(m)], np.repeat([0, 1], m)


# %% wrong: sorts the values and not the labels -> misaligned
def train_values(m):
    return np.sort(np.r_[f1.rvs(m), f2.rvs(m)]), np.repeat([0, 1], m)


# %% wrong: a deviation of 2.1 for 2 -> spread
def train_values(m):
    return np.r_[f1.rvs(m), np.random.normal(17, 2.1, m)], np.repeat([0, 1], m)


# %% made up: densities for draws -> densities
def train_values(m):
    x = np.random.uniform(5, 25, m)
    return np.r_[f1.pdf(x), f2.pdf(x)], np.repeat([0, 1], m)


# %% right: clipped to the grid
def train_values(m):
    return np.r_[f1.rvs(m), f2.rvs(m)].clip(5, 25), np.repeat([0, 1], m)
