# %% wrong: fitted to every customer
trees = ExtraTreesClassifier(100, random_state=0).fit(customers[features], customers["left"])
