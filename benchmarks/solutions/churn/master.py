# %% [markdown]
# # Who leaves?
# A synthetic homework that does seconds of its own work, for `tarea benchmark churn`.

# %%
import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.ensemble import ExtraTreesClassifier, GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

values, left = make_classification(5000, 16, n_informative=6, weights=[0.7], random_state=1)
features = [f"usage_{number}" for number in range(16)]
customers = pd.DataFrame(values, columns=features).assign(left=left)
boosting = GradientBoostingClassifier(n_estimators=40, random_state=0)
to_beat = cross_val_score(boosting, values, left, cv=3).mean()

# %% tags=["answer:profile"]
profile = customers.groupby("left")[features].std()  # SOLUTION

# %% tags=["test:1"]
assert profile.shape == (2, 16)

# %% tags=["hidden:1"]
close(profile, solution.profile)

# %% tags=["answer:past"]
past = customers.head(4000)  # SOLUTION

# %% tags=["hidden:1"]
close(past, solution.past)

# %% tags=["answer:recent"]
recent = customers.tail(1000)  # SOLUTION

# %% tags=["hidden:1"]
close(recent, solution.recent)


# %% tags=["answer"]
def precision(truth, guess):
    """The share of the customers guessed to leave who do."""
    return np.asarray(truth)[np.asarray(guess) == 1].mean()


# %% tags=["test:1"]
close(precision([1, 0, 0, 1, 1], [1, 1, 0, 0, 0]), 0.5)


# %% tags=["answer"]
def lift(truth, guess):
    """The precision, over the share of all customers who leave."""
    return precision(truth, guess) / np.mean(truth)


# %% tags=["hidden:1"]
close(lift([1, 0, 0, 1, 1], [1, 1, 0, 0, 0]), 5 / 6)

# %% tags=["answer:trees"]
trees = ExtraTreesClassifier(100, random_state=0).fit(past[features], past["left"])  # SOLUTION

# %% tags=["hidden:1"]
close(trees.feature_importances_, solution.trees.feature_importances_)

# %% tags=["answer:trees_lift"]
trees_lift = lift(recent["left"], trees.predict(recent[features]))  # SOLUTION

# %% tags=["hidden:1"]
close(trees_lift, solution.trees_lift)

# %% tags=["answer:line"]
line = LogisticRegression(C=0.5).fit(past[features], past["left"])  # SOLUTION

# %% tags=["hidden:1"]
close(line.coef_, solution.line.coef_, tol=1e-4)

# %% tags=["answer:gain"]
gain = trees_lift - lift(recent["left"], line.predict(recent[features]))  # SOLUTION

# %% tags=["hidden:1"]
close(gain, solution.gain)


# %% tags=["answer"]
def missed(truth, guess):
    """How many customers leave unforeseen."""
    return np.sum((np.asarray(truth) == 1) & (np.asarray(guess) == 0))


# %% tags=["hidden:1"]
close(missed([1, 0, 0, 1, 1], [1, 1, 0, 0, 0]), 2)
