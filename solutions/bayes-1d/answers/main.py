# %% right: plots, prints and returns a list
def main(X, y, Xr, m):
    X = X.reshape(2 * m, 1)
    tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y)
    print("accuracy", tree.score(X, y))
    plt.scatter(X, y)
    plt.plot(Xr, tree.predict(Xr))
    plt.show()
    return list(tree.predict(Xr))


# %% right: a boolean column, from the tree's threshold
def main(X, y, Xr, m):
    tree = DecisionTreeClassifier(max_depth=1).fit(X.reshape(-1, 1), y).tree_
    left, right = tree.value[1:, 0].argmax(axis=1)
    return np.where(Xr <= tree.threshold[0], left, right).astype(bool)


# %% right: a stump by hand
def main(X, y, Xr, m):
    order = np.argsort(X.ravel())
    x, labels = X.ravel()[order], y.ravel()[order]
    costs = [k * labels[:k].var() + (2 * m - k) * labels[k:].var() for k in range(1, 2 * m)]
    k = np.argmin(costs) + 1
    left, right = labels[:k].mean() > 0.5, labels[k:].mean() > 0.5
    return [float(left if value <= (x[k - 1] + x[k]) / 2 else right) for value in Xr.ravel()]


# %% right: centres its inputs in place, and returns a Series
import pandas as pd


def main(X, y, Xr, m):
    Xr -= X.mean()
    X -= X.mean()
    return pd.Series(DecisionTreeClassifier(max_depth=1).fit(X.reshape(-1, 1), y).predict(Xr))


# %% wrong: plots and returns nothing -> no_return
def main(X, y, Xr, m):
    plt.plot(Xr, DecisionTreeClassifier(max_depth=1).fit(X.reshape(-1, 1), y).predict(Xr))


# %% wrong: no m -> signature
def main(X, y, Xr):
    return DecisionTreeClassifier(max_depth=1).fit(X.reshape(-1, 1), y).predict(Xr)


# %% wrong: returns the score too -> more_than_yr
def main(X, y, Xr, m):
    tree = DecisionTreeClassifier(max_depth=1).fit(X.reshape(-1, 1), y)
    return tree.predict(Xr), tree.score(X.reshape(-1, 1), y)


# %% made up: fits a sample of its own -> ignores_data
def main(X, y, Xr, m):
    X, y = train_values(m)
    return DecisionTreeClassifier(max_depth=1).fit(X.reshape(-1, 1), y).predict(Xr)


# %% wrong: rebuilds the labels from m -> rebuilt_labels
def main(X, y, Xr, m):
    y = np.repeat([0, 1], m)
    return DecisionTreeClassifier(max_depth=1).fit(X.reshape(-1, 1), y).predict(Xr)


# %% made up: a fixed threshold -> ignores_data
def main(X, y, Xr, m):
    return Xr > 13.3


# %% wrong: no depth limit -> several_cuts
def main(X, y, Xr, m):
    return DecisionTreeClassifier().fit(X.reshape(-1, 1), y).predict(Xr)


# %% wrong: depth 2 -> several_cuts
def main(X, y, Xr, m):
    return DecisionTreeClassifier(max_depth=2).fit(X.reshape(-1, 1), y).predict(Xr)


# %% wrong: entropy -> entropy_criterion
def main(X, y, Xr, m):
    tree = DecisionTreeClassifier(max_depth=1, criterion="entropy")
    return tree.fit(X.reshape(-1, 1), y).predict(Xr)


# %% wrong: a least leaf size -> other_option
def main(X, y, Xr, m):
    tree = DecisionTreeClassifier(max_depth=1, min_samples_leaf=3)
    return tree.fit(X.reshape(-1, 1), y).predict(Xr)


# %% wrong: the cut with the fewest errors
def main(X, y, Xr, m):
    x = np.sort(X)
    cuts = (x[1:] + x[:-1]) / 2
    agreement = np.array([np.mean((cut < X) == y) for cut in cuts])
    best = np.abs(agreement - 0.5).argmax()
    return (Xr > cuts[best]) == (agreement[best] > 0.5)


# %% wrong: logistic regression -> not_a_tree
from sklearn.linear_model import LogisticRegression


def main(X, y, Xr, m):
    return LogisticRegression().fit(X.reshape(-1, 1), y).predict(Xr)


# %% wrong: holds out a test set -> part_of_data
from sklearn.model_selection import train_test_split


def main(X, y, Xr, m):
    X, _, y, _ = train_test_split(X.reshape(-1, 1), y, test_size=0.2, random_state=42)
    return DecisionTreeClassifier(max_depth=1).fit(X, y).predict(Xr)


# %% wrong: class 1 is always on the right -> one_side
def main(X, y, Xr, m):
    return Xr > DecisionTreeClassifier(max_depth=1).fit(X.reshape(-1, 1), y).tree_.threshold[0]


# %% wrong: probabilities -> not_classes
def main(X, y, Xr, m):
    return DecisionTreeClassifier(max_depth=1).fit(X.reshape(-1, 1), y).predict_proba(Xr)[:, 1]


# %% wrong: predicts on the training points -> other_points
def main(X, y, Xr, m):
    X = X.reshape(-1, 1)
    return DecisionTreeClassifier(max_depth=1).fit(X, y).predict(X)


# %% wrong: always the lesson's grid -> other_points
def main(X, y, Xr, m):
    Xr = np.linspace(5, 25, 100).reshape(-1, 1)
    return DecisionTreeClassifier(max_depth=1).fit(X.reshape(-1, 1), y).predict(Xr)


# %% wrong: leaves out the last point -> part_of_data
def main(X, y, Xr, m):
    return DecisionTreeClassifier(max_depth=1).fit(X[:-1].reshape(-1, 1), y[:-1]).predict(Xr)
