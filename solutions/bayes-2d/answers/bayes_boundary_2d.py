# %% right: plt.contour of the densities' difference, with a plot and a print
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 200), np.linspace(*limits[2:], 200))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    contours = plt.contour(xx, yy, gap.reshape(xx.shape), levels=[0])
    plt.show()
    print(len(contours.allsegs[0]), "branches")
    return [point for branch in contours.allsegs[0] for point in branch]


# %% right: the grid's nodes where the prediction changes
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 100), np.linspace(*limits[2:], 100))
    X = np.c_[xx.ravel(), yy.ravel()]
    labels = bayes_predict(X, mu0, cov0, mu1, cov1, prior0).reshape(xx.shape)
    corner = labels[:-1, :-1]
    changes = (corner != labels[1:, :-1]) | (corner != labels[:-1, 1:])
    return np.c_[xx[:-1, :-1][changes], yy[:-1, :-1][changes]]


# %% right: roots of the quadratic along both axes, with NaN where there is none
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    P0, P1 = np.linalg.inv(cov0), np.linalg.inv(cov1)
    A, b = P1 - P0, 2 * (P0 @ mu0 - P1 @ mu1)
    c = (
        mu1 @ P1 @ mu1
        - mu0 @ P0 @ mu0
        + np.log(np.linalg.det(cov1 @ P0) * (prior0 / (1 - prior0)) ** 2)
    )
    found = []
    for i, j in [(0, 1), (1, 0)]:
        t = np.linspace(*limits[2 * i : 2 * i + 2], 100)
        linear, constant = 2 * A[i, j] * t + b[j], A[i, i] * t**2 + b[i] * t + c
        half = -(linear + np.copysign(np.sqrt(linear**2 - 4 * A[j, j] * constant), linear)) / 2
        found += [np.c_[t, root][:, [i, j]] for root in (half / A[j, j], constant / half)]
    return np.vstack(found)


# %% right: a thin band, measured in distance, as a DataFrame
import pandas as pd


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 200), np.linspace(*limits[2:], 200))
    X = np.c_[xx.ravel(), yy.ravel()]
    g = np.log(prior0 * gaussian_pdf(X, mu0, cov0) / ((1 - prior0) * gaussian_pdf(X, mu1, cov1)))
    slope = (X - mu1) @ np.linalg.inv(cov1) - (X - mu0) @ np.linalg.inv(cov0)
    return pd.DataFrame(X[np.abs(g) < 0.05 * np.hypot(*slope.T)], columns=["x", "y"])


# %% right: a coarse contour that spills out of the window, with a stray point outside
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    limits = np.add(limits, [-1, 1, -1, 1])
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 70), np.linspace(*limits[2:], 70))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = np.log(prior0 * gaussian_pdf(X, mu0, cov0) / ((1 - prior0) * gaussian_pdf(X, mu1, cov1)))
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([limits[::2], *lines])


# %% right: random points moved onto the curve by Newton's method
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    P0, P1 = np.linalg.inv(cov0), np.linalg.inv(cov1)
    A, b = P1 - P0, 2 * (P0 @ mu0 - P1 @ mu1)
    c = (
        mu1 @ P1 @ mu1
        - mu0 @ P0 @ mu0
        + np.log(np.linalg.det(cov1 @ P0) * (prior0 / (1 - prior0)) ** 2)
    )
    X = np.random.uniform(np.add(limits[::2], -1), np.add(limits[1::2], 1), (6000, 2))
    for _ in range(12):
        g, slope = np.einsum("ij,ij->i", X @ A + b, X) + c, 2 * X @ A + b
        X -= slope * (g / np.einsum("ij,ij->i", slope, slope))[:, None]
    return X[np.abs(np.einsum("ij,ij->i", X @ A + b, X) + c) < 1e-6]


# %% wrong: ignores the priors -> priors_ignored
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[2:], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = gaussian_pdf(X, mu0, cov0) - gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])


# %% slip: swaps the priors -> priors_swapped
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[2:], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = (1 - prior0) * gaussian_pdf(X, mu0, cov0) - prior0 * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])


# %% wrong: half the priors' logarithm -> priors_misused
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[2:], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0**0.5 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) ** 0.5 * gaussian_pdf(
        X, mu1, cov1
    )
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])


# %% wrong: pools the covariances -> shared_covariance
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    cov0 = cov1 = (cov0 + cov1) / 2
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[2:], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])


# %% wrong: only the variances -> correlation_ignored
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    cov0, cov1 = cov0 * np.eye(2), cov1 * np.eye(2)
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[2:], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])


