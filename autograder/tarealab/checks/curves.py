"""Judge a set of points against a plane curve, in both directions."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from contourpy import contour_generator
from numpy.typing import NDArray

from tarealab.checks.figures import layer
from tarealab.checks.shapes import Floats, numbers, unlabelled
from tarealab.checks.values import Mistakes, recognise
from tarealab.feedback.failure import Failure, Mistake
from tarealab.feedback.mistakes import CURVE_MISSING, OFF_CURVE
from tarealab.feedback.pictures import Kind, Picture, Role, offer
from tarealab.feedback.text import Text, as_text

# A curve is a list of branches, each an array (n, 2) of the corners of a polyline.
Curve = Sequence[Floats]
Mask = NDArray[np.bool_]

# A polyline only approximates the true curve, so both tolerances are widened by this factor.
_SLACK = 1.02
# Enough of a student's points to tell which known mistake they follow.
_POINTS_TO_RECOGNISE = 2000
_FAR_AWAY = 1e300
# A first look at how well a curve is covered takes one of its points in this many.
_STRIDE = 6
# Among more points than this, heaps of repeated ones could make a tree slow to query.
_FEW_POINTS = 1000

THICK_BAND = Mistake(
    "thick_band",
    es=(
        "Sobran puntos junto a la curva",
        "Cubres la curva, pero otros puntos quedan a más de {near} de ella. Una condición como "
        "`abs(f) < eps` da una banda, ancha donde `f` varía poco: busca dónde cambia de signo, "
        "con una malla fina.",
    ),
    en=(
        "Extra points beside the curve",
        "You cover the curve, but other points lie more than {near} from it. A condition such as "
        "`abs(f) < eps` gives a band, which is wide where `f` is flat: look for where the sign "
        "changes, on a fine grid.",
    ),
)

_TITLE = Text(es="Tus puntos y la curva verdadera", en="Your points and the true curve")
_TRUE = Text(es="curva verdadera", en="true curve")
_YOURS = Text(es="tus puntos", en="your points")
_MISSING = Text(es="parte que falta", en="missing part")
_STRAY = Text(es="puntos fuera de la curva", en="points off the curve")
_COUNTS = Text(
    es="Puntos tuyos en la ventana: {count}. Fuera de la curva: {stray}. Queda sin cubrir el "
    "{missing:.0f} % de la curva.",
    en="Your points in the window: {count}. Off the curve: {stray}. {missing:.0f} % of the curve "
    "is not covered.",
)


def zero_curve(
    function: Callable[[Floats], Floats], limits: Sequence[float], steps: int = 300
) -> Curve:
    """Where `function` changes sign, in `limits` and a margin around them. It takes points (n, 2).

    It is traced on a grid of `steps` a side: raise that for details under 3 % of the window.
    """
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

    Points outside `limits` are ignored, and so are rows with NaN, which lie nowhere.
    `mistakes` maps each known mistake to the curve that it would give (`[]` for no points).
    `branch_missed` is the mistake to name when the points are on the curve but leave out a whole
    branch of it.
    """
    points = _points_in_window(got, limits)
    tree = _tree(points, cover)
    truth = _target(curve, limits, near, cover)
    stray, missing = truth.stray(points), truth.missing(tree)
    offer(lambda: _picture(title, limits, points, truth.in_view, stray, missing))
    if not stray.any() and not _any(missing):
        return

    def fits(other: Curve) -> bool:
        target = _target(other, limits, near, cover)
        some = points[:: len(points) // _POINTS_TO_RECOGNISE + 1]
        return not target.stray(some).any() and not _any(target.missing(tree))

    mistake = None
    if stray.any():
        traced = bool(missing) and not _any(truth.missing(_tree(points[~stray], cover)))
        mistake = (THICK_BAND if traced else OFF_CURVE).format(near=near)
    if mistake is None and len(points) and any(mask.all() for mask in missing):
        mistake = branch_missed
    share = np.concatenate(missing).mean() if missing else 0
    detail = _COUNTS.format(count=len(points), stray=int(stray.sum()), missing=np.ceil(100 * share))
    raise recognise(Failure(mistake or CURVE_MISSING.format(cover=cover), detail), mistakes, fits)


class _Target:
    """A curve as points so close together that a distance to them is a distance to the curve."""

    def __init__(self, curve: Curve, limits: Sequence[float], near: float, cover: float) -> None:
        self.near, self.cover = near, cover
        self.spacing = min(near / 5, cover / 20)
        branches = [_subdivided(branch, self.spacing) for branch in curve]
        self.tree = _kd_tree(np.concatenate([np.empty((0, 2)), *branches]))
        self.in_view = [piece for branch in branches for piece in _pieces_in(limits, branch)]

    def stray(self, points: Floats) -> Mask:
        return _farther_than(self.near * _SLACK, points, self.tree)

    def missing(self, tree: Any) -> list[Mask]:
        """A mask for each visible piece of the curve: its points with none of `tree` nearby."""
        return [self._uncovered(piece, tree) for piece in self.in_view]

    def _uncovered(self, piece: Floats, tree: Any) -> Mask:
        reach = self.cover * _SLACK
        # A point that is covered with room to spare vouches for the next few.
        if not _farther_than(reach - _STRIDE * self.spacing, piece[::_STRIDE], tree).any():
            return np.zeros(len(piece), dtype=bool)
        return _farther_than(reach, piece, tree)


def _target(curve: Curve, limits: Sequence[float], near: float, cover: float) -> _Target:
    """The expected curve, made ready once, since a whole class is judged against the same few."""
    branches = tuple(np.asarray(branch, dtype=float).tobytes() for branch in curve)
    return _kept_target(branches, tuple(limits), near, cover)


@functools.lru_cache(128)
def _kept_target(
    branches: tuple[bytes, ...], limits: Sequence[float], near: float, cover: float
) -> _Target:
    return _Target([np.frombuffer(each).reshape(-1, 2) for each in branches], limits, near, cover)


def _points_in_window(got: Any, limits: Sequence[float]) -> Floats:
    # What is not an array of numbers is left for `numbers` to describe.
    with suppress(ValueError):
        got = unlabelled(got)
        if np.asarray(got).dtype.kind in "fc" and not np.isfinite(got).all():
            got = np.where(np.isfinite(got), got, np.array([_FAR_AWAY]))
    points = numbers(got, (None, 2))
    return points[_inside(points, limits)]


def _inside(points: Floats, limits: Sequence[float]) -> Mask:
    xmin, xmax, ymin, ymax = limits
    x, y = points.T
    # Rounding, even to float32, must not put a point of the edge outside.
    edge = 1e-6 * max(map(abs, limits))
    return np.asarray(
        (x >= xmin - edge) & (x <= xmax + edge) & (y >= ymin - edge) & (y <= ymax + edge)
    )


def _subdivided(corners: Floats, spacing: float) -> Floats:
    """The polyline's corners, with points added so that none is over `spacing` from the next."""
    along = np.append(0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T)))
    stops = np.union1d(along, np.arange(0, along[-1], spacing))
    return np.column_stack([np.interp(stops, along, column) for column in corners.T])


