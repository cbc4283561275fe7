"""The students whose personal value is missing, is shared, or is not their own number."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from tarea.reports.pages.tally import StudentRow


class PersonalIssue(NamedTuple):
    kind: Literal["shared", "not_theirs", "missing"]
    name: str
    value: str
    students: list[str]
    # The student's numbers, as the LMS has them.
    numbers: str = ""


def personal_issues(
    names: Sequence[str], students: Sequence[StudentRow], numbers: Mapping[str, Sequence[str]]
) -> Iterator[PersonalIssue]:
    """The values to check. `numbers` come from a gradebook, unless Gradescope gave its own."""
    for name in names:
        holders: dict[str, list[StudentRow]] = defaultdict(list)
        for student in (student for student in students if student.status == "graded"):
            holders[_plain(student.extract.personal.get(name, ""))].append(student)
        for group in holders.values():
            value = group[0].extract.personal.get(name, "")
            if not value or len(group) > 1:
                keys = [student.identity.student for student in group]
                yield PersonalIssue("shared" if value else "missing", name, value, keys)
    for student in students:
        key, given = student.identity.student, student.extract.personal
        own = [*filter(None, (m.sid for m in student.identity.members))] or numbers.get(key, ())
        # If there are several personal values, any of them may be the student's number.
        if own and given and {*map(_digits, own)}.isdisjoint(map(_digits, given.values())):
            yield PersonalIssue("not_theirs", *next(iter(given.items())), [key], ", ".join(own))


def _plain(value: str) -> str:
    return " ".join(value.casefold().split())


def _digits(number: str) -> str:
    """The digits of a student number, since an integer cannot keep the `A00` of `A00123`."""
    return re.sub(r"\D", "", number).lstrip("0") or _plain(number)
