# %% [markdown]
# # A synthetic shop
#
# One question of each kind.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, Ridge

sales = pd.read_csv("data/sales.csv", parse_dates=["day"])
noise = np.random.default_rng(3).normal(size=len(sales))

# %% tags=["answer:clean"]
clean = sales.dropna()  # SOLUTION

# %% tags=["test:1"]
# It keeps the columns
assert list(clean.columns) == list(sales.columns), "Keep every column."

# %% tags=["hidden:1"]
zeros = Mistake("zeros", en=("Filled with zeros", "Drop those rows."))
close(clean, solution.clean, mistakes={zeros: sales.fillna(0)})

# %% tags=["answer:totals"]
totals = clean.groupby("kind")[["price", "sold"]].sum()  # SOLUTION

# %% tags=["test:1"]
close(totals.loc[["drink"]], pd.DataFrame({"price": [2.5], "sold": [30]}, ["drink"]))

# %% tags=["hidden:1"]
close(totals, solution.totals)

# %% tags=["answer:spread", "forbid:np.std", "forbid:scipy"]
spread = np.sqrt(np.mean((noise - noise.mean()) ** 2))

# %% tags=["test:1"]
assert abs(spread - np.std(noise)) < 1e-9

# %% tags=["answer:choice"]
choice = "c"  # SOLUTION

# %% tags=["test:0"]
assert choice in ("a", "b", "c")

# %% tags=["hidden:1"]
assert choice == "c"


# %% tags=["answer", "forbid:sorted"]
def dearest(table, count):
    """The `count` dearest rows, dearest first."""
    if count < 0:
        raise ValueError("count")
    return table.nlargest(count, "price")  # SOLUTION


# %% tags=["test:1"]
assert dearest(clean, 2)["day"].dtype == sales["day"].dtype

# %% tags=["hidden:1"]
close(dearest(sales, 3), solution.dearest(sales, 3), ordered="rows")
try:
    dearest(sales, -1)
except ValueError:
    pass
else:
    raise AssertionError("a negative count")


# %% tags=["answer"]
class Till:
    def __init__(self):
        self.prices = []

    def ring(self, price):
        """Note a price, and return this till."""
        # BEGIN SOLUTION
        self.prices.append(price)
        return self
        # END SOLUTION

    def __len__(self):
        return len(self.prices)  # SOLUTION

    def __iter__(self):
        return iter(self.prices)


# %% tags=["test:1"]
till = Till()
assert till.ring(2) is till and isinstance(till, Till) and len(till) == 1

# %% tags=["hidden:1"]
till = Till().ring(2).ring(3)
assert list(till) == [2, 3] and 3 in till and not hasattr(till, "total")

# %% tags=["answer:takings"]
till = Till()
for price in sales["price"]:
    till.ring(price)
takings = sum(till) / len(till)

# %% tags=["hidden:1"]
close(takings, solution.takings)

# %% tags=["answer:model"]
# BEGIN SOLUTION
model = LinearRegression()
model.fit(clean[["price"]], clean["sold"])
# END SOLUTION

# %% tags=["test:1"]
assert isinstance(model, LinearRegression) and type(model).__name__ == "LinearRegression"

# %% tags=["hidden:1"]
close(model.predict(sales[["price"]]), solution.model.predict(sales[["price"]]))

# %% tags=["answer:forecast"]
forecast = model.predict(pd.DataFrame({"price": [3.0]}))[0]  # SOLUTION

# %% tags=["hidden:1"]
close(forecast, solution.forecast)


# %% tags=["answer"]
def slope_of(estimator, f, x):
    return estimator.fit(x[:, None], f(x)).coef_[0]


# %% tags=["test:1"]
x = np.arange(4.0)
close(slope_of(Ridge(alpha=5), lambda v: 2 * v, x), 1)

# %% tags=["answer:ax", "bonus"]
fig, ax = plt.subplots()
ax.bar(sales["item"], sales["price"])  # SOLUTION

# %% tags=["test:1"]
close([bar.get_height() for bar in ax.patches], sales["price"])
assert ax.figure is fig

# %% [markdown]
# Why do cheap things sell more?

# %% [markdown] tags=["written:why:2"]
# People can afford them.
