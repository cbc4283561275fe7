"""The lesson's supplied plots."""

import matplotlib.pyplot as plt

from tarealab.plotting import COLOURS, result_of, supplied_plot


@supplied_plot
def errors_and_rms(errors, rms):
    size = result_of(rms, errors)
    _, axes = plt.subplots(figsize=(6, 3))
    axes.bar(range(len(errors)), errors, color=COLOURS[0], label="error")
    axes.axhspan(-size, size, color=COLOURS[1], alpha=0.25, label="± rms")
    axes.legend()
