# %% right: the neighbour before, from a loop
def estimate_boundary(Xr, yr):
    for i in range(len(yr) - 1):
        if yr[i] != yr[i + 1]:
            return Xr[i]


# %% right: the neighbour after, in float32
def estimate_boundary(Xr, yr):
    return np.float32(Xr[np.argmax(yr != yr[0]), 0])


# %% right: between the two groups
def estimate_boundary(Xr, yr):
    return [0.7 * Xr[yr == yr[0]].max() + 0.3 * Xr[yr == yr[-1]].min()]


# %% slip: the index -> index
def estimate_boundary(Xr, yr):
    return np.flatnonzero(np.diff(yr))[0]


# %% wrong: the first 1 -> one_direction
def estimate_boundary(Xr, yr):
    return Xr[np.argmax(yr == 1)]


# %% slip: one position early -> off_by_one
def estimate_boundary(Xr, yr):
    i = np.flatnonzero(np.diff(yr))[0]
    return (Xr[i - 1] + Xr[i]) / 2


# %% hard-coded: the lesson's value -> constant
def estimate_boundary(Xr, yr):
    return 13.93


# %% wrong: assumes an even grid -> other_grid
def estimate_boundary(Xr, yr):
    return Xr[0] + (Xr[1] - Xr[0]) * (np.flatnonzero(np.diff(yr))[0] + 0.5)


# %% wrong: midway between the groups' means -> average
def estimate_boundary(Xr, yr):
    return (Xr[yr == 0].mean() + Xr[yr == 1].mean()) / 2


# %% wrong: never looks at the last pair -> ends_missed
def estimate_boundary(Xr, yr):
    for i in range(1, len(yr) - 1):
        if yr[i] != yr[i - 1]:
            return Xr[i]
