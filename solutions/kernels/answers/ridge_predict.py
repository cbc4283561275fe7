# %% right: with the bias column
def ridge_predict(X, y, X_new, degree):
    return make_pipeline(PolynomialFeatures(degree), Ridge()).fit(X, y).predict(X_new)


# %% right: Vandermonde matrices, as a column
def ridge_predict(X, y, X_new, degree):
    model = Ridge(solver="svd").fit(np.vander(X[:, 0], degree + 1), y[:, None])
    return model.predict(np.vander(X_new[:, 0], degree + 1))


# %% right: the normal equations
def ridge_predict(X, y, X_new, degree):
    exponents = np.arange(degree + 1)
    powers, penalty = X**exponents, np.diag(exponents > 0)
    return X_new**exponents @ np.linalg.inv(powers.T @ powers + penalty) @ powers.T @ y


# %% slip: stops one power short -> one_power_short
def ridge_predict(X, y, X_new, degree):
    return Ridge().fit(X ** np.arange(degree), y).predict(X_new ** np.arange(degree))


# %% wrong: polyfit -> no_penalty
def ridge_predict(X, y, X_new, degree):
    return np.polyval(np.polyfit(X[:, 0], y, degree), X_new)


# %% wrong: the intercept as one more weight -> penalised_intercept
def ridge_predict(X, y, X_new, degree):
    return (
        make_pipeline(PolynomialFeatures(degree), Ridge(fit_intercept=False))
        .fit(X, y)
        .predict(X_new)
    )


# %% wrong: scales the powers -> scaled
from sklearn.preprocessing import StandardScaler


def ridge_predict(X, y, X_new, degree):
    return (
        make_pipeline(PolynomialFeatures(degree), StandardScaler(), Ridge())
        .fit(X, y)
        .predict(X_new)
    )


# %% wrong: predicts at X -> at_training_points
def ridge_predict(X, y, X_new, degree):
    return make_pipeline(PolynomialFeatures(degree), Ridge()).fit(X, y).predict(X)


# %% wrong: another alpha -> other_alpha
def ridge_predict(X, y, X_new, degree):
    return make_pipeline(PolynomialFeatures(degree), Ridge(alpha=0.9)).fit(X, y).predict(X_new)


# %% wrong: the public case's degree -> fixed_degree
def ridge_predict(X, y, X_new, degree):
    return make_pipeline(PolynomialFeatures(2), Ridge()).fit(X, y).predict(X_new)


# %% wrong: only the highest power -> only_highest
def ridge_predict(X, y, X_new, degree):
    return Ridge().fit(X**degree, y).predict(X_new**degree)
