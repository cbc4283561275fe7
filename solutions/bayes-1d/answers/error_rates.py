# %% right: the error function, in a list
import math


def error_rates(threshold, mean1, desv1, mean2, desv2):
    z1, z2 = (threshold - mean1) / desv1, (threshold - mean2) / desv2
    return [math.erfc(z1 / math.sqrt(2)) / 2, math.erfc(-z2 / math.sqrt(2)) / 2]


# %% right: by integration
from scipy.integrate import quad


def error_rates(threshold, mean1, desv1, mean2, desv2):
    e1 = quad(norm(mean1, desv1).pdf, threshold, np.inf)[0]
    e2 = quad(norm(mean2, desv2).pdf, -np.inf, threshold)[0]
    return e1, e2


# %% right: one float32 array
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return norm.cdf([(mean1 - threshold) / desv1, (threshold - mean2) / desv2]).astype("float32")


# %% slip: percentages -> percentages
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return 100 * norm.sf(threshold, mean1, desv1), 100 * norm.cdf(threshold, mean2, desv2)


# %% slip: swapped -> swapped
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return norm.cdf(threshold, mean2, desv2), norm.sf(threshold, mean1, desv1)


# %% slip: both masses below -> wrong_side
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return norm.cdf(threshold, mean1, desv1), norm.cdf(threshold, mean2, desv2)


# %% slip: always the smaller tail -> wrong_side
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return norm.sf(abs(threshold - mean1) / desv1), norm.sf(abs(threshold - mean2) / desv2)


# %% slip: weighted by the priors -> halved
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return norm.sf(threshold, mean1, desv1) / 2, norm.cdf(threshold, mean2, desv2) / 2


# %% slip: variance for deviation -> variance
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return norm.sf(threshold, mean1, desv1**2), norm.cdf(threshold, mean2, desv2**2)


# %% wrong: the lesson's distributions -> lesson_classes
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return f1.sf(threshold), f2.cdf(threshold)


# %% wrong: densities -> density
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return norm.pdf(threshold, mean1, desv1), norm.pdf(threshold, mean2, desv2)


# %% slip: rounded -> rounded
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return np.round([norm.sf(threshold, mean1, desv1), norm.cdf(threshold, mean2, desv2)], 4)


# %% wrong: only the total -> total_error
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return (norm.sf(threshold, mean1, desv1) + norm.cdf(threshold, mean2, desv2)) / 2
