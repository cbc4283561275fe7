"""The comparisons that tests are written with. Each raises `Failure` for a wrong answer."""

from tarealab.checks.curves import on_curve, zero_curve
from tarealab.checks.effects import after_call, drawn, printed, unchanged
from tarealab.checks.figures import histogram, layer, show
from tarealab.checks.samples import drawn_from, fresh
from tarealab.checks.shapes import numbers, parts, unlabelled
from tarealab.checks.steps import at_least, at_most
from tarealab.checks.values import (
    close,
    equal_up_to_sign,
    is_close,
    recognise,
    require,
    same_labels,
)
from tarealab.feedback.evidence import Likeness
from tarealab.feedback.failure import Failure, Mistake
from tarealab.feedback.text import Text
from tarealab.rpc.client import calls_made_by
from tarealab.runtime.plain import File

__all__ = [
    "Failure",
    "File",
    "Likeness",
    "Mistake",
    "Text",
    "after_call",
    "at_least",
    "at_most",
    "calls_made_by",
    "close",
    "drawn",
    "drawn_from",
    "equal_up_to_sign",
    "fresh",
    "histogram",
    "is_close",
    "layer",
    "numbers",
    "on_curve",
    "parts",
    "printed",
    "recognise",
    "require",
    "same_labels",
    "show",
    "unchanged",
    "unlabelled",
    "zero_curve",
]
