# %% right: scikit-learn
from sklearn.decomposition import PCA


def pca(X, k):
    model = PCA(k)
    return model.fit_transform(X), model.explained_variance_ratio_


# %% right: SVD in place, with alternate signs
def pca(X, k):
    X -= X.mean(axis=0)
    left, singular, _ = np.linalg.svd(X, full_matrices=False)
    scores = left[:, :k] * singular[:k] * (-1) ** np.arange(k)
    return scores.squeeze(), list(singular[:k] ** 2 / np.sum(singular**2))


# %% right: eig with divisor n, as pandas objects
def pca(X, k):
    values, vectors = np.linalg.eig(np.cov(X.T, ddof=0))
    first = np.argsort(-values)[:k]
    return pd.DataFrame((X - X.mean(axis=0)) @ vectors[:, first]), pd.Series(
        values[first] / values.sum()
    )


# %% wrong: projects the raw data -> not_centred
def pca(X, k):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return X @ vectors[:, ::-1][:, :k], values[::-1][:k] / values.sum()


# %% wrong: SVD of the raw data -> not_centred
def pca(X, k):
    left, singular, _ = np.linalg.svd(X, full_matrices=False)
    return left[:, :k] * singular[:k], singular[:k] ** 2 / np.sum(singular**2)


# %% wrong: standardises -> standardised
from sklearn.decomposition import PCA


def pca(X, k):
    model = PCA(k)
    return model.fit_transform(X / X.std(axis=0)), model.explained_variance_ratio_


# %% slip: eigh's order -> ascending
def pca(X, k):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return (X - X.mean(axis=0)) @ vectors[:, :k], values[:k] / values.sum()


# %% slip: eig's order -> unsorted
def pca(X, k):
    values, vectors = np.linalg.eig(np.cov(X.T))
    return (X - X.mean(axis=0)) @ vectors[:, :k], values[:k] / values.sum()


# %% slip: eigenvectors as rows -> vectors_as_rows
def pca(X, k):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return (X - X.mean(axis=0)) @ vectors[::-1][:k].T, values[::-1][:k] / values.sum()


# %% slip: whitens -> whitened
from sklearn.decomposition import PCA


def pca(X, k):
    model = PCA(k, whiten=True)
    return model.fit_transform(X), model.explained_variance_ratio_


# %% slip: shares of the first k -> over_first_k
from sklearn.decomposition import PCA


def pca(X, k):
    model = PCA(k)
    return model.fit_transform(X), model.explained_variance_ / model.explained_variance_.sum()


# %% slip: eigenvalues -> eigenvalues
from sklearn.decomposition import PCA


def pca(X, k):
    model = PCA(k)
    return model.fit_transform(X), model.explained_variance_


# %% slip: cumulative shares -> cumulative
from sklearn.decomposition import PCA


def pca(X, k):
    model = PCA(k)
    return model.fit_transform(X), model.explained_variance_ratio_.cumsum()


# %% slip: percentages -> percent
from sklearn.decomposition import PCA


def pca(X, k):
    model = PCA(k)
    return model.fit_transform(X), 100 * model.explained_variance_ratio_


# %% slip: every share -> all_ratios
from sklearn.decomposition import PCA


def pca(X, k):
    model = PCA()
    return model.fit_transform(X)[:, :k], model.explained_variance_ratio_


# %% wrong: singular values not squared -> not_squared
def pca(X, k):
    left, singular, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return left[:, :k] * singular[:k], singular[:k] / singular.sum()


# %% wrong: always two components -> other_k
from sklearn.decomposition import PCA


def pca(X, k):
    model = PCA(2)
    return model.fit_transform(X), model.explained_variance_ratio_
