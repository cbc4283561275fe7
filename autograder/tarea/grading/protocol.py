"""What a command and its judge's process say to each other: one line of JSON each time."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO, Annotated, Literal

from pydantic import Field, TypeAdapter

from tarea.records import Bundle, Cell, Limits, Options, Outline, Record, Result, Upload
from tarealab.feedback.text import Text

_OUR_FAULT = Text(
    es="Falló el corrector, no tu entrega. No tiene nota todavía. ({cause})",
    en="The grader failed, not your submission. It has no grade yet. ({cause})",
)

# This result stands for a notebook that passed `Limits.put_off_after`. It is never stored.
PUT_OFF = Result(status="over_limit")


def fault(cause: object) -> Result:
    return Result(status="grader_error", reason=_OUR_FAULT.format(cause=cause))


@dataclass(frozen=True)
class Trial:
    """A notebook of the author's own, and how much of the grading to give it."""

    cells: Sequence[Cell]
    only: str | None = None
    seed: int | None = None
    # Whether hidden cases give as much detail as public ones.
    candid: bool = False
    # If it is set, there is no second run, and a test's own error only fails its case.
    first_run_only: bool = False
    # The seconds for one statement or call, in place of the usual limit.
    timeout: float | None = None


class Setup(Record):
    """The first request. It gets no reply."""

    kind: Literal["setup"] = "setup"
    options: Options
    # What students' code must not read, even if it lies among the libraries.
    private: list[str] = []
    # The author's own code may run unconfined where the guards do not hold.
    own_code: bool = False


class Load(Record):
    kind: Literal["load"] = "load"
    bundle: Bundle
    # The solved notebook, if its result is wanted. Otherwise the solution must get full marks.
    solved: Trial | None = None


class Job(Record):
    """One submission to grade. It is sent alone, or in reply to `Free`."""

    kind: Literal["task"] = "task"
    number: int = 0
    upload: Upload = {}
    trial: Trial | None = None
    # The seconds from now by which the student's code must have stopped.
    seconds: float | None = None


class Many(Record):
    """A request to grade jobs until `Done`, this many at a time, or else one for each core."""

    kind: Literal["many"] = "many"
    jobs: int | None


class Free(Record):
    kind: Literal["free"] = "free"


class Graded(Record):
    kind: Literal["graded"] = "graded"
    number: int
    result: Result


class Done(Record):
    kind: Literal["done"] = "done"
    # These fields answer `Load`. An Otter zip's outline is known only once its tests have run.
    outline: Outline | None = None
    # The questions that turned out to be choices when the solution ran.
    choices: list[str] = []
    limits: Limits = Limits()
    # For `Load.solved`: its result, and the data files that the tests and the solution opened.
    solved: Result | None = None
    opened: list[str] = []


class ErrorReply(Record):
    kind: Literal["failed"] = "failed"
    error: Literal["CannotConfine", "GraderFault", "TareaError"]
    message: str


Message = Setup | Load | Job | Many | Free | Graded | Done | ErrorReply


@functools.cache
def _messages() -> TypeAdapter[Message]:
    return TypeAdapter(Annotated[Message, Field(discriminator="kind")])


def write(stream: IO[bytes], message: Message) -> None:
    stream.write(message.model_dump_json().encode() + b"\n")
    stream.flush()


def parse(line: bytes) -> Message:
    return _messages().validate_json(line)
