# %% right: with a mask
def cv_scores(model, X, y, k):
    scores = []
    for fold in folds(len(X), k):
        mask = np.isin(np.arange(len(X)), fold)
        predicted = clone(model).fit(X[~mask], y[~mask]).predict(X[mask])
        scores.append(np.mean(predicted == y[mask]))
    return np.array(scores)


# %% right: by accuracy_score
from sklearn.metrics import accuracy_score


def cv_scores(model, X, y, k):
    def score(fold):
        rest = np.setdiff1d(np.arange(len(y)), fold)
        return accuracy_score(y[fold], clone(model).fit(X[rest], y[rest]).predict(X[fold]))

    return np.array([score(fold) for fold in folds(len(y), k)])


# %% right: one copy for all the rounds
import copy


def cv_scores(model, X, y, k):
    model, parts, scores = copy.deepcopy(model), folds(len(y), k), []
    for i in range(k):
        rest = np.concatenate(parts[:i] + parts[i + 1 :])
        scores.append(model.fit(X[rest], y[rest]).score(X[parts[i]], y[parts[i]]))
    return pd.Series(scores)


# %% wrong: fits to every row -> sees_the_fold
def cv_scores(model, X, y, k):
    return np.array([clone(model).fit(X, y).score(X[f], y[f]) for f in folds(len(y), k)])


# %% wrong: scores the training rows
def cv_scores(model, X, y, k):
    rests = [(np.delete(X, f, axis=0), np.delete(y, f)) for f in folds(len(y), k)]
    return np.array([clone(model).fit(*rest).score(*rest) for rest in rests])


# %% wrong: fits the model itself -> fits_the_original
def cv_scores(model, X, y, k):
    def score(f):
        return model.fit(np.delete(X, f, axis=0), np.delete(y, f)).score(X[f], y[f])

    return np.array([score(fold) for fold in folds(len(y), k)])


# %% wrong: standardises its argument in place
def cv_scores(model, X, y, k):
    X -= X.mean(axis=0)

    def score(f):
        return clone(model).fit(np.delete(X, f, axis=0), np.delete(y, f)).score(X[f], y[f])

    return np.array([score(fold) for fold in folds(len(y), k)])


# %% wrong: scikit-learn's own -> forbidden
from sklearn.model_selection import KFold, cross_val_score


def cv_scores(model, X, y, k):
    return cross_val_score(model, X, y, cv=KFold(k))
