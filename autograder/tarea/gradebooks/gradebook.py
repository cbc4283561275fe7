"""The rows and numbers of a gradebook file, whether it is Canvas's or Moodle's."""

import re
from dataclasses import dataclass

from tarea.tables import Dialect, read_number

_GROUPED = re.compile(r"(-?[1-9]\d{0,2}(?:([.,'’\s])\d{3})(?:\2\d{3})*)(?!\2)([.,]\d+)?")


@dataclass(frozen=True)
class GradeRow:
    """One student's row in a gradebook."""

    number: int
    name: str
    # Canvas's user id, or Moodle's participant id.
    lms_id: str
    maximum: float
    # The text of the grade cell, as it was downloaded.
    grade: str
    # That grade as a number, if it is one.
    points: float | None
    sids: tuple[str, ...] = ()
    # The student's emails and user names.
    logins: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    # Why the grade may not be changed, if it may not.
    closed: str = ""
    # The time of submission, the due date and the end of any extension, as the file writes them.
    handed_in: str = ""
    due: str = ""
    extension: str = ""

    def __str__(self) -> str:
        return f"{self.name or 'Participant'} ({self.lms_id})"


@dataclass(frozen=True)
class GradebookEntry:
    row: GradeRow
    points: float
    # The instructor's comments on each question, and the reasons for a bonus or a deduction.
    comments: tuple[str, ...] = ()

    @property
    def replaces(self) -> bool:
        before = self.row.points
        return bool(self.row.grade) if before is None else round(before, 2) != self.points

    def cell(self, decimal: str) -> str:
        return f"{self.points:.2f}".replace(".", decimal)


def read_points(cell: str, decimal: str) -> float | None:
    """A number that may have thousands separators. For `1,000`, the file's `decimal` decides."""
    grouped = _GROUPED.fullmatch(cell.strip())
    if grouped and (grouped[3] or grouped[2] != decimal):
        cell = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    return read_number(cell)


def decimal_mark(numbers: list[str], dialect: Dialect) -> str:
    """The decimal mark that the file's own numbers use."""
    for number in numbers:
        points, end = read_points(number, "."), re.search(r"([.,])\d+$", number)
        # A number such as 1,000 has two readings, and so shows nothing.
        if end and points is not None and points == read_points(number, ","):
            return end[1]
    return "," if dialect.separator == ";" else "."
