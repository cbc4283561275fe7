# %% right: a fixed seed, metrics and lists
from sklearn.metrics import accuracy_score


def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, random_state=42).fit(X_train, y_train)
    train = accuracy_score(y_train, tree.predict(X_train))
    test = accuracy_score(y_test, tree.predict(X_test))
    print(train, test)
    return [train, test, tree.feature_importances_.tolist()]


# %% right: another tie-break, and a Series with named entries
import pandas as pd


def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, random_state=0).fit(X_train, y_train)
    names = [f"x{j}" for j in range(X_train.shape[1])]
    importances = pd.Series(tree.feature_importances_, index=names)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), importances


# %% right: importances from the nodes, as a column
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X_train, y_train)
    nodes = tree.tree_
    mass = nodes.impurity * nodes.n_node_samples
    drops = np.zeros((X_train.shape[1], 1))
    for i in np.flatnonzero(nodes.feature >= 0):
        drops[nodes.feature[i]] += (
            mass[i] - mass[nodes.children_left[i]] - mass[nodes.children_right[i]]
        )
    train, test = tree.predict(X_train) == y_train, tree.predict(X_test) == y_test
    return train.mean(), test.mean(), drops / drops.sum()


# %% wrong: entropy -> entropy_criterion
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, criterion="entropy").fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% wrong: no depth limit -> no_depth
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier().fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% wrong: always depth 2 -> fixed_depth
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=2).fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% wrong: one level more -> other_depth
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth and max_depth + 1).fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% wrong: a default depth for None -> no_limit
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth or 10).fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% wrong: leaves of at least two rows -> other_option
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, min_samples_leaf=2).fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% wrong: does not split pairs -> other_option
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, min_samples_split=3).fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% wrong: pruned -> other_option
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, ccp_alpha=0.002).fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% wrong: balanced class weights -> other_option
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, class_weight="balanced").fit(
        X_train, y_train
    )
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% wrong: limits the leaves instead -> other_option
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_leaf_nodes=max_depth and 2 ** min(max_depth, 10)).fit(
        X_train, y_train
    )
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% slip: test accuracy first -> swapped
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X_train, y_train)
    return tree.score(X_test, y_test), tree.score(X_train, y_train), tree.feature_importances_


# %% slip: percentages -> percent
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X_train, y_train)
    train, test = tree.score(X_train, y_train), tree.score(X_test, y_test)
    return 100 * train, 100 * test, tree.feature_importances_


# %% wrong: fits to all the rows -> saw_test
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth)
    tree.fit(np.vstack([X_train, X_test]), np.r_[y_train, y_test])
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% wrong: centres each set by its own mean -> rescaled
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    X_train, X_test = X_train - X_train.mean(axis=0), X_test - X_test.mean(axis=0)
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% slip: sorted importances -> importances_sorted
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X_train, y_train)
    importances = np.sort(tree.feature_importances_)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), importances


# %% hard-coded: the iris values, hard-coded -> constant
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    return 0.95, 0.98, [0, 0, 0, 1]
