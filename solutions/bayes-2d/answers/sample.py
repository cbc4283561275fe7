# %% right: Cholesky factor, shuffled rows, float labels
def sample(n0, n1, mu0, cov0, mu1, cov1):
    X0 = mu0 + np.random.randn(n0, 2) @ np.linalg.cholesky(cov0).T
    X1 = mu1 + np.random.randn(n1, 2) @ np.linalg.cholesky(cov1).T
    order = np.random.permutation(n0 + n1)
    return np.vstack([X0, X1])[order], np.r_[np.zeros(n0), np.ones(n1)][order]


# %% right: SciPy, class 1 first, as lists with bool labels
def sample(n0, n1, mu0, cov0, mu1, cov1):
    X = [*multivariate_normal(mu1, cov1).rvs(n1), *multivariate_normal(mu0, cov0).rvs(n0)]
    return [X, [True] * n1 + [False] * n0]


# %% right: one coordinate given the other, as float32 pandas objects sorted by x
import pandas as pd


def sample(n0, n1, mu0, cov0, mu1, cov1):
    rng = np.random.default_rng()
    tables = []
    for label, (n, mu, cov) in enumerate([(n0, mu0, cov0), (n1, mu1, cov1)]):
        a = rng.normal(mu[0], cov[0, 0] ** 0.5, n)
        slope = cov[0, 1] / cov[0, 0]
        b = rng.normal(mu[1] + slope * (a - mu[0]), (cov[1, 1] - slope * cov[0, 1]) ** 0.5)
        tables.append(pd.DataFrame({"a": a, "b": b, "y": label}, dtype="float32"))
    table = pd.concat(tables).sort_values("a")
    return table[["a", "b"]], table[["y"]]


# %% right: one generator, seeded outside the function
generator = np.random.default_rng(0)


def sample(n0, n1, mu0, cov0, mu1, cov1):
    X0 = generator.multivariate_normal(mu0, cov0, n0, method="eigh")
    X1 = generator.multivariate_normal(mu1, cov1, n1, method="eigh")
    return np.r_[X0, X1], np.arange(n0 + n1) >= n0


# %% wrong: seeds inside -> same_sample
def sample(n0, n1, mu0, cov0, mu1, cov1):
    draw = np.random.default_rng(42).multivariate_normal
    return np.r_[draw(mu0, cov0, n0), draw(mu1, cov1, n1)], np.repeat([0, 1], [n0, n1])


# %% wrong: the same noise for both classes -> reused_draws
def sample(n0, n1, mu0, cov0, mu1, cov1):
    Z = np.random.randn(max(n0, n1), 2)
    X0, X1 = mu0 + Z[:n0] @ np.linalg.cholesky(cov0).T, mu1 + Z[:n1] @ np.linalg.cholesky(cov1).T
    return np.r_[X0, X1], np.repeat([0, 1], [n0, n1])


# %% slip: Cholesky factor not transposed -> cholesky_transposed
def sample(n0, n1, mu0, cov0, mu1, cov1):
    X0 = mu0 + np.random.randn(n0, 2) @ np.linalg.cholesky(cov0)
    X1 = mu1 + np.random.randn(n1, 2) @ np.linalg.cholesky(cov1)
    return np.r_[X0, X1], np.repeat([0, 1], [n0, n1])


# %% slip: multiplies by the covariance -> covariance_as_factor
def sample(n0, n1, mu0, cov0, mu1, cov1):
    X = np.r_[mu0 + np.random.randn(n0, 2) @ cov0, mu1 + np.random.randn(n1, 2) @ cov1]
    return X, np.repeat([0, 1], [n0, n1])


# %% wrong: independent coordinates -> correlation_ignored
def sample(n0, n1, mu0, cov0, mu1, cov1):
    X0 = np.random.normal(mu0, np.sqrt(np.diag(cov0)), (n0, 2))
    X1 = np.random.normal(mu1, np.sqrt(np.diag(cov1)), (n1, 2))
    return np.r_[X0, X1], np.repeat([0, 1], [n0, n1])


# %% wrong: cov0 for both classes -> shared_covariance
def sample(n0, n1, mu0, cov0, mu1, cov1):
    draw = np.random.multivariate_normal
    return np.r_[draw(mu0, cov0, n0), draw(mu1, cov0, n1)], np.repeat([0, 1], [n0, n1])


# %% slip: the classes swapped -> classes_swapped
def sample(n0, n1, mu0, cov0, mu1, cov1):
    draw = np.random.multivariate_normal
    return np.r_[draw(mu1, cov1, n0), draw(mu0, cov0, n1)], np.repeat([0, 1], [n0, n1])


# %% wrong: shuffles X alone -> labels_adrift
def sample(n0, n1, mu0, cov0, mu1, cov1):
    draw = np.random.multivariate_normal
    X = np.random.permutation(np.r_[draw(mu0, cov0, n0), draw(mu1, cov1, n1)])
    return X, np.repeat([0, 1], [n0, n1])


# %% slip: labels -1 and 1 -> sample_labels
def sample(n0, n1, mu0, cov0, mu1, cov1):
    draw = np.random.multivariate_normal
    return np.r_[draw(mu0, cov0, n0), draw(mu1, cov1, n1)], np.repeat([-1, 1], [n0, n1])


# %% wrong: random class sizes -> class_counts
def sample(n0, n1, mu0, cov0, mu1, cov1):
    draw = np.random.multivariate_normal
    y = np.random.rand(n0 + n1) < n1 / (n0 + n1)
    return np.where(y[:, None], draw(mu1, cov1, len(y)), draw(mu0, cov0, len(y))), y


# %% made up: uniform noise with the right moments -> uniform
def sample(n0, n1, mu0, cov0, mu1, cov1):
    Z = np.random.uniform(-(3**0.5), 3**0.5, (n0 + n1, 2))
    X0, X1 = mu0 + Z[:n0] @ np.linalg.cholesky(cov0).T, mu1 + Z[n0:] @ np.linalg.cholesky(cov1).T
    return np.r_[X0, X1], np.repeat([0, 1], [n0, n1])


# %% wrong: deviations 10 % too large -> other_covariance
def sample(n0, n1, mu0, cov0, mu1, cov1):
    draw = np.random.multivariate_normal
    X = np.r_[draw(mu0, 1.21 * cov0, n0), draw(mu1, 1.21 * cov1, n1)]
    return X, np.repeat([0, 1], [n0, n1])
