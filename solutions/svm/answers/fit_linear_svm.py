# %% right: SVC's attributes as they come, the indices in a set
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    return model.coef_, -model.intercept_, set(model.support_)


# %% right: only the rows strictly inside the band, from np.where
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    M = y * model.decision_function(X)
    return model.coef_[0], -model.intercept_[0], np.where(M < 0.99)


# %% right: the dual as a quadratic programme
from scipy.optimize import minimize


def fit_linear_svm(X, y, C):
    Z = y[:, None] * X
    lambdas = minimize(
        lambda a: (0.5 * np.sum((a @ Z) ** 2) - a.sum(), Z @ (a @ Z) - 1),
        np.zeros(len(y)),
        jac=True,
        bounds=[(0, C)] * len(y),
        constraints={"type": "eq", "fun": lambda a: a @ y, "jac": lambda a: y},
        method="SLSQP",
        options={"maxiter": 500},
    ).x
    w = lambdas @ Z
    on_edge = (lambdas > 1e-5) & (lambdas < C - 1e-5)
    return w, np.mean(X[on_edge] @ w - y[on_edge]), np.flatnonzero(lambdas > 1e-5)[::-1]


# %% right: the primal with slack variables, as lists
from scipy.optimize import LinearConstraint, minimize


def fit_linear_svm(X, y, C):
    n, d = X.shape
    v = minimize(
        lambda v: (0.5 * v[:d] @ v[:d] + C * v[d + 1 :].sum(), np.r_[v[:d], 0, np.full(n, C)]),
        np.r_[np.zeros(d + 1), np.ones(n)],
        jac=True,
        bounds=[(None, None)] * (d + 1) + [(0, None)] * n,
        constraints=LinearConstraint(np.c_[y[:, None] * X, -y, np.eye(n)], lb=1),
        method="SLSQP",
    ).x
    M = margins(X, y, v[:d], v[d])
    return [list(v[:d]), v[d], [i for i in range(n) if M[i] <= 1.01]]


# %% slip: the intercept as w0 -> w0_sign
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    return model.coef_[0], model.intercept_[0], model.support_


# %% wrong: ignores C -> c_ignored
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear").fit(X, y)
    return model.coef_[0], -model.intercept_[0], model.support_


# %% slip: inverts C -> c_inverted
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=1 / C).fit(X, y)
    return model.coef_[0], -model.intercept_[0], model.support_


# %% wrong: doubles C -> other_c
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=2 * C).fit(X, y)
    return model.coef_[0], -model.intercept_[0], model.support_


# %% wrong: caps C -> other_c
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=min(C, 10)).fit(X, y)
    return model.coef_[0], -model.intercept_[0], model.support_


# %% wrong: balanced class weights -> weighted_classes
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C, class_weight="balanced").fit(X, y)
    return model.coef_[0], -model.intercept_[0], model.support_


# %% wrong: LinearSVC -> linear_svc
from sklearn.svm import LinearSVC


def fit_linear_svm(X, y, C):
    model = LinearSVC(C=C).fit(X, y)
    support = np.flatnonzero(y * model.decision_function(X) <= 1.001)
    return model.coef_[0], -model.intercept_[0], support


# %% wrong: LinearSVC with the hinge loss, which still penalises w0 -> linear_svc
from sklearn.svm import LinearSVC


def fit_linear_svm(X, y, C):
    model = LinearSVC(C=C, loss="hinge", max_iter=20_000, random_state=0).fit(X, y)
    support = np.flatnonzero(y * model.decision_function(X) <= 1.001)
    return model.coef_[0], -model.intercept_[0], support


# %% wrong: standardises X -> scaled
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C).fit((X - X.mean(axis=0)) / X.std(axis=0), y)
    return model.coef_[0], -model.intercept_[0], model.support_


# %% slip: the points themselves -> not_indices
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    return model.coef_[0], -model.intercept_[0], model.support_vectors_


# %% slip: a mask -> not_indices
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    M = y * model.decision_function(X)
    return model.coef_[0], -model.intercept_[0], M < 1.001


# %% wrong: only the rows on the edge -> support_missing
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    M = y * model.decision_function(X)
    return model.coef_[0], -model.intercept_[0], np.flatnonzero(abs(M - 1) < 0.01)


# %% wrong: only the rows in the band -> support_missing
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    M = y * model.decision_function(X)
    return model.coef_[0], -model.intercept_[0], np.flatnonzero(abs(M) < 1.01)


# %% wrong: too wide a band -> support_extra
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    M = y * model.decision_function(X)
    return model.coef_[0], -model.intercept_[0], np.flatnonzero(M < 1.05)


# %% wrong: too narrow a band -> support_missing
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    M = y * model.decision_function(X)
    return model.coef_[0], -model.intercept_[0], np.flatnonzero(M < 0.95)
