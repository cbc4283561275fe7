"""Filling in Canvas's and Moodle's files."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.gradebooks import CANVAS, MOODLE, canvas_grades, grade_and_mark, moodle_grades, run
from tarea.gradebooks.gradebook import decimal_mark, read_points
from tarea.reports.publishing import report_class
from tarea.tables import Dialect


def test_canvas_gets_only_this_assignment_and_those_graded(room):
    room.hand_in("vegasynthetic_5014_3_a.ipynb", "")
    grade_and_mark(
        room,
        "ríossynthetic_5012_1_a.ipynb",
        "vegasynthetic_LATE_5013_2_a.ipynb",
        "solsynthetic_5015_4_a.ipynb",
        "ríossynthetic_6000_5_a.ipynb",
    )
    output = run(room, "canvas", CANVAS).output
    assert (room.out / "canvas.csv").read_bytes().decode() == (
        "Student,ID,SIS User ID,SIS Login ID,Section,Sample moments (73)\n"
        ",,,,,Manual Posting\n"
        "    Points Possible,,,,,20.00\n"
        '"Ríos, Synthetic",5012,0041,rios@uni.example,A,15.00\n'
        '"Vega, Synthetic",5013,0042,vega1@uni.example,A,15.00\n'
    )
    for said in ("11.00 -> 15.00", "(5015): excused", "no row has ID 6000", "The file is empty"):
        assert said in output
    assert "5099" not in output


def test_canvas_keeps_its_separator_and_decimal_comma(room):
    grade_and_mark(room, "5012.ipynb")
    head = "\ufeffLastName;FirstName;ID;Section;T1 (73)\r\n    Points Possible;;;;7,50\r\n"
    run(room, "canvas", head + "Ríos;Synthetic;5012;A;\r\n")
    assert (room.out / "canvas.csv").read_bytes().decode() == (
        head + "Ríos;Synthetic;5012;A;5,63\r\n"
    )


def test_an_id_saved_with_a_point_is_the_same_id(room):
    grade_and_mark(room, "ríossynthetic_5012_880341_a.ipynb")
    run(room, "canvas", CANVAS.replace(",5012,", ",5012.0,"))
    assert canvas_grades(room) == {"5012": "15.00"}


def test_an_unclear_column_is_asked_for(room):
    grade_and_mark(room, "5012.ipynb")
    text = CANVAS.replace("Sample moments", "Tarea 1")
    assert "\n  Quiz (70)\n  Tarea 1 (73)" in str(run(room, "canvas", text).exception)
    for column in ("73", "tarea 1", "Tarea 1 (73)"):
        assert "fills in Tarea 1 (73)" in run(room, "canvas", text, "--column", column).output


def test_unmarked_is_not_exported_as_zero(room):
    room.hand_in("5012.ipynb", mean=1)
    room.hand_in("5013.ipynb")
    room.grade()
    result = run(room, "canvas", CANVAS)
    assert (result.exit_code, (room.out / "canvas.csv").exists()) == (1, False)
    room.mark("5013", points="0")
    output = run(room, "canvas", CANVAS).output
    assert "5012: why" in output and "--automatic-only" in output
    assert canvas_grades(room) == {"5013": "12.00"}
    run(room, "canvas", CANVAS, "--automatic-only")
    assert canvas_grades(room) == {"5012": "10.00", "5013": "20.00"}


@pytest.mark.parametrize(
    "stem", ["synthetic_rios", "Rios, Synthetic", "41", "rios", "RIOS@uni.example"]
)
def test_a_loose_file_matches_by_name_number_or_login(room, stem):
    grade_and_mark(room, f"{stem}.ipynb")
    run(room, "canvas", CANVAS)
    assert canvas_grades(room) == {"5012": "15.00"}


def test_namesakes_and_rival_files_wait_for_the_instructor(room):
    grade_and_mark(room, "Synthetic Vega.ipynb", "5012.ipynb", "rios.ipynb")
    result = run(room, "canvas", CANVAS)
    assert result.exit_code == 1
    assert "could be Vega, Synthetic (5013) or Vega, Synthetic (5014)" in result.output
    assert "rios: Ríos, Synthetic (5012) also matches 5012" in result.output
    run(room, "canvas", CANVAS, "--match", "Synthetic Vega=5014", "--match", "rios=5012")
    assert canvas_grades(room) == {"5012": "15.00", "5014": "15.00"}


def test_the_folder_remembers_each_pair_until_it_is_given_another(room):
    grade_and_mark(room, "x.ipynb", "y.ipynb")
    for pairs, rows in [
        (["x=5013"], ["5013"]),
        (["y=5012"], ["5012", "5013"]),
        (["x=5014"], ["5012", "5014"]),
        (["y="], ["5014"]),
        ([], ["5014"]),
    ]:
        room.grade()
        run(room, "canvas", CANVAS, *(f"--match={pair}" for pair in pairs))
        assert sorted(canvas_grades(room)) == rows
    assert "x=5014 was not used" in run(room, "canvas", CANVAS.replace("5014", "5024")).output


def test_a_gradescope_group_reaches_each_member_but_no_namesake(room):
    metadata = """\
submission_1:
  :submitters:
  - {":name": Synthetic Vega, ":sid": '0043', ":email": other@home.example}
  - {":name": Synthetic Vega, ":email": vega1@uni.example}
  - {":name": Synthetic Ríos, ":sid": '0999', ":email": rios9@uni.example}
