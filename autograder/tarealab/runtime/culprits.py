"""The name whose value broke a line, when the fault lies where it was given that value."""

from __future__ import annotations

import builtins
import dis
import itertools
from types import FrameType, TracebackType

from tarealab.runtime.ownership import is_own_file

_LOADS = ("LOAD_FAST", "LOAD_NAME", "LOAD_GLOBAL", "LOAD_DEREF")


def culprit_of(error: BaseException, message: str) -> tuple[str, int | None] | None:
    """The name whose None, `...` or replaced function caused an error, and its line if local."""
    own: TracebackType | None = None
    step = error.__traceback__
    while step:
        own = step if is_own_file(step.tb_frame.f_code.co_filename) else own
        step = step.tb_next
    if own is None or not isinstance(error, TypeError | AttributeError | ValueError):
        return None
    frame = own.tb_frame
    ran = [step for step in dis.get_instructions(frame.f_code) if step.offset <= own.tb_lasti]
    values = {**frame.f_globals, **frame.f_locals}
    first = _first_in(ran)
    found = {
        name
        for step in ran
        if step.opname.startswith(_LOADS) and _is_within(step, ran[-1])
        for name in _names(step)
        if name in values
        and _is_to_blame(values[name], message, step is first and _was_callable(name, frame))
    }
    if len(found) != 1:
        return None
    name = found.pop()
    if name not in (*frame.f_code.co_varnames, *frame.f_code.co_cellvars):
        return name, None
    # In a loop or a branch, any of its assignments may have been the last. So it takes one suspect.
    suspects = [
        step
        for before, step in itertools.pairwise(dis.get_instructions(frame.f_code))
        if step.opname.startswith("STORE_") and name in _names(step)[:1]
        if not (values[name] is None and before.opname.startswith(("BUILD_", "BINARY_OP")))
    ]
    # An argument may have come so, and then whoever passed it is to blame.
    is_an_argument = name in frame.f_code.co_varnames[: frame.f_code.co_argcount]
    if len(suspects) != 1 or (is_an_argument and suspects[0] not in ran):
        return None
    return name, _span(suspects[0])[0][0]


def _is_to_blame(value: object, message: str, is_called: bool) -> bool:
    if value is None or value is ...:
        return type(value).__name__ in message or f"Got {value} instead" in message
    return is_called and f"'{type(value).__name__}' object is not callable" in message.replace(
        "numpy.", ""
    )


def _was_callable(name: str, frame: FrameType) -> bool:
    """Whether the name hides a function. If not, the line is at fault, as `X(0)` is for `X[0]`."""
    return callable(vars(builtins).get(name)) or callable(frame.f_globals.get(name))


def _names(step: dis.Instruction) -> tuple[str, ...]:
    return step.argval if type(step.argval) is tuple else (step.argval,)


def _span(step: dis.Instruction) -> tuple[tuple[int, int], tuple[int, int]]:
    line, last, column, end = (number or 0 for number in step.positions or (0, 0, 0, 0))
    return (line, column), (last, end)


def _is_within(step: dis.Instruction, failed: dis.Instruction) -> bool:
    """Whether a step is part of the expression that failed, or on the line of an unpacking."""
    (start, end), (first, last) = _span(step), _span(failed)
    return (
        start[0] == first[0]
        if failed.opname == "UNPACK_SEQUENCE"
        else first <= start and end <= last
    )


def _first_in(ran: list[dis.Instruction]) -> dis.Instruction | None:
    """What the failed expression starts with, which is what a call calls."""
    starts = (step for step in ran if _span(step)[0] == _span(ran[-1])[0])
    return next((step for step in starts if step.opname.startswith(_LOADS)), None)
