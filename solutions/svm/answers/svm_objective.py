# %% right: the slack form, divided by C
def svm_objective(X, y, w, w0, C):
    slack = np.clip(1 - margins(X, y, w, w0), 0, None)
    return (0.5 * np.linalg.norm(w) ** 2 + C * slack.sum()) / C


# %% right: loops, and prints
def svm_objective(X, y, w, w0, C):
    total = sum(weight**2 for weight in w) / 2 / C
    for x, label in zip(X, y, strict=True):
        total += max(0, 1 - label * (np.dot(x, w) - w0))
    print(total)
    return total


# %% right: modifies w, returns a one-element array
def svm_objective(X, y, w, w0, C):
    M = margins(X, y, w, w0)
    w **= 2
    return np.array([(1 - M[M < 1]).sum() + w.sum() / (2 * C)])


# %% slip: adds w0 -> w0_sign
def svm_objective(X, y, w, w0, C):
    return np.maximum(0, 1 - y * (X @ w + w0)).sum() + w @ w / (2 * C)


# %% slip: C on the losses -> times_c
def svm_objective(X, y, w, w0, C):
    return C * np.maximum(0, 1 - y * (X @ w - w0)).sum() + w @ w / 2


# %% wrong: multiplies by C for want of brackets -> c_misplaced
def svm_objective(X, y, w, w0, C):
    return np.maximum(0, 1 - y * (X @ w - w0)).sum() + w @ w / 2 * C


# %% wrong: ignores C -> argument_ignored
def svm_objective(X, y, w, w0, C):
    return np.maximum(0, 1 - y * (X @ w - w0)).sum() + w @ w / 2


# %% slip: no half -> no_half
def svm_objective(X, y, w, w0, C):
    return np.maximum(0, 1 - y * (X @ w - w0)).sum() + w @ w / C


# %% slip: mean loss -> mean_loss
def svm_objective(X, y, w, w0, C):
    return np.maximum(0, 1 - y * (X @ w - w0)).mean() + w @ w / (2 * C)


# %% wrong: squared hinge -> squared_hinge
def svm_objective(X, y, w, w0, C):
    return (np.maximum(0, 1 - y * (X @ w - w0)) ** 2).sum() + w @ w / (2 * C)


# %% wrong: losses not cut at 0 -> no_hinge
def svm_objective(X, y, w, w0, C):
    return (1 - y * (X @ w - w0)).sum() + w @ w / (2 * C)


# %% wrong: norm not squared -> norm_not_squared
def svm_objective(X, y, w, w0, C):
    return np.maximum(0, 1 - y * (X @ w - w0)).sum() + np.linalg.norm(w) / (2 * C)


# %% wrong: penalises w0 -> w0_penalised
def svm_objective(X, y, w, w0, C):
    return np.maximum(0, 1 - y * (X @ w - w0)).sum() + (w @ w + w0**2) / (2 * C)
