# %% wrong: the recall
def precision(truth, guess):
    return np.asarray(guess)[np.asarray(truth) == 1].mean()
