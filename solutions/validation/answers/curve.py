# %% right: an array
curve = np.array([np.mean(cv_scores(neighbours(n), X, y, 5)) for n in SIZES])

# %% right: a series by size
curve = pd.Series({n: sum(cv_scores(neighbours(n), X, y, 5)) / 5 for n in SIZES})

# %% right: scikit-learn's own
from sklearn.model_selection import KFold, cross_val_score

curve = [cross_val_score(neighbours(n), X, y, cv=KFold(5)).mean() for n in SIZES]

# %% wrong: the training accuracy -> on_training_rows
curve = [neighbours(n).fit(X, y).score(X, y) for n in SIZES]

# %% wrong: not standardised
curve = [np.mean(cv_scores(KNeighborsClassifier(n), X, y, 5)) for n in SIZES]

# %% wrong: the best fold
curve = [max(cv_scores(neighbours(n), X, y, 5)) for n in SIZES]

# %% wrong: ten folds
curve = [np.mean(cv_scores(neighbours(n), X, y, 10)) for n in SIZES]

# %% wrong: the first 200 pumps, in place of one's own
rows, labels = pumps[FEATURES].to_numpy()[:200], pumps["failed"].to_numpy()[:200]
curve = [np.mean(cv_scores(neighbours(n), rows, labels, 5)) for n in SIZES]
