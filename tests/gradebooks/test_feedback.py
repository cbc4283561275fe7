"""The zips that return everyone's feedback."""

import io
import json
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from support.classes import fill, notebook_of
from support.gradebooks import CANVAS, MOODLE, grade_and_mark, run
from support.pages import both, mistake, outline, question
from support.reference import assignment
from tarea.course.lesson import with_answers
from tarea.records import Bundle, Cell, OtterTerms, Place, Result, WrittenAnswer, WrittenQuestion
from tarea.reports.pages.markdown import as_markdown
from tarea.roster import Identity
from tarealab.conventions import WRITTEN_PLACEHOLDER


def entries(room, system):
    with zipfile.ZipFile(room.out / f"{system}-feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def as_canvas_reads(room):
    """By the first two parts of each name that are all digits: the user's and the file's."""
    return {
        tuple(part for part in name.split("_") if part.isdigit())[:2]: data
        for name, data in entries(room, "canvas").items()
    }


def comment_on_each(room):
    rows = [row | {"comment": f"For {row['student']}."} for row in room.rows("marks.csv")]
    room.save("marks.csv", rows)


def test_canvas_returns_each_file_to_its_owner_in_its_own_type(room):
    room.hand_in("team_1_5013_881_a.pdf")
    files = ["ríos_5012_880_2_a.ipynb", "team_1_5013_880_b.ipynb", "vega_LATE_5014_882_c.zip"]
    grade_and_mark(room, *files, "sol_5015_883_a.ipynb", "nobody_6000_884_a.ipynb")
    assert "Re-Upload Submissions" in run(room, "canvas", CANVAS).output
    assert set(as_canvas_reads(room)) == {("5012", "880"), ("5013", "880"), ("5014", "882")}
    nbformat.validate(json.loads(as_canvas_reads(room)["5012", "880"]))
    inner = zipfile.ZipFile(io.BytesIO(as_canvas_reads(room)["5014", "882"]))
    assert inner.read("moments-feedback.html").decode() == room.page("vega_5014")


def test_a_canvas_group_gets_one_file_and_nobody_gets_anothers(room):
    grade_and_mark(room, "azul_5012_880_a.ipynb", "vega_5014_881_a.ipynb", "mail.ipynb")
    comment_on_each(room)
    output = run(room, "canvas", CANVAS, "--match=azul_5012=5013", "--match=mail=5014").output
    ((ids, data),) = as_canvas_reads(room).items()
    assert ids == ("5012", "880") and b"For azul" in data
    assert "feedback/mail.html: it was not a file of Canvas's download" in output
    output = run(room, "canvas", CANVAS, "--match=mail=5012").output
    assert list(as_canvas_reads(room)) == [("5014", "881")]
    assert "feedback/azul_5012.html: its grade does not go to 5012" in output


def test_work_sent_by_email_goes_back_under_the_downloads_file(room):
    grade_and_mark(room, "ríos_5012_880_a.ipynb", "vega_5013_881_a.pdf")
    room.grade(room.hand_in("../mail/ríos_5012.ipynb", mean=1))
    output = run(room, "canvas", CANVAS).output
    assert b"Total: 4,5 / 10" in as_canvas_reads(room)["5012", "880"]
    assert "Canvas would return it as a.pdf" in output


def test_moodle_has_an_entry_for_each_member_and_none_for_unfinished_marking(room):
    room.hand_in("Synthetic Ríos_37_assignsubmission_file/a.ipynb")
    grade_and_mark(room, "Azul_37_assignsubmission_file/a.ipynb")
    room.mark("Synthetic Ríos_37", points="")
    output = run(room, "moodle", MOODLE.replace("Synthetic Paz", "~Paz_9/..")).output
    assert "`Feedback files`" in output
    page = room.page("Azul_37").encode()
    assert entries(room, "moodle") == {
        "Synthetic-Vega_38_assignsubmission_file/moments-feedback.html": page,
        "Paz-9_40_assignsubmission_file/moments-feedback.html": page,
    }


def test_a_refusal_goes_back_but_not_what_waits_for_staff(room):
    room.hand_in("vega_5013_881_a.ipynb", "")
    room.hand_in("vega_5014_882_a.ipynb", mean=1)
    room.hand_in("ríos_5012_880_a.ipynb")
    room.grade(fails_on=("vega_5014",))
    run(room, "canvas", CANVAS, "--automatic-only")
    assert set(as_canvas_reads(room)) == {("5012", "880"), ("5013", "881")}
    assert b"The file is empty" in as_canvas_reads(room)["5013", "881"]


STAFF = mistake(withheld=both("STAFF-ONLY"), output="STAFF-ONLY")


def returned(room, bundle, cells, questions, written, file="a.ipynb"):
    identity = Identity(
        student="s", name="s", origin="canvas", lms_id="5012", files=[f"s_5012_880_{file}"]
    )
    result = Result(
        status="graded",
        notebook="a.ipynb",
        language="en",
        cause="STAFF-ONLY",
        questions=questions,
        problems=[STAFF],
        written=[WrittenAnswer(name=name, text=text) for name, text in written.items()],
    )
    fill(room.out, bundle, [(identity, {"a.ipynb": notebook_of(cells).encode()}, result)])
    run(room, "canvas", CANVAS, "--column=73", "--automatic-only")
    return as_canvas_reads(room)["5012", "880"]


def feedback_by_cell_above(data):
    notebook = json.loads(data)
    nbformat.validate(notebook)
    sources = ["", *(cell["source"] for cell in notebook["cells"])]
    cells = zip(sources, notebook["cells"], strict=False)
    return {above: c["source"] for above, c in cells if "tarea-feedback" in c["metadata"]["tags"]}


def test_a_notebook_comes_back_whole_with_feedback_under_each_answer(room):
    lesson = assignment("bayes-1d")
    cells = with_answers(lesson.bundle.templates["en"], lesson.solved_cells)
    next(c for c in cells if c.source == WRITTEN_PLACEHOLDER["en"]).source = "It narrows."
    cells.append(Cell(kind="markdown", source="Of last week.", tags=["tarea-feedback"]))
    where = {cell.source: number for number, cell in enumerate(cells, 1)}
    call = mistake("priors", transcript="main(X)\n# returned: ```")
    questions = [
        question(
            name, *[call, STAFF] * (name == "main"), place=Place(cell=where[c], line=1, code="")
        )
        for name, c in lesson.solved_cells.items()
    ]
    data = returned(room, lesson.bundle, cells, questions, {"sample_size": "It narrows."})
    under = feedback_by_cell_above(data)
    assert "What to fix first" in under[""] and "`sample_size`: Not marked" in under["It narrows."]
    for name, code in lesson.solved_cells.items():
        assert f"`{name}`: " in under[code]
    assert "> ````python\n> main(X)" in under[lesson.solved_cells["main"]]
    own = [c["source"] for c in json.loads(data)["cells"] if c["source"] not in under.values()]
    assert own == [cell.source for cell in cells[:-1]]


@pytest.mark.parametrize("show_hidden", [True, False])
@pytest.mark.parametrize("file", ["a.ipynb", "a.zip"])
def test_an_otter_class_gets_its_feedback_and_nothing_that_is_for_staff(room, file, show_hidden):

    asked = outline(["q1"], show_hidden=show_hidden)
    asked.written = [WrittenQuestion(name="question_2", prompt=both("Why?"), points=1)]
    bundle = Bundle(
        outline=asked, templates={}, solution="", tests={}, files={}, otter=OtterTerms()
    )
    cells = [Cell(kind="code", source=s) for s in ("x = 1", "grader.check('q1')", "y = 2")]
    texts = "<!-- BEGIN QUESTION -->\nQuestion 2. Why?", "Because.", "<!-- END QUESTION -->"
    cells += [Cell(kind="markdown", source=text) for text in texts]
    public = STAFF.model_copy(update={"transcript": ">>> x\n1"})
    questions = [question("q1", public, STAFF, place=None)]
    data = returned(room, bundle, cells, questions, {"question_2": "Because."}, file)
    if file == "a.zip":
        data = zipfile.ZipFile(io.BytesIO(data)).read("synthetic-feedback.html")
        assert b"&gt;&gt;&gt; x" in data
    else:
        under = feedback_by_cell_above(data)
        assert ">>> x" in under["grader.check('q1')"] and "question_2" in under["Because."]
    assert "STAFF-ONLY" not in data.decode() + room.page("s")


MARKUP = [*"`\\*_[]()<>&#|~$!=-\n a", "<b>", "![a](b)", "```", "&lt;", "    ", "\r", "\u2028"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(MARKUP)).map("".join))
def test_a_students_text_stays_text_in_markdown(text):
    shown = BeautifulSoup(MarkdownIt().render(as_markdown(text)), "html.parser")
    assert {tag.name for tag in shown.find_all()} <= {"p", "br", "code", "span"}
    assert "".join(shown.text.replace("`", "").split()) == "".join(text.replace("`", "").split())
