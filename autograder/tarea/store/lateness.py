"""A class's rule for late work, with its extensions."""

import math
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, AwareDatetime, Field

from tarea.records import Outline, Record
from tarea.roster import Lateness, Scorecard, maximum
from tarea.store.folder import Folder, read_versioned
from tarea.store.records import StudentRecord
from tarealab.feedback.text import Text

# Version 2 added `deadlines`.
FORMAT = 2
_FILE = "late.json"
_LATE = Text(es="Entrega con retraso", en="Handed in late")
_ONE_DAY = Text(es="1 día de retraso", en="1 day late")
_DAYS = Text(es="{days} días de retraso", en="{days} days late")
_WHEN = Text(
    es="{days}: entregada el {time}, con plazo hasta el {due}",
    en="{days}: handed in {time}, due {due}",
)
_EXTENDED = Text(es="Con prórroga: no se descuenta nada", en="Extension: nothing is taken off")

# An amount is points, or a percentage of the assignment's points: "0.5" or "10%".
Amount = Annotated[str, Field(pattern=r"^\d+(\.\d+)?%?$")]


class LateRule(Record):
    format: Literal[1, 2] = 2
    due: AwareDatetime | None = None
    # The zone for times that name none. If it is empty, this machine's zone is used.
    zone: Annotated[str, AfterValidator(lambda name: name and ZoneInfo(name).key)] = ""
    grace_minutes: int = 0
    per_day: Amount | None = None
    flat: Amount | None = None
    at_most: Amount | None = None
    # A student's own due time. None excuses them whenever they hand in.
    extensions: dict[str, AwareDatetime | None] = {}
    # A student's own due time in Moodle's last worksheet. `extensions` take precedence.
    deadlines: dict[str, AwareDatetime] = {}
    # The upload that a student handed in and its time, where the download does not give one.
    times: dict[str, tuple[str, AwareDatetime]] = {}

    @property
    def is_on(self) -> bool:
        return bool(self.due or self.flat)

    def local(self, time: datetime) -> datetime:
        """The time in the class's zone, with a fixed offset so that differences are real hours."""
        zone = ZoneInfo(self.zone) if self.zone else None
        time = (time if time.tzinfo else time.replace(tzinfo=zone)).astimezone(zone)
        return time.replace(tzinfo=timezone(time.utcoffset() or timedelta()))

    def in_zone(self, zone: str) -> "LateRule":
        """A copy of the rule in another zone, with the same times on the clock."""
        rule = self.model_copy(update={"zone": zone}, deep=True)
        if zone == self.zone:
            return rule

        def moved(time: datetime) -> datetime:
            return rule.local(self.local(time).replace(tzinfo=None))

        rule.due = self.due and moved(self.due)
        rule.extensions = {s: time and moved(time) for s, time in self.extensions.items()}
        rule.deadlines = {s: moved(time) for s, time in self.deadlines.items()}
        rule.times = {s: (upload, moved(time)) for s, (upload, time) in self.times.items()}
        return rule

    def shown(self, time: datetime) -> str:
        return f"{self.local(time):%Y-%m-%d %H:%M}"

    def handed_in(self, entry: StudentRecord) -> datetime | None:
        upload, time = self.times.get(entry.identity.student, (None, None))
        return time if upload == entry.upload else entry.identity.handed_in

    def applied(self, card: Scorecard, entry: StudentRecord, outline: Outline) -> Scorecard:
        if self.is_on or entry.identity.student in self.extensions:
            return replace(card, lateness=self._lateness(entry, maximum(outline)))
        return card

    def _lateness(self, entry: StudentRecord, most: float) -> Lateness:
        student, time = entry.identity.student, self.handed_in(entry)
        due = self.extensions.get(student, self.deadlines.get(student, self.due))
        if time and due and (days := self._days_late(time, due)):
            amount = days * _points(self.per_day, most) if self.per_day else None
            count = _DAYS.format(days=days) if days > 1 else _ONE_DAY
            reason = _WHEN.format(days=count, time=self.shown(time), due=self.shown(due))
            return Lateness(True, self._deduction(amount, most), reason)
        was_late = (
            bool(self._days_late(time, self.due)) if time and self.due else entry.identity.late
        )
        if was_late and (student in self.extensions or (time and student in self.deadlines)):
            return Lateness(False, 0.0, _EXTENDED)
        return Lateness(True, self._deduction(None, most), _LATE) if was_late else Lateness(False)

    def _days_late(self, time: datetime, due: datetime) -> int:
        """The calendar days begun since the due time. 23:59 lasts for its whole minute."""
        time = time.replace(second=0, microsecond=0)
        if time - due <= timedelta(minutes=self.grace_minutes):
            return 0
        # Days go by the local clock, since the day on which the clocks change has 23 or 25 hours.
        delay = self.local(time).replace(tzinfo=None) - self.local(due).replace(tzinfo=None)
        return max(math.ceil(delay / timedelta(days=1)), 1)

    def _deduction(self, by_days: float | None, most: float) -> float:
        points = _points(self.flat or "0", most) if by_days is None else by_days
        return round(min(points, _points(self.at_most or "100%", most)), 6)

    def save(self, folder: Folder) -> None:
        folder.save(_FILE, self, durable=True)


def read_lateness(folder: Folder) -> LateRule:
    path = folder.state / _FILE
    if not path.exists():
        return LateRule()
    advice = "Delete it, and give the rule again with `tarea late`."
    rule = read_versioned(path, path.read_bytes(), LateRule, FORMAT, advice)
    return rule.model_copy(update={"format": FORMAT})


def _points(amount: str, most: float) -> float:
    return float(amount[:-1]) * most / 100 if amount.endswith("%") else float(amount)
