"""The zips that return everyone's feedback."""

import functools
import io
import json
import re
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from support.classes import fill, notebook, notebook_of
from support.gradebooks import CANVAS, MOODLE, grade_and_mark, moodle_grades, run
from support.pages import both, marked, mistake, outline, question
from support.reference import assignment
from tarea.cli.classroom import export, late
from tarea.course.lesson import with_answers
from tarea.records import Bundle, Cell, Location, OtterTerms, Result, WrittenAnswer, WrittenQuestion
from tarea.reports.pages.notebook import feedback_notebook
from tarea.reports.publishing import report_class
from tarea.roster import Identity, Mark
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
    assert "4,5 / 10 Total" in feedback_by_cell_above(as_canvas_reads(room)["5012", "880"])[""]
    assert "Canvas would return it as a.pdf" in output


def test_canvas_drops_no_file_for_its_name(room):
    grade_and_mark(room, "ríos_5012_880_linkage.ipynb", "vega_LATE_5013_881_hw_3_link.zip")
    run(room, "canvas", CANVAS)
    assert [name.split("_")[1:] for name in entries(room, "canvas")] == [
        ["5012", "880", "feedback.ipynb"],
        ["5013", "881", "feedback.zip"],
    ]


def as_moodle_reads(room):
    """By the number in each folder's name."""
    return {name.split("_")[1]: page.decode() for name, page in entries(room, "moodle").items()}


def test_moodle_has_an_entry_for_each_student_and_none_for_unfinished_marking(room):
    files = ["Synthetic Ríos_37_assignsubmission_file/a.ipynb", "mail.ipynb"]
    grade_and_mark(room, "Synthetic Vega_38_assignsubmission_file/a.ipynb", *files)
    room.mark("Synthetic Ríos_37", points="")
    sheet = MOODLE.replace("Synthetic Paz", "~Paz_9/..").replace("Grupo", "Ciudad")
    assert "`Feedback files`" in run(room, "moodle", sheet, "--match=mail=40").output
    assert entries(room, "moodle") == {
        f"{folder}_assignsubmission_file/moments-feedback.html": room.page(student).encode()
        for folder, student in [("Paz-9_40", "mail"), ("Synthetic-Vega_38", "Synthetic Vega_38")]
    }


@pytest.mark.parametrize(
    ("folders", "options", "numbers", "by_hand"),
    [
        # Each group's number is also that of a participant in the other.
        (["Azul_37", "Rojo_38"], [], {"37": "Azul_37", "38": "Rojo_38"}, None),
        (["Azul_37", "Rojo"], [], {"37": "Azul_37"}, "Synthetic Ríos (37)"),
        (["Azul_5"], ["--match=Azul_5=37"], {"5": "Azul_5"}, "Synthetic Ríos (37)"),
        (["Azul_37"], ["--match=mail=37"], {"37": "Azul_37"}, "Synthetic Ríos (37)"),
        # Older versions have a copy for each member.
        (["Azul-Synthetic Paz_40"], [], {"40": "Azul-Synthetic Paz_40"}, None),
    ],
)
def test_a_moodle_groups_feedback_reaches_no_other_group(room, folders, options, numbers, by_hand):
    grade_and_mark(room, "mail.ipynb", *(f"{f}_assignsubmission_file/a.ipynb" for f in folders))
    output = run(room, "moodle", MOODLE, *options).output
    assert as_moodle_reads(room) == {number: room.page(key) for number, key in numbers.items()}
    assert f"a number that reaches {by_hand}" in output if by_hand else "by hand" not in output


def test_nor_when_the_worksheet_hides_the_groups_or_their_names_are_alike(room):
    grade_and_mark(room, "Azul_37_assignsubmission_file/a.ipynb", "Synthetic Ríos.ipynb")
    run(room, "moodle", MOODLE.replace("Grupo", "Ciudad"), "--match=Azul_37=38")
    assert set(moodle_grades(room)) == {"37", "38"}
    assert not (room.out / "moodle-feedback.zip").exists()
    run(room, "moodle", MOODLE.replace("Paz,Azul", "Paz,Azul+"), "--match=Azul_37=")
    assert set(moodle_grades(room)) == {"37", "38"}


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


