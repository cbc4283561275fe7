# %% right: GridSearchCV
def tune_rbf(X, y, Cs, gammas):
    search = GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, cv=5).fit(X, y)
    return search.best_params_["C"], search.best_params_["gamma"], search.best_score_


# %% right: loops that keep the last of the best, as a list
def tune_rbf(X, y, Cs, gammas):
    best = [None, None, 0]
    for C in Cs:
        for gamma in gammas:
            score = cross_val_score(SVC(C=C, gamma=gamma), X, y, cv=5).mean()
            if score >= best[2]:
                best = [C, gamma, score]
    return best


# %% right: a table of scores, as an array
def tune_rbf(X, y, Cs, gammas):
    table = np.array(
        [[cross_val_score(SVC(C=C, gamma=g), X, y).mean() for g in gammas] for C in Cs]
    )
    row, column = np.unravel_index(table.argmax(), table.shape)
    return np.array([Cs[row], gammas[column], table.max()])


# %% right: a precomputed kernel, solved tightly
from sklearn.metrics.pairwise import rbf_kernel


def tune_rbf(X, y, Cs, gammas):
    def score(C, gamma):
        model = SVC(C=C, kernel="precomputed", tol=1e-6)
        return cross_val_score(model, rbf_kernel(X, gamma=gamma), y, cv=5).mean()

    return max(((C, g, score(C, g)) for g in gammas for C in Cs), key=lambda row: row[2])


# %% wrong: the refitted model's accuracy -> training_score
def tune_rbf(X, y, Cs, gammas):
    search = GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, cv=5).fit(X, y)
    return search.best_params_["C"], search.best_params_["gamma"], search.score(X, y)


# %% wrong: three folds -> other_folds
def tune_rbf(X, y, Cs, gammas):
    search = GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, cv=3).fit(X, y)
    return search.best_params_["C"], search.best_params_["gamma"], search.best_score_


# %% wrong: shuffled folds -> shuffled
def tune_rbf(X, y, Cs, gammas):
    folds = StratifiedKFold(5, shuffle=True, random_state=42)
    search = GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, cv=folds).fit(X, y)
    return search.best_params_["C"], search.best_params_["gamma"], search.best_score_


# %% slip: gamma first -> swapped
def tune_rbf(X, y, Cs, gammas):
    search = GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, cv=5).fit(X, y)
    return search.best_params_["gamma"], search.best_params_["C"], search.best_score_


# %% wrong: its own grid -> off_the_grid
def tune_rbf(X, y, Cs, gammas):
    search = GridSearchCV(SVC(), {"C": [1, 10], "gamma": [1]}, cv=5).fit(X, y)
    return search.best_params_["C"], search.best_params_["gamma"], search.best_score_


# %% wrong: pairs them with zip -> some_pairs
def tune_rbf(X, y, Cs, gammas):
    pairs = zip(Cs, gammas, strict=False)
    rows = [(C, g, cross_val_score(SVC(C=C, gamma=g), X, y).mean()) for C, g in pairs]
    return max(rows, key=lambda row: row[2])


# %% wrong: one hyperparameter at a time -> some_pairs
def tune_rbf(X, y, Cs, gammas):
    def score(C, gamma):
        return cross_val_score(SVC(C=C, gamma=gamma), X, y).mean()

    C = max(Cs, key=lambda C: score(C, gammas[0]))
    gamma = max(gammas, key=lambda gamma: score(C, gamma))
    return C, gamma, score(C, gamma)


# %% wrong: the C of one best pair with the gamma of another -> not_kept
def tune_rbf(X, y, Cs, gammas):
    table = np.array(
        [[cross_val_score(SVC(C=C, gamma=g), X, y).mean() for g in gammas] for C in Cs]
    )
    return Cs[table.max(axis=1).argmax()], gammas[table.max(axis=0).argmax()], table.max()


# %% wrong: tunes C at the default gamma, and then gamma -> some_pairs
def tune_rbf(X, y, Cs, gammas):
    def score(**settings):
        return cross_val_score(SVC(**settings), X, y, cv=5).mean()

    C = max(Cs, key=lambda C: score(C=C))
    gamma = max(gammas, key=lambda gamma: score(C=C, gamma=gamma))
    return C, gamma, score(C=C, gamma=gamma)
