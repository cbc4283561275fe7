# %% wrong: another penalty
line = LogisticRegression(C=0.01).fit(past[features], past["left"])
