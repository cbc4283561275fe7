"""What each action does to the grades, through the app's own forms."""

import json
import shutil

import pytest

from support.marking import ANSWERS, ESSAY, WRONG, Tab, filled, resubmit, scores, starter, student
from support.pages import thumbnail
from tarea.records import Bundle, Guide, OtterTerms, Result, RubricItem
from tarea.reports.publishing import report_class
from tarea.showcase.otter_class import notebook as otter_notebook
from tarea.store.folder import Folder, key_of
from tarea.store.lateness import LateRule
from tarea.submission.reading import read_work
from tarea.submission.template import Template


@pytest.fixture
def room(tmp_path):
    return filled(tmp_path)


@pytest.fixture
def tab(room):
    return Tab(room.out)


def type_in_sheet(room, name, **cells):
    rows = room.rows("marks.csv")
    next(row for row in rows if row["student"] == name).update(cells)
    room.save("marks.csv", rows)


def photo(seed):
    return {"a.png": {"image/png": thumbnail(seed).partition(",")[2]}}


def test_two_keys_mark_an_answer_and_its_twins_in_each_students_language(room, tab):
    tab.open("answer?question=depth").press("1", "n", "2", "n", "0", "n", "3", "n")
    assert "Every written answer is marked" in tab.text()
    assert scores(room) == {"ana": "2", "bea": "1", "eva": "0", "ivo": "1", "leo": "0", "sol": "0"}
    assert room.column("points", "marks.csv") == scores(room)
    assert "Names overfitting, but does not explain it. (+1)" in room.page("bea")
    assert "Nombra el sobreajuste" in room.page("ivo")
    assert "Explains that" not in room.page("bea") and "not handed out" not in room.page("bea")
    (mark,) = json.loads((room.out / ".tarea/marks.json").read_text())["marks"]["ana"]["depth"]
    assert mark["by"] == "marker" and mark["at"].endswith("+00:00")


def test_editing_an_item_changes_all_who_have_it_and_is_undone_as_one(room, tab):
    tab.answer("bea").press("2").answer("ana").press("2").send("#points", points="0,25")
    edit = tab.send(".rubric li:nth-child(2) .editor form", points="1.5", en="Nearly.").action
    assert scores(room) == {"ana": "0.25", "bea": "1.5", "ivo": "1.5"}
    assert "Nearly. (+1.5)" in room.page("bea") and "Nearly.<" in room.page("ana")
    tab.send(".rubric li:nth-child(2) [name=remove]")
    assert scores(room) == {"ana": "0.25"} and "Nearly" not in room.page("ana")
    tab.undo().undo(edit)
    assert scores(room) == {"ana": "0.25", "bea": "1", "ivo": "1"}


def test_items_add_up_within_the_questions_points(room, tab):
    tab.answer("ana").press("1", "2")
    tab.answer("sol").send(".adder form", points="-1", en="Too short.").press("4")
    assert scores(room) == {"ana": "2", "sol": "0"}
    assert tab.press("4").text("#score") == "Not marked yet"
    assert tab.press("2", "f", "2").text("#score") == "2 / 2"


@pytest.mark.parametrize("rubric", [[], [RubricItem(points=-0.5, comment={"en": "Vague."})]])
def test_a_rubric_of_deductions_counts_down(tmp_path, rubric):
    bundle = starter().model_copy(update={"guides": {"depth": Guide(rubric=rubric)}})
    tab = Tab((room := filled(tmp_path, bundle=bundle)).out).answer("ana")
    if not rubric:
        tab.send(".adder form", points="-0.5", en="Vague.")
    tab.press("1").send(".adder form", points="1", en="A fine plot.")
    assert scores(room) == {"ana": "1.5"}
    tab.send("#start")
    assert scores(room) == {"ana": "0"}


def test_a_forgotten_minus_sign_does_not_settle_which_way_it_counts(tmp_path):
    bundle = starter().model_copy(update={"guides": {}})
    tab = Tab((room := filled(tmp_path, bundle=bundle)).out).answer("ana")
    tab.send(".adder form", points="0.5", en="Vague.").send(".editor form", points="-0.5")
    tab.press("1")
    assert scores(room) == {"ana": "1.5"}


def test_a_first_deduction_turns_no_zero_into_full_marks(tmp_path):
    bundle = starter().model_copy(update={"guides": {}})
    tab = Tab((room := filled(tmp_path, bundle=bundle)).out).answer("ana")
    tab.send(".adder form", points="0", en="No answer.")
    tab.press("1").send(".adder form", points="-0.5", en="Vague.")
    assert scores(room) == {"ana": "0"}


def test_one_of_a_group_can_be_marked_apart_and_stays_apart(room, tab):
    tab.client.set_cookie("tarea-groups", "off")
    tab.answer("ivo").press("2")
    tab.client.delete_cookie("tarea-groups")
    tab.answer("bea").press("2", "1")
    assert scores(room) == {"bea": "2", "ivo": "1"}


