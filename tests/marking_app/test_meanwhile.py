"""The app beside the commands and the sheets."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from support.classes import Classroom
from support.marking import Tab, scores
from tarea.cli import main
from tarea.store.folder import occupy


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("ana.ipynb", why="Noise.")
    room.hand_in("eva.ipynb", why="Chance.")
    room.grade()
    return room


def test_a_mark_made_while_late_work_is_graded_counts(room):
    tab = Tab(room.out).answer("ana", "why")
    room.mark("eva", points="1")
    room.hand_in("leo.ipynb", why="Noise.")
    room.grade(before_each=lambda student: tab.press("f"))
    assert room.column("why") == {"ana": "4", "eva": "1", "leo": ""}
    assert tab.press("n").open("answer?question=why").text("#work h2") == "leo"


ADJUST_OFTEN = """
import pathlib, sys
from tarea.marking_app.session import Session
session = Session(pathlib.Path(sys.argv[1]), "marker")
print("ready", flush=True)
sys.stdin.read()
for _ in range(40):
    with session.ledger.editing():
        session.action().adjust("ana", "", 1, {"en": "Helped."})
"""


def test_two_processes_that_write_at_once_lose_nothing(room):
    command = [sys.executable, "-c", ADJUST_OFTEN, room.out]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as one,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other,
    ):
        # Both start writing at the same moment, when their input ends.
        assert one.stdout.readline() and other.stdout.readline()
        one.stdin.close()
        other.stdin.close()
    assert scores(room, "total")["ana"] == "86"


def test_the_grades_wait_for_a_command_and_a_bad_row_is_shown(room):
    tab = Tab(room.out).answer("ana", "why")
    room.mark("eva", points="many")
    with occupy(room.out):
        tab.press("f").publisher.publish()
    assert "Another tarea command is running" in tab.open("./").text("#files")
    tab.publisher.publish()
    assert room.column("why")["ana"] == "4"
    assert "'many' are not a number" in tab.open("./").text("#notes")


def test_a_note_on_the_sheets_stays_until_it_is_read_even_over_a_restart(room):
    tab = Tab(room.out).answer("ana", "why").press("f")
    room.mark("ana", points="1")
    tab.publisher.publish()
    assert "two edits conflict" in tab.open("./").text("#notes")
    restarted = Tab(room.out).open("./")
    room.mark("ana", points="2")
    restarted.publisher.publish()
    assert "changed meanwhile" in restarted.send("#notes form").said
    assert "two edits conflict" in restarted.text("#notes") and "now 2" in restarted.text("#notes")
    assert not restarted.send("#notes form").page.select("#notes")
    assert not Tab(room.out).open("./").page.select("#notes")


def test_an_export_that_a_mark_has_outdated_is_pointed_out(room):
    gradebook = room.root / "gradebook.csv"
    gradebook.write_text("Student,ID,Section,moments (7)\nPoints Possible,,,10\nana,1,A,\n")
    tab = Tab(room.out).answer("ana", "why").press("f")
    CliRunner().invoke(main, ["export", str(room.out), "--canvas", str(gradebook)])
    tab.press("0").publisher.publish()
    assert "canvas.csv" in tab.open("./").text("#old-exports")


def test_only_a_class_folder_is_opened(room):
    ended = CliRunner().invoke(main, ["mark", str(room.inbox), "--no-browser"])
    assert ended.exit_code == 1 and "not a folder that `tarea grade` wrote" in ended.output
