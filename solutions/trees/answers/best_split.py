# %% right: data values as thresholds
def best_split(X, y):
    splits = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-1]]
    return min(splits, key=lambda split: split_cost(X[:, split[0]], y, split[1]))


# %% right: a scikit-learn stump
def best_split(X, y):
    stump = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    return stump.feature[0], stump.threshold[0]


# %% right: cumulative counts, the last tie, the top of the gap, as an array
def best_split(X, y):
    least, best = np.inf, None
    for j, x in enumerate(X.T):
        order = np.argsort(x)
        left = np.cumsum(y[order, None] == np.unique(y), axis=0)
        for i in np.flatnonzero(np.diff(x[order])):
            sides = left[i], left[-1] - left[i]
            cost = sum(side.sum() - side @ side / side.sum() for side in sides)
            if cost <= least:
                least, best = cost, [j, np.nextafter(x[order[i + 1]], -np.inf)]
    return np.array(best)


# %% wrong: entropy -> entropy_criterion
def best_split(X, y):
    stump = DecisionTreeClassifier(max_depth=1, criterion="entropy").fit(X, y).tree_
    return stump.feature[0], stump.threshold[0]


# %% wrong: unweighted sides -> unweighted
def best_split(X, y):
    splits = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-1]]
    costs = [gini(y[X[:, j] <= t]) + gini(y[X[:, j] > t]) for j, t in splits]
    return splits[np.argmin(costs)]


# %% slip: a threshold meant for < -> strict
def best_split(X, y):
    splits = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[1:]]
    return min(splits, key=lambda split: split_cost(-X[:, split[0]], y, -split[1]))


# %% slip: threshold first -> swapped
def best_split(X, y):
    stump = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    return stump.threshold[0], stump.feature[0]


# %% wrong: the first two columns only -> some_columns
def best_split(X, y):
    stump = DecisionTreeClassifier(max_depth=1).fit(X[:, :2], y).tree_
    return stump.feature[0], stump.threshold[0]


# %% wrong: always the last column -> not_kept
def best_split(X, y):
    x = X[:, -1]
    return X.shape[1] - 1, min(np.unique(x), key=lambda threshold: split_cost(x, y, threshold))


# %% wrong: two classes only
def best_split(X, y):
    stump = DecisionTreeClassifier(max_depth=1).fit(X, y == y.min()).tree_
    return stump.feature[0], stump.threshold[0]


# %% wrong: balanced class weights -> weighted_classes
def best_split(X, y):
    stump = DecisionTreeClassifier(max_depth=1, class_weight="balanced").fit(X, y).tree_
    return stump.feature[0], stump.threshold[0]


# %% wrong: a grid of thresholds -> few_thresholds
def best_split(X, y):
    splits = [
        (j, t) for j in range(X.shape[1]) for t in np.linspace(min(X[:, j]), max(X[:, j]), 100)
    ]
    return min(splits, key=lambda split: split_cost(X[:, split[0]], y, split[1]))


# %% wrong: percentiles as thresholds -> few_thresholds
def best_split(X, y):
    splits = [(j, t) for j in range(X.shape[1]) for t in np.percentile(X[:, j], range(100))]
    return min(splits, key=lambda split: split_cost(X[:, split[0]], y, split[1]))


# %% wrong: rounds the threshold -> rounded
def best_split(X, y):
    stump = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    return stump.feature[0], round(stump.threshold[0], 4)


# %% wrong: skips the lowest cut -> end_skipped
def best_split(X, y):
    splits = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[1:]]
    return min(splits, key=lambda split: split_cost(X[:, split[0]], y, split[1]))


# %% wrong: skips the highest cut -> end_skipped
def best_split(X, y):
    splits = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-2]]
    return min(splits, key=lambda split: split_cost(X[:, split[0]], y, split[1]))


# %% wrong: midpoints of unsorted rows -> unsorted
def best_split(X, y):
    splits = [(j, t) for j in range(X.shape[1]) for t in (X[1:, j] + X[:-1, j]) / 2]
    return min(splits, key=lambda split: split_cost(X[:, split[0]], y, split[1]))


# %% wrong: cuts between equal values -> few_thresholds
def best_split(X, y):
    splits = []
    for j, x in enumerate(X.T):
        order = np.argsort(x, kind="stable")
        for i in range(len(y) - 1):
            splits.append((split_cost(np.arange(len(y)), y[order], i), j, x[order[i]]))
    return min(splits)[1:]


# %% wrong: fewest errors -> fewest_errors
def best_split(X, y):
    splits = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-1]]
    sides = [(y[X[:, j] <= t], y[X[:, j] > t]) for j, t in splits]
    return splits[np.argmax([np.bincount(a).max() + np.bincount(b).max() for a, b in sides])]


# %% wrong: takes 0.5 for the greatest cost -> not_kept
def best_split(X, y):
    splits = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-1]]
    return min(splits, key=lambda split: min(0.5, split_cost(X[:, split[0]], y, split[1])))
