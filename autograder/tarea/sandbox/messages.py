"""What the student's process tells the judge. None of it is trusted, so all of it is validated."""

from dataclasses import dataclass, field
from typing import Any

from tarealab.running.history import Pause, Statement
from tarealab.runtime.diagnosis import Raised


@dataclass
class Reply:
    # This repeats the request's number, so that stray bytes are not taken for an answer.
    serial: int
    value: Any = None
    raised: Raised | None = None
    other_parameters: bool = False
    # The number of a function that the test passed in, to call with the args and kwargs in `value`.
    callback: int | None = None
    # If it is set, the process waits there until it is told to resume.
    pause: Pause | None = None
    statements: list[Statement] = field(default_factory=list)
    # How many of the statements have already run, as part of the supplied opening.
    done: int = 0
