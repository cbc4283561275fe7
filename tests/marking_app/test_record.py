"""The record says what happened, and an action changes only what its marker saw."""

import json

import pytest

from support.marking import ANSWERS, Tab, filled, resubmit, scores, student
from support.pages import thumbnail
from tarea.records import Result
from tarea.reports.publishing import report_class
from tarea.store.folder import Folder, key_of
from tarea.store.lateness import LateRule, read_lateness

SECOND = ".rubric li:nth-child(2)"


@pytest.fixture
def room(tmp_path):
    return filled(tmp_path)


@pytest.fixture
def tab(room):
    return Tab(room.out)


def versions(tab):
    return [" ".join(item.get_text().split()) for item in tab.page.select("#versions li")]


@pytest.mark.parametrize("points", ["0.5", "0"])
def test_an_item_that_another_has_used_since_is_not_undone(room, tab, points):
    added = tab.answer("ana").send(".adder form", points=points, en="Partly.").action
    Tab(room.out, "other").answer("sol").press("2", "4")
    assert "left as it is" in tab.undo(added).said
    assert scores(room) and "Partly." in room.page("sol")


@pytest.mark.parametrize("control", [f"{SECOND} [name=remove]", "#start"])
def test_a_rubric_is_not_changed_over_marks_that_its_page_did_not_count(room, tab, control):
    Tab(room.out, "other").answer("ana").press("1")
    tab.answer("ana")
    Tab(room.out, "other").answer("sol").press("2")
    assert "changed meanwhile" in tab.send(control).said
    assert scores(room) == {"ana": "2", "sol": "1"}


def test_an_item_is_not_applied_at_points_that_its_page_did_not_show(room, tab):
    tab.answer("ana")
    Tab(room.out, "other").answer("sol").send(f"{SECOND} .editor form", points="0.25")
    assert "changed meanwhile" in tab.press("2").said and scores(room) == {}


def test_an_open_sheet_is_corrected_twice_while_the_app_changes_other_marks(room, tab):
    def save(**points):
        for row in rows:
            row["points"] = points.get(row["student"], row["points"])
        room.save("marks.csv", rows)
        return "\n".join(report_class(room.out).notices)

    rows = room.rows("marks.csv")
    save(ana="1", sol="1", eva="1", bea="1")
    tab.answer("ana").press("x").answer("sol").press("f")
    assert "conflict" not in save(eva="0.5") + save(bea="1.5", eva="0")
    assert scores(room) == {"bea": "1.5", "eva": "0", "sol": "2"}
    assert "ana, depth: two edits conflict" in save(ana="2")
    assert "ana" not in scores(room)


def plotted(seed, printed="1", *, is_above):
    """Their answer has code with its output, or else a plot stands above the question."""
    png = {"image/png": thumbnail(seed).partition(",")[2]}
    outputs = [{"output_type": "display_data", "data": png}] * is_above
    cell = {"cell_type": "code", "source": "show()", "outputs": outputs or [{"text": printed}]}
    return student("ana", ANSWERS["ana"], **{"above" if is_above else "more": [cell]})


@pytest.mark.parametrize(
    ("is_above", "seed", "is_flagged"), [(True, 2, True), (True, 1, False), (False, 1, True)]
)
def test_the_same_text_with_another_plot_or_output_is_checked(tmp_path, is_above, seed, is_flagged):
    room = filled(tmp_path, [plotted(1, is_above=is_above)])
    tab = Tab(room.out).answer("ana").press("f")
    identity, upload, result = plotted(seed, "2", is_above=is_above)
    for _ in range(2):
        resubmit(room, identity, upload | {"notes.txt": b"Again."}, result)
        assert bool(scores(room, "notes")) == is_flagged
    tab.answer("ana").press(*"k" * is_flagged)
    resubmit(room, identity, upload | {"notes.txt": b"Again."}, result)
    assert (scores(room), scores(room, "notes")) == ({"ana": "2"}, {})


def test_history_has_each_versions_own_items_points_and_marker(room, tab):
    tab.answer("sol").press("2")
    other = Tab(room.out, "other").answer("ana")
    other.send(f"{SECOND} .editor form", points="1.5", en="Nearly.")
    other.send(f"{SECOND} .editor form", en="Close.")
    assert "marker" in other.open("answers?question=depth").text("tbody tr:last-child")
    other.answer("ana").send(f"{SECOND} [name=remove]")
    removed, reworded, raised, given = versions(tab.answer("sol"))
    assert given.startswith("1 marker") and given.endswith("does not explain it. (+1)")
    assert raised.startswith("1.5 after a change of the rubric by other")
    assert raised.endswith("Nearly. (+1.5)") and reworded.endswith("Close. (+1.5)")
    assert removed.startswith("– after") and "Close" not in removed


