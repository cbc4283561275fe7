"""Two tabs, an open sheet and a merged copy: no mark changes without its author's action or a
line that shows it. Each tab acts on the page that it last loaded, however old that is."""

import random
import shutil

import pytest

from support.classes import Classroom
from support.marking import ANSWERS, Tab, filled, student
from tarea.marking.joining import join
from tarea.marking.ledger import Ledger
from tarea.marking.sheets import collect_marks
from tarea.store.entries import open_class
from tarea.store.folder import Folder
from tarea.tables import read_number

NAMES = ["ana", "bea", "ivo"]
TWINS = {"bea", "ivo"}


@pytest.fixture(scope="module")
def unmarked(tmp_path_factory):
    return filled(tmp_path_factory.mktemp("unmarked"), [student(n, ANSWERS[n]) for n in NAMES])


def marks(room):
    """What each student would be told, and the score and items that were chosen for them."""
    ledger = Ledger(Folder(room.out))
    latest = {name: ledger.history(name, "depth")[-1] for name in NAMES}
    return {
        name: {
            "points": mark.score,
            "comment": mark.comment,
            "chosen": (mark.points, mark.items),
            "items": ledger.rubric("depth").comment(mark.replace(comment="", points=None), "en"),
        }
        for name, mark in latest.items()
    }


def changed(before, after):
    return {name for name in NAMES if before[name] != after[name]}


class Marker:
    def __init__(self, room, rng):
        self.room, self.rng, self.tab, self.done = room, rng, Tab(room.out), []
        self.look()

    def look(self):
        self.name = self.rng.choice(NAMES)
        self.tab.answer(self.name)
        self.saw = marks(self.room)

    def undo(self):
        if not self.done:
            return
        (action, moved), before = self.done.pop(), marks(self.room)
        self.tab.undo(action)
        self.saw = marks(self.room)
        assert changed(before, self.saw) <= moved

    def act(self):
        tab, rng, before = self.tab, self.rng, marks(self.room)
        in_view = TWINS if tab.page.select("#together") else {self.name}
        items = [f"#{item['id']}" for item in tab.page.select(".rubric li")]
        item, words = rng.choice(items or [""]), f"Said {rng.random()}"
        kind = rng.choice(["apply"] * 5 + ["edit", "edit", "remove", "add", "score", "comment"])
        if kind == "add" or not item:
            tab.send(".adder form", points=rng.choice(["0", "0.5"]), en=words)
        elif kind == "apply":
            tab.send(f"{item} .item")
        elif kind == "score":
            tab.send(rng.choice(["#zero", "#full", *["#clear"] * len(tab.page(id="clear"))]))
        elif kind == "comment":
            tab.send("#remark", comment=words)
        else:
            text = tab.text(f"{item} .verbatim")
            in_view = {name for name in NAMES if text in self.saw[name]["items"]}
            button = "[name=remove]" if kind == "remove" else ".editor form"
            tab.send(f"{item} {button}", points=str(rng.randrange(9) / 4), en=words)
        moved = changed(before, after := marks(self.room))
        assert moved <= in_view and not (moved and tab.said)
        if kind not in ("edit", "remove"):
            assert not moved & changed(self.saw, before)
        self.done += [(tab.action, moved)] if tab.action else []
        self.saw = after


class Sheet:
    def __init__(self, room, rng):
        self.room, self.rng = room, rng
        self.reopen()

    def read(self):
        with open_class(self.room.out) as store:
            found = collect_marks(store)
        assert not found.problems
        return "\n".join(found.notices)

    def reopen(self):
        self.read()
        self.rows, self.saw = self.room.rows("marks.csv"), marks(self.room)

    def save(self):
        row, column = self.rng.choice(self.rows), self.rng.choice(["points", "comment"])
        name, was, number = row["student"], row[column], self.rng.randrange(1, 200) / 100
        row[column] = self.rng.choice(["", *[f"{number}{'!' * (column == 'comment')}"] * 3])
        typed = read_number(row[column]) if column == "points" else row[column]
        before = marks(self.room)
        self.room.save("marks.csv", self.rows)
        said, after = self.read(), marks(self.room)
        assert changed(before, after) <= ({name} if row[column] != was else set())
        assert row[column] == was or after[name][column] == typed or f"{name}, depth" in said
        if changed(before, after):
            assert before[name][column] == self.saw[name][column]
        if row[column] != was and "conflict" in said or after[name][column] == typed:
            self.saw[name][column] = typed


class Copy:
    def __init__(self, ours, theirs):
        self.ours, self.theirs, self.merged = ours, theirs, marks(theirs)

    def merge(self):
        before, theirs = marks(self.ours), marks(self.theirs)
        with open_class(self.ours.out) as store:
            said = "\n".join(join(store, [self.theirs.out], "lead"))
        for name, now in marks(self.ours).items():
            for part in () if f"{name}, depth" in said else ("points", "comment"):
                ours, was, new = (each[name][part] for each in (before, self.merged, theirs))
                # Either nobody changed it there, or their change came over.
                right = {ours if new == was else new}
                if part == "points" and theirs[name]["chosen"] == self.merged[name]["chosen"]:
                    # Their edit of an item moves only the marks that have it here too.
                    right.add(ours)
                assert now[part] in right, said
        self.merged = theirs


@pytest.mark.parametrize("seed", range(10))
def test_no_mark_changes_unasked_and_unshown(unmarked, tmp_path, seed):
    rng, rooms = random.Random(seed), [Classroom(tmp_path / name) for name in ("ours", "copy")]
    for room in rooms:
        shutil.copytree(unmarked.out, room.out)
    markers = [Marker(rooms[at], rng) for at in (0, 0, 1)]
    sheet, copy = Sheet(rooms[0], rng), Copy(*rooms)
    steps = [step for m in markers for step in (m.act, m.act, m.act, m.look, m.undo)]
    steps += [sheet.save, sheet.save, sheet.save, sheet.reopen, copy.merge]
    for step in [*rng.choices(steps, k=30), copy.merge]:
        step()
