# %% right: SciPy, which gives a bare number for one row
def gaussian_pdf(X, mu, cov):
    return multivariate_normal(mu, cov).pdf(X)


# %% right: row by row, as a list
import math


def gaussian_pdf(X, mu, cov):
    constant = math.sqrt(np.linalg.det(2 * math.pi * cov))
    return [math.exp(-(x - mu) @ np.linalg.solve(cov, x - mu) / 2) / constant for x in X]


# %% right: Cholesky and logarithms, centring X in place, as a float32 column
def gaussian_pdf(X, mu, cov):
    X -= mu
    factor = np.linalg.cholesky(cov)
    white = np.linalg.solve(factor, X.T)
    logs = -((white**2).sum(axis=0) + len(mu) * np.log(2 * np.pi)) / 2
    return np.exp(logs - np.log(np.diag(factor)).sum()).astype("float32")[:, None]


# %% slip: the constant of the plane -> constant_for_2d
def gaussian_pdf(X, mu, cov):
    squared = ((X - mu) @ np.linalg.inv(cov) * (X - mu)).sum(axis=1)
    return np.exp(-squared / 2) / (2 * np.pi * np.sqrt(np.linalg.det(cov)))


# %% slip: the constant of the line -> constant_for_1d
def gaussian_pdf(X, mu, cov):
    squared = ((X - mu) @ np.linalg.inv(cov) * (X - mu)).sum(axis=1)
    return np.exp(-squared / 2) / np.sqrt(2 * np.pi * np.linalg.det(cov))


# %% wrong: no root of the determinant -> determinant_root
def gaussian_pdf(X, mu, cov):
    return multivariate_normal(mu, cov).pdf(X) / np.sqrt(np.linalg.det(cov))


# %% wrong: no determinant -> no_determinant
def gaussian_pdf(X, mu, cov):
    squared = ((X - mu) @ np.linalg.inv(cov) * (X - mu)).sum(axis=1)
    return np.exp(-squared / 2) / (2 * np.pi) ** (len(mu) / 2)


# %% wrong: the covariance for its inverse -> no_inverse
def gaussian_pdf(X, mu, cov):
    squared = ((X - mu) @ cov * (X - mu)).sum(axis=1)
    return np.exp(-squared / 2) / np.sqrt(np.linalg.det(2 * np.pi * cov))


# %% wrong: a product of marginals -> correlation_ignored
def gaussian_pdf(X, mu, cov):
    return multivariate_normal(mu, np.diag(cov)).pdf(X)


# %% slip: the logarithm -> log_density
def gaussian_pdf(X, mu, cov):
    return multivariate_normal(mu, cov).logpdf(X)


# %% slip: takes the shorter side of X for d -> rows_for_d
def gaussian_pdf(X, mu, cov):
    squared = ((X - mu) @ np.linalg.inv(cov) * (X - mu)).sum(axis=1)
    return np.exp(-squared / 2) / np.sqrt((2 * np.pi) ** min(X.shape) * np.linalg.det(cov))


# %% slip: rounds to five decimals -> rounded
def gaussian_pdf(X, mu, cov):
    return np.round(multivariate_normal(mu, cov).pdf(X), 5)
