"""Whatever a notebook holds is shown as Jupyter shows it, or named, and none of it runs."""

import base64
import io
import json
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image
from playwright.sync_api import expect

from support.marking import Tab, filled, starter, student
from support.pages import thumbnail
from tarea.marking_app.rendering import environment
from tarea.reports.pages.rendering import code
from tarea.store.folder import key_of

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


def sideways_photo():
    exif, saved = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    Image.linear_gradient("L").resize((2000, 1500)).save(saved, "JPEG", exif=exif)
    return base64.b64encode(saved.getvalue()).decode()


DRAWN = [
    "$$\\begin{aligned}\na &= 1 \\\\\n\n- 2 &= b_1 * c_2 * d\n\\end{aligned}$$",
    r"$$x = 1 \\[2mm] 2 = y$$",
    r"$1 \\ 2$",
    r"\begin{eqnarray}p &=& \mathbf{w} \\ q &=& \sum\limits_i \mbox{año}\end{eqnarray}",
    r"$$f = \begin{cases}1 & \text{if $x>0$} \\ \color{red}{0} & \require{cancel}x\end{cases}$$",
]
LEFT = [r"$\frac{1}{$", r"$\nonsense{2}$", "$50% of 3$", r"$\left(1 \\ 2\right)$"]
OUTPUTS = [
    {"text/html": "<style>*{color:red}</style><table><tr><td>0.93</table>", "text/plain": "df"},
    {"image/svg+xml": '<svg width="90" height="30"><circle r="25" style="fill:teal"/></svg>'},
    {"text/html": "<script>plot()</script>", "application/vnd.plotly.v1+json": {}},
    {"text/html": '<iframe src="https://example.org/film"></iframe>'},
]


def legible_class():
    outputs = [{"output_type": "display_data", "data": data} for data in OUTPUTS]
    text = "\n\n".join([*DRAWN, *LEFT, "Above ![](attachment:p.jpg) below"])
    more = [{"cell_type": "code", "source": "show()", "outputs": outputs}]
    return [
        student("ana", text, more=more, attachments={"p.jpg": {"image/jpeg": sideways_photo()}}),
        student("bea", r"$\def\pi{3}$ $\pi$ $\href{https://example.org}{x}$"),
        student("eva", r"$\pi$"),
    ]


@pytest.fixture
def app(browser, tmp_path):
    """`tarea mark`, on Ana's answer. It must ask nobody else for anything, and log nothing."""
    room, page, complaints, requests = filled(tmp_path, legible_class()), browser.new_page(), [], []
    page.on("console", lambda said: complaints.append(said.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda request: requests.append(request.url))
    command = [sys.executable, "-m", "tarea", "mark", room.out, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line.strip() for line in server.stdout if "http://" in line)
            page.goto(f"{address}answer?question=depth&student={key_of('ana')}")
            yield page
        finally:
            page.close()
            server.kill()
    assert complaints == [] and all(url.startswith(address) for url in requests)


def test_formulas_photos_and_outputs_are_legible_in_a_browser(app):
    formulas = app.locator("#answer tex-math")
    expect(app.locator("#answer tex-math[title]")).to_have_count(len(DRAWN + LEFT), timeout=30_000)
    rows = formulas.evaluate_all("all => all.map(f => f.querySelectorAll('mtr').length)")
    assert rows == [2] * len(DRAWN) + [0] * len(LEFT)
    assert formulas.all_text_contents()[len(DRAWN) :] == LEFT

    photo, drawing = app.locator("#answer img").all()
    before, address = photo.bounding_box(), app.url
    assert before["height"] > before["width"]
    photo.click()
    assert photo.bounding_box()["width"] > 2 * before["width"] and app.url == address
    app.keyboard.press("Enter")
    assert photo.bounding_box()["width"] == before["width"]

    expect(app.locator("#answer td")).to_have_text("0.93")
    assert drawing.evaluate("image => image.naturalWidth") == 90
    served = app.request.get(drawing.evaluate("image => image.src"))
    assert "sandbox" in served.headers["content-security-policy"]
    expect(app.locator(".absent")).to_contain_text(["plotly", "<iframe> https://example.org/film"])

    # A macro lasts for its author's page, and no further.
    app.keyboard.press("ArrowRight")
    expect(app.locator("#answer math")).to_have_text(["", "3", "x"])
    assert app.locator("#answer a, #answer [href]").count() == 0
    app.keyboard.press("ArrowRight")
    expect(app.locator("#answer math")).to_have_text(["π"])
