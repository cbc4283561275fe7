"""Rewording a written question changes no answer and flags no mark."""

from dataclasses import dataclass

import pytest

from support.classes import Classroom, ScriptedGrader, notebook_of
from support.marking import starter
from tarea.batch.grading import grade_class
from tarea.records import Result
from tarea.submission.reading import read_work
from tarea.submission.template import Template

ASKED = "### Depth\n\nWhy does the deep tree overfit? Answer in two lines.\nThink of the noise."
REWORDINGS = [
    "Explain the gap between the two scores.",
    ASKED.replace("overfit", "do so badly"),
    f"{ASKED} Be brief.\n\nUse the plot.",
    ASKED.replace("### Depth", "### 3. Deep trees"),
]
SHORTENED = ["### Depth\n\nWhy does the deep tree overfit?", ASKED.rpartition("\n")[0]]


def asking(prompt, points=2):
    """The starter homework, and the position of its written question."""
    bundle = starter().model_copy(deep=True)
    (question,) = bundle.outline.written
    cells = bundle.templates["en"]
    at = next(at for at, cell in enumerate(cells) if "tarea:written" in cell.source)
    ending = cells[at].source[cells[at].source.index("**Written") :]
    cells[at].source = f"{prompt}\n\n{ending.replace('2 points', f'{points} points')}"
    question.prompt["en"], question.points = prompt, points
    return bundle, at


@dataclass
class Reader(ScriptedGrader):
    """It reads the answers as the judge does, and runs nothing."""

    bundle: object = None

    def outline(self, before=None):
        return self.bundle.outline

    def _result(self, student, data):
        work = read_work({"a.ipynb": data}, Template(self.bundle))
        return Result(status="graded", written=work.written)


def grade(room, prompt, points=2, version=""):
    bundle, _ = asking(prompt, points)
    reader = Reader(name="flowers", version=prompt + version, bundle=bundle)
    grade_class(reader, [room.inbox], room.out)
    return room.column("answer", "marks.csv")


def hand_in(room, name, answer="", typed=""):
    bundle, at = asking(ASKED + typed)
    cells = bundle.templates["en"]
    cells[at + 1].source = answer or cells[at + 1].source
    room.hand_in(f"{name}.ipynb", notebook_of(cells))


@pytest.mark.parametrize("prompt", REWORDINGS + SHORTENED)
def test_an_earlier_wording_is_no_part_of_an_answer(tmp_path, prompt):
    room = Classroom(tmp_path)
    hand_in(room, "ana", "Too deep.")
    hand_in(room, "eva")
    answers = grade(room, prompt, points=3)
    assert answers["ana"] == "Too deep."
    assert prompt in SHORTENED or answers["eva"] == "(no answer)"


@pytest.mark.parametrize("prompt", [REWORDINGS[0], SHORTENED[0]])
def test_answers_and_marks_stay_until_the_student_hands_in_again(tmp_path, prompt):
    room = Classroom(tmp_path)
    hand_in(room, "ana", "Too deep.")
    hand_in(room, "eva")
    hand_in(room, "ivo", typed="\n\nIt has too many leaves.")
    before = grade(room, ASKED)
    assert before == {"ana": "Too deep.", "eva": "(no answer)", "ivo": "It has too many leaves."}
    assert grade(room, prompt) == before
    room.save("marks.csv", [row | {"points": "1"} for row in room.rows("marks.csv")])
    assert grade(room, prompt, version="with stricter tests") == before
    assert not any(room.column("check", "marks.csv").values())
    hand_in(room, "ana", "Too shallow.")
    assert grade(room, prompt)["ana"] == "Too shallow."
    assert "CHANGED" in room.column("check", "marks.csv")["ana"]
