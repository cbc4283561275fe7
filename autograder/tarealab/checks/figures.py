"""Add a picture to a public test's feedback."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from tarealab.feedback.pictures import Kind, Layer, Picture, Role, offer
from tarealab.feedback.text import as_text

MAX_POINTS = 400


def layer(
    kind: Kind, role: Role, label: Mapping[str, str] | str, x: ArrayLike, y: ArrayLike = ()
) -> Layer:
    """One series of a picture, thinned to MAX_POINTS."""
    xs, ys = np.ravel(x), np.ravel(y)
    if kind != "bars" and len(xs) > MAX_POINTS:
        kept = np.linspace(0, len(xs) - 1, MAX_POINTS).astype(int)
        xs, ys = xs[kept], ys[kept] if len(ys) else ys
    return Layer(kind, role, as_text(label) if label else {}, _rounded(xs), _rounded(ys))


def histogram(
    role: Role, label: Mapping[str, str] | str, sample: ArrayLike, edges: ArrayLike
) -> Layer:
    """A sample's density over the bins. Values outside them still count in the total."""
    values, bins = np.ravel(sample), np.asarray(edges)
    counts, _ = np.histogram(values, bins)
    return layer("bars", role, label, bins, counts / max(len(values), 1) / np.diff(bins))


def show(
    title: Mapping[str, str] | str,
    limits: Sequence[float],
    *layers: Layer,
    x_label: str = "x",
    y_label: str = "",
    square: bool = False,
) -> None:
    """Show the layers within `limits` (xmin, xmax, ymin, ymax).

    The feedback page always has the picture, and `grader.check` has it when the case fails.
    A hidden case shows nothing: a picture would give its inputs away.
    """
    xmin, xmax, ymin, ymax = map(float, limits)
    window = (xmin, xmax, ymin, ymax)
    offer(lambda: Picture(as_text(title), window, list(layers), x_label, y_label, square))


def _rounded(values: ArrayLike) -> list[float]:
    finite = np.clip(np.nan_to_num(np.asarray(values, dtype=float)), -1e12, 1e12)
    return [float(f"{value:.5g}") for value in finite.tolist()]