def test_answers_that_differ_only_in_a_photo_are_neither_twins_nor_unchanged(tmp_path):
    def with_photo(name, seed):
        return student(name, "![](attachment:a.png)", attachments=photo(seed))

    room = filled(tmp_path, [with_photo("ana", 1), with_photo("bea", 2)])
    tab = Tab(room.out).answer("ana").press("1")
    assert scores(room) == {"ana": "2"}
    resubmit(room, *with_photo("ana", 3))
    assert "To check: 1" in tab.answer("ana").text("#progress")


def test_a_resubmitted_answer_comes_back_to_be_checked(room, tab):
    tab.answer("sol").press("f").answer("ana").press("1")
    resubmit(room, *student("ana", "I was wrong."))
    resubmit(room, *student("sol", ANSWERS["sol"]))
    assert "changed meanwhile" in tab.press("2").said
    assert "I was wrong." in tab.open("answer?question=depth").text("#answer")
    assert scores(room, "notes") == {"ana": "depth changed since it was marked"}
    tab.press("k")
    assert (scores(room), scores(room, "notes")) == ({"ana": "2", "sol": "2"}, {})


def test_a_second_tab_overwrites_nothing_unseen(room, tab):
    other = Tab(room.out, "other").answer("ana")
    mine = tab.answer("ana").send("#comment", comment="Mine.").action
    assert "changed meanwhile" in other.send("#comment", comment="Theirs.").said
    assert other.press("1").text("#comment") == "Mine."
    assert "left as it is" in tab.undo(mine).said
    assert scores(room) == {"ana": "2"} and "Mine." in room.page("ana")
    tab.send(".editor form", points="1.5")
    assert "changed meanwhile" in other.send(".editor form", points="1").said


def test_a_sheet_edited_meanwhile_and_the_app_both_count(room, tab):
    tab.answer("bea").press("2").answer("sol").press("2")
    report_class(room.out)
    type_in_sheet(room, "bea", comment="See me.")
    type_in_sheet(room, "ivo", points="")
    type_in_sheet(room, "sol", points="0.5")
    type_in_sheet(room, "ana", points="1")
    tab.answer("ana").press("1").answer("bea").send(
        ".rubric li:nth-child(2) .editor form", en="Ok."
    )
    assert any("ana, depth: two edits conflict" in line for line in report_class(room.out).notices)
    assert scores(room) == {"ana": "2", "bea": "1", "sol": "0.5"}
    assert "Ok. (+1)\nSee me." in room.page("bea") and "sobreajuste" not in room.page("ivo")
    assert "marks.csv" in tab.answer("sol").text("#versions")


def test_an_override_shows_the_code_and_what_the_hidden_case_withheld(room, tab):
    tab.open("answer?question=rms")
    assert "return np.mean(x**2)" in tab.text("#code") and "gave 12.5" in tab.text("#cases")
    assert "Give a reason" in tab.send("#override", points="2").said
    assert "from 0 to 3" in tab.send("#override", points="4", comment="Close.").said
    assert "as a number" in tab.send("#override", points="nan", comment="Close.").said
    tab.send("#override", points="2", comment="Close.")
    assert scores(room, "rms")["sol"] == "2"
    assert "Close." in room.page("sol") and "gave 12.5" not in room.page("sol")
    tab.press("x")
    assert scores(room, "rms")["sol"] == "0"


def test_partial_credit_is_explained_where_the_cases_do_not_add_up(tmp_path):
    ana = student("ana", "", code=WRONG)
    ana[2].questions[0].credit = "slip"
    tab = Tab(filled(tmp_path, [ana]).out).answer("ana", "rms")
    assert tab.text("#score") == "1.5 / 3" and "1.5 more than" in tab.text("#cases")


def test_a_bonus_and_a_deduction_need_a_reason_and_change_the_total(room, tab):
    tab.open(f"student?student={key_of('ana')}")
    assert "Give a reason" in tab.send("#adjust", points="1").said
    tab.send("#adjust", points="+1", reason="Found a typo.")
    tab.send("#adjust", points="−2,5", reason="No name.")
    assert scores(room, "total")["ana"] == "6.5" and "6.5 / 10" in tab.text("#total")
    assert "Found a typo." in room.page("ana")
    tab.send("[name=remove]")
    assert scores(room, "total")["ana"] == "5.5"


def test_a_total_is_the_one_in_the_grades_when_late_work_loses_points(tmp_path):
    identity, *rest = student("ana", "Noise.")
    room = filled(tmp_path, [(identity.model_copy(update={"late": True}), *rest)])
    tab = Tab(room.out)
    LateRule(flat="1.5").save(Folder(room.out))
    assert "−1.5" in tab.open(f"student?student={key_of('ana')}").text("#late")
    assert f"{scores(room, 'total')['ana']} / 10" in tab.text("#total")


