"""Change a class's rule for late work, and describe it in words."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path

from tarea.errors import TareaError
from tarea.reports.publishing import Publication, require_students
from tarea.reports.summary import Summary, count, section
from tarea.store.entries import open_class
from tarea.store.lateness import LateRule, read_lateness

# This word stands in place of an extension's time, to excuse the student altogether.
ALWAYS = "always"


def change_rule(
    root: Path,
    fields: Mapping[str, object],
    extensions: Mapping[str, datetime | str | None],
    times: Mapping[str, datetime | str | None],
) -> tuple[LateRule, Summary]:
    """Update the rule. What is not given stays, and None removes an extension or a time."""
    with open_class(root) as store:
        before = read_lateness(store.folder)
        require_students(store, [s for s, time in (*extensions.items(), *times.items()) if time])
        rule = before.in_zone(str(fields.get("zone", before.zone))).model_copy(update=fields)
        rule.due = rule.due and rule.local(rule.due)
        if rule.due != before.in_zone(rule.zone).due:
            # A later due time also applies to students whose own deadline is now before it.
            rule.deadlines = {s: t for s, t in rule.deadlines.items() if rule.due and t > rule.due}
        if rule.per_day and not rule.due:
            raise TareaError("A deduction for each day needs --due.")
        for student, time in extensions.items():
            rule.extensions[student] = rule.local(time) if isinstance(time, datetime) else None
            if time is None:
                del rule.extensions[student]
        for student, time in times.items():
            rule.times.pop(student, None)
            if isinstance(time, datetime):
                rule.times[student] = store.entries[student].upload, rule.local(time)
        if rule != before:
            rule.save(store.folder)
        return rule, Publication(store).finish()


def describe(rule: LateRule, summary: Summary) -> Iterator[str]:
    if rule.due:
        grace = f", with {count(rule.grace_minutes, 'minute')} of grace" * bool(rule.grace_minutes)
        yield f"Due {rule.shown(rule.due)} (UTC{rule.local(rule.due):%z}){grace}."
    if rule.per_day:
        yield f"Each day or part of a day costs {_amount(rule.per_day)}."
    if rule.flat:
        whose = "Late work whose time is not known" if rule.per_day else "Late work"
        yield f"{whose} costs {_amount(rule.flat)}."
    if not (rule.per_day or rule.flat):
        yield "Late work loses no points. To change that, give --per-day or --flat."
    elif rule.at_most:
        yield f"Nobody loses more than {_amount(rule.at_most)}."
    extensions = rule.extensions.items()
    yield from section(
        "Extensions", [f"{s}: {rule.shown(t) if t else ALWAYS}" for s, t in extensions]
    )
    deadlines = [f"{s}: {rule.shown(t)}" for s, t in rule.deadlines.items()]
    yield from section("Their own deadline in Moodle", deadlines)
    late = [s for s in summary.students if s.scorecard.is_late(s.entry.identity)]
    listed = [student.lateness if student.scorecard.lateness else student.key for student in late]
    yield from section("Late", listed, rest="grades.csv")
    untimed = [s for s in summary.students if rule.due and not rule.handed_in(s.entry)]
    yield from section(
        "No time is known, so these count as on time; `tarea export --moodle` reads the "
        "worksheet's times, and --handed-in gives one",
        [s.key for s in untimed if s.entry.identity.origin != "canvas"],
        rest="grades.csv",
    )
    yield from summary.cautions()


def _amount(amount: str) -> str:
    if amount.endswith("%"):
        return f"{amount} of the assignment's points"
    return f"{amount} point" + "s" * (amount != "1")
