"""Lay a `Picture` out as SVG paths and ticks, for templates/picture.html."""

import math
from dataclasses import dataclass

from tarea.records import Words
from tarea.reports.pages.pens import Pen, pens_for
from tarealab.feedback.pictures import Layer, Picture

# The size of the plot area, in units so small that whole numbers draw a smooth curve.
_WIDTH, _HEIGHT, _TALLEST = 1700, 1000, 1700
# Browsers misdraw coordinates far beyond this.
_FAR = 1e6
_HUGE = 1e300


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    length: int
    upwards: bool = False

    def scale(self, values: list[float]) -> list[float]:
        scale = self.length / (self.high - self.low) * (-1 if self.upwards else 1)
        start = self.high if self.upwards else self.low
        placed = ((value - start) * scale for value in values)
        return [at if -_FAR < at < _FAR else -_FAR if at < 0 else _FAR for at in placed]

    def ticks(self) -> list[tuple[int, str]]:
        """The position and the label of each tick, at round values along the axis."""
        rough = (self.high - self.low) / max(self.length / 200, 2)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        values = [index * step for index in range(first, last + 1)]
        texts = [f"{value:g}".replace("-", "−") for value in values]
        return list(zip(map(round, self.scale(values)), texts, strict=True))


@dataclass(frozen=True)
class Series:
    kind: str
    label: Words
    pen: Pen
    # The SVG path, which is empty when none of the series is in view.
    path: str
    # The positions of a vertical line, which the legend gives as numbers.
    values: str


class Drawing:
    """A picture's size, ticks and series, in the SVG's units."""

    def __init__(self, picture: Picture) -> None:
        (xmin, xmax), (ymin, ymax) = _span(*picture.limits[:2]), _span(*picture.limits[2:])
        width, height = _WIDTH, _HEIGHT
        if picture.square:
            unit = min(_WIDTH / (xmax - xmin), _TALLEST / (ymax - ymin))
            width, height = (max(round(unit * span), 1) for span in (xmax - xmin, ymax - ymin))
        across, up = Axis(xmin, xmax, width), Axis(ymin, ymax, height, upwards=True)
        self.picture, self.width, self.height = picture, width, height
        self.x_ticks, self.y_ticks = across.ticks(), up.ticks()
        self.series = [
            Series(layer.kind, layer.label, pen, _path(layer, pen, across, up), _values(layer))
            for layer, pen in zip(picture.layers, pens_for(picture.layers), strict=True)
        ]
        # The grid has a line at each tick, which sticks out past the axis.
        self.grid = "".join(f"M{at} 0V{height + 20}" for at, _ in self.x_ticks)
        self.grid += "".join(f"M-20 {at}H{width}" for at, _ in self.y_ticks)
        # The left margin has room for the labels of the vertical axis.
        longest = max((len(text) for _, text in self.y_ticks), default=1)
        self.left = 50 + 42 * max(longest, 2) + (90 if picture.y_label else 0)


def _span(low: float, high: float) -> tuple[float, float]:
    """Axis limits that are finite and apart, even if they come from a degenerate result."""
    # Past this, a margin or a tick would overflow.
    if not (abs(low) < _HUGE and abs(high) < _HUGE):
        return 0.0, 1.0
    low, high = sorted((low, high))
    if high - low > 1e-12 * max(abs(low), 1):
        return low, high
    margin = max(abs(low) / 10, 1)
    return low - margin, high + margin


def _path(layer: Layer, pen: Pen, across: Axis, up: Axis) -> str:
    xs, ys = across.scale(layer.x), up.scale(layer.y)
    if layer.kind == "rule":
        return "".join(f"M{x:.0f} 0V{up.length}" for x in xs if -1 <= x <= across.length + 1)
    if not xs or not ys:
        return ""
    if layer.kind == "bars":
        floor = int(up.scale([0.0])[0])
        steps = "".join([f"V{int(y)}H{int(x)}" for x, y in zip(xs[1:], ys, strict=False)])
        return f"M{int(xs[0])} {floor}{steps}V{floor}"
    points = zip(xs, ys, strict=False)
    if layer.kind == "line":
        return "M" + " ".join([f"{int(x)} {int(y)}" for x, y in points])
    right, bottom, marker = across.length + 1, up.length + 1, pen.marker
    return "".join(
        [f"M{int(x)} {int(y)}{marker}" for x, y in points if -1 <= x <= right and -1 <= y <= bottom]
    )


def _values(layer: Layer) -> str:
    if layer.kind != "rule" or len(layer.x) > 4:
        return ""
    return ", ".join(f"{value:.4g}".replace("-", "−") for value in layer.x)
