# %% right: the neighbour before, as a list of one-element arrays
def boundary_experiment(m, n_experiments):
    predictions = [main(*train_values(m), Xr, m) for _ in range(n_experiments)]
    return [Xr[yr == yr[0]][-1] for yr in predictions]


# %% right: the neighbour after, sorted and rounded
def boundary_experiment(m, n_experiments):
    predictions = [main(*train_values(m), Xr, m) for _ in range(n_experiments)]
    return np.sort([Xr[yr != yr[0]].min() for yr in predictions]).round(2)


# %% right: a finer grid
def boundary_experiment(m, n_experiments):
    grid = np.linspace(0, 30, 3001).reshape(-1, 1)
    return tuple(
        estimate_boundary(grid, main(*train_values(m), grid, m)) for _ in range(n_experiments)
    )


# %% right: on its own, from the tree's threshold
def boundary_experiment(m, n_experiments):
    rng = np.random.default_rng()
    estimates = np.empty((n_experiments, 1), dtype="float32")
    for i in range(n_experiments):
        X = np.vstack([rng.normal(mean1, desv1, (m, 1)), rng.normal(mean2, desv2, (m, 1))])
        tree = DecisionTreeClassifier(max_depth=1).fit(X, [0] * m + [1] * m)
        estimates[i] = tree.tree_.threshold[0]
    return estimates


# %% wrong: one sample for every experiment -> repeated_estimate
def boundary_experiment(m, n_experiments):
    return [estimate_boundary(Xr, main(*train_values(m), Xr, m))] * n_experiments


# %% wrong: each estimate twice -> repeated_estimate
def boundary_experiment(m, n_experiments):
    half = [main(*train_values(m), Xr, m) for _ in range((n_experiments + 1) // 2)]
    return [estimate_boundary(Xr, yr) for yr in half * 2][:n_experiments]


# %% wrong: seeds inside -> same_sample
def boundary_experiment(m, n_experiments):
    np.random.seed(0)
    return [estimate_boundary(Xr, main(*train_values(m), Xr, m)) for _ in range(n_experiments)]


# %% made up: the Bayes value plus fixed noise -> no_tree
def boundary_experiment(m, n_experiments):
    return np.random.normal(13.93, 0.3, n_experiments)


# %% made up: the Bayes value plus noise that shrinks with m -> no_tree
def boundary_experiment(m, n_experiments):
    return np.random.normal(13.93, 2 / np.sqrt(m), n_experiments)


# %% wrong: ignores m -> other_m
def boundary_experiment(m, n_experiments):
    return [estimate_boundary(Xr, main(*train_values(10), Xr, 10)) for _ in range(n_experiments)]


# %% slip: m in total -> m_in_total
def boundary_experiment(m, n_experiments):
    m //= 2
    return [estimate_boundary(Xr, main(*train_values(m), Xr, m)) for _ in range(n_experiments)]


# %% wrong: always five experiments -> count
def boundary_experiment(m, n_experiments):
    return [estimate_boundary(Xr, main(*train_values(m), Xr, m)) for _ in range(5)]


# %% wrong: a coarser grid -> coarse_grid
def boundary_experiment(m, n_experiments):
    grid = np.linspace(5, 25, 80).reshape(-1, 1)
    return [estimate_boundary(grid, main(*train_values(m), grid, m)) for _ in range(n_experiments)]


# %% made up: the midpoint of the class means -> no_tree
def boundary_experiment(m, n_experiments):
    return [train_values(m)[0].mean() for _ in range(n_experiments)]


# %% made up: fits a normal to each class -> no_tree
def boundary_experiment(m, n_experiments):
    estimates = []
    for _ in range(n_experiments):
        a, b = f1.rvs(m), f2.rvs(m)
        spreads = (a.std(), b.std()) if m > 1 else (1, 1)
        crossings = bayes_boundary_1d(a.mean(), spreads[0], b.mean(), spreads[1])
        estimates.append(crossings[np.abs(crossings - 14).argmin()])
    return estimates


# %% slip: grid positions -> index
def boundary_experiment(m, n_experiments):
    return [np.argmax(main(*train_values(m), Xr, m)) for _ in range(n_experiments)]


# %% wrong: twice the points in each class -> other_m
def boundary_experiment(m, n_experiments):
    samples = [train_values(2 * m) for _ in range(n_experiments)]
    return [estimate_boundary(Xr, main(X, y, Xr, 2 * m)) for X, y in samples]


# %% slip: half the points, and at least one -> m_in_total
def boundary_experiment(m, n_experiments):
    samples = (train_values(max(1, m // 2)) for _ in range(n_experiments))
    return [estimate_boundary(Xr, main(X, y, Xr, m)) for X, y in samples]


# %% wrong: cuts by entropy -> other_tree
def boundary_experiment(m, n_experiments):
    tree = DecisionTreeClassifier(max_depth=1, criterion="entropy")
    samples = (train_values(m) for _ in range(n_experiments))
    return [tree.fit(X.reshape(-1, 1), y).tree_.threshold[0] for X, y in samples]


# %% made up: noise with the true centre and spread -> no_tree
def boundary_experiment(m, n_experiments):
    return np.random.normal(13.93 + 0.57 / m, 1.1 * m**-0.28, n_experiments)


# %% right: scores each tree on its own sample too
def boundary_experiment(m, n_experiments):
    estimates = []
    for _ in range(n_experiments):
        X, y = train_values(m)
        tree = DecisionTreeClassifier(max_depth=1).fit(X=X.reshape(-1, 1), y=y)
        print(tree.score(X.reshape(-1, 1), y))
        estimates.append(tree.tree_.threshold[0])
    return estimates


# %% wrong: starts the loop at 1 -> one_short
def boundary_experiment(m, n_experiments):
    estimates = np.zeros(n_experiments)
    for k in range(1, n_experiments):
        estimates[k] = estimate_boundary(Xr, main(*train_values(m), Xr, m))
    return estimates
