"""Whatever a notebook holds is shown as Jupyter shows it, or named, and none of it runs."""

import base64
import json

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from support.marking import Tab, filled, starter, student
from support.pages import thumbnail
from tarea.marking_app.rendering import environment
from tarea.reports.pages.rendering import code

prose = environment("en").filters["prose"]
PIECES = [
    *("$", "$$", "\\(", "\\)", "\\[", "\\]", "`", "```", "\n", "\n\n", "{", "}", "^", "&", "\\\\"),
    *("\\begin{align}", "\\end{align}", "\\text{", "\\href{", "\\style{", "x", '"', "#", "'''"),
    *("<script>", "<img src=x onerror=y>", "</math>", "&lt;b&gt;", "[a](b)", "![a](b)", "<a:b>"),
    *(
        "<a href=javascript:x>",
        "<b style=x id=y>",
        "<svg>",
        "<iframe src=x>",
        "<table>",
        "<!--",
        "-->",
    ),
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_becomes_markup_that_runs_links_or_loads(text):
    lines = code(text)
    assert len(lines) == len(text.removesuffix("\n").split("\n"))
    for element in BeautifulSoup(f"{prose(text)}{''.join(lines)}", "html.parser")():
        assert element.name not in ("script", "img", "style", "svg", "iframe")
        assert not {"href", "src", "style", "onerror", "id"} & element.attrs.keys()
    assert bool(prose(text)) == bool(text.strip())


@pytest.mark.parametrize("text", ["\\(a^2\\)", "\\[a^2\\]", "\\begin{equation}a^2\\end{equation}"])
def test_mathematics_is_drawn_unless_it_is_code(text):
    assert f"<tex-math>{text}</" in prose(text) and "<tex-math>" not in prose(f"`{text}`")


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


def test_links_and_pictures_are_shown_where_they_stood_or_named(tmp_path):
    png = thumbnail(1).partition(",")[2]
    files = {"My page.png": base64.b64decode(png), "b.heic": b"\0\0\0\x18ftypheic"}
    text = (
        'One <img src="photos/my%20page.png"> two ![](b.heic) three ![](My page.png) '
        f"four ![](data:image/png;base64,{png}) <b>five</b> ![](https://example.org/c.png) "
        "[six](https://example.org/d) ![](attachment:gone.png) <class 'int'>"
    )
    tab = Tab(filled(tmp_path, [student("ana", text, files=files)]).out).answer("ana")
    for image in tab.page.select("#answer img"):
        image.replace_with("PHOTO" if tab.get(image["src"]).data == files["My page.png"] else "?")
    missing = "A picture that was not handed in, or that browsers cannot show:"
    assert tab.text("#answer .prompt") == (
        f"One PHOTO two {missing} b.heic three PHOTO four PHOTO five "
        "A picture on the web, not fetched: https://example.org/c.png "
        f"six https://example.org/d {missing} gone.png <class 'int'>"
    )


def with_cell(name, source, step):
    """A blank answer, and a text cell of their own that many cells from it."""
    identity, upload, result = student(name, "")
    document = json.loads(upload[f"{name}.ipynb"])
    at = next(at for at, c in enumerate(starter().templates["en"]) if "written:depth" in c.tags)
    document["cells"].insert(at + step, {"cell_type": "markdown", "source": source})
    return identity, {f"{name}.ipynb": json.dumps(document).encode()}, result


def test_the_blank_group_warns_of_those_who_wrote_nearby(tmp_path):
    students = [
        student("ana", ""),
        with_cell("bea", "It learns the noise.", -1),
        with_cell("eva", "Too many leaves.", 2),
        with_cell("ivo", "Ivo, group B", -10),
        student("sol", "It is slow."),
    ]
    tab = Tab(filled(tmp_path, students).out).answer("ana")
    assert "4 students left it blank" in tab.text("#together")
    warned = "Synthetic bea It learns the noise. Synthetic eva Too many leaves."
    assert tab.text("#nearby").endswith(f"as its answer: {warned}")
    address, _, cell = tab.page.select_one("#nearby a")["href"].partition("#")
    assert "It learns the noise." in tab.open(address).text(f"#{cell}")
    assert not tab.answer("sol").page.select("#nearby")
