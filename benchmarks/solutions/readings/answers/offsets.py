# %% wrong: from the first sensor
offsets = means - means[0]