def test_a_pair_can_be_with_the_reference_solution(tmp_path):
    solved = """def rms(x):
    order = sorted(zip(np.ravel(x), x), key=lambda pair: pair[0] * 1.0)
    parts = [sum(value for _, value in order[:k]) - k / 2 for k in range(1, len(order))]
    return np.sqrt(np.mean(np.ravel(x) ** 2) + 0 * int(np.argmin(parts)))"""
    bundle = starter().model_copy(update={"solution": solved})
    others = [student(f"s{number}", "") for number in range(10)]
    tab = Tab(filled(tmp_path, [student("ana", "", code=solved), *others], bundle).out)
    assert tab.open("pairs").press("n").text(".names") == "Synthetic ana The reference solution"
    assert all(side.select(".stressed") for side in tab.page.select(".card .sides > div"))


def test_hidden_names_are_in_no_page_or_address(tmp_path):
    identity, upload, _ = student("zoraida3", "")
    refused = identity, upload, Result(status="held", reason={"en": "zoraida3.ipynb is odd."})
    copies = [student(f"zoraida{n}", ESSAY, code=WRONG) for n in (1, 2)]
    tab = Tab(filled(tmp_path, [*copies, refused]).out)
    assert "Synthetic zoraida1" in tab.answer("zoraida1").text()
    tab.client.set_cookie("tarea-names", "off")
    seen, waiting = set(), {"./"}
    while waiting:
        seen.add(address := waiting.pop())
        assert tab.get(address).status_code < 400
        assert "zoraida" not in str(tab.open(address).page)
        links = {link["href"].partition("#")[0] for link in tab.page("a", href=True)}
        waiting |= {
            link
            for link in links - seen
            if "question=" not in link or "=rms" in link or "=depth" in link
        }
    assert {"answer", "answers", "notebook", "student", "pair"} <= {a.split("?")[0] for a in seen}


def test_what_cannot_be_written_is_not_shown_as_saved(room, tab, monkeypatch):
    def full_disk(*arguments, **options):
        raise OSError(28, "No space left on device")

    tab.answer("ana")
    with monkeypatch.context() as patch:
        patch.setattr(Folder, "write", full_disk)
        assert "No space left" in tab.press("1").said and tab.text("#score") == "Not marked yet"
    tab.answer("sol").press("2")
    assert scores(room) == {"sol": "1"}


def test_a_folder_with_no_assignment_or_uploads_can_still_be_marked(room):
    (room.out / ".tarea/assignment.json").unlink()
    tab = Tab(room.out).answer("sol").press("f", "b")
    assert "It is slow." in tab.text("#notebook")
    shutil.rmtree(room.out / ".tarea/uploads")
    tab = Tab(room.out).answer("sol")
    assert "It is slow." in tab.text("#answer") and tab.text("#score") == "2 / 2"
    assert "no notebook that can be read" in tab.press("b").text()


def test_an_otter_class_shows_the_code_before_each_check_and_its_manual_answers(tmp_path):
    outline = starter().outline.model_copy(deep=True)
    outline.written[0].name = "question_4"
    bundle = Bundle(
        outline=outline, templates={}, solution="", tests={}, files={}, otter=OtterTerms()
    )
    asked = {"cell_type": "markdown", "source": "<!-- BEGIN QUESTION -->\n**Question 4.** Why?"}
    answered = {
        "cell_type": "markdown",
        "source": "See ![](attachment:a.png)",
        "attachments": photo(1),
    }
    cells = [
        "first = 1",
        "grader.check('rms')",
        "second = 2",
        "grader.check('means')",
        asked,
        answered,
    ]
    identity, _, result = student("ana", "")
    upload = {"hw.ipynb": otter_notebook(cells)}
    result.written = read_work(upload, Template(bundle)).written
    for question in result.questions:
        question.location = None
    tab = Tab((room := filled(tmp_path, [(identity, upload, result)], bundle)).out)
    code = tab.answer("ana", "means").text("#code")
    assert "second = 2" in code and "first" not in code
    figure = tab.answer("ana", "question_4").page.select_one("#answer img")["src"]
    assert tab.get(figure).mimetype == "image/png"
    tab.send(".adder form", points="1", es="Bien.").press("1")
    assert scores(room, "question_4") == {"ana": "1"} and "Bien. (+1)" in room.page("ana")


def test_lowering_a_questions_points_lowers_what_its_rubric_gave(room, tab):
    tab.answer("ana").press("1")
    path = room.out / ".tarea/class.json"
    record = json.loads(path.read_text())
    record["outline"]["written"][0]["points"] = 1.5
    path.write_text(json.dumps(record))
    assert scores(room) == {"ana": "1.5"}


def test_namesakes_are_told_apart(tmp_path):
    twins = [student(name, "Noise.") for name in ("lee_504", "lee_505")]
    for identity, _, _ in twins:
        identity.name = "Synthetic Lee"
    listed = Tab(filled(tmp_path, twins).out).open("students").text()
    assert "lee_504" in listed and "lee_505" in listed
