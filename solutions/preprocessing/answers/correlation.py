# %% right: a DataFrame
def correlation(X):
    return pd.DataFrame(X).corr()


# %% right: from the standardised columns
def correlation(X):
    Z = standardize(X)
    return Z.T @ Z / len(X)


# %% right: pair by pair, as lists
from scipy.stats import pearsonr


def correlation(X):
    return [[pearsonr(a, b)[0] for b in X.T] for a in X.T]


# %% slip: between rows -> by_rows
def correlation(X):
    return np.corrcoef(X)


# %% wrong: covariances -> covariance
def correlation(X):
    return np.cov(X.T)


# %% slip: np.cov of the standardised columns -> mixed_divisors
def correlation(X):
    return np.cov((X / X.std(axis=0)).T)


# %% wrong: absolute values -> unsigned
def correlation(X):
    return np.abs(np.corrcoef(X.T))


# %% wrong: Spearman -> ranks
def correlation(X):
    return pd.DataFrame(X).corr(method="spearman")


# %% wrong: cosines -> not_centred
def correlation(X):
    unit = X / np.linalg.norm(X, axis=0)
    return unit.T @ unit


# %% slip: rounds -> rounded
def correlation(X):
    return np.corrcoef(X.T).round(4)
