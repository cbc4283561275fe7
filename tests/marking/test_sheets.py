"""Marks and overrides, through all that happens to a sheet."""

import pytest

from support.classes import Classroom
from tarea.marking import sheets
from tarea.reports.publishing import report_class


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("007.ipynb", why='Two lines,\n"quoted"; σ')
    room.hand_in("7.ipynb", why="=1+1")
    room.hand_in("Łucía.ipynb", mean=1)
    room.hand_in("empty.ipynb", "")
    room.grade()
    return room


def merged(room):
    summary = report_class(room.out)
    assert summary.mark_problems == []
    return {s.key: s.scorecard.points("why") for s in summary.students if s.key != "empty"}


def test_marks_reach_totals_and_pages_without_the_submissions(room):
    assert room.column("answer", "marks.csv")["7"] == "'=1+1"
    room.mark("007", points="2.5", comment="Say more.")
    room.mark("7", points="0")
    room.inbox.rename(room.root / "gone")
    report_class(room.out)
    assert room.column("total") == {"007": "8.5", "7": "6", "empty": "", "Łucía": "3"}
    assert room.column("unmarked") == {"007": "", "7": "", "empty": "", "Łucía": "why"}
    assert "Say more." in room.page("007")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
@pytest.mark.parametrize("separator", ";\t,")
def test_a_sheet_saved_by_a_spanish_spreadsheet(room, separator, encoding):
    room.mark("7", points="1", comment="- Falta σ")
    report_class(room.out)
    rows = room.rows("marks.csv")
    rows[0].update(student="7", points="2,5", comment="Más precisión; ¿por qué?")
    rows[1].update(points="1,25", comment=rows[1]["comment"].lstrip("'"))
    rows[2].update(points="3,00")
    room.save("marks.csv", rows[::-1], separator, encoding)
    assert merged(room) == {"007": 2.5, "7": 1.25, "Łucía": 3}
    assert "Más precisión; ¿por qué?" in room.page("007")
    assert "- Falta σ" in room.page("7")
    assert room.rows("marks.csv", separator)[0]["points"] == ("2,5" if separator == ";" else "2.5")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"points": "4,5"}, "4.5 is outside 0 to 4"),
        ({"points": "-1"}, "-1 is outside 0 to 4"),
        ({"points": "02-may"}, "not a number"),
        ({"points": "nan"}, "not a number"),
        ({"points": "1", "id": "", "question": "wy"}, "no question called 'wy'"),
        ({"points": "1", "id": ""}, "'7' could be"),
        ({"points": "1", "id": "oops"}, "id has been changed"),
    ],
)
def test_a_bad_row_is_named_and_left_while_the_rest_count(room, cells, cause):
    rows = room.rows("marks.csv")
    rows[0].update(points="2")
    rows[1].update(cells)
    room.save("marks.csv", rows)
    (problem,) = room.grade().mark_problems
    assert problem.startswith("marks.csv, row 3 (7, ") and cause in problem
    assert room.rows("marks.csv") == rows
    assert (room.column("why")["007"], room.column("why")["7"]) == ("2", "")


def test_marks_are_written_so_that_a_spanish_spreadsheet_leaves_them_alone(room):
    room.mark("7", points="0.125", comment="1/2")
    report_class(room.out)
    row = room.rows("marks.csv")[1]
    assert (row["points"], row["comment"]) == ("0.1250", "'1/2")
    room.mark("7", points="1")
    assert report_class(room.out).students[1].scorecard.marks["why"].comment == "1/2"


def test_a_changed_answer_keeps_its_mark_flagged_until_confirmed(room):
    room.mark("7", points="3")
    room.mark("007", points="2")
    room.hand_in("7.ipynb", why="New thoughts.")
    room.hand_in("007.ipynb", mean=0, why='Two lines,\n"quoted"; σ')
    for _ in range(2):
        room.grade(version="2")
        assert room.column("why")["7"] == "3"
        assert [s for s, cell in room.column("check", "marks.csv").items() if cell] == ["7"]
    room.mark("7", check="OK")
    assert not any(student.stale for student in report_class(room.out).students)


def test_a_mark_typed_beside_the_earlier_answer_is_flagged(room):
    still_open = room.rows("marks.csv")
    room.hand_in("7.ipynb", why="New thoughts.")
    room.grade()
    still_open[1]["points"] = "3"
    room.save("marks.csv", still_open)
    assert [s.key for s in report_class(room.out).students if s.stale] == ["7"]


