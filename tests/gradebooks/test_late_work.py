"""The rule for late work, and bonuses and deductions, from the command to the exports."""

from datetime import datetime

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from support.classes import words
from support.gradebooks import CANVAS, MOODLE, canvas_grades, grade_and_mark, moodle_grades, run
from tarea.cli import main
from tarea.gradebooks.times import read_date
from tarea.marking.actions import Action
from tarea.marking.ledger import Ledger
from tarea.reports.publishing import report_class
from tarea.store.folder import Folder

MADRID = "--zone", "Europe/Madrid"


def late(room, *options):
    return CliRunner().invoke(main, ["late", str(room.out), *options], catch_exceptions=False)


def gradescope(room, **times):
    """Everyone has 7.5 of 10. The times are in UTC."""
    entry = "submission_{}:\n  :submitters:\n  - :name: {}\n  :created_at: {}.120000000 Z\n"
    metadata = "".join(entry.format(n, *item) for n, item in enumerate(times.items()))
    room.hand_in("submission_metadata.yml", metadata)
    grade_and_mark(room, *(f"submission_{n}/a.ipynb" for n in range(len(times))))


def test_each_day_begun_after_the_grace_costs(room):
    # Madrid is an hour ahead of UTC, until its clocks go forward on the 30th.
    gradescope(
        room,
        a="2031-03-29 22:59:59",
        b="2031-03-29 23:14:30",
        c="2031-03-29 23:15:00",
        d="2031-03-30 21:59:00",
        e="2031-03-30 22:00:00",
        f="2031-04-20 10:00:00",
    )
    report_class(room.out)
    assert set(room.column("total").values()) == {"7.5"}
    said = late(room, "--due", "2031-03-29", *MADRID, "--grace", "15", "--per-day", "10%").output
    assert "Due 2031-03-29 23:59 (UTC+0100), with 15 minutes of grace" in said
    assert list(room.column("total").values()) == ["7.5", "7.5", "6.5", "6.5", "5.5", "0"]
    assert list(room.column("late").values()) == ["", "", *["late"] * 4]
    assert room.column("late_deduction")["e"] == "2"
    reason = "2 days late: handed in 2031-03-31 00:00, due 2031-03-29 23:59"
    assert room.column("notes")["e"] == f"{reason} (-2)"
    assert "2 días de retraso" in room.page("e") and "−2" in room.page("e")
    assert "2 días de retraso" in (room.out / "report.html").read_text(encoding="utf-8")

    late(room, "--at-most", "2,5", "--extend", "c=always", "--extend", "e=2031-03-30 23:30")
    room.grade()
    assert list(room.column("total").values()) == ["7.5", "7.5", "7.5", "6.5", "6.5", "5"]
    assert "Con prórroga" in room.page("c")
    late(room, "--extend", "c=")
    assert room.column("total")["c"] == "6.5"
    assert "loses no points" in late(room, "--off").output
    assert set(room.column("total").values()) == {"7.5"}


def test_canvas_says_only_late_so_it_costs_the_flat_amount(room):
    grade_and_mark(room, "a_5012_880_a.ipynb", "b_LATE_5013_881_a.ipynb", "c_LATE_5014_882_a.ipynb")
    assert "Late (2):\n  b_5013\n  c_5014" in late(room).output
    said = late(room, "--due", "2031-03-02", "--per-day", "1").output
    assert "b_5013 is late, but by how long is not known" in said
    assert room.column("total")["b_5013"] == "7.5"
    late(room, "--flat", "20%", "--extend", "c_5014=2031-03-09")
    assert "may deduct again" in run(room, "canvas", CANVAS).output
    assert canvas_grades(room) == {"5012": "15.00", "5013": "11.00", "5014": "15.00"}
    run(room, "canvas", CANVAS, "--automatic-only")
    assert canvas_grades(room) == {"5012": "20.00", "5013": "16.00", "5014": "20.00"}
    late(room, "--handed-in", "b_5013=2031-03-05 09:00")
    assert room.column("total")["b_5013"] == "4.5"


def test_moodles_worksheet_gives_the_times(room):
    grade_and_mark(room, "Synthetic Ríos_37_assignsubmission_file/a.ipynb")
    said = late(room, "--due", "2031-03-02", *MADRID, "--per-day", "1").output
    assert "No time is known" in said
    sheet = MOODLE.replace("Texto en línea", "Última modificación (entrega)")
    assert "is not a date" in run(room, "moodle", sheet).output
    sheet = sheet.replace("=1+1", '"lunes, 3 de marzo de 2031, 00:05"')
    assert "Deducted for late work (1)" in run(room, "moodle", sheet).output
    assert moodle_grades(room) == {"37": "4,55"} and "−1" in room.page("Synthetic Ríos_37")
    assert "1 día de retraso" in room.rows("moodle.csv")[0]["Comentarios de retroalimentación"]
    assert "23:59 (UTC-0600)" in late(room, "--zone", "America/Mexico_City").output
    assert "grade a new download" not in run(room, "moodle", sheet).output
    assert "grade a new download" in run(room, "moodle", sheet.replace("s, 3", "s, 9")).output
    assert moodle_grades(room) == {"37": "4,55"}


def test_the_day_on_which_the_clocks_go_back_is_one_day(room):
    gradescope(room, a="2031-11-03 00:30:00", b="2031-11-03 01:01:00")
    late(room, "--due", "2031-11-01 20:00", "--zone", "America/New_York", "--per-day", "1")
    assert room.column("late_deduction") == {"a": "1", "b": "2"}


