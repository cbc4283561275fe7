"""What a class folder remembers, and what it leaves as it found it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from support import toy
from support.classes import Classroom
from tarea.cli import main
from tarea.reports.publishing import report_class

DOWNLOAD = "download/synth_5012_880341_a.ipynb"


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.grade(room.hand_in(DOWNLOAD, mean=1).parent)
    return room


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_a_sheet_that_is_a_link_stays_one(room, link):
    sheet, shared = room.out / "marks.csv", room.root / "shared.csv"
    link(sheet, sheet.rename(shared))
    room.mark("synth_5012", points="3")
    room.grade(room.hand_in("zoe.ipynb"))
    assert sheet.samefile(shared) and b"zoe" in shared.read_bytes()


@pytest.mark.parametrize("name", ["marks.csv", "grades.csv", "feedback/synth_5012.html"])
def test_a_file_keeps_its_mode(room, name):
    (room.out / name).chmod(0o600)
    room.mark("synth_5012", points="3")
    report_class(room.out)
    assert (room.out / name).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["marks.csv", "grades.csv"])
def test_a_file_that_is_open_in_excel_holds_nothing_up(room, monkeypatch, name):
    replace = Path.replace

    def as_on_windows(draft, target):
        if target.name == name:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    room.mark("synth_5012", points="3", comment="Good.")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        ended = CliRunner().invoke(main, ["report", str(room.out)])
    assert "Good." in room.page("synth_5012") and f"{name} cannot be written" in ended.output
    # Stale grades must not pass for a success.
    assert ended.exit_code == (name == "grades.csv")
    assert not list(report_class(room.out).cautions())
    assert room.column("total") == {"synth_5012": "6"}


def test_an_emailed_fix_outlasts_the_unchanged_download(room):
    room.grade(room.hand_in("email/synth_5012.ipynb", mean=4))
    shutil.copytree(room.inbox / "download", room.inbox / "again")
    for download in ("download", "again"):
        assert "stays" in room.grade(room.inbox / download).notices[0]
        assert room.column("mean") == {"synth_5012": "4"}
    room.grade(room.hand_in(DOWNLOAD, mean=2).parent)
    assert room.column("mean") == {"synth_5012": "2"}
    assert len(os.listdir(room.out / ".tarea/uploads")) == 3


def test_a_missing_upload_is_named(room):
    shutil.rmtree(room.out / ".tarea/uploads")
    assert report_class(room.out).notices[0].startswith("synth_5012: the copy")


def test_grading_a_file_alone_goes_back_to_it(room):
    first, second = (room.hand_in(f"{n}/synth_5012.ipynb", mean=n) for n in (2, 3))
    for path in (first, second, first):
        room.grade(path)
    assert room.column("mean") == {"synth_5012": "2"}


def test_a_file_that_is_changed_back_in_place_counts(room):
    for mean in (2, 1):
        room.grade(room.hand_in(DOWNLOAD, mean=mean).parent)
    assert room.column("mean") == {"synth_5012": "1"}


def test_the_language_stays_until_another_is_given(room):
    for given, shown in (("en", "en"), (None, "en"), ("auto", "es"), (None, "es")):
        room.grade(room.inbox / "download", language=given)
        assert f'lang="{shown}"' in room.page("synth_5012")


def test_the_course_and_options_are_remembered_from_anywhere(tmp_path, monkeypatch, host):
    def grade(*arguments, status=0):
        ended = CliRunner().invoke(main, ["grade", "toy", *map(str, arguments)])
        assert ended.exit_code == status, ended.output
        return ended.output

    for course in ("course", "other"):
        shutil.copytree(toy.COURSE, tmp_path / course)
    (tmp_path / "other/solutions/toy/master.py").open("a").write("# Another.\n")
    for student in ("ana", "luis"):
        (tmp_path / f"{student}.ipynb").write_bytes(toy.notebook(*toy.RIGHT))
    monkeypatch.chdir(tmp_path / "course")
    grade("../ana.ipynb", "--timeout", 60, "--memory", 900)
    monkeypatch.chdir(tmp_path / "other")
    (tmp_path / "course").rename(tmp_path / "moved")
    said = grade("../luis.ipynb", "--out", "../moved/graded/toy")
    assert "1 graded now, 1 unchanged" in said and "--course" in said
    (tmp_path / "moved/graded/toy").rename(tmp_path / "out")
    (tmp_path / "moved").rename(tmp_path / "apart")
    assert "--course DIR" in grade("../luis.ipynb", "--out", "../out", status=1)
    assert "0 graded now" in grade("../luis.ipynb", "--out", "../out", "--course", "../apart")
    assert "2 graded now" in grade("../luis.ipynb", "--out", "../out", "--timeout", 30)


def test_an_ascii_locale_and_an_accented_name(room):
    room.grade(room.hand_in("Łucía.ipynb"))
    room.mark("Łucía", points="3", comment="Más.")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for more in ([], ["--forget", "synth_5012"]):
        command = [sys.executable, "-m", "tarea", "report", room.out, *more]
        subprocess.run(command, env=os.environ | ascii_only, check=True, capture_output=True)
    assert "Más." in room.page("Łucía") and os.listdir(room.out / "feedback") == ["Łucía.html"]
