"""The values that `tarea late` takes. Click reports a ValueError as a bad option."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

_TIME = re.compile(r"\d{4}-\d\d-\d\d(?P<clock>[ T]\d\d:\d\d(:\d\d)? ?(Z|[+-]\d\d:?\d\d)?)?")
_AMOUNT = re.compile(r"\d{1,4}(\.\d{1,6})?%?")


def read_time(text: str) -> datetime:
    found = _TIME.fullmatch(text.strip())
    if found is None or not "2000" < found[0] < "2200":
        raise ValueError(f"write {text!r} as 2031-03-02 or '2031-03-02 14:00'.")
    return datetime.fromisoformat(found[0] if found["clock"] else f"{found[0]} 23:59")


def read_amount(text: str) -> str:
    amount = text.replace(",", ".").replace(" ", "")
    if not _AMOUNT.fullmatch(amount):
        raise ValueError(f"write {text!r} as points or as a percentage, such as 0.5 or 10%.")
    return amount


def read_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone such as Europe/Madrid.") from None


def read_students_time(text: str) -> tuple[str, datetime | None]:
    student, equals, time = text.rpartition("=")
    if not equals:
        raise ValueError("write it as STUDENT=TIME.")
    return student, read_time(time) if time.strip() else None


def read_extension(text: str) -> tuple[str, datetime | str | None]:
    student, _, time = text.rpartition("=")
    return (student, time) if student and time == "always" else read_students_time(text)