def test_an_extension_needs_no_rule(room):
    grade_and_mark(room, "b_LATE_5013_881_a.ipynb", "c_LATE_5014_882_a.ipynb")
    late(room, "--extend", "c_5014=2031-03-09")
    assert room.column("late") == {"b_5013": "late", "c_5014": ""}
    assert set(room.column("total").values()) == {"7.5"}


@pytest.mark.parametrize(
    ("headings", "extended", "date"),
    [
        (
            "Status,Due date",
            "Submitted - Extension granted until: ",
            "Friday, {} May 2031, 8:00 PM",
        ),
        (
            "Estado,Fecha de entrega",
            "Enviado - Plazo ampliado hasta: ",
            "{} de mayo de 2031, 20:00",
        ),
    ],
)
def test_moodles_extensions_and_overrides_count(room, headings, extended, date):
    def deductions(**days):
        """Each student's extension and due date. All hand in on the 6th."""
        sheet = f"Identifier,Full name,{headings},Grade,Maximum grade,"
        sheet += "Last modified (submission),Last modified (grade)\n"
        for number, (name, (extension, due)) in enumerate(days.items()):
            status = extended + date.format(extension) if extension else "1 day late"
            sheet += f'Participant {number},{name},"{status}","{date.format(due)}",,10,'
            sheet += f'"{date.format(6)}",-\n'
        assert run(room, "moodle", sheet).exit_code == 0
        return list(room.column("late_deduction").values())

    grade_and_mark(room, *(f"{s}_{n}_assignsubmission_file/a.ipynb" for n, s in enumerate("abcde")))
    late(room, "--due", "2031-05-03 20:00", *MADRID, "--per-day", "1")
    days = {"a": (None, 3), "b": (7, 3), "c": (None, 7), "d": (5, 3), "e": (None, 2)}
    assert deductions(**days) == ["3", "", "", "1", "4"]
    assert room.column("late")["b_1"] == "" and "Con prórroga" in room.page("b_1")
    late(room, "--extend", "c_2=2031-05-04 20:00")
    assert deductions(**days | {"b": (None, 3)}) == ["3", "3", "2", "1", "4"]
    # More time for the whole class is not taken away by Moodle's earlier dates.
    assert "e_4: 2031-05-02" not in late(room, "--due", "2031-05-06 20:00").output
    assert deductions(**days) == ["", "", "2", "", ""]


ENGLISH = "January February March April May June July August September October November December"
SPANISH = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"


@settings(max_examples=100, derandomize=True)
@given(st.datetimes(datetime(2001, 1, 1), datetime(2099, 1, 1)))
def test_moodles_dates_are_read_in_both_languages(time):
    month, mes = (names.split()[time.month - 1] for names in (ENGLISH, SPANISH))
    clock, half = f"{(time.hour - 1) % 12 + 1}:{time:%M}", "ap"[time.hour >= 12]
    for cell in (
        f"Monday, {time.day} {month} {time.year}, {clock} {half.upper()}M",
        f"Monday, {month} {time.day}, {time.year}, {clock}\u202f{half}m",
        f"miércoles, {time.day} de {mes} de {time.year}, {time:%H:%M}",
        f"martes, {time:%d} de {mes} de {time.year}, {clock} {half}. m.",
    ):
        assert read_date(cell) == time.replace(second=0, microsecond=0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--due", "02/03/2031"], "as 2031-03-02"),
        (["--due", "2031-02-30"], "day"),
        (["--per-day", "1"], "needs --due"),
        (["--flat", "-1"], "as points or as a percentage"),
        (["--zone", "Madrid"], "not a time zone"),
        (["--extend", "nobody=always"], "no student called"),
        (["--handed-in", "a"], "STUDENT=TIME"),
    ],
)
def test_a_bad_option_is_explained_and_changes_nothing(room, options, cause):
    grade_and_mark(room, "a.ipynb")
    result = late(room, *options)
    assert result.exit_code and cause in result.output
    assert not (room.out / ".tarea" / "late.json").exists()


@pytest.mark.parametrize(("text", "cause"), [("{", "is damaged"), ('{"format": 3}', "newer")])
def test_a_rule_that_cannot_be_read_is_never_taken_for_none(room, text, cause):
    grade_and_mark(room, "a.ipynb")
    (room.out / ".tarea" / "late.json").write_text(text)
    assert cause in late(room).output


def test_a_bonus_and_a_deduction_count_everywhere_with_their_reasons(room):
    grade_and_mark(room, "5012.ipynb", "5013.ipynb")
    ledger = Ledger(Folder(room.out))
    with ledger.editing():
        action = Action(ledger, room.grader.outline(), {}, by="")
        action.adjust("5012", "a", 1, words("=Found a typo"))
        action.adjust("5012", "b", -0.25, words("No <b>name</b>"))
        action.adjust("5013", "c", 4, words("Talk"))
    assert "(5013): 23.00" in run(room, "canvas", CANVAS).output
    assert canvas_grades(room) == {"5012": "16.50", "5013": "20.00"}
    (row, _) = room.rows("grades.csv")
    assert (row["total"], row["adjustment"]) == ("8.25", "0.75")
    assert row["notes"] == "'=Found a typo (+1) | No <b>name</b> (-0.25)"
    for markup in (room.page("5012"), (room.out / "report.html").read_text(encoding="utf-8")):
        assert "No &lt;b&gt;name" in markup and "−0,25" in markup and "8,25" in markup


def test_a_mark_that_could_not_be_used_is_shown_here_too(room):
    gradescope(room, ana="2031-03-02 12:00:00")
    room.mark("ana", points="lots")
    told = late(room)
    assert told.exit_code == 1 and "Marks not used" in told.output
