"""Finding the pairs that share what is rare."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import authors
from support.classes import fill, notebook_of
from support.pages import both, mistake, question
from support.reference import assignment
from tarea.copying import compare, documents, find_pairs
from tarea.copying.code import pieces
from tarea.copying.prose import comment_phrases, phrases
from tarea.course.lesson import with_answers
from tarea.records import Cell, Result
from tarea.roster import Identity

LESSON = assignment("bayes-1d")
BLANK = LESSON.bundle.templates["en"]
ESSAY = (
    "My fish were never where the textbook said that they would be. The stump kept chasing two "
    "stray herrings near the fourteen centimetre mark. Only a thousand samples ever calmed it down."
)
ODD = """def main(X, y, Xr, m):
    order = sorted(zip(np.ravel(X), y), key=lambda pair: pair[0] * 1.0)
    errors = [sum(label for _, label in order[:k]) - k / 2 for k in range(1, len(order))]
    return (np.ravel(Xr) > order[int(np.argmin(errors))][0]) * 1
"""


def student(name, cells, questions=(), files=None, **identity):
    upload = {"a.ipynb": notebook_of(cells).encode(), **(files or {})}
    result = Result(status="graded", notebook="a.ipynb", questions=list(questions))
    return Identity(student=name, name=name, **{"origin": "file", **identity}), upload, result


def among_others(tmp_path, *students, bundle=LESSON.bundle):
    others = (student(f"synthetic-{n}", BLANK) for n in range(10))
    return fill(tmp_path, bundle, [*students, *others])


def names(pairs):
    return [(pair.first, pair.second) for pair in pairs]


@pytest.mark.parametrize("has_template", [True, False])
def test_ten_disguised_copies_among_two_hundred_are_in_the_top_fifteen(tmp_path, has_template):
    cells, planted = authors.planted_class(200, 10, seed=int(has_template))
    stock = LESSON.bundle.model_copy(update={"templates": {}, "solution": ""})
    students = (student(*item) for item in cells.items())
    pairs = find_pairs(fill(tmp_path, LESSON.bundle if has_template else stock, students))
    assert planted <= set(names(pairs[:15])) and len(pairs) < 20


@pytest.mark.parametrize("every", [40, 5])
@pytest.mark.parametrize("changed", ["herrings", "sardines"])
def test_one_copied_answer_of_forty_words_is_listed(tmp_path, every, changed):
    words = f"{ESSAY} Even then it wobbled whenever new ones came".replace(".", "").split()
    answer = " ".join(word + "." * (at % every == 0) for at, word in enumerate(words, 1))
    cells, _ = authors.planted_class(36, 0, seed=2)
    first, second, *_ = cells
    cells[first].append(Cell(kind="markdown", source=answer))
    cells[second].append(Cell(kind="markdown", source=answer.replace("herrings", changed)))
    pairs = find_pairs(fill(tmp_path, LESSON.bundle, (student(*item) for item in cells.items())))
    assert len(words) == 40 and names(pairs)[0] == (first, second)


def test_the_template_and_the_usual_answer_are_no_evidence(tmp_path):
    solved = with_answers(BLANK, LESSON.solved_cells)
    spanish = [student(name, LESSON.bundle.templates["es"]) for name in "ab"]
    usual = [student(f"usual-{n}", solved) for n in range(8)]
    assert find_pairs(among_others(tmp_path, *spanish, *usual)) == []


def test_what_a_class_of_two_shares_is_not_rare(tmp_path):
    stock = LESSON.bundle.model_copy(update={"templates": {}, "solution": ""})
    assert not find_pairs(fill(tmp_path, stock, [student(name, BLANK) for name in "ab"]))


def test_the_reference_itself_is_evidence(tmp_path):
    rng = random.Random(0)
    code = {name: authors.disguised(text, rng) for name, text in LESSON.solved_cells.items()}
    store = among_others(tmp_path, student("a", with_answers(BLANK, code)))
    (pair,) = find_pairs(store)
    theirs, reference = compare(store, pair)
    assert (theirs.student, reference.student) == ("a", None)
    assert "np.roots([a, b, c])" in reference.passages[0].source


def test_each_kind_of_evidence_is_shown_on_both_sides(tmp_path):
    wrong = question("main", hidden=mistake(withheld=both("It returned 41.5")))
    one = [*with_answers(BLANK, {"main": ODD}), Cell(kind="markdown", source=f"Hi.\n\n{ESSAY}")]
    other = [Cell(kind="markdown", source=ESSAY.upper()), Cell(kind="code", source="import mine")]
    module = {"mine.py": authors.disguised(ODD, random.Random(0)).encode()}
    store = among_others(tmp_path, student("a", one, [wrong]), student("b", other, [wrong], module))
    (pair,) = find_pairs(store)
    assert [(e.kind, e.questions) for e in pair.evidence] == [
        ("code", ["main"]),
        ("text", []),
        ("result", ["main"]),
    ]
    first, second = compare(store, pair)
    assert [(p.kind, p.lines) for p in first.passages] == [
        ("code", {1, 2, 3, 4}),
        ("result", {1, 2}),
        ("text", {3}),
    ]
    assert [p.where for p in second.passages] == ["mine.py", "", 1]


def test_a_group_does_not_copy_from_itself(tmp_path):
    cells = with_answers(BLANK, {"main": ODD})
    team = [student(name, cells, origin="moodle", group="Azul") for name in "ab"]
    assert find_pairs(among_others(tmp_path / "1", *team)) == []
    store = among_others(tmp_path / "2", *team, student("c", cells))
    assert names(find_pairs(store)) == [("a", "c")]


def test_only_a_new_upload_is_read(tmp_path, monkeypatch):
    cells = with_answers(BLANK, {"main": ODD})
    find_pairs(among_others(tmp_path, student("a", cells)))
    read, of_student = [], documents.of_student
    monkeypatch.setattr(
        documents, "of_student", lambda s, key: read.append(key) or of_student(s, key)
    )
    store = fill(tmp_path, LESSON.bundle, [student("b", [*cells, BLANK[0]])])
    assert names(find_pairs(store)) == [("a", "b")] and read == ["b"]
    store.forget("b")
    assert find_pairs(store) == []


@pytest.mark.parametrize("added", ["%time 1", "x = (", "    !ls"])
def test_a_magic_or_a_syntax_error_hides_no_copy(added):
    features = {piece.feature for piece in pieces(ODD)}
    assert len(features & {piece.feature for piece in pieces(ODD + added)}) > len(features) / 3


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers().map(random.Random))
def test_a_disguise_changes_no_feature(rng):
    for code in authors.independent(rng)[0].values():
        before, after = pieces(code), pieces(authors.disguised(code, rng))
        assert {piece.feature for piece in before} == {piece.feature for piece in after}


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"([:=#'\n\0é$.", "def f", " a b c d", ODD, '"""', "x+" * 3000])))
def test_any_text_is_read_and_its_pieces_lie_within_it(parts):
    text = "".join(parts)
    for piece in [*pieces(text), *phrases(text), *comment_phrases(text)]:
        assert 1 <= piece.first_line <= piece.last_line <= text.count("\n") + 1
