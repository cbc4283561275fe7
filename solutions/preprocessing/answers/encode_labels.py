# %% right: scikit-learn
from sklearn.preprocessing import LabelEncoder


def encode_labels(labels):
    return LabelEncoder().fit_transform(labels)


# %% right: a list
def encode_labels(labels):
    distinct = sorted(set(labels))
    return [distinct.index(label) for label in labels]


# %% right: pandas categories, as floats
def encode_labels(labels):
    return pd.Series(labels).astype("category").cat.codes.astype(float)


# %% slip: order of appearance -> by_appearance
def encode_labels(labels):
    return pd.factorize(labels)[0]


# %% slip: dense ranks -> from_one
def encode_labels(labels):
    return pd.Series(labels).rank(method="dense")


# %% wrong: sorts with the repeats -> repeats_counted
def encode_labels(labels):
    return [sorted(labels).index(label) for label in labels]


# %% slip: everything as text -> as_text
def encode_labels(labels):
    return np.unique(labels.astype(str), return_inverse=True)[1]


# %% wrong: only the iris species -> fixed_labels
def encode_labels(labels):
    return [{"setosa": 0, "versicolor": 1}.get(label, 2) for label in labels]


# %% wrong: leaves numbers as they are -> numbers_kept
def encode_labels(labels):
    return np.unique(labels, return_inverse=True)[1] if labels.dtype.kind == "U" else labels
