# %% right: a list of ints
def make_labels(X, rule):
    if rule == "xor":
        return [int((a > 0) != (b > 0)) for a, b in X]
    return [int(a + b > 1) for a, b in X]


# %% right: a column of floats
def make_labels(X, rule):
    holds = X.sum(axis=1) > 1 if rule == "linear" else (X > 0).sum(axis=1) == 1
    return holds.astype(float)[:, None]


# %% right: with pandas
import pandas as pd


def make_labels(X, rule):
    table = pd.DataFrame(X, columns=["a", "b"])
    return table.a + table.b > 1 if rule == "linear" else (table.a > 0) ^ (table.b > 0)


# %% slip: a sum of 1 counts -> on_the_boundary
def make_labels(X, rule):
    return X.sum(axis=1) >= 1 if rule == "linear" else (X > 0).sum(axis=1) == 1


# %% slip: 0 counts as above 0 -> on_the_boundary
def make_labels(X, rule):
    return X.sum(axis=1) > 1 if rule == "linear" else (X >= 0).sum(axis=1) == 1


# %% slip: a negative product, which misses (0, 2) -> on_the_boundary
def make_labels(X, rule):
    return X.sum(axis=1) > 1 if rule == "linear" else X.prod(axis=1) < 0


# %% wrong: or -> inclusive_or
def make_labels(X, rule):
    return X.sum(axis=1) > 1 if rule == "linear" else (X > 0).any(axis=1)


# %% slip: equal signs -> inverted
def make_labels(X, rule):
    return X.sum(axis=1) > 1 if rule == "linear" else (X[:, 0] > 0) == (X[:, 1] > 0)


# %% wrong: ignores the rule -> other_rule
def make_labels(X, rule):
    return (X > 0).sum(axis=1) == 1


# %% wrong: a sum above 0 -> other_threshold
def make_labels(X, rule):
    return X.sum(axis=1) > 0 if rule == "linear" else (X > 0).sum(axis=1) == 1
