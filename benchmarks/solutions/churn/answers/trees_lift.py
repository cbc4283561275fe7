# %% wrong: on the training data
trees_lift = lift(past["left"], trees.predict(past[features]))