def rendered(markdown):
    return BeautifulSoup(MarkdownIt().render(markdown), "html.parser")


def feedback_by_cell_above(data):
    """The text that each cell of feedback shows, by the source of the cell above it."""
    notebook = json.loads(data)
    nbformat.validate(notebook)
    sources = ["", *(cell["source"] for cell in notebook["cells"])]
    cells = zip(sources, notebook["cells"], strict=False)
    return {
        above: " ".join(rendered(cell["source"]).text.split())
        for above, cell in cells
        if "tarea-feedback" in cell["metadata"].get("tags", [])
    }


def test_a_notebook_comes_back_whole_with_feedback_under_each_answer(room):
    lesson = assignment("bayes-1d")
    cells = with_answers(lesson.bundle.templates["en"], lesson.solved_cells)
    next(c for c in cells if c.source == WRITTEN_PLACEHOLDER["en"]).source = "It narrows."
    cells.append(Cell(kind="markdown", source="Of last week.", tags=["tarea-feedback"]))
    where = {cell.source: number for number, cell in enumerate(cells, 1)}
    call = mistake("priors", transcript="main(X)\n# returned: ```")
    questions = [
        question(
            name,
            *[call, STAFF] * (name == "main"),
            location=Location(cell=where[c], line=1, code=""),
        )
        for name, c in lesson.solved_cells.items()
    ]
    data = returned(room, lesson.bundle, cells, questions, {"sample_size": "It narrows."})
    under = feedback_by_cell_above(data)
    assert "What to fix first" in under[""] and "sample_size · Not marked" in under["It narrows."]
    assert re.search("Problems while your notebook ran.*Hint for variance", under[""])
    for name, code in lesson.solved_cells.items():
        assert re.match(rf". {name} · [\d.]+ / ", under[code])
    assert "main(X) # returned: ```" in under[lesson.solved_cells["main"]]
    stored = json.loads(data)["cells"]
    own = [c["source"] for c in stored if "tarea-feedback" not in c["metadata"]["tags"]]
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
    questions = [question("q1", public, STAFF, location=None)]
    data = returned(room, bundle, cells, questions, {"question_2": "Because."}, file)
    if file == "a.zip":
        data = zipfile.ZipFile(io.BytesIO(data)).read("synthetic-feedback.html")
        assert b"&gt;&gt;&gt; x" in data
    else:
        under = feedback_by_cell_above(data)
        assert ">>> x" in under["grader.check('q1')"] and "question_2" in under["Because."]
    assert "STAFF-ONLY" not in data.decode() + room.page("s")


MARKUP = [*"`\\*_[]()<>&#|~$!=-\n a", "<b>", "![a](b)", "```", "&lt;", "    ", "\r", "\u2028"]


def feedback_alone(names, student):
    bundle = Bundle(outline=outline(names), templates={}, solution="", tests={}, files={})
    return feedback_notebook(bundle.outline, student, "en", {}, bundle)


@functools.cache
def shown_in_a_notebook(texts):
    """Each text is the call in a failed case, and the instructor's comment on that question."""
    names = [f"q{at}" for at in range(len(texts))]
    questions = [
        question(n, mistake(transcript=f"«{t}»")) for n, t in zip(names, texts, strict=True)
    ]
    marks = {name: Mark(1, f"«{text}»") for name, text in zip(names, texts, strict=True)}
    data = feedback_alone(names, marked(*questions, marks=marks))
    source = json.loads(data)["cells"][-1]["source"]
    assert not {"$", "\\"} & set(source)
    return rendered(source)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(MARKUP)).map("".join), min_size=10, max_size=10))
