"""The times of submission and the students' own deadlines, read from Moodle's worksheet."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

from tarea.gradebooks.gradebook import GradeRow
from tarea.store.entries import Store
from tarea.store.lateness import LateRule, read_lateness

_MONTHS = {
    name: number
    for names in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "ene feb mar abr may jun jul ago set oct nov dic",
    )
    for number, name in enumerate(names.split(), 1)
}
_DATE = re.compile(
    r"(?:\b(?P<day>\d\d?) (?:de )?(?P<month>[a-z]{3,})\.?"
    r"|(?P<us_month>[a-z]{3,}) (?P<us_day>\d\d?))"
    r",? (?:de )?(?P<year>\d{4}),? (?P<hour>\d\d?):(?P<minute>\d\d)(?: ?(?P<half>[ap])\.? ?m\b)?"
)


def read_date(cell: str) -> datetime | None:
    """A date as Moodle writes it in English or Spanish: `lunes, 3 de marzo de 2031, 14:05`."""
    found = _DATE.search(" ".join(cell.lower().split()))
    if found is None:
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    month, day = found["month"] or found["us_month"], found["day"] or found["us_day"]
    try:
        return datetime(
            int(found["year"]), _MONTHS[month[:3]], int(day), hour, int(found["minute"])
        )
    except (KeyError, ValueError):
        return None


def take_times(store: Store, rows: Sequence[GradeRow], owners: Mapping[GradeRow, str]) -> list[str]:
    """Record students' deadlines, and the time of each upload with none. Returns notices."""
    rule, notices = read_lateness(store.folder), []
    if rule.due is None:
        return []
    notices += _take_deadlines(rule, rule.due, rows, owners)
    for row, student in owners.items():
        entry = store.entries[student]
        if entry.identity.origin == "gradescope" or row.handed_in in ("", "-"):
            continue
        time, known = read_date(row.handed_in), rule.handed_in(entry)
        if time and not known:
            rule.times[student] = entry.upload, rule.local(time)
        elif time and known and rule.local(time) != known:
            notices.append(
                f"{student}: {rule.shown(known)} counts as their time, and Moodle now says "
                f"{rule.shown(time)}. If they have handed in again, grade a new download. If you "
                f"have, run `tarea late DIR --handed-in '{student}='` and export again."
            )
        elif not known:
            notices.append(
                f"{student}: {row.handed_in[:60]!r} is not a date that Tarea reads, so nothing is "
                "taken off. Give it with `tarea late --handed-in`."
            )
    rule.save(store.folder)
    return notices


def _take_deadlines(
    rule: LateRule, due: datetime, rows: Sequence[GradeRow], owners: Mapping[GradeRow, str]
) -> list[str]:
    """Record each student's own deadline. A group gets the latest of its members' deadlines."""
    dates = Counter(rule.local(date) for row in rows if (date := read_date(row.due)))
    # If most rows have another date than --due, the instructor has moved the class's deadline.
    is_moodles = dates[due] == max(dates.values(), default=None)
    found: dict[str, list[datetime]] = {}
    notices = []
    # Canvas's rows have no dates, and must not remove those that Moodle gave.
    for row, student in ((s, key) for s, key in owners.items() if s.handed_in):
        theirs = found.setdefault(student, [])
        for cell in (row.due, row.extension):
            if date := read_date(cell):
                theirs.append(rule.local(date))
            elif cell not in ("", "-"):
                notices.append(
                    f"{student}: their deadline, {cell[:60]!r}, is not a date that Tarea reads. "
                    "Give it with `tarea late --extend`."
                )
    for student, theirs in found.items():
        rule.deadlines.pop(student, None)
        deadline = max(theirs, default=due)
        if deadline > due or (deadline < due and is_moodles):
            rule.deadlines[student] = deadline
    return notices
