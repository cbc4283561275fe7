# %% right: from the class counts
def split_cost(x, y, threshold):
    cost = 1.0
    for side in (x <= threshold, x > threshold):
        if side.any():
            cost -= (np.bincount(y[side]) ** 2).sum() / side.sum() / len(y)
    return cost


# %% right: pandas
import pandas as pd


def split_cost(x, y, threshold):
    sides = pd.Series(y).groupby(x <= threshold)
    return sides.transform(lambda side: gini(side.to_numpy())).mean()


# %% right: shifts its input, returns a one-element array
def split_cost(x, y, threshold):
    x -= threshold
    share = np.mean(x <= 0)
    if share in (0, 1):
        return np.array([gini(y)])
    return np.array([share * gini(y[x <= 0]) + (1 - share) * gini(y[x > 0])])


# %% slip: the threshold goes right -> strict
def split_cost(x, y, threshold):
    sides = [y[x < threshold], y[x >= threshold]]
    return sum(len(side) / len(y) * gini(side) for side in sides if len(side))


# %% wrong: points on the threshold are lost -> threshold_points
def split_cost(x, y, threshold):
    sides = [y[x < threshold], y[x > threshold]]
    return sum(len(side) / len(y) * gini(side) for side in sides if len(side))


# %% wrong: plain mean of the sides -> unweighted
def split_cost(x, y, threshold):
    sides = [y[x <= threshold], y[x > threshold]]
    return sum(gini(side) / 2 for side in sides if len(side))


# %% slip: weighted by counts -> not_divided
def split_cost(x, y, threshold):
    sides = [y[x <= threshold], y[x > threshold]]
    return sum(len(side) * gini(side) for side in sides if len(side))


# %% wrong: entropy -> entropy_criterion
def split_cost(x, y, threshold):
    sides = [y[x <= threshold], y[x > threshold]]
    return sum(len(side) / len(y) * entropy(side) for side in sides if len(side))


# %% wrong: the gain -> gain
def split_cost(x, y, threshold):
    sides = [y[x <= threshold], y[x > threshold]]
    return gini(y) - sum(len(side) / len(y) * gini(side) for side in sides if len(side))


# %% wrong: an empty side makes the whole cost 0 -> empty_side
def split_cost(x, y, threshold):
    sides = [y[x <= threshold], y[x > threshold]]
    if min(map(len, sides)) == 0:
        return 0
    return sum(len(side) / len(y) * gini(side) for side in sides)


# %% wrong: two classes only -> two_classes
def split_cost(x, y, threshold):
    sides = [y[x <= threshold], y[x > threshold]]
    return sum(len(side) / len(y) * gini(side > 0) for side in sides if len(side))


# %% wrong: takes x to be sorted -> unsorted
def split_cost(x, y, threshold):
    sides = np.split(y, [np.sum(x <= threshold)])
    return sum(len(side) / len(y) * gini(side) for side in sides if len(side))
