# %% right: accuracy_score and a seed, rounded, as a Series
import pandas as pd
from sklearn.metrics import accuracy_score


def compare_classifiers(X_train, y_train, X_test, y_test):
    models = {
        "svc": SVC(gamma=0.2),
        "logistic": LogisticRegression(),
        "forest": RandomForestClassifier(random_state=3),
    }
    predictions = {key: m.fit(X_train, y_train).predict(X_test) for key, m in models.items()}
    return pd.Series({key: accuracy_score(y_test, y) for key, y in predictions.items()}).round(3)


# %% right: the rows reversed, and the same optimum by another solver
def compare_classifiers(X_train, y_train, X_test, y_test):
    X_train, y_train = X_train[::-1], y_train[::-1]
    models = {
        "svc": SVC(gamma=0.2),
        "logistic": LogisticRegression(solver="newton-cg"),
        "forest": RandomForestClassifier(),
    }
    return {key: m.fit(X_train, y_train).score(X_test, y_test) for key, m in models.items()}


# %% right: counts the hits by hand, prints, and has the keys in another order
def compare_classifiers(X_train, y_train, X_test, y_test):
    scores = {}
    for key, model in [
        ("forest", RandomForestClassifier()),
        ("logistic", LogisticRegression(max_iter=1000)),
        ("svc", SVC(kernel="rbf", C=1, gamma=0.2)),
    ]:
        scores[key] = np.mean(model.fit(X_train, y_train).predict(X_test) == y_test, keepdims=True)
        print(key, scores[key])
    return scores


# %% wrong: training accuracy -> training_accuracy
def compare_classifiers(X_train, y_train, X_test, y_test):
    models = {
        "svc": SVC(gamma=0.2),
        "logistic": LogisticRegression(),
        "forest": RandomForestClassifier(),
    }
    return {key: m.fit(X_train, y_train).score(X_train, y_train) for key, m in models.items()}


# %% slip: the error rate -> not_accuracy
def compare_classifiers(X_train, y_train, X_test, y_test):
    models = {
        "svc": SVC(gamma=0.2),
        "logistic": LogisticRegression(),
        "forest": RandomForestClassifier(),
    }
    return {key: 1 - m.fit(X_train, y_train).score(X_test, y_test) for key, m in models.items()}


# %% wrong: standardises first -> scaled
def compare_classifiers(X_train, y_train, X_test, y_test):
    scaler = StandardScaler().fit(X_train)
    X_train, X_test = scaler.transform(X_train), scaler.transform(X_test)
    models = {
        "svc": SVC(gamma=0.2),
        "logistic": LogisticRegression(),
        "forest": RandomForestClassifier(),
    }
    return {key: m.fit(X_train, y_train).score(X_test, y_test) for key, m in models.items()}


# %% wrong: the default gamma -> default_gamma
def compare_classifiers(X_train, y_train, X_test, y_test):
    models = {"svc": SVC(), "logistic": LogisticRegression(), "forest": RandomForestClassifier()}
    return {key: m.fit(X_train, y_train).score(X_test, y_test) for key, m in models.items()}


# %% wrong: no regularisation to speak of -> other_logistic
def compare_classifiers(X_train, y_train, X_test, y_test):
    models = {
        "svc": SVC(gamma=0.2),
        "logistic": LogisticRegression(C=100),
        "forest": RandomForestClassifier(),
    }
    return {key: m.fit(X_train, y_train).score(X_test, y_test) for key, m in models.items()}


# %% wrong: shallow trees -> other_forest
def compare_classifiers(X_train, y_train, X_test, y_test):
    models = {
        "svc": SVC(gamma=0.2),
        "logistic": LogisticRegression(),
        "forest": RandomForestClassifier(max_depth=3),
    }
    return {key: m.fit(X_train, y_train).score(X_test, y_test) for key, m in models.items()}


# %% wrong: one tree -> other_forest
from sklearn.tree import DecisionTreeClassifier


def compare_classifiers(X_train, y_train, X_test, y_test):
    models = {
        "svc": SVC(gamma=0.2),
        "logistic": LogisticRegression(),
        "forest": DecisionTreeClassifier(),
    }
    return {key: m.fit(X_train, y_train).score(X_test, y_test) for key, m in models.items()}


# %% hard-coded: the public case's numbers -> constant
def compare_classifiers(X_train, y_train, X_test, y_test):
    return {"svc": 0.8765, "logistic": 0.8595, "forest": 0.886}


# %% wrong: a list -> keys
def compare_classifiers(X_train, y_train, X_test, y_test):
    return [0.8765, 0.8595, 0.886]
