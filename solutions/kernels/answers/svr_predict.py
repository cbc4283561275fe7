# %% right: sorted data, as a list
def svr_predict(X, y, X_new):
    order = X[:, 0].argsort()
    return SVR().fit(X[order], y[order]).predict(X_new).tolist()


# %% right: a sum of bumps, as a column
def svr_predict(X, y, X_new):
    model = SVR(gamma=1 / X.var(), tol=1e-8).fit(X, y)
    bumps = np.exp(-((X_new - model.support_vectors_.T) ** 2) / X.var())
    return bumps @ model.dual_coef_.T + model.intercept_


# %% right: scales x, which the default gamma undoes
from sklearn.preprocessing import StandardScaler


def svr_predict(X, y, X_new):
    return make_pipeline(StandardScaler(), SVR()).fit(X, y).predict(X_new)


# %% wrong: predicts at X -> at_training_points
def svr_predict(X, y, X_new):
    return SVR().fit(X, y).predict(X)


# %% wrong: the old default gamma -> other_gamma
def svr_predict(X, y, X_new):
    return SVR(gamma="auto").fit(X, y).predict(X_new)


# %% wrong: a linear kernel -> linear_kernel
def svr_predict(X, y, X_new):
    return SVR(kernel="linear").fit(X, y).predict(X_new)


# %% wrong: another C -> other_parameter
def svr_predict(X, y, X_new):
    return SVR(C=10).fit(X, y).predict(X_new)


# %% wrong: another epsilon -> other_parameter
def svr_predict(X, y, X_new):
    return SVR(epsilon=0.05).fit(X, y).predict(X_new)


# %% wrong: scales y -> scaled
def svr_predict(X, y, X_new):
    return SVR().fit(X, y / y.std()).predict(X_new) * y.std()


# %% slip: sorts the new points -> sorted_points
def svr_predict(X, y, X_new):
    return SVR().fit(X, y).predict(np.sort(X_new, axis=0))