"""
    room.hand_in("submission_metadata.yml", metadata)
    grade_and_mark(room, "submission_1/a.ipynb")
    assert "member Synthetic Ríos" in run(room, "canvas", CANVAS).output
    assert canvas_grades(room) == {"5013": "15.00", "5014": "15.00"}


def test_moodle_gets_only_the_graded_rows_with_grades_and_empty_comments_filled(room):
    folders = ["Synthetic Ríos_37", "Synthetic Vega_38", "Synthetic Sol_39"]
    files = [f"{folder}_assignsubmission_file/a.ipynb" for folder in folders]
    grade_and_mark(room, *files, comment="a < b")
    output = run(room, "moodle", MOODLE).output
    expected = MOODLE.replace("Rojo,,", 'Rojo,"5,25",').replace('"2,00"', '"5,25"')
    expected = expected.replace("=1+1,", "'=1+1,why: a &lt; b").partition("Participante39")[0]
    assert (room.out / "moodle.csv").read_bytes().decode() == expected
    assert "(39): the grade is locked" in output and "Synthetic Paz (40)" in output


def test_a_moodle_group_number_is_not_taken_for_a_participant(room):
    grade_and_mark(room, "Azul_37_assignsubmission_file/a.ipynb")
    run(room, "moodle", MOODLE)
    assert moodle_grades(room) == {"38": "5,25", "40": "5,25"}
    assert "another name" in run(room, "moodle", MOODLE.replace("Grupo", "Ciudad")).output


def test_an_anonymous_english_worksheet(room):
    grade_and_mark(room, "Participant_37_assignsubmission_file/a.ipynb")
    head = "Identifier,Grade,Maximum Grade,Last modified (grade)\n"
    run(room, "moodle", head + "Participant 37,,100.00,-\n")
    assert (room.out / "moodle.csv").read_text() == head + "Participant 37,75.00,100.00,-\n"


@pytest.mark.parametrize(
    ("system", "text", "cause"),
    [
        ("canvas", MOODLE, "no row of headings"),
        ("moodle", CANVAS, "no row of headings"),
        ("canvas", CANVAS.replace("20.00", "0.00"), "no Points Possible"),
        ("moodle", MOODLE.replace("Calificación máxima", "Escala"), "rather than by a scale"),
    ],
    ids=["moodle as canvas", "canvas as moodle", "no points", "scale"],
)
def test_an_unusable_file_is_explained(room, system, text, cause):
    grade_and_mark(room, "5012.ipynb")
    assert cause in str(run(room, system, text).exception)


def test_bad_marks_or_a_file_in_the_way_stop_the_export(room):
    grade_and_mark(room, "5012.ipynb", points="9")
    assert "marks.csv, row 2" in str(run(room, "canvas", CANVAS).exception)
    room.mark("5012", points="1")
    (room.out / "canvas.csv").write_text("mine")
    assert "would be replaced" in str(run(room, "canvas", CANVAS).exception)
    assert (room.out / "canvas.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("points", "other", "grade"),
    [
        ("1,000.00", "", "750.00"),
        ("1.000,00", "", "750,00"),
        ("1\u202f000,00", "", "750,00"),
        ("1'000.00", "", "750.00"),
        ("1,000", "2.50", "750.00"),
        ("1.000", "2,50", "750,00"),
        ("1,000", "2,50", "0,75"),
    ],
)
def test_thousands_are_read_in_any_locale(room, points, other, grade):
    grade_and_mark(room, "5012.ipynb")
    head = "Student,ID,Section,Quiz (70),Sample moments (73)\n"
    head += f'Points Possible,,,"{other}","{points}"\n'
    output = run(room, "canvas", f'{head}Synthetic,5012,A,,"{points}"\n').output
    assert (
        canvas_grades(room) == {"5012": grade} and f"{points} -> ".replace("\u202f", " ") in output
    )


@settings(max_examples=200, derandomize=True)
@given(st.integers(0, 10**9), st.sampled_from([",.", ".,", " ,", "\xa0,", "'.", "_.", "_,"]))
def test_a_number_with_two_decimals_says_its_own_mark(cents, marks):
    cell = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks)).replace("_", "")
    assert decimal_mark(["EX", cell], Dialect()) == marks[1]
    assert read_points(cell, ".") == read_points(cell, ",") == cents / 100


@pytest.mark.parametrize("title", ["Quiz on moments", "Sample moments: resit", "moments 2"])
def test_a_title_that_only_mentions_the_assignment_is_not_taken_for_it(room, title):
    grade_and_mark(room, "5012.ipynb")
    text = CANVAS.replace("Sample moments", "Tarea 1").replace("Quiz", title)
    assert "Which column" in str(run(room, "canvas", text).exception)
    alone = f"Student,ID,Section,{title} (70)\nPoints Possible,,,5\nSynthetic,5012,A,\n"
    assert "Which column" in str(run(room, "canvas", alone).exception)
    for own in ("Práctica 2: los momentos", "HW3 - moments"):
        assert f"fills in {own}" in run(room, "canvas", text.replace("Tarea 1", own)).output
    run(room, "canvas", text, "--column", "73")
    assert "fills in Tarea 1 (73)" in run(room, "canvas", text).output


def test_an_export_is_called_out_of_date_until_it_is_made_again(room):
    grade_and_mark(room, "ríos_5012_880_a.ipynb")
    run(room, "canvas", CANVAS)
    assert room.grade().old_exports == []
    room.mark("ríos_5012", points="2")
    for _ in range(2):
        said = "\n".join(report_class(room.out).lines())
        assert "Out of date" in said and "canvas.csv" in said and "canvas-feedback.zip" in said
    assert "Out of date" not in run(room, "canvas", CANVAS).output
    assert report_class(room.out).old_exports == []
    room.mark("ríos_5012", points="")
    assert run(room, "canvas", CANVAS).exit_code == 1
    assert not list(room.out.glob("canvas*"))
