# %% right: round by round
honest = []
for fold in folds(len(y), 5):
    rest = np.setdiff1d(np.arange(len(y)), fold)
    selector = SelectKBest(k=20).fit(noise[rest], y[rest])
    fitted = LogisticRegression().fit(selector.transform(noise[rest]), y[rest])
    honest.append(fitted.score(selector.transform(noise[fold]), y[fold]))

# %% right: a pipeline with named steps
from sklearn.pipeline import Pipeline

steps = [("select", SelectKBest(k=20)), ("classify", LogisticRegression())]
honest = cv_scores(Pipeline(steps), noise, y, 5)

# %% right: scikit-learn's own
from sklearn.model_selection import KFold, cross_val_score

method = make_pipeline(SelectKBest(k=20), LogisticRegression())
honest = cross_val_score(method, noise, y, cv=KFold(5))

# %% wrong: a pipeline, on the columns already chosen -> still_leaks
honest = cv_scores(make_pipeline(SelectKBest(k=20), LogisticRegression()), chosen, y, 5)

# %% wrong: no selection
honest = cv_scores(LogisticRegression(), noise, y, 5)

# %% wrong: ten columns
honest = cv_scores(make_pipeline(SelectKBest(), LogisticRegression()), noise, y, 5)

# %% wrong: only the mean
honest = np.mean(cv_scores(make_pipeline(SelectKBest(k=20), LogisticRegression()), noise, y, 5))

# %% hard-coded: chance
honest = [0.5] * 5
