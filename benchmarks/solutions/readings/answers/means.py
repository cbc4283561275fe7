# %% wrong: of the first rows
means = readings[:1000].mean(axis=0)
