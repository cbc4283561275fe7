# %% right: scikit-learn's kernels
from sklearn.metrics.pairwise import pairwise_kernels


def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    gamma = 1 if kind == "poly" else gamma
    return pairwise_kernels(A, B, kind, filter_params=True, gamma=gamma, degree=degree, coef0=r)


# %% right: pair by pair, as lists
import math


def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    kernel = {
        "linear": lambda a, b: a @ b,
        "poly": lambda a, b: (a @ b + r) ** degree,
        "sigmoid": lambda a, b: math.tanh(gamma * (a @ b) + r),
        "rbf": lambda a, b: math.exp(-gamma * math.dist(a, b) ** 2),
    }[kind]
    return [[kernel(a, b) for b in B] for a in A]


# %% right: distances from inner products, as a DataFrame
import pandas as pd


def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    K = np.inner(A, B)
    if kind == "poly":
        K = np.power(K + r, degree)
    elif kind == "sigmoid":
        K = np.tanh(gamma * K + r)
    elif kind == "rbf":
        K = np.exp(gamma * (2 * K - np.add.outer((A**2).sum(axis=1), (B**2).sum(axis=1))))
    return pd.DataFrame(K)


# %% slip: gamma in poly -> gamma_in_poly
def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    if kind == "rbf":
        return np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2) ** 2)
    G = A @ B.T
    return {"linear": G, "poly": (gamma * G + r) ** degree, "sigmoid": np.tanh(gamma * G + r)}[kind]


# %% slip: transposed -> transposed
def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    if kind == "rbf":
        return np.exp(-gamma * np.linalg.norm(B[:, None] - A, axis=2) ** 2)
    G = B @ A.T
    return {"linear": G, "poly": (G + r) ** degree, "sigmoid": np.tanh(gamma * G + r)}[kind]


# %% wrong: distance not squared -> distance_not_squared
def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    if kind == "rbf":
        return np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2))
    G = A @ B.T
    return {"linear": G, "poly": (G + r) ** degree, "sigmoid": np.tanh(gamma * G + r)}[kind]


# %% wrong: rbf ignores gamma -> parameter_ignored
def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    if kind == "rbf":
        return np.exp(-(np.linalg.norm(A[:, None] - B, axis=2) ** 2))
    G = A @ B.T
    return {"linear": G, "poly": (G + r) ** degree, "sigmoid": np.tanh(gamma * G + r)}[kind]


# %% slip: gamma as a width -> gamma_as_width
def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    if kind == "rbf":
        return np.exp(-(np.linalg.norm(A[:, None] - B, axis=2) ** 2) / (2 * gamma))
    G = A @ B.T
    return {"linear": G, "poly": (G + r) ** degree, "sigmoid": np.tanh(gamma * G + r)}[kind]


# %% wrong: always squares -> parameter_ignored
def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    if kind == "rbf":
        return np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2) ** 2)
    G = A @ B.T
    return {"linear": G, "poly": (G + r) ** 2, "sigmoid": np.tanh(gamma * G + r)}[kind]


# %% wrong: gamma multiplies r too -> parameter_misplaced
def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    if kind == "rbf":
        return np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2) ** 2)
    G = A @ B.T
    return {"linear": G, "poly": (G + r) ** degree, "sigmoid": np.tanh(gamma * (G + r))}[kind]


# %% wrong: r in the linear kernel -> parameter_misplaced
def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    if kind == "rbf":
        return np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2) ** 2)
    G = A @ B.T
    return {"linear": G + r, "poly": (G + r) ** degree, "sigmoid": np.tanh(gamma * G + r)}[kind]


# %% slip: another default for r -> defaults
def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=1.0):
    if kind == "rbf":
        return np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2) ** 2)
    G = A @ B.T
    return {"linear": G, "poly": (G + r) ** degree, "sigmoid": np.tanh(gamma * G + r)}[kind]


# %% slip: another default for degree -> defaults
def kernel_matrix(A, B, kind, gamma=1.0, degree=2, r=0.0):
    if kind == "rbf":
        return np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2) ** 2)
    G = A @ B.T
    return {"linear": G, "poly": (G + r) ** degree, "sigmoid": np.tanh(gamma * G + r)}[kind]


# %% slip: another default for gamma -> defaults
def kernel_matrix(A, B, kind, gamma=0.5, degree=3, r=0.0):
    if kind == "rbf":
        return np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2) ** 2)
    G = A @ B.T
    return {"linear": G, "poly": (G + r) ** degree, "sigmoid": np.tanh(gamma * G + r)}[kind]
