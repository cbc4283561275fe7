"""Whatever a notebook holds, its answer can be shown, and as text."""

import base64

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from support.marking import Tab, filled, student
from support.pages import thumbnail
from tarea.desk.rendering import code, prose

PIECES = [
    *("$", "$$", "\\(", "\\)", "\\[", "\\]", "`", "```", "\n", "\n\n", "{", "}", "^", "&", "\\\\"),
    *("\\begin{align}", "\\end{align}", "\\text{", "\\href{", "\\style{", "x", '"', "#", "'''"),
    *("<script>", "<img src=x onerror=y>", "</math>", "&lt;b&gt;", "[a](b)", "![a](b)", "<a:b>"),
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_becomes_markup_that_runs_links_or_loads(text):
    lines = code(text)
    assert len(lines) == len(text.removesuffix("\n").split("\n"))
    for element in BeautifulSoup(f"{prose(text)}{''.join(lines)}", "html.parser")():
        assert element.name not in ("script", "img", "a", "style")
        assert not {"href", "src", "style", "onerror"} & element.attrs.keys()


@pytest.mark.parametrize("text", ["\\(a^2\\)", "\\[a^2\\]", "\\begin{equation}a^2\\end{equation}"])
def test_mathematics_is_drawn_unless_it_is_code(text):
    assert "<msup>" in prose(text) and "<msup>" not in prose(f"`{text}`")


def test_odd_notebooks_can_be_marked(tmp_path):
    odd = [7, {"text": [1, "kept \ud800"]}, {"data": {"image/png": "%"}}, {"data": []}]
    cell = {"cell_type": "code", "source": "f()", "outputs": odd}
    students = [student(f"s{n}", "Fine. $" + "x^{" * n + "}" * n + "$") for n in (200, 400, 900)]
    students.append(student("odd", "Fine. \0\ud800", more=[cell]))
    tab = Tab(filled(tmp_path, students).out).open("answer?question=depth")
    assert "kept" in tab.text("#answer")
    for _ in students:
        assert "Fine." in tab.text("#answer") and "Fine." in tab.press("b").text("#notebook")
        tab.press("escape", "f", "n")
    assert "4 of 4 marked" in tab.text("#written")


def test_a_photo_beside_the_notebook_is_shown_but_a_drawing_that_could_run_is_not(tmp_path):
    png = base64.b64decode(thumbnail(1).partition(",")[2])
    files = {"my page.png": png, "b.png": b"<svg><script/></svg>"}
    ana = student("ana", '<img src="my%20page.png"> ![](b.png)', files=files)
    tab = Tab(filled(tmp_path, [ana]).out).answer("ana")
    assert [tab.get(image["src"]).data for image in tab.page.select("#answer img")] == [png]
