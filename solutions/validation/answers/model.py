from sklearn.svm import SVC

# %% right: a smooth support vector machine
model = make_pipeline(StandardScaler(), SVC(C=10, gamma=0.03)).fit(pumps[FEATURES], pumps.failed)

# %% right: a quadratic kernel, fitted to arrays
model = make_pipeline(StandardScaler(), SVC(kernel="poly", degree=2, coef0=1))
model.fit(pumps[FEATURES].to_numpy(), pumps["failed"].to_numpy())


# %% right: a class of one's own, with features made by hand
class Model:
    def terms(self, table):
        z = (table[FEATURES] - pumps[FEATURES].mean()) / pumps[FEATURES].std()
        return z.assign(square=z.pressure**2, product=z.temperature * z.vibration)

    def predict(self, table):
        return LogisticRegression().fit(self.terms(pumps), pumps.failed).predict(self.terms(table))


model = Model()

# %% wrong: neighbours -> short_of_a_step
model = neighbours(15).fit(pumps[FEATURES], pumps["failed"])

# %% wrong: a straight boundary -> short_of_a_step
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(pumps[FEATURES], pumps["failed"])

# %% wrong: standardised outside the model -> short_of_a_step
model = SVC().fit(StandardScaler().fit_transform(pumps[FEATURES]), pumps["failed"])

# %% wrong: never fitted
model = make_pipeline(StandardScaler(), SVC())

# %% wrong: a regression
from sklearn.svm import SVR

model = make_pipeline(StandardScaler(), SVR()).fit(pumps[FEATURES], pumps["failed"])