# %% wrong: no determinants -> no_determinant
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[2:], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) * np.linalg.det(cov0) ** 0.5
    gap -= (1 - prior0) * gaussian_pdf(X, mu1, cov1) * np.linalg.det(cov1) ** 0.5
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])


# %% wrong: the longest branch only -> one_branch
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[2:], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return max(lines, key=len, default=[])


# %% slip: y before x -> axes_swapped
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[2:], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])[:, ::-1]


# %% wrong: a fixed window, however large -> limits
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(-20, 20, 300), np.linspace(-20, 20, 300))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])


# %% wrong: limits read as xmin, ymin, xmax, ymax -> no_points
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[::2], 150), np.linspace(*limits[1::2], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])


# %% wrong: the range of x for both axes -> limits
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[:2], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])


# %% wrong: a window round the means -> limits
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    x, y = (mu0 + mu1) / 2
    xx, yy = np.meshgrid(np.linspace(x - 7, x + 7, 150), np.linspace(y - 7, y + 7, 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])


# %% wrong: too few points -> coarse
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[2:], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack([np.empty((0, 2)), *lines])[::14]


# %% wrong: the midpoint when there is no boundary
from contourpy import contour_generator


def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 150), np.linspace(*limits[2:], 150))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    lines = contour_generator(xx, yy, gap.reshape(xx.shape)).lines(0)
    return np.vstack(lines or [(mu0 + mu1) / 2])


# %% wrong: a coarse grid, not interpolated -> coarse
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 40), np.linspace(*limits[2:], 40))
    X = np.c_[xx.ravel(), yy.ravel()]
    labels = bayes_predict(X, mu0, cov0, mu1, cov1, prior0).reshape(xx.shape)
    corner = labels[:-1, :-1]
    changes = (corner != labels[1:, :-1]) | (corner != labels[:-1, 1:])
    return np.c_[xx[:-1, :-1][changes], yy[:-1, :-1][changes]]


# %% wrong: changes along the columns only -> line_missed
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 300), np.linspace(*limits[2:], 300))
    X = np.c_[xx.ravel(), yy.ravel()]
    labels = bayes_predict(X, mu0, cov0, mu1, cov1, prior0).reshape(xx.shape)
    changes = labels[1:] != labels[:-1]
    return np.c_[xx[1:][changes], yy[1:][changes]]


# %% wrong: changes along the rows only -> line_missed
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 300), np.linspace(*limits[2:], 300))
    X = np.c_[xx.ravel(), yy.ravel()]
    labels = bayes_predict(X, mu0, cov0, mu1, cov1, prior0).reshape(xx.shape)
    changes = labels[:, 1:] != labels[:, :-1]
    return np.c_[xx[:, 1:][changes], yy[:, 1:][changes]]


# %% wrong: y as a function of x, however dense -> line_missed
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    P0, P1 = np.linalg.inv(cov0), np.linalg.inv(cov1)
    A, b = P1 - P0, 2 * (P0 @ mu0 - P1 @ mu1)
    c = (
        mu1 @ P1 @ mu1
        - mu0 @ P0 @ mu0
        + np.log(np.linalg.det(cov1 @ P0) * (prior0 / (1 - prior0)) ** 2)
    )
    x = np.linspace(*limits[:2], 4000)
    linear, constant = 2 * A[0, 1] * x + b[1], A[0, 0] * x**2 + b[0] * x + c
    half = -(linear + np.copysign(np.sqrt(linear**2 - 4 * A[1, 1] * constant), linear)) / 2
    X = np.c_[np.r_[x, x], np.r_[half / A[1, 1], constant / half]]
    return X[np.isfinite(X[:, 1])]


# %% wrong: where the densities are nearly equal -> thick_band
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 200), np.linspace(*limits[2:], 200))
    X = np.c_[xx.ravel(), yy.ravel()]
    gap = prior0 * gaussian_pdf(X, mu0, cov0) - (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    return X[np.abs(gap) < 1e-3]


# %% wrong: where the posterior is nearly a half -> coarse
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 200), np.linspace(*limits[2:], 200))
    X = np.c_[xx.ravel(), yy.ravel()]
    g = np.log(prior0 * gaussian_pdf(X, mu0, cov0) / ((1 - prior0) * gaussian_pdf(X, mu1, cov1)))
    return X[np.abs(1 / (1 + np.exp(g)) - 0.5) < 0.05]


# %% wrong: the whole region of class 1 -> region
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xx, yy = np.meshgrid(np.linspace(*limits[:2], 100), np.linspace(*limits[2:], 100))
    X = np.c_[xx.ravel(), yy.ravel()]
    return X[bayes_predict(X, mu0, cov0, mu1, cov1, prior0) == 1]


# %% made up: never any point -> no_points
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    return np.empty((0, 2))