def test_older_copies_and_deleted_rows_lose_nothing(room):
    copies = [room.rows("marks.csv")]
    for points in ("1", "2"):
        room.mark("7", points=points)
        copies.append(room.rows("marks.csv"))
        report_class(room.out)
        copies.append(room.rows("marks.csv"))
    for copy in [*copies, copies[0][:1]]:
        room.save("marks.csv", copy)
        assert merged(room)["7"] == 2
    (room.out / "marks.csv").unlink()
    assert merged(room)["7"] == 2
    assert room.column("points", "marks.csv")["7"] == "2"


def test_a_sheet_left_open_can_go_on_being_edited(room):
    still_open = room.rows("marks.csv")
    for points in (3, 4, 2, "", 2):
        still_open[1]["points"] = points
        room.save("marks.csv", still_open)
        assert merged(room)["7"] == (points or None)


def test_emptying_a_mark_withdraws_it_and_an_older_copy_does_not_bring_it_back(room):
    room.mark("7", points="3")
    report_class(room.out)
    copy = room.rows("marks.csv")
    room.mark("7", points="")
    assert report_class(room.out).notices == ["7, why: the mark 3 is now (none)."]
    room.save("marks.csv", copy)
    assert merged(room)["7"] is None


def test_saving_while_the_class_is_graded(room):
    room.hand_in("zoe.ipynb")
    room.grade(before_each=lambda student: room.mark("7", points="3"))
    assert room.column("points", "marks.csv") == {"007": "", "7": "3", "Łucía": "", "zoe": ""}


def test_saving_between_the_reading_and_the_rewriting(room, monkeypatch):
    write_table = sheets.write_table

    def save_first(*arguments):
        monkeypatch.undo()
        room.mark("7", points="3")
        return write_table(*arguments)

    room.mark("007", points="1")
    monkeypatch.setattr(sheets, "write_table", save_first)
    assert merged(room) == {"007": 1, "7": 3, "Łucía": None}


def test_two_rows_that_disagree_are_both_held_back(room):
    rows = room.rows("marks.csv")
    room.save("marks.csv", [{**rows[2], "points": "1"}, {**rows[2], "points": "2"}])
    assert "row 2 gives the same answer" in report_class(room.out).mark_problems[0]
    assert room.column("why")["Łucía"] == ""


def test_the_instructors_own_columns_and_rows_are_kept(room):
    rows = [
        {**row, "points": "1", "Marker": f"TA {row['student']}"} for row in room.rows("marks.csv")
    ]
    room.save("marks.csv", [*rows, {"question": "Rubric: be kind"}])
    report_class(room.out)
    assert room.column("Marker", "marks.csv")["7"] == "TA 7"
    assert "be kind" in (room.out / "edited/marks.csv").read_text(encoding="utf-8")


def test_an_unreadable_sheet_is_left_alone(room):
    (room.out / "marks.csv").write_bytes(b"PK\x03\x04")
    assert "workbook" in room.grade().mark_problems[0]
    assert (room.out / "marks.csv").read_bytes() == b"PK\x03\x04"


def test_a_mark_above_a_lowered_maximum_stops_counting(room):
    room.mark("7", points="4")
    assert "outside 0 to 2" in room.grade(version="2", why_points=2).mark_problems[0]
    assert room.column("unmarked")["7"] == "why"


def test_an_override_needs_a_reason_and_is_flagged_when_the_score_moves(room):
    room.mark("Łucía", "mean", points="3.5")
    assert "needs a reason" in report_class(room.out).mark_problems[0]
    room.mark("Łucía", "mean", reason="Only a typo.")
    report_class(room.out)
    assert room.column("notes")["Łucía"] == "mean overridden: Only a typo."
    assert "Only a typo." in room.page("Łucía")
    room.grade(version="2", penalty=1)
    assert room.column("total")["Łucía"] == "5.5"
    assert "mean changed since" in room.column("notes")["Łucía"]


def test_overrides_score_what_could_not_be_graded(room):
    room.mark("empty", "mean", points="4", reason="Shown in class.")
    report_class(room.out)
    assert room.column("total")["empty"] == ""
    room.mark("empty", "spread", points="1", reason="Shown in class.")
    report_class(room.out)
    room.mark("empty", points="2")
    report_class(room.out)
    assert (room.column("status")["empty"], room.column("total")["empty"]) == ("overridden", "7")


def test_sheets_carry_over_to_a_new_folder(room):
    room.mark("7", points="3")
    report_class(room.out)
    sheet = room.rows("marks.csv")
    room.out = room.root / "again"
    room.grade()
    room.save("marks.csv", sheet)
    assert merged(room)["7"] == 3