def _pieces_in(limits: Sequence[float], branch: Floats) -> list[Floats]:
    """The stretches of a branch that the window shows. Each looks like a branch of its own."""
    inside = _inside(branch, limits)
    stretches = np.split(branch, np.flatnonzero(np.diff(inside)) + 1)
    return stretches[0 if inside[0] else 1 :: 2]


def _tree(points: Floats, cover: float) -> Any:
    distinct = points if len(points) <= _FEW_POINTS else _one_per_square(points, cover / 200)
    return _kd_tree(distinct, balanced_tree=False)


def _one_per_square(points: Floats, side: float) -> Floats:
    squares = np.round(points / side)
    return points[np.unique(squares[:, 0] + 1j * squares[:, 1], return_index=True)[1]]


def _kd_tree(points: Floats, **options: Any) -> Any:
    # Imported here, as it takes longer than all else that a test needs.
    from scipy.spatial import cKDTree

    return cKDTree(points, **options)


def _farther_than(distance: float, points: Floats, tree: Any) -> Mask:
    return np.asarray(np.isinf(tree.query(points, distance_upper_bound=distance)[0]))


def _any(masks: list[Mask]) -> bool:
    return any(mask.any() for mask in masks)


def _picture(
    title: Mapping[str, str] | str,
    limits: Sequence[float],
    points: Floats,
    pieces: Curve,
    stray: Mask,
    missing: list[Mask],
) -> Picture:
    xmin, xmax, ymin, ymax = map(float, limits)
    marker = max(xmax - xmin, ymax - ymin) / 50
    gaps = [piece[mask] for piece, mask in zip(pieces, missing, strict=True)]
    series: list[tuple[Kind, Role, Text | str, Floats]] = [
        ("line", "truth", "" if index else _TRUE, np.vstack([piece[::12], piece[-1:]]))
        for index, piece in enumerate(pieces)
    ]
    series += [
        ("dots", "missing", _MISSING, _one_per_square(np.vstack([points[:0], *gaps]), marker)),
        ("dots", "student", _YOURS, _one_per_square(points[~stray], marker)),
        ("dots", "stray", _STRAY, _one_per_square(points[stray], marker)),
    ]
    layers = [layer(kind, role, label, *xy.T) for kind, role, label, xy in series if len(xy)]
    return Picture(as_text(title), (xmin, xmax, ymin, ymax), layers, "x₁", "x₂", square=True)
