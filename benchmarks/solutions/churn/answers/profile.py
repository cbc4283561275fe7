# %% wrong: the variance
profile = customers.groupby("left")[features].var()
