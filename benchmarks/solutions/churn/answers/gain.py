# %% wrong: a ratio
gain = trees_lift / lift(recent["left"], line.predict(recent[features]))
