"""What a released kit stored opens whole. Each folder here was written by the commit it is named
after, with synthetic students, and is never made again."""

from pathlib import Path

from released.reading import column, page

RELEASED = Path(__file__).parent / "d4bfff2"
TOTALS = {
    "synthmar_5015": "3",
    "synthríos_5012": "4.5",
    "synthsol_5014": "5",
    "synthvega_5013": "2.5",
}


def assert_the_class_is_whole():
    assert column("total").items() >= TOTALS.items()
    assert column("late")["synthvega_5013"] == "late"
    assert column("Marker", "marks.csv")["synthríos_5012"] == "first"
    assert "Falta σ" in page("synthríos_5012") and 'lang="en"' in page("synthríos_5012")
    assert "Only the root is missing." in page("synthvega_5013")
    assert "No square root" in page("synthvega_5013")
    assert not any(column("check", "marks.csv").values())
    assert not any(column("check", "overrides.csv").values())
    assert not Path("graded/errors/edited").exists()


def test_a_class_folder_keeps_its_results_marks_and_overrides(tarea):
    for _ in range(2):
        assert "download/notes.txt" in tarea("report", "graded/errors")
        assert_the_class_is_whole()


def test_its_marks_are_there_without_the_sheets(tarea):
    for name in ("marks.csv", "overrides.csv"):
        Path("graded/errors", name).unlink()
    tarea("report", "graded/errors")
    assert column("total") == TOTALS | {"synthsol_5014": "3"}


def test_a_submission_zip_joins_it_and_its_uploads_are_graded_again(tarea, host):
    said = tarea("grade", "errors", RELEASED / "submission.zip")
    assert "5 graded now" in said
    assert_the_class_is_whole()
    assert column("rms")["submission"] == "3"
    assert "el cuadrado pesa más" in column("answer", "marks.csv")["submission"]


def test_a_course_audits_and_builds(tarea, host):
    assert "All 8 answers" in tarea("audit", "errors")
    tarea("build", "errors")
    assert len(list(Path("dist").glob("errors-*.zip"))) == 4
