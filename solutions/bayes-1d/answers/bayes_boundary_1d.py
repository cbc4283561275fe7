# %% right: the quadratic formula, rounded, and a bare number for one crossing
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    if desv1 == desv2:
        return (mean1 + mean2) / 2
    gap = desv2**2 - desv1**2
    root = desv1 * desv2 * np.sqrt((mean1 - mean2) ** 2 + 2 * gap * np.log(desv2 / desv1))
    centre = mean1 * desv2**2 - mean2 * desv1**2
    return sorted(round((centre + sign * root) / gap, 2) for sign in (-1, 1))


# %% right: sign changes on a fine grid
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    reach = 10 * max(desv1, desv2)
    x = np.arange(min(mean1, mean2) - reach, max(mean1, mean2) + reach, 0.01)
    first_wins = norm.pdf(x, mean1, desv1) > norm.pdf(x, mean2, desv2)
    return x[:-1][np.diff(first_wins)].reshape(-1, 1)


# %% right: a root finder on the log densities
from scipy.optimize import brentq


def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    def gap(x):
        return norm.logpdf(x, mean1, desv1) - norm.logpdf(x, mean2, desv2)

    if desv1 == desv2:
        return (brentq(gap, mean1, mean2),)
    vertex = (mean1 * desv2**2 - mean2 * desv1**2) / (desv2**2 - desv1**2)
    return brentq(gap, vertex - 1e4, vertex), brentq(gap, vertex, vertex + 1e4)


# %% wrong: only the crossing between the means -> second_crossing
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    x = np.linspace(mean1, mean2, 5000)
    return [x[np.abs(norm.pdf(x, mean1, desv1) - norm.pdf(x, mean2, desv2)).argmin()]]


# %% wrong: searches five deviations around the means -> search_range
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    reach = 5 * max(desv1, desv2)
    x = np.arange(min(mean1, mean2) - reach, max(mean1, mean2) + reach, 0.005)
    return x[:-1][np.diff(norm.pdf(x, mean1, desv1) > norm.pdf(x, mean2, desv2))]


# %% wrong: searches the lesson's range -> search_range
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    x = np.arange(5, 25, 0.005)
    return x[:-1][np.diff(norm.logpdf(x, mean1, desv1) > norm.logpdf(x, mean2, desv2))]


# %% wrong: a coarse grid -> imprecise
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    x = np.arange(-300, 300, 0.05)
    return x[:-1][np.diff(norm.logpdf(x, mean1, desv1) > norm.logpdf(x, mean2, desv2))]


# %% wrong: the midpoint of the means -> midpoint
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    return [(mean1 + mean2) / 2]


# %% hard-coded: the lesson's value -> lesson_classes
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    return [6.7334, 13.9333]


# %% slip: variance for deviation -> variance
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    x = np.arange(-300, 300, 0.005)
    return x[:-1][np.diff(norm.logpdf(x, mean1, desv1**2) > norm.logpdf(x, mean2, desv2**2))]


# %% slip: deviations not squared -> root_of_deviation
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    c = mean1**2 / desv1 - mean2**2 / desv2 + np.log(desv1 / desv2)
    return np.sort(np.roots([1 / desv1 - 1 / desv2, 2 * (mean2 / desv2 - mean1 / desv1), c]))


# %% wrong: drops the logarithm -> no_logarithm
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    gap = np.poly([mean1, mean1]) / desv1**2 - np.poly([mean2, mean2]) / desv2**2
    return np.sort(np.roots(gap))


# %% slip: ordered only when class 1 is the wider -> descending
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    if desv1 == desv2:
        return [(mean1 + mean2) / 2]
    gap = desv2**2 - desv1**2
    root = desv1 * desv2 * np.sqrt((mean1 - mean2) ** 2 + 2 * gap * np.log(desv2 / desv1))
    return (mean1 * desv2**2 - mean2 * desv1**2 + np.array([-root, root])) / gap


# %% wrong: divides by zero for equal deviations -> equal_deviations
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    gap = desv2**2 - desv1**2
    root = desv1 * desv2 * np.sqrt((mean1 - mean2) ** 2 + 2 * gap * np.log(desv2 / desv1))
    return np.sort((mean1 * desv2**2 - mean2 * desv1**2 + np.array([-root, root])) / gap)


# %% wrong: counts where the densities underflow -> extra_crossing
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    x = np.arange(-200, 200, 0.01)
    return x[:-1][np.diff(np.sign(norm.pdf(x, mean1, desv1) - norm.pdf(x, mean2, desv2))) != 0]


# %% wrong: takes wide classes for equally wide -> second_crossing
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    a = 1 / (2 * desv1**2) - 1 / (2 * desv2**2)
    if abs(a) < 1e-2:
        return [(mean1 + mean2) / 2]
    b = mean2 / desv2**2 - mean1 / desv1**2
    c = mean1**2 / (2 * desv1**2) - mean2**2 / (2 * desv2**2) + np.log(desv1 / desv2)
    return np.sort(np.roots([a, b, c]))
