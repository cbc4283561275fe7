# %% right: scikit-learn
from sklearn.preprocessing import StandardScaler


def standardize(X):
    return StandardScaler().fit_transform(X)


# %% right: in place, with a guard against zero
def standardize(X):
    X -= X.mean(axis=0)
    X /= np.sqrt((X**2).mean(axis=0)) + 1e-8
    return X


# %% right: a DataFrame
def standardize(X):
    table = pd.DataFrame(X)
    return (table - table.mean()) / table.std(ddof=0)


# %% slip: pandas' default deviation -> sample_deviation
def standardize(X):
    table = pd.DataFrame(X)
    return (table - table.mean()) / table.std()


# %% wrong: divides by the variance -> variance
def standardize(X):
    return (X - X.mean(axis=0)) / X.var(axis=0)


# %% wrong: min-max -> min_max
def standardize(X):
    return (X - X.min(axis=0)) / np.ptp(X, axis=0)


# %% wrong: no axis -> whole_matrix
def standardize(X):
    return (X - X.mean()) / X.std()


# %% slip: by rows -> by_rows
def standardize(X):
    return (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, keepdims=True)


# %% wrong: does not centre -> not_centred
def standardize(X):
    return X / X.std(axis=0)


# %% wrong: does not scale -> only_centred
def standardize(X):
    return X - X.mean(axis=0)


# %% wrong: centres on the median -> other_centre
def standardize(X):
    return (X - np.median(X, axis=0)) / X.std(axis=0)
