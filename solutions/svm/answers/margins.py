# %% right: loops, as a list
def margins(X, y, w, w0):
    return [y[i] * (sum(X[i, j] * w[j] for j in range(len(w))) - w0) for i in range(len(y))]


# %% right: w0 as one more weight, as a column
def margins(X, y, w, w0):
    return (y[:, None] * np.c_[X, -np.ones(len(X))]) @ np.r_[w, w0][:, None]


# %% right: modifies X, as a Series
import pandas as pd


def margins(X, y, w, w0):
    X *= w
    return (pd.DataFrame(X).sum(axis=1) - w0) * y


# %% slip: adds w0 -> w0_sign
def margins(X, y, w, w0):
    return y * (X @ w + w0)


# %% wrong: ignores w0 -> no_w0
def margins(X, y, w, w0):
    return y * (X @ w)


# %% wrong: ignores y -> no_labels
def margins(X, y, w, w0):
    return X @ w - w0


# %% slip: divides by the norm -> distance
def margins(X, y, w, w0):
    return y * (X @ w - w0) / np.linalg.norm(w)


# %% wrong: absolute value -> unsigned
def margins(X, y, w, w0):
    return np.abs(X @ w - w0)


# %% wrong: w0 outside the product -> w0_outside
def margins(X, y, w, w0):
    return y * (X @ w) - w0


# %% wrong: two columns only -> two_columns
def margins(X, y, w, w0):
    return y * (X[:, :2] @ w[:2] - w0)
