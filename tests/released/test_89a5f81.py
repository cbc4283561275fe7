"""What 89a5f81 stored opens whole: a one-file course, and a class with rubric marks, adjustments,
a late rule and a lent helper. Only the machine's path in it was replaced, by /srv/example."""

import shutil
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from released.reading import column, folder, page

RELEASED = Path(__file__).parent / "89a5f81"
STUDENTS = ALBA, BRUNO, CANO, DIEZ, EGEA = (
    "synthalba_6011",
    "synthbruño_6012",
    "synthcano_6013",
    "synthdiez_6014",
    "synthegea_6015",
)
GRADES = {
    "centre": ["2", "0", "2", "2", "2"],
    "variance": ["3", "3", "3", "3", "1.5"],
    "span": ["2", "2", "2", "0", "2"],
    "doubled": ["1", "1", "0", "1", "1"],
    "squares": ["2", "1", "0", "0.5", ""],
    "adjustment": ["1", "-0.5", "", "", ""],
    "late": ["", "", "late", "", ""],
    "late_deduction": ["", "", "2", "", ""],
    "total": ["11", "6.5", "5", "6.5", "6.5"],
}
PAGES = {
    ALBA: ["Says that the signs would cancel.", "Says that far values weigh more.", "a misprint"],
    BRUNO: ["Says that the signs would cancel.", "a value at 3σ?", "No name on the notebook."],
    CANO: ["Speed is not the reason.", "2 days late"],
    DIEZ: ["Positive, but why does that matter?"],
    EGEA: ["Only the division is missing.", "Sum for mean"],
}


def assert_the_class_is_whole():
    for heading, cells in GRADES.items():
        assert [column(heading)[student] for student in STUDENTS] == cells, heading
    for student, phrases in PAGES.items():
        for phrase in phrases:
            assert phrase in page(student)
    assert "Says that far values weigh more." not in page(BRUNO)
    assert [student for student in STUDENTS if "a correct version of" in page(student)] == [BRUNO]
    assert column("comment", "marks.csv")[BRUNO] == "And what of a value at 3σ?"
    assert not any(column("check", "marks.csv").values())
    assert not any(column("check", "overrides.csv").values())
    assert not (folder() / "edited").exists()


def test_a_class_folder_opens_whole(tarea):
    for _ in range(2):
        tarea("report", "graded/spread")
        assert_the_class_is_whole()


def test_its_marks_are_there_without_the_sheets_and_pages(tarea):
    for name in ("marks.csv", "overrides.csv", "grades.csv"):
        (folder() / name).unlink()
    shutil.rmtree(folder() / "feedback")
    tarea("report", "graded/spread")
    assert_the_class_is_whole()


def test_its_late_rule_keeps_the_times_and_the_extension(tarea):
    tarea("late", "graded/spread", "--extend", f"{DIEZ}=")
    assert column("late_deduction").items() >= {CANO: "2", DIEZ: "2"}.items()


def test_grading_again_keeps_the_marks(tarea, host, no_bytecode):
    cells = [new_code_cell("def centre(x):\n    return x - x.mean()")]
    nbformat.write(new_notebook(cells=cells), "synthfaro.ipynb")
    # Another limit has the stored uploads graded again, even by the kit that stored them.
    said = tarea("grade", "spread", "synthfaro.ipynb", "--timeout", 20, "--jobs", 1)
    assert "6 graded now" in said
    assert column("total")["synthfaro"] == "2"
    assert_the_class_is_whole()


def test_a_one_file_course_audits_and_builds(tarea, host):
    said = tarea("audit", "spread", "--jobs", 1)
    assert all(question in said for question in ("centre", "variance", "span", "doubled"))
    tarea("build", "spread")
    assert len(list(Path("dist").glob("spread-*.zip"))) == 2
