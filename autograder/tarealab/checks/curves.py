"""Judge a set of points against a plane curve, in both directions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from tarealab.attempt import offer
from tarealab.checks.figures import layer
from tarealab.checks.shapes import Floats, numbers
from tarealab.checks.values import Mistakes, recognise
from tarealab.failure import Failure, Mistake
from tarealab.mistakes import CURVE_MISSING, OFF_CURVE
from tarealab.pictures import Kind, Picture, Role
from tarealab.text import Text, as_text

# A curve is a list of branches, each an array (n, 2) of closely spaced points in order.
Curve = Sequence[Floats]
Mask = NDArray[np.bool_]

_TITLE = Text(es="Tus puntos y la curva verdadera", en="Your points and the true curve")
_TRUE = Text(es="curva verdadera", en="true curve")
_YOURS = Text(es="tus puntos", en="your points")
_MISSING = Text(es="parte que falta", en="missing part")
_STRAY = Text(es="puntos fuera de la curva", en="points off the curve")
_COUNTS = Text(
    es="De tus {count} puntos en la ventana, {stray} están fuera de la curva. Queda sin cubrir el "
    "{missing:.0f} % de la curva.",
    en="Of your {count} points in the window, {stray} are off the curve. {missing:.0f} % of the "
    "curve is not covered.",
)


def zero_curve(
    function: Callable[[Floats], Floats], limits: Sequence[float], steps: int = 700
) -> Curve:
    """Where `function`, which takes points (n, 2), is zero in `limits` and a margin around them."""
    xmin, xmax, ymin, ymax = limits
    # A point inside the window may be nearest to a piece of the curve just outside it.
    margin = 0.05 * max(xmax - xmin, ymax - ymin)
    xx, yy = np.meshgrid(
        np.linspace(xmin - margin, xmax + margin, steps),
        np.linspace(ymin - margin, ymax + margin, steps),
    )
    heights = np.reshape(function(np.column_stack([xx.ravel(), yy.ravel()])), xx.shape)
    return [np.asarray(branch) for branch in contour_generator(xx, yy, heights).lines(0.0)]


def on_curve(
    got: Any,
    curve: Curve,
    limits: Sequence[float],
    *,
    near: float,
    cover: float,
    mistakes: Mistakes = None,
    branch_missed: Mistake | None = None,
    title: Mapping[str, str] | str = _TITLE,
) -> None:
    """Within `limits`, each point is `near` the curve and all the curve is within `cover` of one.

    `mistakes` maps each known mistake to the curve that it would give. `branch_missed` is the
    mistake to name when the points are on the curve but leave a whole branch out.
    """
    points = numbers(got, (None, 2))
    points = points[_inside(points, limits)]
    stray, missing = _misfits(points, curve, limits, near, cover)
    offer(lambda: _picture(title, limits, points, curve, stray, missing))
    if not stray.any() and not any(mask.any() for mask in missing):
        return

    def fits(other: Curve) -> bool:
        off, gaps = _misfits(points, other, limits, near, cover)
        return bool(len(points)) and not off.any() and not any(mask.any() for mask in gaps)

    in_view = [int(_inside(branch, limits).sum()) for branch in curve]
    gaps = [int(mask.sum()) for mask in missing]
    mistake = recognise(mistakes, fits)
    if mistake is None and stray.any():
        mistake = OFF_CURVE.format(near=near)
    if (
        mistake is None
        and len(points)
        and any(0 < g == n for g, n in zip(gaps, in_view, strict=True))
    ):
        mistake = branch_missed
    detail = _COUNTS.format(
        count=len(points),
        stray=int(stray.sum()),
        missing=np.ceil(100 * sum(gaps) / max(sum(in_view), 1)),
    )
    raise Failure(mistake or CURVE_MISSING.format(cover=cover), detail)


def _inside(points: Floats, limits: Sequence[float]) -> Mask:
    xmin, xmax, ymin, ymax = limits
    x, y = points.T
    edge = 1e-9
    return np.asarray(
        (x >= xmin - edge) & (x <= xmax + edge) & (y >= ymin - edge) & (y <= ymax + edge)
    )


def _misfits(
    points: Floats, curve: Curve, limits: Sequence[float], near: float, cover: float
) -> tuple[Mask, list[Mask]]:
    """The points that are off the curve, and for each branch its points that are not covered."""
    vertices = np.concatenate([np.empty((0, 2)), *curve])
    step = max((np.hypot(*np.diff(b, axis=0).T).max(initial=0) for b in curve), default=0.0)
    # A point within `near` of a segment is within this of one of its ends.
    reach = float(np.hypot(near, step / 2))
    stray = _farther_than(reach, points, cKDTree(vertices))
    # Repeated points would make the tree degenerate, and its queries slow.
    distinct = np.unique(np.round(points[:, 0] + 1j * points[:, 1], 4))
    tree = cKDTree(np.column_stack([distinct.real, distinct.imag]))
    return stray, [_inside(b, limits) & _farther_than(cover + 1e-4, b, tree) for b in curve]


def _farther_than(distance: float, points: Floats, tree: Any) -> Mask:
    return np.asarray(np.isinf(tree.query(points, distance_upper_bound=distance + 1e-9)[0]))


def _picture(
    title: Mapping[str, str] | str,
    limits: Sequence[float],
    points: Floats,
    curve: Curve,
    stray: Mask,
    missing: list[Mask],
) -> Picture:
    gaps = [branch[mask] for branch, mask in zip(curve, missing, strict=True)]
    series: list[tuple[Kind, Role, Text | str, Floats]] = [
        ("line", "truth", "" if index else _TRUE, np.vstack([branch[::8], branch[-1:]]))
        for index, branch in enumerate(curve)
    ]
    series += [
        ("dots", "missing", _MISSING, np.concatenate([np.empty((0, 2)), *gaps])[::12]),
        ("dots", "student", _YOURS, _spread_out(points[~stray], limits)),
        ("dots", "stray", _STRAY, _spread_out(points[stray], limits)),
    ]
    layers = [layer(kind, role, label, *xy.T) for kind, role, label, xy in series if len(xy)]
    xmin, xmax, ymin, ymax = map(float, limits)
    return Picture(as_text(title), (xmin, xmax, ymin, ymax), layers, "x₁", "x₂", square=True)


def _spread_out(points: Floats, limits: Sequence[float]) -> Floats:
    """One point for each small square, so that the markers stay apart."""
    squares = np.round(points / ((limits[1] - limits[0]) / 50))
    return points[np.unique(squares[:, 0] + 1j * squares[:, 1], return_index=True)[1]]
