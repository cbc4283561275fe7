# %% wrong: another sensor
hot = share_above(readings[:, 1], means[1] + 5)
