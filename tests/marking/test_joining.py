"""Marking in copies of the class folder, and merging them."""

import shutil
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from support.classes import Classroom
from support.marking import Tab, filled, scores, starter
from tarea.cli import main
from tarea.marking.joining import join
from tarea.marking_app.session import Session
from tarea.store.folder import key_of


@pytest.fixture(scope="module")
def unmarked(tmp_path_factory):
    return filled(tmp_path_factory.mktemp("unmarked"))


def copies(unmarked, root):
    rooms = [Classroom(root / name) for name in ("ours", "theirs")]
    for room in rooms:
        shutil.copytree(unmarked.out, room.out)
    return rooms


def merge(into, other, status=0):
    ended = CliRunner().invoke(
        main, ["merge", str(into.out), str(other.out)], catch_exceptions=False
    )
    assert ended.exit_code == status, ended.output
    return ended.output


def test_marks_rubrics_adjustments_and_sheets_come_together(unmarked, tmp_path):
    ours, theirs = copies(unmarked, tmp_path)
    Tab(ours.out).answer("ana").press("2").send(
        ".rubric li:nth-child(2) .editor form", points="1.5"
    )
    other = Tab(theirs.out, "other").answer("bea").press("2")
    other.answer("sol").send(".adder form", points="0.5", en="Partly.").press("4")
    other.answer("ana").send("#comment", comment="Well put.")
    other.open(f"student?student={key_of('eva')}").send("#adjust", points="1", reason="Helped.")
    theirs.mark("sol", "rms", points="1", reason="Close.")
    assert "conflict" not in merge(ours, theirs)
    assert ours.column("total") == {
        **dict.fromkeys(["ana", "bea", "ivo"], "9.5"),
        **{"eva": "9", "leo": "8", "sol": "6.5"},
    }
    assert "(+1.5)\nWell put." in ours.page("ana") and "Partly." in ours.page("sol")
    assert "other" in Tab(ours.out).answer("sol").text("#versions")
    assert "changes taken: 0" in merge(ours, theirs)


def test_where_both_marked_ours_stands_and_theirs_is_listed(unmarked, tmp_path):
    ours, theirs = copies(unmarked, tmp_path)
    Tab(ours.out).answer("ana").press("1")
    Tab(theirs.out, "other").answer("ana").send("#points", points="0.5")
    assert "2 by marker stands, and the copy's 0.5 by other does not" in merge(ours, theirs)
    assert "conflict" not in merge(theirs, ours)
    assert scores(ours) == scores(theirs) == {"ana": "2"}


def test_a_comment_is_not_taken_without_its_score(unmarked, tmp_path):
    ours, theirs = copies(unmarked, tmp_path)
    Tab(ours.out).answer("ana").press("f")
    Tab(theirs.out, "other").answer("ana").press("0").send("#comment", comment="Wrong.")
    assert "conflict" in merge(ours, theirs) and "Wrong." not in ours.page("ana")


@pytest.mark.parametrize("points", ["1", "0"])
def test_rubrics_that_count_in_opposite_ways_conflict(tmp_path, points):
    bare = filled(tmp_path, bundle=starter().model_copy(update={"guides": {}}))
    ours, theirs = copies(bare, tmp_path)
    Tab(ours.out).answer("ana").send(".adder form", points=points, en="Good.").press("1")
    Tab(theirs.out).answer("ana").send(".adder form", points="-1", en="Bad.").press("1")
    assert "The rubric of depth: two edits conflict" in merge(ours, theirs)
    assert scores(ours) == {"ana": points}


@pytest.mark.parametrize("way", [1, -1])
def test_marks_that_lose_an_item_removed_in_another_copy_are_listed(unmarked, tmp_path, way):
    rooms = removing, using = copies(unmarked, tmp_path)
    Tab(removing.out).answer("ana").send(".rubric li:nth-child(2) [name=remove]")
    Tab(using.out, "other").answer("bea").press("2")
    said = merge(*rooms[::way])
    for name in ("bea", "ivo"):
        assert f"{name}, depth: 1 by other is now (none), since its rubric was changed" in said


def test_a_read_only_copy_is_read_with_its_sheet_and_left_as_it_is(unmarked, tmp_path):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in theirs.out.rglob("*")}

    ours, theirs = copies(unmarked, tmp_path)
    Tab(theirs.out, "other").answer("ana").press("1")
    theirs.mark("sol", "rms", points="1", reason="Close.")
    for path in (theirs.out, *(before := contents())):
        path.chmod(0o555)
    merge(ours, theirs)
    assert (scores(ours), scores(ours, "rms")["sol"]) == ({"ana": "2"}, "1")
    Tab(ours.out).answer("sol", "rms").press("x")
    assert "changes taken: 0" in merge(ours, theirs) and contents() == before


def test_only_a_copy_of_this_class_is_merged(unmarked, tmp_path):
    other = Classroom(tmp_path)
    other.hand_in("ana.ipynb")
    other.grade()
    assert "holds the grades of moments" in merge(unmarked, other, status=1)
    assert "the folder itself" in merge(unmarked, unmarked, status=1)


STEPS = st.tuples(st.integers(0, 1), st.sampled_from(["ana", "sol"]), st.sampled_from("0123xcuim"))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(STEPS, max_size=12))
def test_copies_merged_both_ways_agree_and_keep_every_version(unmarked, steps):
    def ledgers():
        for side in sides:
            side.refresh()
        return [side.ledger for side in sides]

    def versions():
        histories = (
            h for each in ledgers() for marks in each.marks.values() for h in marks.values()
        )
        return [version for history in histories for version in history]

    with tempfile.TemporaryDirectory() as root:
        rooms = copies(unmarked, Path(root))
        sides = [Session(room.out, f"marker {n}") for n, room in enumerate(rooms)]
        done = ["", ""]
        for number, (at, name, step) in enumerate(steps):
            side = sides[at]
            entry, items = side.students[key_of(name)], list(side.rubric("depth").items)
            if step == "m":
                join(side.store, [rooms[1 - at].out], "lead")
                done[at] = ""
                continue
            with side.ledger.editing():
                action = side.action()
                if step in "123":
                    action.toggle(entry, "depth", items[int(step) - 1])
                elif step == "i":
                    action.set_item("depth", items[1], number / 8, {"en": "Edited."})
                elif step == "u":
                    action.undo(done[at] or "none")
                else:
                    changes = {"0": {"points": 0}, "x": {"points": None, "items": []}}
                    action.mark(entry, "depth", **changes.get(step, {"comment": str(number)}))
            done[at] = action.id
        before = versions()
        join(sides[0].store, [rooms[1].out], "lead")
        join(sides[1].store, [rooms[0].out], "lead")
        for entry in sides[0].students.values():
            ours, theirs = (each.scorecard(entry, sides[0].outline) for each in ledgers())
            assert ours == theirs and not any(mark.stale for mark in ours.marks.values())
        kept = [v for marks in ledgers()[0].marks.values() for h in marks.values() for v in h]
        assert all(version in kept for version in before)
