"""No edit is ignored, and nothing that a person entered goes without a line that shows it."""

import copy
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.classes import Classroom
from tarea.reports.publishing import report_class

STUDENTS = ["ana", "eva", "luis", "sol"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("graded"))
    for student in STUDENTS:
        room.hand_in(f"{student}.ipynb", mean=1)
    room.grade()
    return room


def copy_of(graded, root):
    room = Classroom(root)
    shutil.copytree(graded.out, room.out)
    return room


@pytest.fixture
def room(graded, tmp_path):
    return copy_of(graded, tmp_path)


class Copy:
    """A sheet that someone has open, or has taken away to mark."""

    def __init__(self, room, name="marks.csv"):
        self.room, self.name, self.rows = room, name, room.rows(name)

    def type(self, student, **cells):
        for row in self.rows:
            row.update({heading: "" for heading in cells if heading not in row})
        next(row for row in self.rows if row["student"] == student).update(cells)
        return self

    def backup(self):
        other = copy.copy(self)
        other.rows = copy.deepcopy(self.rows)
        return other

    def report(self):
        self.room.save(self.name, self.rows)
        summary = report_class(self.room.out)
        assert not summary.mark_problems
        return "\n".join(summary.notices)


def points(room):
    return {student: cell for student, cell in room.column("why").items() if cell}


@pytest.mark.parametrize("others", [[], ["eva"], ["eva", "luis"]])
def test_an_override_emptied_in_the_open_sheet_is_withdrawn(room, others):
    sheet = Copy(room, "overrides.csv")
    for student in ("ana", *others):
        sheet.type(student, points="4", reason="A typo.")
    sheet.report()
    said = sheet.type("ana", points="", reason="").report()
    assert {s for s, cell in room.column("mean").items() if cell == "4"} == set(others)
    assert "the mark 4 is now (none)" in said and "'A typo.' is now (none)" in said


def test_saving_another_copy_twice_withdraws_nothing(room):
    first, second = Copy(room), Copy(room)
    first.type("ana", points="1").report()
    second.type("eva", points="2").report()
    for sheet in (second, first, first, second):
        sheet.report()
    assert points(room) == {"ana": "1", "eva": "2"}


@pytest.mark.parametrize("cells", [{"points": ""}, {"points": "", "reason": ""}])
def test_an_emptied_override_is_withdrawn_with_its_reason(room, cells):
    Copy(room, "overrides.csv").type("ana", points="4", reason="A typo.").report()
    sheet = Copy(room, "overrides.csv")
    assert "the mark 4 is now (none)" in sheet.type("ana", **cells).report()
    sheet.report()
    assert room.column("mean")["ana"] == "1" and "A typo." not in room.page("ana")
    sheet.type("ana", points="3", reason="A typo.").report()
    assert room.column("notes")["ana"] == "mean overridden: A typo."


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("name", "text"), [("marks.csv", "comment"), ("marks.csv", "Marker")])
def test_two_people_fill_different_cells_of_a_row(room, order, name, text):
    for sheet in [Copy(room).type("ana", **{text: "Good."}), Copy(room).type("ana", points="3")][
        ::order
    ]:
        sheet.report()
    assert (points(room), room.column(text, name)["ana"]) == ({"ana": "3"}, "Good.")


def test_one_gives_the_reason_and_another_the_override(room):
    first, second = Copy(room, "overrides.csv"), Copy(room, "overrides.csv")
    first.type("ana", reason="A typo.").report()
    second.type("ana", points="4").report()
    assert room.column("notes")["ana"] == "mean overridden: A typo."


def test_two_people_go_on_marking_their_own_copies(room):
    first, second = Copy(room), Copy(room)
    first.type("ana", points="1").type("eva", points="1").report()
    second.type("luis", points="2").type("sol", points="2").report()
    first.type("eva", points="3").report()
    second.type("sol", points="0").report()
    assert points(room) == {"ana": "1", "eva": "3", "luis": "2", "sol": "0"}


@pytest.mark.parametrize("shared", [{"Marker": "A"}, {"points": "2"}])
def test_copies_that_began_with_the_same_edits_undo_nothing_of_each_other(room, shared):
    first = Copy(room).type("ana", **shared).type("sol", **shared)
    second = first.backup()
    first.type("eva", points="1").report()
    second.type("luis", points="3").report()
    assert points(room).items() >= {("eva", "1"), ("luis", "3")}


def test_a_sheet_that_was_left_in_place_can_be_corrected_freely(room):
    sheet = Copy(room).type("ana", points="abc").type("eva", points="1")
    room.save("marks.csv", sheet.rows)
    assert report_class(room.out).mark_problems
    sheet.type("ana", points="2").type("eva", points="2").report()
    assert points(room) == {"ana": "2", "eva": "2"}


@pytest.mark.parametrize("heading", ["Comment", "reason", "Student", "ID", "Check", "automatic"])
def test_a_column_of_ones_own_is_never_taken_for_ours(room, heading):
    sheet = Copy(room).type("ana", points="3")
    sheet.rows = [{heading: "Private."} | row for row in sheet.rows]
    assert sheet.report() == "" and points(room) == {"ana": "3"}
    assert room.column(heading, "marks.csv")["ana"] == "Private."
    assert "Private." not in room.page("ana")