def test_a_ledger_of_version_2_has_its_history_and_its_open_sheet(room, tab):
    rows = room.rows("marks.csv")
    rows[0]["points"] = "1"
    room.save("marks.csv", rows)
    report_class(room.out)
    tab.answer("ana").press("x").answer("sol").press("2")
    stored = json.loads((path := room.out / ".tarea/marks.json").read_bytes())
    (mark,) = stored["marks"]["sol"]["depth"]
    mark["at"] = "2020-01-01T00:00:00+00:00"
    del mark["applied"]
    del stored["rows_read"]
    copies = list(stored.pop("last_sheets").values())
    stored |= {"format": 2, "copies": copies, "left_in_place": ["marks.csv"]}
    path.write_text(json.dumps(stored))
    tab.answer("sol").send(f"{SECOND} .editor form", points="1.5", en="Nearly.")
    assert versions(tab)[-1].endswith("does not explain it. (+1)")
    room.save("marks.csv", rows)
    report_class(room.out)
    assert scores(room) == {"sol": "1.5"}


def test_an_emptied_override_takes_its_reason_along(room, tab):
    tab.answer("sol", "rms").send("#override", points="2", comment="Only the root.")
    tab.open(f"student?student={key_of('sol')}")
    assert "Override Only the root. 2 / 3" in tab.text("#scores")
    assert "The tests gave 0 / 3" in tab.text(".question")
    tab.answer("sol", "rms").send("#override", points="")
    assert scores(room, "rms")["sol"] == "0" and "Only the root." not in room.page("sol")


def test_what_could_not_be_graded_is_scored_on_one_screen_and_its_bonus_waits(tmp_path):
    identity, upload, _ = student("ana", "It learns the noise.")
    room = filled(tmp_path, [(identity, upload, Result(status="held"))])
    tab = Tab(room.out).open(f"student?student={key_of('ana')}")
    assert "It learns the noise." in tab.text("#cells")
    tab.send("#adjust", points="1", reason="Found a typo.")
    assert "Counts once there is a total" in tab.text("#scores")
    assert not scores(room, "adjustment") and not scores(room, "notes")
    assert "Found a typo." not in room.page("ana") + (room.out / "report.html").read_text("utf-8")
    given = {"rms": "3", "means": "2", "tree": "1", "choice": "0", "depth": "1,5"}
    given = {f"points:{question}": points for question, points in given.items()}
    assert "Give a reason" in tab.send("#by-hand", **given).said
    assert "as a number" in tab.send("#by-hand", comment="Run by hand.").said
    assert "0 to 2" in tab.send("#by-hand", **given | {"points:tree": "9"}, comment="Run.").said
    assert not scores(room, "rms")
    tab.send("#by-hand", **given, comment="Run by hand.").send("#by-hand", comment="Seen in class.")
    assert scores(room, "total") == {"ana": "8.5"} and "Found a typo." in room.page("ana")
    assert "Seen in class." in room.page("ana") and "Run by hand." not in room.page("ana")
    assert tab.undo().text("#by-hand #comment") == "Run by hand."


def test_an_extension_is_given_changed_and_taken_away(tmp_path):
    identity, *rest = student("ana", "Noise.")
    rule = LateRule(due="2031-03-02T14:00+01:00", zone="Europe/Madrid", per_day="1")
    identity.handed_in = rule.due.replace(day=5, hour=12)
    room = filled(tmp_path, [(identity, *rest)])
    rule.save(Folder(room.out))
    tab, other = (Tab(room.out).open(f"student?student={key_of('ana')}") for _ in range(2))
    assert "Choose the day" in tab.send("#extend").said
    assert scores(room, "late_deduction") == {"ana": "3"}
    tab.send("#extend", day="2031-03-04")
    assert str(read_lateness(Folder(room.out)).extensions["ana"]) == "2031-03-04 23:59:00+01:00"
    assert scores(room, "late_deduction") == {"ana": "1"}
    assert "changed meanwhile" in other.send("#extend [name=always]").said
    other.send("#extend [name=always]")
    assert scores(room, "late_deduction") == {}
    other.send("#extend [name=remove]")
    assert scores(room, "late_deduction") == {"ana": "3"}
