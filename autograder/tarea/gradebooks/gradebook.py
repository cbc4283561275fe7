"""What exporting needs from a gradebook file, whichever system it came from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from tarea.records import Outline
from tarea.tables import Dialect, Table, read_number


@dataclass(frozen=True)
class Seat:
    """One student's row."""

    row: int
    name: str
    # Canvas's user id, or Moodle's participant id.
    lms_id: str
    maximum: float
    # The grade cell as it stands.
    grade: str
    sids: tuple[str, ...] = ()
    # Emails and user names.
    logins: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    # Why the grade may not be changed, if it may not.
    closed: str = ""

    def __str__(self) -> str:
        return f"{self.name or 'Participant'} ({self.lms_id})"


@dataclass(frozen=True)
class Grade:
    seat: Seat
    points: float
    # The instructor's comments, one for each question that has any.
    comments: tuple[str, ...] = ()

    @property
    def replaces(self) -> bool:
        before = read_number(self.seat.grade)
        return before is not None and round(before, 2) != self.points

    def cell(self, decimal: str) -> str:
        return f"{self.points:.2f}".replace(".", decimal)


class Gradebook(Protocol):
    # As `Identity.origin` spells it.
    system: str
    path: Path
    notices: list[str]

    def seats(self, outline: Outline) -> list[Seat]: ...

    def fill(self, grades: list[Grade]) -> bytes: ...

    def upload_advice(self) -> str: ...


def cells_under(table: Table, row: list[str], *headings: str) -> tuple[str, ...]:
    """The row's filled cells in the columns with these `plain` headings."""
    columns = (table.column(heading) for heading in headings)
    return tuple(row[i].strip() for i in columns if i is not None and row[i].strip())


def decimal_mark(numbers: list[str], dialect: Dialect) -> str:
    """The one that the file's own numbers use."""
    for number in numbers:
        if read_number(number) is not None and (marks := [c for c in number if c in ".,"]):
            return marks[-1]
    return "," if dialect.separator == ";" else "."
