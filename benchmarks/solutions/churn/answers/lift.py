# %% wrong: over the share that is guessed
def lift(truth, guess):
    return precision(truth, guess) / np.mean(guess)
