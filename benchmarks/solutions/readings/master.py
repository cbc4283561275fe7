# %% [markdown]
# # Sensor readings
# A synthetic homework with 200 MB of data, for `tarea benchmark readings`.

# %%
import numpy as np

readings = np.random.default_rng(0).normal(20, 3, size=(1_000_000, 25))

# %% tags=["answer:means"]
means = readings.mean(axis=0)  # SOLUTION

# %% tags=["hidden:1"]
close(means, solution.means)

# %% tags=["answer:offsets"]
offsets = means - means.mean()  # SOLUTION

# %% tags=["hidden:1"]
close(offsets, solution.offsets)

# %% tags=["answer:ranges"]
ranges = readings.max(axis=0) - readings.min(axis=0)  # SOLUTION

# %% tags=["hidden:1"]
close(ranges, solution.ranges)


# %% tags=["answer"]
def share_above(x, limit):
    """The share of the values in x that are above the limit."""
    return np.mean(x > limit)


# %% tags=["test:1"]
close(share_above(np.array([1, 2, 3, 4]), 3), 0.25)

# %% tags=["answer:hot"]
hot = share_above(readings[:, 0], means[0] + 5)  # SOLUTION

# %% tags=["hidden:1"]
close(hot, solution.hot)
