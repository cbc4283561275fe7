"""`tarea report --reveal`, and the warning that one thing stopped many students."""

import zipfile

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from support.classes import Classroom, fill, notebook_of
from support.gradebooks import CANVAS, run
from support.pages import both, mistake, outline, question
from tarea.cli.classroom import report
from tarea.records import Bundle, Example, Result
from tarea.roster import Identity

EXAMPLE = Example(label=both("Ties"), transcript=both("f('<b>')"), detail=both("AUTHORS-OWN"))


def graded(folder, *questions, problems=()):
    """One student for each of these results of the question `f`."""
    room, asked = Classroom(folder), outline(["f"], show_hidden=False)
    students = [
        (
            Identity(
                student=f"s{n}",
                name=f"s{n}",
                origin="canvas",
                lms_id=f"{5012 + n}",
                files=[f"s{n}_{5012 + n}_880_a.{'zip' if n else 'ipynb'}"],
            ),
            {"a.ipynb": notebook_of([]).encode()},
            Result(status="graded", language="en", questions=[each], problems=list(problems)),
        )
        for n, each in enumerate(questions)
    ]
    fill(room.out, Bundle(outline=asked, templates={}, solution="", tests={}, files={}), students)
    return room


def reported(room, *options):
    ended = CliRunner().invoke(report, [str(room.out), *options], catch_exceptions=False)
    assert ended.exit_code == 0, ended.output
    return ended.output


def exported(room):
    run(room, "canvas", CANVAS, "--column=73", "--automatic-only")
    with zipfile.ZipFile(room.out / "canvas-feedback.zip") as archive:
        return archive.read(next(n for n in archive.namelist() if n.endswith(".ipynb"))).decode()


def test_revealing_is_off_at_first_is_remembered_and_can_be_undone(tmp_path):
    room = graded(tmp_path, question("f", hidden=mistake(), example=EXAMPLE))
    reported(room)
    assert "AUTHORS-OWN" not in room.page("s0") + exported(room)
    assert "run `tarea export`" in reported(room, "--reveal")
    assert "--no-reveal" in reported(room)
    shown = BeautifulSoup(room.page("s0"), "html.parser").select_one(".example")
    assert shown.pre.text == "f('<b>') (en)" and "AUTHORS-OWN" in shown.text
    assert "f('&lt;b&gt;')" in exported(room)
    reported(room, "--no-reveal")
    assert "AUTHORS-OWN" not in room.page("s0") + exported(room)


@pytest.mark.parametrize(
    ("stop", "advice"),
    [
        (mistake("timeout"), "a larger `--timeout`"),
        (mistake("failed_case", stopped_by="memory", output=""), "a larger `--memory`"),
        (mistake("failed_case", output="No module named 'shapely.ops'"), "package `shapely`,"),
        (
            mistake("missing_file", detail=both("No such file or directory: 'data/a b.csv'")),
            "file `a b.csv`,",
        ),
    ],
)
def test_what_stopped_many_comes_first_and_the_test_is_not_blamed(tmp_path, stop, advice):
    room = graded(tmp_path, *[question("f", stop)] * 2)
    assert advice in reported(room)
    page = BeautifulSoup((room.out / "report.html").read_text("utf-8"), "html.parser")
    first = page.select_one("#attention details")
    assert "2 of 2" in first.text and advice.replace("`", "") in first.text
    assert not page.select("#unpassed")


def test_one_students_loop_and_a_harmless_one_are_no_obstacle(tmp_path):
    one = graded(tmp_path / "one", question("f", mistake("timeout")), question("f"))
    harmless = graded(tmp_path / "all", *[question("f")] * 2, problems=[mistake("timeout")])
    assert "stopped" not in reported(one) + reported(harmless)
