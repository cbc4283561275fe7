"""What an answer does besides returning: what it prints, draws, and does to its arguments."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, NamedTuple

from tarealab.checks.shapes import Floats
from tarealab.checks.values import close
from tarealab.feedback.failure import Failure, Mistake
from tarealab.feedback.text import Text
from tarealab.rpc.axes import read_axes
from tarealab.rpc.client import current
from tarealab.rpc.handles import is_handle

_CHANGES_ITS_ARGUMENT = Mistake(
    "changes_its_argument",
    es=("Modifica su argumento", "Debe dejar como está lo que recibe. Trabaja sobre una copia."),
    en=("It changes its argument", "It must leave what it is given as it was. Work on a copy."),
)
_AFTERWARDS = Text(es="el argumento tras la llamada", en="the argument after the call")
_NO_AXES = Mistake(
    "no_axes",
    es=("No es una gráfica", "Se esperaban los ejes (`ax`) o la figura en los que has dibujado."),
    en=("Not a plot", "Expected the axes (`ax`) or the figure that you drew on."),
)


class Drawn(NamedTuple):
    # Every marker's x and y, in ascending order.
    points: Floats
    # Each line's points, in the order in which it joins them. The lines are in ascending order.
    lines: list[Floats]
    # Each bar's centre and length, in ascending order. Then the lengths by their ticks' labels.
    bars: Floats
    named_bars: dict[str, float]
    title: str
    xlabel: str
    ylabel: str
    legend: list[str]


def printed(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> str:
    """The text that a call of `function` prints."""
    with redirect_stdout(io.StringIO()) as output:
        function(*args, **kwargs)
    return output.getvalue()


def after_call(argument: Any) -> Any:
    """The answer's copy of an argument of the latest call, as that copy is now."""
    return current.get().after_call(argument)


def unchanged(argument: Any) -> None:
    """Fail unless the latest call left this argument as it was."""
    after = after_call(argument)
    try:
        if not is_handle(after):
            return close(after, argument, tol=0, ordered=True, what=_AFTERWARDS)
        if after == argument:
            return None
    except Failure as difference:
        raise Failure(_CHANGES_ITS_ARGUMENT, difference.detail) from None
    raise Failure(_CHANGES_ITS_ARGUMENT)


def drawn(axes: Any) -> Drawn:
    """What is on the student's axes or figure, or on the solution's."""
    try:
        return Drawn(**(current.get().ask("drawn", axes) if is_handle(axes) else read_axes(axes)))
    except (Failure, AttributeError, LookupError, TypeError):
        raise Failure(_NO_AXES) from None
