"""Read what is drawn on a Matplotlib axes, whichever function or library drew it."""

from collections.abc import Iterator
from typing import Any

import numpy as np


def read_axes(drawing: Any) -> dict[str, Any]:
    """The fields of `checks.Drawn`. A figure or a seaborn grid stands for its first axes."""
    from matplotlib.axes import Axes

    ax: Any = drawing if isinstance(drawing, Axes) else getattr(drawing, "figure", drawing).axes[0]
    bars = sorted(_bars(ax))
    titles = [*map(ax.get_title, ("center", "left", "right")), ax.figure.get_suptitle()]
    legend = ax.get_legend() or next(iter(ax.figure.legends), None)
    return {
        "points": _in_order(np.concatenate([np.empty((0, 2)), *_points(ax)])),
        "lines": sorted((line for line in _lines(ax) if len(line) > 1), key=np.ndarray.tolist),
        "bars": np.reshape([bar[:2] for bar in bars], (-1, 2)),
        "named_bars": {name: length for _, length, name in bars if name},
        "title": next(filter(None, titles), ""),
        "xlabel": ax.get_xlabel(),
        "ylabel": ax.get_ylabel(),
        "legend": [text.get_text() for text in legend.get_texts()] if legend else [],
    }


def _points(ax: Any) -> Iterator[Any]:
    from matplotlib.collections import PathCollection

    for each in ax.collections:
        if isinstance(each, PathCollection):
            yield _as_data(ax, each.get_offsets(), each.get_offset_transform())
    for line in ax.lines:
        if _is_set(line.get_marker()):
            yield _as_data(ax, line.get_xydata(), line.get_transform())


def _lines(ax: Any) -> Iterator[Any]:
    from matplotlib.collections import LineCollection

    for each in ax.collections:
        for segment in each.get_segments() if isinstance(each, LineCollection) else ():
            yield _as_data(ax, segment, each.get_transform())
    for line in ax.lines:
        if _is_set(line.get_linestyle()) and line.get_linewidth():
            yield _as_data(ax, line.get_xydata(), line.get_transform())


def _bars(ax: Any) -> Iterator[tuple[float, float, str]]:
    """Each bar's centre, its length, and the label of the tick that it stands at."""
    from matplotlib.container import BarContainer
    from matplotlib.patches import StepPatch

    for bars in (each for each in ax.containers if isinstance(each, BarContainer)):
        lies = int(bars.orientation == "horizontal")
        axis = (ax.xaxis, ax.yaxis)[lies]
        ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=False)
        names = {round(at, 6): label.get_text() for at, label in ticks}
        for bar in bars:
            centre, length = bar.get_center()[lies], (bar.get_height(), bar.get_width())[lies]
            yield float(centre), float(length), names.get(round(centre, 6), "")
    for heights, edges, _ in (p.get_data() for p in ax.patches if isinstance(p, StepPatch)):
        yield from zip((edges[:-1] + edges[1:]) / 2, heights, [""] * len(heights), strict=True)


def _is_set(style: object) -> bool:
    return str(style).strip().lower() not in ("", "none")


def _as_data(ax: Any, points: Any, transform: Any) -> Any:
    """The points in the data's units, which an `axhline`'s are not. Gaps are left out."""
    found: Any = np.ma.filled(np.ma.asarray(points, float), np.nan).reshape(-1, 2)
    found = (transform - ax.transData).transform(found)
    return found[np.isfinite(found).all(axis=1)]


def _in_order(points: Any) -> Any:
    rounded = points.round(9)
    return points[np.lexsort((rounded[:, 1], rounded[:, 0]))]
