"""A written question's model answer and rubric: read from the master, and kept from students."""

import pytest

from support.toy import PINS
from tarea.authoring.leaks import check_leaks
from tarea.authoring.new import create
from tarea.authoring.packaging import student_files
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.course.faults import Faults
from tarea.course.guides import read_guide
from tarea.course.master import MasterCell
from tarea.errors import TareaError


def guide(text, languages=("es", "en")):
    return read_guide(MasterCell("cell 9", False, text, ()), 2, languages)


def test_plain_text_is_the_model_answer_in_every_language():
    text = "See:\n\n- [1] Bishop\n- [0](notes.html)"
    assert guide(text).model_answer == {"es": text, "en": text}
    assert guide(text).rubric == []


def test_each_language_has_its_answer_and_the_same_items():
    read = guide(
        "es: Ruido.\n- [+1,5] Bien\n  dicho.\n- [−1] Mal.\nen:\nNoise.\n* [+1.5] Good.\n- [-1] Bad."
    )
    assert read.model_answer == {"es": "Ruido.", "en": "Noise."}
    assert [(item.points, item.comment) for item in read.rubric] == [
        (1.5, {"es": "Bien dicho.", "en": "Good."}),
        (-1, {"es": "Mal.", "en": "Bad."}),
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("es:\n- [+1] Bien.\nen:\n- [+2] Good.", "same items"),
        ("es:\n- [+1] Bien.", "same items"),
        ("es: Uno.\nen: One.\nes: Dos.", "each language once"),
        ("- [+3] Good.", r"\+3 points, of 2"),
        ("- [+1]", "needs a comment"),
    ],
)
def test_a_slip_is_named(text, fault):
    with pytest.raises(TareaError, match=f"cell 9: .*{fault}"):
        guide(text)


@pytest.mark.parametrize("languages", [["es"], ["es", "en"]])
def test_the_starter_has_a_rubric_that_students_do_not_get(tmp_path, languages):
    create(tmp_path, "mine", languages)
    assignment = read_assignment(Course(tmp_path).source("mine"))
    read = assignment.bundle.guides["depth"]
    assert [item.points for item in read.rubric] == [2, 1, 0]
    assert list(read.model_answer) == list(read.rubric[0].comment) == languages
    files = student_files(assignment, "es", PINS)
    assert not any(
        b"Nombra el sobreajuste" in data or b"no se reparte" in data for data in files.values()
    )
    faults = Faults()
    check_leaks(
        assignment, {"notes.md": b"- [+1] Nombra el sobreajuste, pero no lo explica."}, faults
    )
    with pytest.raises(TareaError, match="the rubric of `depth`"):
        faults.raise_if_any()
