# %% right: its own loop over the folds
def linear_score(X, y):
    scores = []
    for train, test in StratifiedKFold(5).split(X, y):
        scores.append(np.mean(LinearSVC().fit(X[train], y[train]).predict(X[test]) == y[test]))
    return sum(scores) / 5


# %% right: the dual solver, with a seed
def linear_score(X, y):
    return cross_val_score(LinearSVC(dual=True, max_iter=10_000, random_state=3), X, y).mean()


# %% right: cross_validate, printed, as an array
from sklearn.model_selection import cross_validate


def linear_score(X, y):
    scores = cross_validate(LinearSVC(), X, 2 * y - 1, cv=5, scoring="accuracy")["test_score"]
    print(scores)
    return scores.mean(keepdims=True)


# %% wrong: SVC with a linear kernel -> linear_kernel
def linear_score(X, y):
    return cross_val_score(SVC(kernel="linear"), X, y, cv=5).mean()


# %% wrong: ten folds -> other_folds
def linear_score(X, y):
    return cross_val_score(LinearSVC(), X, y, cv=10).mean()


# %% wrong: plain KFold -> unstratified
from sklearn.model_selection import KFold


def linear_score(X, y):
    return cross_val_score(LinearSVC(), X, y, cv=KFold(5)).mean()


# %% wrong: shuffled folds -> shuffled
def linear_score(X, y):
    return cross_val_score(
        LinearSVC(), X, y, cv=StratifiedKFold(5, shuffle=True, random_state=0)
    ).mean()


# %% wrong: scales first -> scaled
from sklearn.preprocessing import StandardScaler


def linear_score(X, y):
    return cross_val_score(make_pipeline(StandardScaler(), LinearSVC()), X, y, cv=5).mean()


# %% wrong: training accuracy -> training_score
def linear_score(X, y):
    return LinearSVC().fit(X, y).score(X, y)


# %% slip: all five scores -> not_averaged
def linear_score(X, y):
    return cross_val_score(LinearSVC(), X, y, cv=5)


# %% wrong: another C -> other_option
def linear_score(X, y):
    return cross_val_score(LinearSVC(C=2), X, y, cv=5).mean()


# %% wrong: only two columns -> two_columns
def linear_score(X, y):
    return cross_val_score(LinearSVC(), X[:, :2], y, cv=5).mean()
