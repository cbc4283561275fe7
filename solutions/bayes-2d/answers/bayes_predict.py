# %% right: log densities, as bools
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    ratio = multivariate_normal(mu1, cov1).logpdf(X) - multivariate_normal(mu0, cov0).logpdf(X)
    return ratio > np.log(prior0 / (1 - prior0))


# %% right: the posterior, as a column of floats
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    weight0 = prior0 * gaussian_pdf(X, mu0, cov0)
    weight1 = (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    return np.round(weight1 / (weight0 + weight1)).reshape(-1, 1)


# %% right: the least quadratic cost, row by row
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    models = [
        (mu, np.linalg.inv(cov), np.log(np.linalg.det(cov) / prior**2))
        for mu, cov, prior in [(mu0, cov0, prior0), (mu1, cov1, 1 - prior0)]
    ]
    return [np.argmin([(x - mu) @ P @ (x - mu) + c for mu, P, c in models]) for x in X]


# %% wrong: ignores the priors -> priors_ignored
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    return gaussian_pdf(X, mu1, cov1) > gaussian_pdf(X, mu0, cov0)


# %% slip: swaps the priors -> priors_swapped
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    return prior0 * gaussian_pdf(X, mu1, cov1) > (1 - prior0) * gaussian_pdf(X, mu0, cov0)


# %% slip: 1 where class 0 wins -> labels_flipped
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    return prior0 * gaussian_pdf(X, mu0, cov0) > (1 - prior0) * gaussian_pdf(X, mu1, cov1)


# %% wrong: pools the covariances -> shared_covariance
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    cov = (cov0 + cov1) / 2
    return (1 - prior0) * gaussian_pdf(X, mu1, cov) > prior0 * gaussian_pdf(X, mu0, cov)


# %% wrong: naive Bayes -> correlation_ignored
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    cov0, cov1 = np.diag(np.diag(cov0)), np.diag(np.diag(cov1))
    return (1 - prior0) * gaussian_pdf(X, mu1, cov1) > prior0 * gaussian_pdf(X, mu0, cov0)


# %% wrong: Mahalanobis distances alone -> no_determinant
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    squared0 = ((X - mu0) @ np.linalg.inv(cov0) * (X - mu0)).sum(axis=1)
    squared1 = ((X - mu1) @ np.linalg.inv(cov1) * (X - mu1)).sum(axis=1)
    return squared1 - 2 * np.log(1 - prior0) < squared0 - 2 * np.log(prior0)


# %% wrong: class 1 keeps a prior of a half -> one_prior
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    return 0.5 * gaussian_pdf(X, mu1, cov1) > prior0 * gaussian_pdf(X, mu0, cov0)


# %% slip: the priors' logarithm in base 10 -> log_base
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    ratio = np.log(gaussian_pdf(X, mu1, cov1) / gaussian_pdf(X, mu0, cov0))
    return ratio > np.log10(prior0 / (1 - prior0))


# %% wrong: the posterior in place of the label -> posterior
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    weight1 = (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    return weight1 / (weight1 + prior0 * gaussian_pdf(X, mu0, cov0))
