"""Grading a class, and grading it again."""

import json
import os
import signal
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner

from support.classes import Classroom, notebook
from tarea.cli.grading import grade
from tarea.course.catalogue import Source, shipped_course
from tarea.course.compiling import read_assignment
from tarea.errors import TareaError
from tarea.kit import write_files
from tarea.records import Options
from tarea.reports.publishing import report_class
from tarea.store.folder import hash_of


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("ana.ipynb")
    room.hand_in("Synthetic Ríos.ipynb", mean=1.5, language="en")
    room.hand_in("empty.ipynb", "")
    return room


def python(room, body, **options):
    """A second process, with the same class as `room`."""
    script = (
        "import os, sys\nfrom pathlib import Path\nfrom support.classes import *\n"
        "inbox, out = map(Path, sys.argv[1:])\n" + textwrap.dedent(body)
    )
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-B", "-c", script, room.inbox, room.out]
    return subprocess.Popen(command, env=env, text=True, stdout=subprocess.PIPE, **options)


def test_writes_grades_and_pages(room):
    summary = room.grade()
    rows = room.rows("grades.csv")
    assert list(rows[0])[:6] == ["student", "status", "mean", "spread", "why", "total"]
    assert room.column("total") == {"ana": "6", "empty": "", "Synthetic Ríos": "3.5"}
    assert room.column("reason")["empty"] == "The file is empty."
    assert room.column("why")["ana"] == ""
    assert "feedback/Synthetic Ríos.html" in room.snapshot()
    assert "  empty: The file is empty." in summary.lines()
    assert [s.scorecard.total(summary.outline) for s in summary.students] == [6, None, 3.5]


def test_unchanged_class_is_neither_graded_nor_written_again(room):
    room.grade()
    before = room.snapshot()
    room.hand_in("ana.ipynb")
    assert room.grade().reused == 3
    assert room.grader.graded == []
    assert room.snapshot() == before


def test_unchanged_class_loads_nothing_heavy(room):
    room.grade()
    body = """
        import tarea.cli.classroom, tarea.batch.course
        grade_class(ScriptedGrader(), [inbox], out)
        heavy = {"numpy", "otter", "jupytext", "nbformat", "jinja2", "bs4"}
        print(sorted(heavy & set(sys.modules)))
    """
    assert python(room, body).communicate()[0] == "[]\n"


def test_only_a_changed_submission_is_graded_again(room):
    room.grade()
    room.hand_in("ana.ipynb", mean=3)
    assert room.grade().moved == ["ana: 6 -> 5"]
    assert room.grader.graded == ["ana"]


@pytest.mark.parametrize("change", [{"version": "2"}, {"options": Options(timeout=5)}])
def test_new_terms_reach_students_whose_files_are_gone(room, change):
    room.grade()
    (room.inbox / "ana.ipynb").unlink()
    room.grade(room.hand_in("late/zoe.ipynb"), penalty=1, **change)
    assert room.column("total") == {"ana": "5", "empty": "", "Synthetic Ríos": "2.5", "zoe": "5"}


def test_language_is_the_option_then_the_notebook_then_the_class(room):
    room.grade()
    assert 'lang="en"' in room.page("ana")
    assert 'lang="en"' in room.page("Synthetic Ríos")
    room.grade(language="es")
    report_class(room.out)
    assert 'lang="es"' in room.page("Synthetic Ríos")
    assert room.grader.graded == []


def test_grader_error_is_retried_and_spares_a_good_result(room):
    assert list(room.grade(fails_on=["ana"]).errors) == ["ana"]
    assert room.column("status")["ana"] == "grader_error"
    assert room.grade().errors == {}
    assert room.grader.graded == ["ana"]
    assert list(room.grade(version="2", fails_on=["ana"]).errors) == ["ana"]
    assert room.column("total")["ana"] == "6"
    assert room.column("notes")["ana"] == "graded with earlier tests or settings"
    room.grade(version="2")
    assert room.grader.graded == ["ana"]
    assert room.column("notes")["ana"] == ""


def test_broken_tests_change_nothing(room):
    def refuse(student):
        raise TareaError("The solution fails its tests.")

    room.grade()
    with pytest.raises(TareaError, match="solution fails"):
        room.grade(version="2", why_points=9, before_each=refuse)
    assert not list(report_class(room.out).cautions())
    assert room.column("out_of")["ana"] == "10"


def test_an_interrupted_run_goes_on_and_hides_no_move(room):
    def interrupt(student):
        if len(room.grader.graded) == 2:
            raise KeyboardInterrupt

    room.grade()
    with pytest.raises(KeyboardInterrupt):
        room.grade(version="2", penalty=1, before_each=interrupt)
    assert room.column("total")["ana"] == "6"
    summary = room.grade(version="2", penalty=1)
    assert len(room.grader.graded) == 1
    assert summary.moved == ["ana: 6 -> 5", "Synthetic Ríos: 3.5 -> 2.5"]


