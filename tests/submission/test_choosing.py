import pytest

from support.uploads import (
    NAME,
    TEMPLATE,
    code,
    lesson,
    manifest,
    notebook,
    png,
    position,
    variant,
    zipped,
)
from tarea.submission.reading import read_work
from tarea.submission.refusal import Refusal

SOLVED = notebook()
BLANK = notebook(lesson(solved=False))
OTHER_LESSON = lesson(name="trees", functions={"gini": "    return 0", "depth": "    return 1"})
ANSWERS = "def rms(x):\n    return 1\n\ndef peak(x):\n    return 2\n"


def claiming(name):
    return {"tarea": {"assignment": name, "language": "en"}}


def refusal_of(upload):
    with pytest.raises(Refusal) as caught:
        read_work(upload, TEMPLATE)
    return caught.value


def with_written(answer):
    cells = lesson()
    cells[position(cells, "written:why")]["source"] = answer
    return notebook(cells)


BYSTANDERS = {
    "a copy": SOLVED,
    "a copy with an empty cell": notebook([*lesson(), code("")]),
    "the blank": BLANK,
    "the blank in Spanish": notebook(lesson("es", solved=False)),
    "the blank, tried out": notebook([*lesson(solved=False), code("print(1)")]),
    "scratch": notebook([code("1 + 1")]),
    "another lesson": notebook(OTHER_LESSON),
    "another lesson that reuses the answers": notebook([*OTHER_LESSON, code(ANSWERS)]),
    "a failed upload": SOLVED[:500],
}


@pytest.mark.parametrize("other", BYSTANDERS.values(), ids=BYSTANDERS)
def test_what_cannot_be_the_answer_is_passed_over(other):
    upload = {"a.ipynb": SOLVED, "0 other.ipynb": other, "main.py": ANSWERS.encode()}
    assert read_work(upload, TEMPLATE).notebook == "a.ipynb"


def test_of_equal_code_the_fuller_copy_is_taken():
    plotted = lesson()
    plotted[1] = code(plotted[1]["source"], images=[png("red", (4, 4))])
    upload = {"a.ipynb": SOLVED, "ran.ipynb": notebook(plotted)}
    assert read_work(upload, TEMPLATE).notebook == "ran.ipynb"
    assert read_work(upload | {"z.ipynb": with_written("So.")}, TEMPLATE).notebook == "z.ipynb"


def test_a_copy_in_a_zip_brings_its_helpers():
    upload = {"a.ipynb": with_written("So."), "a.zip": zipped({"a.ipynb": SOLVED, "h.py": b"1"})}
    assert read_work(upload, TEMPLATE).files == {"h.py": b"1"}


IMPORTING = notebook([code("from answers import *")])
RIVALS = {
    "different code": {"a.ipynb": variant(1), "a_final.ipynb": variant(2)},
    "different written answers": {"a.ipynb": with_written("Yes."), "b.ipynb": with_written("No.")},
    "one name twice": {"t.zip": zipped([("a.ipynb", variant(1)), ("a.ipynb", variant(2))])},
    "outside the manifest's zip": {
        "a.ipynb": variant(1),
        "t.zip": zipped({"a.ipynb": variant(2)} | manifest("a.ipynb")),
    },
    "different helpers": {
        "new/a.ipynb": IMPORTING,
        "new/answers.py": ANSWERS.encode(),
        "old/a.ipynb": IMPORTING,
        "old/answers.py": ANSWERS.replace("2", "3").encode(),
    },
}


@pytest.mark.parametrize("upload", RIVALS.values(), ids=RIVALS)
def test_two_possible_answers_are_refused_by_name(upload):
    refusal = refusal_of(upload)
    assert refusal.status == "ambiguous"
    assert refusal.reason["es"].count(".ipynb") == 2


def test_the_manifest_settles_it_zipped_or_unpacked():
    files = {"a.ipynb": variant(1), "b.ipynb": variant(2)} | manifest("b.ipynb")
    assert read_work(files, TEMPLATE).notebook == "b.ipynb"
    assert read_work({"t.zip": zipped(files)}, TEMPLATE).notebook == "t.zip/b.ipynb"


@pytest.mark.parametrize("content", [b"{", b"[]", *manifest("renamed.ipynb").values()])
def test_a_useless_manifest_is_ignored(content):
    assert read_work({"a.ipynb": SOLVED, "tarea-submission.json": content}, TEMPLATE).cells


OURS = {
    "the blank": BLANK,
    "wrong metadata": notebook(lesson()[2:], claiming("trees")),
    "one answer under wrong metadata": notebook([code("def rms(x): return 1")], claiming("trees")),
    "answers in another lesson": notebook([*OTHER_LESSON, code(ANSWERS)]),
    "from scratch": notebook([code("peak = lambda x: max(x)")]),
    "only main": notebook([code("def main(x):\n    return 1")]),
    "only metadata": notebook([code("x = 1")], claiming(NAME)),
    "only the text": notebook([cell for cell in lesson() if cell["cell_type"] == "markdown"]),
    "imported": IMPORTING,
    "run": notebook([code("%run answers.py")]),
    "imported from a forgotten file": notebook([code("from mine import rms")]),
}


@pytest.mark.parametrize("data", OURS.values(), ids=OURS)
def test_any_sign_of_this_assignment_is_enough(data):
    work = read_work({"t.ipynb": data, "answers.py": ANSWERS.encode()}, TEMPLATE)
    assert work.files == {"answers.py": ANSWERS.encode()}


FOREIGN = {
    "start call": (notebook(OTHER_LESSON, claiming(NAME)), "notebook of trees"),
    "metadata": (notebook([code("x = 1")], claiming("trees")), "notebook of trees"),
    "checks": (notebook(OTHER_LESSON[2:]), "rms, peak, main"),
    "a helper of the same name": (
        notebook([*OTHER_LESSON, code("def peak(x): return 1")]),
        "notebook of trees",
    ),
    "any program": (
        notebook([code("def load(): pass\ndef fit(): pass\ndef main(): pass")]),
        "rms, peak, main",
    ),
}


@pytest.mark.parametrize(("data", "words"), FOREIGN.values(), ids=FOREIGN)
def test_another_assignments_notebook_is_refused(data, words):
    refusal = refusal_of({"t.ipynb": data})
    assert refusal.status == "wrong_assignment"
    assert words in refusal.reason["en"]
