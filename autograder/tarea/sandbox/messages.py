"""What the student's process tells the judge. None of it is trusted, so all of it is validated."""

from dataclasses import dataclass, field
from typing import Any

from tarea.records import Imprint, Statement
from tarealab.calling import Description
from tarealab.diagnosis import Raised


@dataclass
class Reply:
    # Repeats the request's, so that stray bytes on the wire are not taken for an answer.
    serial: int
    value: Any = None
    raised: Raised | None = None
    # How that value was laid out, before it was made plain.
    form: Any = None
    other_parameters: bool = False
    # A lent question to do the `operation` on, with the args and kwargs in `value`.
    lend: str | None = None
    operation: str = "answer"
    # Whether one of them was a table, whose labels the result may then be given.
    had_table: bool = False
    # Or the number of a function that the test passed in, to call with them.
    callback: int | None = None
    # NumPy's global generator, which goes to a lent function and comes back.
    numpy_state: Any = None
    drew: bool = False
    # The Otter question at whose check the statement is waiting.
    check: str | None = None
    imprints: dict[str, Imprint] = field(default_factory=dict)
    statements: list[Statement] = field(default_factory=list)
    # What a statement did to the answers, and whether it left all else as it was.
    defined: dict[str, Description] = field(default_factory=dict)
    checked: list[str] = field(default_factory=list)
    midway: bool = False
    harmless: bool = False