def test_the_lock_holds_for_a_run_and_ends_with_it_though_its_judge_lives(room):
    body = """
        def hold(student):
            import subprocess
            judge = subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"])
            print("grading", flush=True)
            judge.wait()
            os._exit(0)
        grade_class(ScriptedGrader(before_each=hold), [inbox], out)
    """
    with python(room, body, stdin=subprocess.PIPE) as run:
        assert run.stdout.readline() == "grading\n"
        with pytest.raises(TareaError, match="Another tarea command"):
            room.grade()
        run.send_signal(signal.SIGKILL)
        run.wait()
        assert room.grade().graded == 3


def test_a_full_disk_leaves_whole_files(room):
    room.grade()
    page = room.page("ana")
    room.hand_in("ana.ipynb", mean=0)
    body = """
        import resource
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))
        try:
            grade_class(ScriptedGrader(), [inbox], out)
        except Exception as error:
            print(type(error).__name__, error)
    """
    assert python(room, body).communicate()[0].startswith("TareaError")
    assert room.page("ana") == page
    summary = room.grade()
    assert (summary.moved, summary.notices) == (["ana: 6 -> 2"], [])
    assert room.page("ana") != page


@pytest.mark.parametrize("harm", [Path.unlink, lambda p: p.write_bytes(p.read_bytes()[:-9])])
def test_a_lost_result_is_named_and_graded_again(room, harm):
    room.grade()
    room.mark("ana", points="3")
    harm(room.out / f".tarea/students/{hash_of('ana')}.jsonl")
    said = "\n".join(report_class(room.out).lines())
    assert "1 of 3 students" in said and "ana: Its stored result is missing or damaged" in said
    summary = room.grade(room.inbox / "empty.ipynb")
    assert (summary.graded, summary.notices, room.column("total")["ana"]) == (1, [], "9")
    assert len(os.listdir(room.out / "feedback")) == 3


def test_refuses_a_folder_that_is_not_its_own(room):
    room.out.mkdir()
    (room.out / "grades.csv").write_text("mine")
    with pytest.raises(TareaError, match="did not write"):
        room.grade()
    assert os.listdir(room.out) == ["grades.csv"]
    (room.out / "grades.csv").unlink()
    room.grade()
    with pytest.raises(TareaError, match="holds the grades of moments"):
        room.grade(name="other")
    manifest = room.out / ".tarea/class.json"
    manifest.write_text(json.dumps({"format": 4}))
    with pytest.raises(TareaError, match="another version"):
        room.grade()


def test_keeps_files_and_edits_made_later(room):
    room.grade()
    (room.out / "feedback/zoe.html").write_text("mine")
    (room.out / "grades.csv").write_text("my totals")
    room.hand_in("zoe.ipynb")
    room.grade()
    assert room.page("zoe") == "mine"
    assert room.column("feedback")["zoe"] == "feedback/zoe (2).html"
    assert (room.out / "edited/grades.csv").read_text() == "my totals"


def test_page_names_are_safe_and_distinct_on_any_disk(room):
    room.grade()
    for number, stem in enumerate(["ANA", "con", "a:b?", "=1+1"]):
        room.grade(room.hand_in(f"{number}/{stem}.ipynb"))
    pages = room.column("feedback")
    assert [pages[s] for s in ("ana", "ANA", "con", "a:b?", "'=1+1")] == [
        f"feedback/{stem}.html" for stem in ("ana", "ANA (2)", "_con", "a_b_", "=1+1")
    ]


def test_a_loose_file_from_elsewhere_replaces_aloud(room):
    room.grade()
    summary = room.grade(room.hand_in("other/ana.ipynb", mean=0))
    assert "If these are two people" in summary.notices[0]


@pytest.mark.parametrize("name", ["moments", "moments-submission"])
def test_files_that_keep_the_kits_name_do_not_replace_one_another(tmp_path, name):
    room = Classroom(tmp_path)
    for folder, mean in [("ana", 0), ("luis", 1), ("luis", 2), ("ana", 3)]:
        room.grade(room.hand_in(f"{folder}/{name}.ipynb", mean=mean))
    assert list(room.column("total")) == [name, f"{name} (2)"]


def test_a_sound_download_undoes_a_damaged_one(tmp_path):
    room, text, totals = Classroom(tmp_path), notebook(), []
    for name in ("first", "damaged", "third"):
        with zipfile.ZipFile(path := tmp_path / f"{name}.zip", "w") as download:
            download.writestr("vega_5012_880341_a.ipynb", text)
        if name == "damaged":
            path.write_bytes(path.read_bytes().replace(b"Because", b"because"))
        room.grade(path)
        totals += room.column("total").values()
    assert totals == ["6", "", "6"]


