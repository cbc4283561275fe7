# %% [markdown] tags=["es"]
# # Juguete

# %% [markdown] tags=["en"]
# # Toy

# %% tags=["setup"]
import tarealab

grader, plots = tarealab.start("toy", "en")

# %%
import numpy as np
from scipy.stats import norm

f1 = norm(12, 1)


# %% tags=["answer"]
def draw(m):
    return np.array(f1.rvs(size=m), dtype=float)


# %% tags=["illustration"]
print(draw(3))


# %% tags=["answer"]
def double(x):
    return np.asarray(x, dtype=float) * 2


# %% tags=["answer"]
def quadruple(x):
    return double(double(np.asarray(x)))


# %% [markdown] tags=["es"]
# ¿Por qué?

# %% [markdown] tags=["en"]
# Why?

# %% [markdown] tags=["written:why"]
# Because doubling twice multiplies by four.
