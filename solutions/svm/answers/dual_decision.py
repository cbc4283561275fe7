# %% right: loops over the support vectors, as a list
def dual_decision(K, lambdas, y, w0):
    support = np.flatnonzero(lambdas > 1e-8)
    return [sum(lambdas[i] * y[i] * row[i] for i in support) - w0 for row in K]


# %% right: modifies K, as a column
def dual_decision(K, lambdas, y, w0):
    K *= lambdas * y
    return K.sum(axis=1, keepdims=True) - w0


# %% right: one class against the other
def dual_decision(K, lambdas, y, w0):
    return K[:, y > 0] @ lambdas[y > 0] - K[:, y < 0] @ lambdas[y < 0] - w0


# %% slip: adds w0 -> w0_sign
def dual_decision(K, lambdas, y, w0):
    return K @ (lambdas * y) + w0


# %% wrong: ignores w0 -> no_w0
def dual_decision(K, lambdas, y, w0):
    return K @ (lambdas * y)


# %% wrong: ignores y -> no_labels
def dual_decision(K, lambdas, y, w0):
    return K @ lambdas - w0


# %% wrong: the class -> only_sign
def dual_decision(K, lambdas, y, w0):
    return np.sign(K @ (lambdas * y) - w0)


# %% slip: transposes when the shapes allow -> transposed
def dual_decision(K, lambdas, y, w0):
    return (K.T if len(K) == len(y) else K) @ (lambdas * y) - w0


# %% wrong: subtracts w0 in every term -> w0_repeated
def dual_decision(K, lambdas, y, w0):
    return (K * lambdas * y - w0).sum(axis=1)


# %% wrong: every multiplier counts as 1 -> no_lambdas
def dual_decision(K, lambdas, y, w0):
    return K @ ((lambdas > 0) * y) - w0