def test_marks_of_a_newer_format_are_not_called_damaged(room):
    room.grade()
    (room.out / ".tarea/marks.json").write_text('{"format": 4, "marks": []}')
    with pytest.raises(TareaError, match="newer format"):
        report_class(room.out)


def test_any_change_to_the_listed_data_changes_the_fingerprint(tmp_path):
    files = {"solutions/a/assignment.yml": b"data: [one/x.csv, two/x.csv]", "data/one/x.csv": b"1"}
    write_files(tmp_path, files | {"shared/x.csv": b"2"})
    (tmp_path / "data/two").symlink_to(tmp_path / "shared")
    seen = {Source("a", tmp_path).fingerprint()}
    for one, two in [(b"2", b"1"), (b"2", b"3")]:
        write_files(tmp_path, {"data/one/x.csv": one, "shared/x.csv": two})
        seen.add(Source("a", tmp_path).fingerprint())
    assert len(seen) == 3


def test_namesakes_of_different_runs_stay_apart(tmp_path):
    room = Classroom(tmp_path)
    first = room.hand_in("canvas/vega_5012_880341_a.ipynb", mean=1).parent
    second = room.hand_in("moodle/vega_5012_assignsubmission_file_a.ipynb", mean=2).parent
    for path in (first, second, second, first):
        room.grade(path)
    assert sorted(room.column("total").values()) == ["3", "4"]


def test_a_file_keeps_its_student_when_a_namesake_arrives(tmp_path):
    room = Classroom(tmp_path)
    monday = room.hand_in("monday/ana.ipynb", mean=1)
    tuesday = room.hand_in("tuesday/ana.ipynb", mean=2)
    for paths in ([monday], [monday, tuesday], [tuesday]):
        room.grade(*paths)
    assert room.column("total") == {"ana": "3", "ana (tuesday)": "4"}


def test_marks_follow_a_student_whose_name_is_revealed(tmp_path):
    room = Classroom(tmp_path)
    room.grade(room.hand_in("one/anon_Ab3xZ_880341_a.ipynb").parent)
    (student,) = room.column("total")
    room.mark(student, points="3")
    named = room.hand_in("two/synthetic_5012_880341_a.ipynb", notebook()).parent
    for _ in range(2):
        (only,) = room.grade(named).students
        assert (only.entry.identity.lms_id, room.column("total")) == ("5012", {student: "9"})


def test_marks_follow_revealed_students_who_handed_in_the_same_file(tmp_path):
    room = Classroom(tmp_path)
    for name in ("anon_Ab3xZ_880341", "anon_Cd4yW_880342"):
        folder = room.hand_in(f"one/{name}_a.ipynb").parent
    room.grade(folder)
    room.mark("anon_Cd4yW", points="3")
    for name in ("ana_5012_880342", "eva_5013_880341"):
        folder = room.hand_in(f"two/{name}_a.ipynb").parent
    students = room.grade(folder).students
    totals = {s.entry.identity.name: room.column("total")[s.key] for s in students}
    assert totals == {"ana": "9", "eva": "6"}


def test_forgetting_a_student(room):
    room.grade()
    report_class(room.out, forget=["empty"])
    assert list(room.column("total")) == ["ana", "Synthetic Ríos"]
    assert "feedback/empty.html" not in room.snapshot()


def test_no_submissions_is_an_error_and_makes_no_folder(tmp_path):
    room = Classroom(tmp_path)
    with pytest.raises(TareaError, match="No submission"):
        room.grade()
    assert not room.out.exists()


def test_the_command_grades_real_notebooks(tmp_path, monkeypatch):
    solution = read_assignment(shipped_course().source("bayes-1d")).bundle.solution
    room = Classroom(tmp_path)
    solved = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(solution)])
    room.hand_in("synthetic-01.ipynb", nbformat.writes(solved))
    room.hand_in("synthetic-02.ipynb", "")
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(grade, ["bayes-1d", "inbox", "--jobs", "1"])
    assert result.exit_code == 0, result.output
    room.out = tmp_path / "graded/bayes-1d"
    assert room.column("total") == {"synthetic-01": "20", "synthetic-02": ""}


def test_a_refused_students_page_is_in_the_language_of_the_class(room):
    room.hand_in("ana.ipynb", language="en")
    room.hand_in("eva.ipynb", "")
    room.grade()
    assert '<html lang="en"' in room.page("eva")
    room.hand_in("ivo.ipynb", language="es")
    room.hand_in("sol.ipynb", language="es")
    room.grade()
    assert '<html lang="es"' in room.page("eva") and '<html lang="en"' in room.page("ana")
