# %% right: row by row, as lists of floats
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, random_state=7).fit(X[:, pair], y)
    rows = np.stack([xx, yy], axis=-1)
    return [tree.predict(row).astype(float).tolist() for row in rows]


# %% right: the other columns blanked in place, as a DataFrame
import pandas as pd


def decision_surface(X, y, pair, xx, yy, max_depth):
    X[:, [j for j in range(X.shape[1]) if j not in pair]] = 0
    nodes = np.zeros((xx.size, X.shape[1]))
    nodes[:, pair[0]], nodes[:, pair[1]] = xx.ravel(), yy.ravel()
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X, y)
    return pd.DataFrame(tree.predict(nodes).reshape(xx.shape))


# %% right: from the probabilities, and plots
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X[:, pair], y)
    votes = tree.predict_proba(np.c_[xx.ravel(), yy.ravel()])
    surface = tree.classes_[votes.argmax(axis=1)].reshape(xx.shape)
    plt.contourf(xx, yy, surface)
    plt.show()
    return surface


# %% slip: not reshaped -> flat
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X[:, pair], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()])


# %% slip: transposed -> transposed
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X[:, pair], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape).T


# %% slip: yy before xx -> axes_swapped
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X[:, pair], y)
    return tree.predict(np.c_[yy.ravel(), xx.ravel()]).reshape(xx.shape)


# %% slip: sorts the pair -> axes_swapped
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X[:, sorted(pair)], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape)


# %% wrong: the first two columns -> pair_ignored
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X[:, :2], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape)


# %% wrong: entropy -> entropy_criterion
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, criterion="entropy").fit(X[:, pair], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape)


# %% wrong: one level more -> other_depth
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth and max_depth + 1).fit(X[:, pair], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape)


# %% wrong: no depth limit -> argument_ignored
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier().fit(X[:, pair], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape)


# %% wrong: leaves of at least two rows -> other_option
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, min_samples_leaf=2).fit(X[:, pair], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape)


# %% wrong: balanced class weights -> other_option
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, class_weight="balanced").fit(X[:, pair], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape)


# %% wrong: scales the data but not the grid -> rescaled
def decision_surface(X, y, pair, xx, yy, max_depth):
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X[:, pair], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape)


# %% wrong: the position of the class -> consecutive_labels
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X[:, pair], y)
    return tree.predict_proba(np.c_[xx.ravel(), yy.ravel()]).argmax(axis=1).reshape(xx.shape)
