# %% wrong: with the limit itself
def share_above(x, limit):
    return np.mean(x >= limit)