def test_a_true_conflict_keeps_the_current_mark_and_the_other_sheet(room):
    older = Copy(room)
    Copy(room).type("ana", points="3").report()
    Copy(room).type("ana", points="1").report()
    said = older.type("ana", points="2").type("sol", points="2").report()
    assert points(room) == {"ana": "1", "sol": "2"}
    assert "The mark 1 stands, and the sheet's 2 does not" in said and "edited" in said
    assert room.column("points", "edited/marks.csv")["ana"] == "2"


def test_of_two_copies_of_one_sheet_the_later_counts_and_what_it_replaces_is_shown(room):
    first, second = Copy(room), Copy(room)
    first.type("ana", points="1").type("eva", points="1").report()
    assert "ana, why: the mark 1 is now 2" in second.type("ana", points="2").report()
    assert points(room) == {"ana": "2", "eva": "1"}


@pytest.mark.parametrize("reopened", [False, True])
def test_a_copy_put_back_is_shown_and_undoes_nothing(room, reopened):
    sheet = Copy(room).type("ana", points="1")
    kept = sheet.backup()
    sheet.report()
    (Copy(room) if reopened else sheet).type("ana", points="3").report()
    said = kept.report()
    assert points(room) == {"ana": "3"}
    assert ("opened before some marks changed" if reopened else "the mark is 3, not 1") in said


def test_a_row_added_by_hand_counts_once(room):
    sheet = Copy(room).type("ana", points="1", id="")
    sheet.report()
    Copy(room).type("ana", points="").report()
    sheet.report()
    assert points(room) == {}


def test_a_copy_from_halfway_withdraws_nothing(room):
    sheet = Copy(room).type("ana", points="1").type("eva", points="1")
    halfway = sheet.backup()
    sheet.type("luis", points="2").type("sol", points="2").report()
    assert "an earlier value in 2 of its cells" in halfway.report()
    assert len(points(room)) == 4


def test_a_column_of_ones_own_outlives_other_copies_and_the_sheet(room):
    other = Copy(room)
    Copy(room).type("ana", Marker="=A", name_="-1", Notes="ask").report()
    other.type("eva", points="2").report()
    (room.out / "marks.csv").unlink()
    room.grade(room.hand_in("zoe.ipynb"))
    row = room.rows("marks.csv")[0]
    assert (row["Marker"], row["name_"], row["Notes"]) == ("'=A", "-1", "ask")


def test_deleting_that_column_removes_it_and_shows_what_it_held(room):
    Copy(room).type("ana", Notes="ask").report()
    sheet = Copy(room)
    for row in sheet.rows:
        del row["Notes"]
    assert "'ask' is now (none)" in sheet.report()
    assert "Notes" not in room.rows("marks.csv")[0]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("overrides.csv", {"automatic": "3.5"}),
        ("marks.csv", {"answer": "Because. Worth 3.5"}),
        ("marks.csv", {"out_of": "3.5"}),
        ("marks.csv", {"check": "3.5?"}),
    ],
)
def test_typing_where_it_does_not_count_is_shown(room, name, cells):
    said = Copy(room, name).type("ana", **cells).report()
    assert "3.5" in said and "does not count" in said and (room.out / "edited" / name).exists()


def test_a_title_above_the_headings_is_set_aside(room):
    path = room.out / "marks.csv"
    path.write_text("Be kind\n" + path.read_text(encoding="utf-8-sig"), encoding="utf-8")
    shown, where = report_class(room.out).notices
    assert "Be kind" in shown and "edited" in where
    assert "Be kind" in (room.out / "edited/marks.csv").read_text(encoding="utf-8")


def test_the_marks_of_a_forgotten_student_are_shown(room):
    room.mark("ana", points="3", comment="Good.")
    assert "3, 'Good.' does not count" in report_class(room.out, forget=["ana"]).notices[0]


EDITS = st.tuples(st.sampled_from(STUDENTS[:3]), st.sampled_from(["points", "comment", "Mine"]))
TURNS = st.tuples(
    st.integers(0, 1), st.booleans(), st.dictionaries(EDITS, st.booleans(), max_size=3)
)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(TURNS, min_size=1, max_size=6))
def test_whatever_two_people_do_each_entry_counts_or_is_shown(graded, turns):
    with tempfile.TemporaryDirectory() as scratch:
        room = copy_of(graded, Path(scratch))
        values = (f"{n / 100 + 1.01:.2f}" for n in range(0, 99, 2))
        sheets = [Copy(room), Copy(room)]
        for person, reopens, edits in turns:
            before = Copy(room).rows
            sheet = sheets[person] = Copy(room) if reopens else sheets[person]
            typed = set()
            for (student, column), fills in edits.items():
                value = ("" if column == "points" else "x") + next(values) if fills else ""
                sheet.type(student, **{column: value})
                typed.add(value)
            said, after = sheet.report(), str(Copy(room).rows)
            earlier = {row.get(c, "") for row in before for c in ("points", "comment", "Mine")}
            assert not [value for value in typed | earlier if value not in after + said]
