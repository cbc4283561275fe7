# %% wrong: every error
def missed(truth, guess):
    return np.sum(np.asarray(truth) != np.asarray(guess))
