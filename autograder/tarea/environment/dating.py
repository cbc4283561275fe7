"""Tell which month an Otter zip dates from, so that it can have the libraries of that month."""

from datetime import date, timedelta

# A zip from this month on gets the default environment, which is Colab's of that month.
DEFAULT_SINCE = date(2026, 8, 1)
# For each version of Otter, the month of the last release before it.
_OTTER_BEFORE = {
    (4, 3): date(2022, 12, 1),
    (5, 2): date(2023, 9, 1),
    (5, 6): date(2024, 3, 1),
    (6, 1): date(2024, 11, 1),
    (7, 0): date(2025, 9, 1),
}


def month_of(
    packed: date | None, otter: tuple[int, int] | None, python: tuple[int, int] | None
) -> tuple[date, str] | None:
    """The earliest month that the evidence gives, and that evidence. None for a recent zip."""
    evidence = [(packed.replace(day=1), "its files")] if packed else []
    released = next((day for newer, day in _OTTER_BEFORE.items() if otter and otter < newer), None)
    # An Otter that is over a year old shows a zip that was packed again, or a frozen course.
    if otter and released and not (packed and packed <= released + timedelta(days=365)):
        evidence.append((released, "its Otter {}.{}".format(*otter)))
    if python and (3, 0) <= python <= (3, 10):
        # NumPy and pandas drop a version of Python when it is about four years old.
        evidence.append((date(2015 + python[1], 8, 1), "its Python {}.{}".format(*python)))
    return min((each for each in evidence if each[0] < DEFAULT_SINCE), default=None)


def days_to_try(month: date, python: str) -> list[date]:
    """That month and then every half year, but none before the libraries supported this Python."""
    first = max(month, date(2011 + int(python[2:]), 12, 1))
    return [first + timedelta(days) for days in range(0, (DEFAULT_SINCE - first).days, 183)]
