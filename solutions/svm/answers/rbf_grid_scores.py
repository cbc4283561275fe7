# %% right: GridSearchCV
from sklearn.model_selection import GridSearchCV


def rbf_grid_scores(X, y, Cs, gammas):
    search = GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, cv=5).fit(X, y)
    return search.cv_results_["mean_test_score"].reshape(len(Cs), len(gammas))


# %% right: its own loop over the folds, its own kernel and a tighter tolerance
from sklearn.model_selection import StratifiedKFold


def rbf_grid_scores(X, y, Cs, gammas):
    scores = np.zeros((len(Cs), len(gammas)))
    for train, test in StratifiedKFold(5).split(X, y):
        for i, j in np.ndindex(scores.shape):
            K = kernel_matrix(X, X[train], "rbf", gammas[j])
            model = SVC(kernel="precomputed", C=Cs[i], tol=1e-8).fit(K[train], y[train])
            scores[i, j] += np.mean(model.predict(K[test]) == y[test]) / 5
    return scores


# %% right: validation curves, as a DataFrame
import pandas as pd
from sklearn.model_selection import validation_curve


def rbf_grid_scores(X, y, Cs, gammas):
    curves = [validation_curve(SVC(C=C), X, y, param_name="gamma", param_range=gammas) for C in Cs]
    return pd.DataFrame([test.mean(axis=1) for _, test in curves], index=Cs, columns=gammas)


# %% slip: transposed -> transposed
def rbf_grid_scores(X, y, Cs, gammas):
    def score(C, gamma):
        return cross_val_score(SVC(C=C, gamma=gamma), X, y, cv=5).mean()

    return np.array([[score(C, gamma) for gamma in gammas] for C in Cs]).T


# %% wrong: training accuracy -> training_accuracy
def rbf_grid_scores(X, y, Cs, gammas):
    def score(C, gamma):
        return SVC(C=C, gamma=gamma).fit(X, y).score(X, y)

    return np.array([[score(C, gamma) for gamma in gammas] for C in Cs])


# %% wrong: three folds -> fold_count
def rbf_grid_scores(X, y, Cs, gammas):
    def score(C, gamma):
        return cross_val_score(SVC(C=C, gamma=gamma), X, y, cv=3).mean()

    return np.array([[score(C, gamma) for gamma in gammas] for C in Cs])


# %% wrong: unstratified folds -> unstratified
from sklearn.model_selection import KFold


def rbf_grid_scores(X, y, Cs, gammas):
    def score(C, gamma):
        return cross_val_score(SVC(C=C, gamma=gamma), X, y, cv=KFold(5)).mean()

    return np.array([[score(C, gamma) for gamma in gammas] for C in Cs])


# %% wrong: shuffled folds -> shuffled
from sklearn.model_selection import StratifiedKFold


def rbf_grid_scores(X, y, Cs, gammas):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)

    def score(C, gamma):
        return cross_val_score(SVC(C=C, gamma=gamma), X, y, cv=folds).mean()

    return np.array([[score(C, gamma) for gamma in gammas] for C in Cs])


# %% wrong: standardises X -> scaled
def rbf_grid_scores(X, y, Cs, gammas):
    X = (X - X.mean(axis=0)) / X.std(axis=0)

    def score(C, gamma):
        return cross_val_score(SVC(C=C, gamma=gamma), X, y, cv=5).mean()

    return np.array([[score(C, gamma) for gamma in gammas] for C in Cs])


# %% wrong: ignores gamma -> not_passed
def rbf_grid_scores(X, y, Cs, gammas):
    def score(C, gamma):
        return cross_val_score(SVC(C=C), X, y, cv=5).mean()

    return np.array([[score(C, gamma) for gamma in gammas] for C in Cs])


# %% slip: sorts the grid -> sorted_grid
def rbf_grid_scores(X, y, Cs, gammas):
    def score(C, gamma):
        return cross_val_score(SVC(C=C, gamma=gamma), X, y, cv=5).mean()

    return np.array([[score(C, gamma) for gamma in sorted(gammas)] for C in sorted(Cs)])


# %% wrong: pools the folds -> not_the_mean
from sklearn.model_selection import cross_val_predict


def rbf_grid_scores(X, y, Cs, gammas):
    def score(C, gamma):
        return np.mean(cross_val_predict(SVC(C=C, gamma=gamma), X, y, cv=5) == y)

    return np.array([[score(C, gamma) for gamma in gammas] for C in Cs])
