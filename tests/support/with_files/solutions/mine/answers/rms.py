# %% right: by the norm
def rms(x):
    return np.linalg.norm(x) / np.sqrt(len(x))


# %% right: in plain Python
def rms(x):
    return (sum(value * value for value in x) / len(x)) ** 0.5


# %% right: from the mean and the deviation, in a one-element array
def rms(x):
    return np.array([np.hypot(x.mean(), x.std())])


# %% wrong: forgets the root -> no_root
def rms(x):
    return np.mean(x**2)


# %% wrong: prints the result -> no_return
def rms(x):
    print(np.sqrt(np.mean(x**2)))


# %% wrong: the standard deviation
def rms(x):
    return np.std(x)


# %% wrong: the mean absolute value
def rms(x):
    return np.mean(np.abs(x))


# %% wrong: right only for the public test
def rms(x):
    return np.sqrt(np.sum(x**2) / 2)
