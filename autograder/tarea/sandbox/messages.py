"""What the student's process tells the judge. None of it is trusted, so all of it is validated."""

from dataclasses import dataclass, field
from typing import Any

from tarealab.calling import Description
from tarealab.diagnosis import Raised


@dataclass
class Statement:
    """A top-level statement of the notebook, or a whole cell that does not parse."""

    cell: int
    line: int
    binds: list[str]
    # Whether an answer may depend on it.
    needed: bool = False
    # A definition or an import, which does no work of its own.
    declares: bool = False


@dataclass
class Function:
    """An answer, once the notebook has run."""

    description: Description
    place: tuple[int, int] | None
    # For each moment at which it may be judged, the global names that it reaches.
    uses: list[list[str]]


@dataclass
class Reply:
    # Repeats the request's, so that stray bytes on the wire are not taken for an answer.
    serial: int
    value: Any = None
    raised: Raised | None = None
    other_parameters: bool = False
    # The name of a borrowed function to call with the args and kwargs in `value`.
    borrow: str | None = None
    statements: list[Statement] = field(default_factory=list)
    functions: dict[str, Function] = field(default_factory=dict)
