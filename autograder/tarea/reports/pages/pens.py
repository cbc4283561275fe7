"""The style of each layer of a picture. No two series differ by colour alone."""

from collections import defaultdict
from typing import NamedTuple

from tarealab.feedback.pictures import Layer, Role

_COLOURS: dict[Role, tuple[str, ...]] = {
    "truth": ("#1c2430",),
    "student": ("#0072b2", "#b4540a", "#00805c", "#a04d86"),
    "missing": ("#c98400",),
    "stray": ("#c8321e",),
    "context": ("#737d8a",),
}

# Each role has a style of its own. A further series of the same role takes a spare one.
_OWN: dict[Role, int] = {"truth": 0, "student": 1, "missing": 2, "stray": 3, "context": 4}
_DASHES = (
    "none",
    "36 22",
    "14 14",
    "50 18 10 18",
    "7 20",
    "80 26",
    "60 16 9 16 9 16",
    "20 14 20 50",
    "110 18 30 18",
)
# These paths draw a diamond, a dot, a square, a cross, a plus, three triangles and a star.
_MARKERS = (
    "m0-16 16 16-16 16-16-16z",
    "m-11 0a11 11 0 1 0 22 0 11 11 0 1 0-22 0",
    "m-14-14h28v28h-28z",
    "m-14-14 28 28m0-28-28 28",
    "m-13 0h26m-13-13v26",
    "m0-16 15 27h-30z",
    "m0 16 15-27h-30z",
    "m16 0-27 15v-30z",
    "m0-16v32m-14-24 28 16m0-16-28 16",
)
# After the plain fill come the patterns that templates/picture.html defines.
_HATCHES = ("", "rising", "falling", "level")


class Pen(NamedTuple):
    colour: str
    dash: str
    marker: str
    hatch: str


def pens_for(layers: list[Layer]) -> list[Pen]:
    """A pen for each layer. An unlabelled layer reuses the last pen of its role and kind."""
    pens = []
    latest: dict[tuple[Role, str], Pen] = {}
    # The roles of the series so far, by their shape. Only those of one shape need telling apart.
    earlier: dict[str, list[Role]] = defaultdict(list)
    for layer in layers:
        if layer.label or (layer.role, layer.kind) not in latest:
            roles = earlier["line" if layer.kind == "rule" else layer.kind]
            repeats, colours = roles.count(layer.role), _COLOURS[layer.role]
            spare = len(_OWN) + (len(roles) - len(set(roles))) % (len(_DASHES) - len(_OWN))
            style = spare if repeats else _OWN[layer.role]
            hatch = _HATCHES[len(roles) % len(_HATCHES)] if layer.kind == "bars" else ""
            pen = Pen(colours[repeats % len(colours)], _DASHES[style], _MARKERS[style], hatch)
            latest[layer.role, layer.kind] = pen
            roles.append(layer.role)
        pens.append(latest[layer.role, layer.kind])
    return pens
