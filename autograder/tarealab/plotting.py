"""What the supplied plots of every lesson have in common."""

from __future__ import annotations

import copy
import functools
import importlib
from collections.abc import Callable
from io import BytesIO
from typing import Any, ParamSpec

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from tarealab.conventions import PLOTS_MODULE
from tarealab.feedback.pictures import Picture
from tarealab.feedback.text import say, tr
from tarealab.runtime.calling import describe, quietly
from tarealab.runtime.plain import plain

__all__ = ["COLOURS", "MARKERS", "draw", "result_of", "supplied_plot", "tr"]

# From Okabe and Ito's palette, which stays distinct under colour blindness.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9")
MARKERS = ("o", "^", "s", "D", "v", "P")

_STYLES = {
    "truth": ("#222222", "-", "*"),
    "student": (COLOURS[0], "--", "o"),
    "missing": (COLOURS[1], ":", "s"),
    "stray": (COLOURS[4], "-.", "x"),
    "context": ("#666666", ":", "+"),
}

_P = ParamSpec("_P")


class Plots:
    """The lesson's supplied plots, imported when the first is drawn."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(importlib.import_module(PLOTS_MODULE), name)


class _NotReady(Exception):
    pass


def result_of(function: Callable[..., Any], *args: Any) -> Any:
    """What a student's function returns, as plain data, without its own prints and figures."""
    with quietly(copy.deepcopy(args)) as (copies, _):
        result = plain(function(*copies))
    if result is None or describe(function).blank:
        raise _NotReady(getattr(function, "__name__", "?"))
    return result


def supplied_plot(plot: Callable[_P, object]) -> Callable[_P, None]:
    """Show the figure that `plot` makes or, if an answer that it needs is not ready, say so."""

    @functools.wraps(plot)
    def show(*args: _P.args, **kwargs: _P.kwargs) -> None:
        before = set(plt.get_fignums())
        try:
            plot(*args, **kwargs)
        except _NotReady as name:
            message = tr(
                es=f"Esto aparecerá cuando `{name}` devuelva su resultado.",
                en=f"This will appear once `{name}` returns its result.",
            )
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            message = tr(
                es=f"Aún no se puede mostrar. Revisa las comprobaciones anteriores. ({cause})",
                en=f"This cannot be shown yet. Look at the checks above. ({cause})",
            )
        else:
            plt.show()
            return
        for number in set(plt.get_fignums()) - before:
            plt.close(number)
        print(message)

    return show


def draw(picture: Picture, language: str | None = None) -> bytes:
    """A feedback picture as a PNG."""

    figure = Figure(figsize=(5, 5.4) if picture.square else (6.5, 3.8), layout="constrained")
    axes = figure.subplots()
    for layer in picture.layers:
        colour, dash, marker = _STYLES[layer.role]
        style: dict[str, Any] = {"color": colour, "label": say(layer.label, language) or None}
        if layer.kind == "line":
            axes.plot(layer.x, layer.y, linestyle=dash, **style)
        elif layer.kind == "dots":
            axes.scatter(
                layer.x, layer.y, s=14 if len(layer.x) > 30 else 36, marker=marker, **style
            )
        elif layer.kind == "bars":
            axes.stairs(layer.y, layer.x, fill=True, alpha=0.4, **style)
        else:
            axes.vlines(layer.x, *picture.limits[2:], linestyles=dash, **style)  # type: ignore[arg-type]
    axes.axis(picture.limits)
    axes.set(xlabel=picture.x_label, ylabel=picture.y_label)
    axes.set_title(say(picture.title, language), fontsize=10, wrap=True)
    if picture.square:
        axes.set_aspect("equal")
    if any(layer.label for layer in picture.layers):
        figure.legend(loc="outside lower center", ncols=2, fontsize=9, frameon=False)
    png = BytesIO()
    figure.savefig(png, format="png", dpi=80)
    return png.getvalue()
