# %% right: scikit-learn
from sklearn.impute import SimpleImputer


def impute(X, strategy):
    return SimpleImputer(strategy=strategy).fit_transform(X)


# %% right: a DataFrame
def impute(X, strategy):
    table = pd.DataFrame(X)
    return table.fillna(table.agg(strategy))


# %% right: in place, as lists
def impute(X, strategy):
    for column in X.T:
        holes = np.isnan(column)
        column[holes] = getattr(np, strategy)(column[~holes])
    return X.tolist()


# %% wrong: always the mean -> other_strategy
def impute(X, strategy):
    return np.where(np.isnan(X), np.nanmean(X, axis=0), X)


# %% slip: row means -> by_rows
def impute(X, strategy):
    centre = np.nanmean if strategy == "mean" else np.nanmedian
    return np.where(np.isnan(X), centre(X, axis=1, keepdims=True), X)


# %% wrong: no axis -> whole_matrix
def impute(X, strategy):
    centre = np.nanmean if strategy == "mean" else np.nanmedian
    return np.where(np.isnan(X), centre(X), X)


# %% wrong: holes count as zeros -> holes_as_zeros
def impute(X, strategy):
    return np.where(np.isnan(X), getattr(np, strategy)(np.nan_to_num(X), axis=0), X)


# %% wrong: the mean of a column with NaN -> holes_left
def impute(X, strategy):
    return np.where(np.isnan(X), getattr(np, strategy)(X, axis=0), X)


# %% slip: the lower of the two middle values -> one_middle
def impute(X, strategy):
    median = np.nanquantile(X, 0.5, axis=0, method="lower")
    return np.where(np.isnan(X), np.nanmean(X, axis=0) if strategy == "mean" else median, X)


# %% wrong: takes zeros for holes too -> zeros_as_holes
def impute(X, strategy):
    centre = np.nanmean if strategy == "mean" else np.nanmedian
    return np.where(np.nan_to_num(X) == 0, centre(X, axis=0), X)
