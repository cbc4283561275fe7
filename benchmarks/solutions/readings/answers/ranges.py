# %% wrong: the largest values
ranges = readings.max(axis=0)