@example(["".join(MARKUP) + "\n\n# a\n\n$x$ \\(x\\)"])
def test_a_students_text_stays_text_in_markdown(texts):
    def tags(page):
        return [tag.name for tag in page.find_all() if tag.name not in ("br", "span")]

    page = shown_in_a_notebook(tuple(texts))
    assert tags(page) == tags(shown_in_a_notebook(("a",) * len(texts)))
    shown = re.findall("«(.*?)»", "".join(page.text.split()))
    assert shown == ["".join(text.split()) for text in texts for _ in range(2)]


def test_a_question_that_fails_by_anothers_error_has_its_own_feedback():
    error = mistake("syntax", location=Location(cell=7, line=2, code="x = ("))
    student = marked(question("q1", error, error), question("q2", error, error))
    data = feedback_alone(["q1", "q2"], student)
    first, second, _ = rendered(json.loads(data)["cells"][-1]["source"])("blockquote")
    assert "x = (" in first.text and "q2" not in first.text
    assert "q2" in second.b.text and "the error shown under q1" in second.text


def test_practice_feedback_needs_no_marks_or_gradebook_and_gives_no_grade(room):
    room.hand_in("ríos_LATE_5012_880_a.ipynb", mean=1, language="en")
    room.hand_in("vega_5013_881_b.zip", language="en")
    room.hand_in("mail.ipynb")
    room.grade()
    CliRunner().invoke(late, [str(room.out), "--flat=1"])
    assert "Total so far" in room.page("vega_5013")
    alone = CliRunner().invoke(export, [str(room.out), "--feedback-only"])
    assert alone.exit_code == 0 and "Moodle (1):\n  mail\n" in alone.output
    returned = as_canvas_reads(room)
    page = zipfile.ZipFile(io.BytesIO(returned["5013", "881"])).read("moments-feedback.html")
    for text in (page.decode(), returned["5012", "880"].decode()):
        assert "it gives you no grade" in text and "Total" not in text and "Late" not in text
    assert "mean · 1 / 4" in " ".join(feedback_by_cell_above(returned["5012", "880"]).values())
    assert run(room, "canvas", CANVAS, "--feedback-only").exit_code == 0
    assert as_canvas_reads(room).keys() == returned.keys()
    assert not (room.out / "canvas.csv").exists()


def test_practice_feedback_on_loose_files_needs_moodles_worksheet(room):
    room.hand_in("Synthetic Ríos.ipynb")
    room.grade()
    alone = CliRunner().invoke(export, [str(room.out), "--feedback-only"])
    assert "add --moodle WORKSHEET" in str(alone.exception)
    run(room, "moodle", MOODLE.replace("Grupo", "Otro"), "--feedback-only")
    assert list(as_moodle_reads(room)) == ["37"] and not (room.out / "moodle.csv").exists()


def test_the_archive_has_each_students_notebook_outputs_marks_and_comments(room):
    handed_in = json.loads(notebook())
    shown = {"text/html": "<table><tr><td>a table</td></tr></table><script>alert(1)</script>"}
    outputs = [{"output_type": "display_data", "metadata": {}, "data": shown}]
    handed_in["cells"] += [
        {"cell_type": "code", "metadata": {}, "source": "print('<b>')", "outputs": outputs},
        {"cell_type": "markdown", "metadata": {}, "source": "$x^2$ ![](https://a.example/a.png)"},
    ]
    room.hand_in("ana.ipynb", json.dumps(handed_in))
    room.hand_in("empty.ipynb", "")
    grade_and_mark(room, "luis.ipynb", comment="Say more.")
    said = CliRunner().invoke(export, [str(room.out), "--archive"]).output
    assert "Wrote 3 records" in said
    page = BeautifulSoup((room.out / "archive/ana.html").read_text("utf-8"), "html.parser")
    for text in ("7,5", "Say more.", "print('<b>')", "a table"):
        assert text in page.get_text()
    assert page.math and not page("script") and not page(src=re.compile("^http"))
    assert "The file is empty." in (room.out / "archive/empty.html").read_text("utf-8")

    room.mark("ana", points="3")
    assert report_class(room.out, forget=["luis"]).old_exports == ["archive"]
    assert sorted(path.stem for path in (room.out / "archive").iterdir()) == ["ana", "empty"]
