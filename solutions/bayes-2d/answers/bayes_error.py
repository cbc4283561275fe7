# %% right: a simulation of the mixture
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    n1 = np.random.binomial(200_000, 1 - prior0)
    X, y = sample(200_000 - n1, n1, mu0, cov0, mu1, cov1)
    return np.mean(bayes_predict(X, mu0, cov0, mu1, cov1, prior0) != y)


# %% right: a simulation of each class, weighted, as a one-element array
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    X, y = sample(100_000, 100_000, mu0, cov0, mu1, cov1)
    wrong = bayes_predict(X, mu0, cov0, mu1, cov1, prior0) != y
    return np.array([prior0 * wrong[y == 0].mean() + (1 - prior0) * wrong[y == 1].mean()])


# %% right: one minus the integral of the maximum, rounded
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    reach = 6 * np.sqrt(np.diag(cov0 + cov1))
    axes, steps = np.linspace(
        np.minimum(mu0 - reach, mu1 - reach),
        np.maximum(mu0 + reach, mu1 + reach),
        150,
        retstep=True,
    )
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return round(1 - np.maximum(prior0 * f0, (1 - prior0) * f1).sum(), 3)


# %% wrong: ignores the priors -> priors_ignored
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    reach = 6 * np.sqrt(np.diag(cov0 + cov1))
    axes, steps = np.linspace(mu0 - reach, mu0 + reach, 150, retstep=True)
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return np.minimum(f0, f1).sum() / 2


# %% slip: swaps the priors -> priors_swapped
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    reach = 6 * np.sqrt(np.diag(cov0 + cov1))
    axes, steps = np.linspace(mu0 - reach, mu0 + reach, 150, retstep=True)
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return np.minimum((1 - prior0) * f0, prior0 * f1).sum()


# %% wrong: the right rule, with the errors averaged -> unweighted_errors
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    reach = 6 * np.sqrt(np.diag(cov0 + cov1))
    axes, steps = np.linspace(mu0 - reach, mu0 + reach, 150, retstep=True)
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    one = (1 - prior0) * f1 > prior0 * f0
    return (f0[one].sum() + f1[~one].sum()) / 2


# %% wrong: the errors weighted, under the rule for equal priors -> rule_without_priors
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    reach = 6 * np.sqrt(np.diag(cov0 + cov1))
    axes, steps = np.linspace(mu0 - reach, mu0 + reach, 150, retstep=True)
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return prior0 * f0[f1 > f0].sum() + (1 - prior0) * f1[f1 <= f0].sum()


# %% slip: the accuracy -> accuracy_for_error
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    reach = 6 * np.sqrt(np.diag(cov0 + cov1))
    low, high = np.minimum(mu0, mu1) - reach, np.maximum(mu0, mu1) + reach
    axes, steps = np.linspace(low, high, 200, retstep=True)
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return np.maximum(prior0 * f0, (1 - prior0) * f1).sum()


# %% wrong: the accuracy, in a window that can miss class 1 -> accuracy_for_error
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    reach = 6 * np.sqrt(np.diag(cov0 + cov1))
    axes, steps = np.linspace(mu0 - reach, mu0 + reach, 150, retstep=True)
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return np.maximum(prior0 * f0, (1 - prior0) * f1).sum()


# %% wrong: pools the covariances -> shared_covariance
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    cov0 = cov1 = (cov0 + cov1) / 2
    reach = 6 * np.sqrt(np.diag(cov0 + cov1))
    axes, steps = np.linspace(mu0 - reach, mu0 + reach, 150, retstep=True)
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return np.minimum(prior0 * f0, (1 - prior0) * f1).sum()


# %% wrong: only the variances -> correlation_ignored
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    cov0, cov1 = cov0 * np.eye(2), cov1 * np.eye(2)
    reach = 6 * np.sqrt(np.diag(cov0 + cov1))
    axes, steps = np.linspace(mu0 - reach, mu0 + reach, 150, retstep=True)
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return np.minimum(prior0 * f0, (1 - prior0) * f1).sum()


# %% wrong: a fixed window -> fixed_window
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    axes, steps = np.linspace([-15, -15], [15, 15], 250, retstep=True)
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return np.minimum(prior0 * f0, (1 - prior0) * f1).sum()


# %% wrong: a window that ignores the deviations -> small_window
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    reach = 5
    axes, steps = np.linspace(
        np.minimum(mu0 - reach, mu1 - reach),
        np.maximum(mu0 + reach, mu1 + reach),
        150,
        retstep=True,
    )
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return np.minimum(prior0 * f0, (1 - prior0) * f1).sum()


# %% wrong: a window of two deviations -> small_window
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    reach = 2 * np.sqrt(np.maximum(np.diag(cov0), np.diag(cov1)))
    axes, steps = np.linspace(
        np.minimum(mu0 - reach, mu1 - reach),
        np.maximum(mu0 + reach, mu1 + reach),
        150,
        retstep=True,
    )
    X = np.stack(np.meshgrid(*axes.T), axis=-1).reshape(-1, 2)
    f0, f1 = gaussian_pdf(X, mu0, cov0) * steps.prod(), gaussian_pdf(X, mu1, cov1) * steps.prod()
    return np.minimum(prior0 * f0, (1 - prior0) * f1).sum()


# %% wrong: a simulation of 200 points -> few_points
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    n1 = np.random.binomial(200, 1 - prior0)
    X, y = sample(200 - n1, n1, mu0, cov0, mu1, cov1)
    return np.mean(bayes_predict(X, mu0, cov0, mu1, cov1, prior0) != y)
