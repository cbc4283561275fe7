"""The real command, in a real browser, by keyboard."""

import base64
import io
import re
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import psutil
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from support.marking import ESSAY, WRONG, Tab, filled, resubmit, scores, student, usual_class
from support.pages import thumbnail
from tarea.reports.publishing import report_class
from tarea.roster import Person
from tarea.store.folder import Folder, key_of, occupy

expect.set_options(timeout=30_000)


@contextmanager
def serving(room):
    """`tarea mark` on this class, with the address that it printed."""
    command = [sys.executable, "-m", "tarea", "mark", room.out, "--no-browser", "--as", "tutor"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.address = next(line.strip() for line in server.stdout if "http://" in line)
            yield server
        finally:
            server.kill()


@contextmanager
def visiting(browser, server, allowed=None):
    """A tab on the app, which must ask no other server for anything and log only `allowed`."""
    context, complaints, requests = browser.new_context(), [], []
    context.set_default_timeout(30_000)
    context.on("weberror", lambda error: complaints.append(str(error.error)))
    context.on("console", lambda said: complaints.append(said.text))
    context.on("request", lambda request: requests.append(request.url))
    with closing(context):
        page = context.new_page()
        page.goto(server.address)
        yield page
    assert [each for each in complaints if not (allowed and allowed in each)] == []
    assert all(url.startswith(server.address) for url in requests)


@pytest.fixture
def start(browser):
    """Runs the app on a class of the test's own. The browser logs each edit that is refused."""
    with ExitStack() as stack:

        def run(room):
            server = stack.enter_context(serving(room))
            return server, stack.enter_context(visiting(browser, server, "Failed to load"))

        yield run


def keys(page, *pressed):
    """Without waiting between them. A longer text is typed."""
    for key in pressed:
        page.keyboard.type(key[1:]) if key.startswith(":") else page.keyboard.press(key)
    expect(page.locator("html")).not_to_have_attribute("aria-busy", "true")


def report(room):
    """The columns of grades.csv, once any run that the app has begun is over."""
    with Folder(room.out).lock("entry"):
        report_class(room.out)
    rows = room.rows("grades.csv")
    return {heading: [row[heading] for row in rows] for heading in rows[0]}


def look(page):
    """Another's change counts as seen once the page has shown it for a moment."""
    with page.expect_request("**/status"):
        pass


@contextmanager
def held_up(page, edit):
    """What is typed inside comes while the app is busy with that request."""
    held = []
    page.route(f"**/{edit}?*", lambda route: held.append(route), times=1)
    yield
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    keys(page)


def go(page, server, name, question="depth"):
    page.goto(f"{server.address}answer?question={question}&student={key_of(name)}")


def test_a_class_is_marked_by_keyboard_and_the_grades_follow(start, tmp_path):
    server, page = start(room := filled(tmp_path))
    listening = [c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
    keys(page, "n")
    expect(page.locator("#answer math")).to_be_visible()
    expect(page.locator("#model")).to_contain_text("learn the noise")
    keys(page, "1", "n", "2", "n", "f", "n", "Control+z")
    expect(page.locator("#together")).to_contain_text("2 students left it blank")
    expect(page.locator("#progress")).to_have_text("3 of 6 marked")
    keys(page, "0", "n", "a", ":0.5", "Enter", ":Not for 1 fine run.", "Enter")
    keyboard = page.context.new_cdp_session(page)
    with held_up(page, "toggle"):
        # A dead key and an emoji come meanwhile.
        page.keyboard.type("4cThink of new fl")
        accent = {"text": "´", "selectionStart": 1, "selectionEnd": 1}
        keyboard.send("Input.imeSetComposition", accent)
        page.keyboard.insert_text("ó")
        page.keyboard.type("wers 🌸.")
    keys(page, "Enter")
    expect(page.locator("#score")).to_have_text("0.5 / 2")
    keys(page, "s", ":9", "Enter")
    expect(page.locator("#alert")).to_have_text("The points must be from 0 to 2.")
    keys(page, "Tab", "Tab", "Enter")
    expect(page.locator("#points")).to_have_value("")
    keys(page, "r", "a", ":-1", "Enter", ":No name.", "Enter")
    page.get_by_role("link", name="rms").first.press("Enter")
    expect(page.locator("#cases .withheld")).to_contain_text("gave 12.5")
    keys(page, "s", ":2", "Enter", ":Only the root.", "Enter", "q")
    expect(page.locator("#files")).to_contain_text("are up to date")
    totals = {"ana": "10", "bea": "9", "eva": "8", "ivo": "9", "leo": "8", "sol": "6.5"}
    assert room.column("total") == totals
    assert "Not for 1 fine run. (+0.5)\nThink of new flówers 🌸." in room.page("sol")
    keys(page, "l", "/", ":EVA", "Enter", "a", ":1", "Enter", ":Helped.", "Enter")
    server.terminate()
    assert server.wait() == 0 and room.column("total")["eva"] == "9"


def test_a_held_folder_a_reload_two_tabs_and_a_kill_lose_nothing(start, tmp_path):
    server, page = start(room := filled(tmp_path))
    other = page.context.new_page()
    go(other, server, "ana")
    go(page, server, "ana")
    keys(other, "c")
    # As `tarea grade` holds it.
    with occupy(room.out):
        keys(page, "1", "c", ":Typed, and never entered.")
        expect(page.locator("#saved")).to_have_text("Saved")
    keys(other, ":Unaware.")
    expect(other.locator("#remark").get_by_role("button", name="Save")).to_be_visible()
    expect(other.locator("#saved")).to_have_text("Not saved")
    expect(other.locator("#remark label")).to_have_attribute("data-theirs", re.compile("entered"))
    keys(other, "Escape", "n")
    other.go_back()
    expect(other.locator("#comment")).to_have_value("Unaware.")
    other.locator("#remark").get_by_role("button", name="Cancel").click()
    expect(other.locator("#comment")).to_have_value("Typed, and never entered.")
    other.close()
    page.reload()
    keys(page, "u")
    expect(page.locator("#comment")).not_to_have_value("Typed, and never entered.")
    keys(page, "y", "c", ": Twice.")
    page.locator("#zero").click()
    page.locator("#comment").click()
    page.locator(".item").nth(1).click(delay=300)
    expect(page.locator("#score")).to_have_text("2 / 2")
    resubmit(room, *student("ana", "Second thoughts."))
    expect(page.locator("#answer")).to_contain_text("Second thoughts.")
    look(page)
    keys(page, "k", "n", "2")
    server.kill()
    server.wait()
    keys(page, "1", "n")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.locator("#alert")).to_contain_text("does not answer")
    keys(page, "c", ":Too late.", "Enter")
    keys(page, "Escape", "Escape")
    expect(page.locator("#comment")).to_have_value("Too late.")
    assert scores(room) == {"ana": "2", "bea": "1", "ivo": "1"} and not scores(room, "notes")
    assert "never entered. Twice." in room.page("ana")


def test_an_action_applies_to_what_the_marker_saw_or_is_refused(start, tmp_path):
    def assert_it_was_refused():
        expect(page.locator("#alert")).to_contain_text("changed meanwhile")
        keys(page, "Escape")

    server, page = start(room := filled(tmp_path))
    other, second = Tab(room.out, "other"), page.locator(".item").nth(1)
    go(page, server, "ana")
    # The cursor rests in the comment, over another tab's mark, the sheet's and a resubmission.
    keys(page, "c")
    other.answer("ana").press("2")
    expect(second).to_have_attribute("aria-pressed", "true")
    look(page)
    second.click()
    assert_it_was_refused()
    rows = [row | {"points": "0.5"} for row in room.rows("marks.csv") if row["student"] == "sol"]
    go(page, server, "sol")
    keys(page, "c")
    room.save("marks.csv", rows)
    report(room)
    second.click()
    assert_it_was_refused()
    keys(page, "c")
    resubmit(room, *student("sol", "Second thoughts."))
    page.locator("#full").click()
    assert_it_was_refused()
    expect(page.locator("#answer")).to_contain_text("Second thoughts.")
    # Both edit an item.
    go(page, server, "ana")
    keys(page, "e", ":1.25")
    other.answer("ana").send(".rubric li:nth-child(2) .editor form", points="1.75", en="Theirs.")
    keys(page, "Enter")
    expect(page.locator("#alert")).to_contain_text("changed meanwhile")
    expect(second).to_contain_text("+1.75Theirs.")
    expect(page.locator("[data-theirs]")).to_have_attribute("data-theirs", re.compile("1.75"))
    expect(page.locator(":focus")).to_have_value("1.25")
    keys(page, "Enter")
    expect(second).to_contain_text("+1.25Theirs.")
    # An item that another has used is not undone, and text for one that is gone is not lost.
    keys(page, "a", ":0.25", "Enter", ":Partly.", "Enter")
    other.answer("bea").press("4")
    keys(page, "u")
    expect(page.locator("#alert")).to_contain_text("left as it is")
    keys(page, "Escape")
    page.locator(".editor summary").first.click()
    page.locator(".editor textarea").first.fill("Worth keeping.")
    other.answer("ana").send(".rubric li:nth-child(1) [name=remove]")
    expect(page.locator("#orphans")).to_contain_text("Worth keeping.")
    page.get_by_role("button", name="Discard").click()
    expect(page.locator("#orphans")).to_be_hidden()
    assert report(room)["depth"] == ["1.25", "0.25", "", "0.25", "", "0.5"]


def test_a_form_is_applied_once_by_its_own_button_and_no_text_is_lost(start, tmp_path):
    server, page = start(room := filled(tmp_path))
    go(page, server, "ana")
    page.locator(".item").nth(1).dblclick()
    # An editor is closed, left and reloaded, and then cancelled.
    keys(page, "e", ":0.25")
    page.locator(".editor[open] summary").click()
    keys(page, "n")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    page.locator("#unsaved").click()
    points = page.locator(".editor[open] input[name=points]")
    expect(points).to_have_value("0.25")
    page.locator(".editor[open]").get_by_role("button", name="Cancel").click()
    expect(page.locator("#unsaved")).to_be_hidden()
    keys(page, "s", ":0", "Escape", "q")
    page.go_back()
    page.locator("#direct").get_by_role("button", name="Cancel").click()
    # An error puts the cursor where it is, and Esc erases nothing.
    keys(page, "a", ":7", "Enter", ":Generous.", "Enter")
    expect(page.locator("#new-points")).to_be_focused()
    keys(page, "Escape", "a")
    expect(page.locator("#new-en")).to_have_value("Generous.")
    page.locator(".adder").get_by_role("button", name="Cancel").click()
    # A deduction is typed, and then a link and Back are followed.
    keys(page, "r", "a", ":-2", "Enter", ":No name.")
    page.get_by_role("link", name="Students").click()
    expect(page.locator("#students")).to_be_visible()
    page.go_back()
    expect(page.locator("#reason")).to_have_value("No name.")
    page.go_back()
    expect(page.locator("#score")).to_have_text("1 / 2")
    assert not any(report(room)["adjustment"])
    page.locator("#unsaved").click()
    page.locator("#adjust #points").fill("1")
    page.get_by_role("button", name="Add").dblclick()
    expect(page.locator("#total")).to_contain_text("10 / 10")
    expect(page.locator("#reason")).to_have_value("")
    page.locator("#day").fill("2031-03-04")
    keys(page, "Enter")
    expect(page.locator("#extend h2")).to_contain_text("2031-03-04 23:59")
    # Keys that move and edit come while a page loads.
    go(page, server, "sol")
    with held_up(page, "answer"):
        typed = "ArrowLeft a 1 Tab O n e Shift+Enter t o ArrowLeft w End . Tab S í Enter"
        for key in typed.split():
            page.keyboard.insert_text(key) if key == "í" else page.keyboard.press(key)
    expect(page.locator(".item .verbatim").nth(3)).to_have_js_property("textContent", "One\ntwo.")
    expect(page.locator(".editor [lang=es]").nth(3)).to_have_value("Sí")
    go(page, server, "sol", "rms")
    keys(page, "s", ":2", "Enter", ":Only the root.", "Enter", "s", "Delete", "Enter")
    expect(page.locator("#comment")).to_have_value("")
    grades = report(room)
    assert (grades["depth"][0], grades["adjustment"][0], grades["rms"][-1]) == ("1", "1", "0")


PLANTED = "\"'></pre></textarea><img class=planted src=x><script>document.title='ran'</script>"


def awkward_student():
    png = thumbnail(1, side=500).partition(",")[2]
    outputs = [
        {"output_type": "stream", "text": [PLANTED]},
        {"output_type": "display_data", "data": {"text/html": PLANTED, "text/plain": "a table"}},
        {"output_type": "display_data", "data": {"image/svg+xml": PLANTED}},
        {"output_type": "display_data", "data": {"image/png": png}},
    ]
    code = {"cell_type": "code", "source": f"print(1) # {PLANTED}", "outputs": outputs}
    text = f"{ESSAY} {PLANTED} [x](javascript:x()) "
    text += r"$\href{javascript:x()}{y}$ \(a^2\) ![](a.png)"
    more = {
        "more": [code],
        "attachments": {"b": {"image/png": thumbnail(2, 600).partition(",")[2]}},
    }
    identity, *rest = student("max", text, code=f"{WRONG} # {PLANTED}", **more)
    return identity.model_copy(update={"name": PLANTED}), *rest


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


def students_with_formulas():
    outputs = [{"output_type": "display_data", "data": data} for data in OUTPUTS]
    text = "\n\n".join([*DRAWN, *LEFT, "Above ![](attachment:p.jpg) below"])
    more = [{"cell_type": "code", "source": "show()", "outputs": outputs}]
    return [
        student("uma", text, more=more, attachments={"p.jpg": {"image/jpeg": sideways_photo()}}),
        student("val", r"$\def\pi{3}$ $\pi$ $\href{https://example.org}{x}$"),
        student("zoe", r"$\pi$"),
    ]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One app for all the tests that only look."""
    students = [*usual_class(), awkward_student(), student("noa", ESSAY), *students_with_formulas()]
    students[0][0].members = [Person(name="Synthetic Núñez", sid="00417")]
    students[3][0].lms_id = "90210"
    with serving(filled(tmp_path_factory.mktemp("shown"), students)) as server:
        yield server


@pytest.fixture
def page(browser, server):
    with visiting(browser, server) as page:
        yield page


def test_a_search_finds_a_groups_members_and_their_ids(server, page):
    for address, typed, found in [
        ("students", "nunez", "ana"),
        ("students", "00417", "ana"),
        ("answers?question=depth", "90210", "bea"),
        ("answers?question=depth", "leo", "eva"),
    ]:
        page.goto(server.address + address)
        keys(page, "/", f":{typed}")
        expect(page.locator("main tbody tr:visible a")).to_have_text([f"Synthetic {found}"])


def test_students_work_is_shown_whole_and_never_run(server, page):
    def assert_it_is_text():
        expect(page.locator("main")).to_contain_text("<script>")
        assert page.locator(".planted, body script, [href^=javascript]").count() == 0

    go(page, server, "max")
    assert page.locator("#answer img").evaluate_all("all => all.map(i => i.naturalWidth)") == [
        600,
        500,
    ]
    expect(page.locator("#answer")).to_contain_text("Cannot be shown here: image/svg+xml")
    expect(page.locator("#answer math msup")).to_be_visible()
    for key in ("b", "r", "Escape", "t", "l", "p"):
        keys(page, key)
        assert_it_is_text()
    page.get_by_role("link", name="Synthetic noa").press("Enter")
    expect(page.locator(".sides .stressed", has_text="herrings")).to_have_count(2)
    assert_it_is_text()
    go(page, server, "max", "rms")
    assert_it_is_text()
    page.get_by_role("button", name="Español").press("Enter")
    keys(page, "h")
    expect(page.locator("#work h2")).to_have_text(f"Estudiante {key_of('max')[:5]}")


def test_formulas_photos_and_outputs_are_legible(server, page):
    go(page, server, "uma")
    formulas = page.locator("#answer tex-math")
    expect(page.locator("#answer tex-math[title]")).to_have_count(len(DRAWN + LEFT), timeout=30_000)
    rows = formulas.evaluate_all("all => all.map(f => f.querySelectorAll('mtr').length)")
    assert rows == [2] * len(DRAWN) + [0] * len(LEFT)
    assert formulas.all_text_contents()[len(DRAWN) :] == LEFT

    photo, drawing = page.locator("#answer img").all()
    before, address = photo.bounding_box(), page.url
    assert before["height"] > before["width"]
    photo.click()
    assert photo.bounding_box()["width"] > 2 * before["width"] and page.url == address
    page.keyboard.press("Enter")
    assert photo.bounding_box()["width"] == before["width"]

    expect(page.locator("#answer td")).to_have_text("0.93")
    assert drawing.evaluate("image => image.naturalWidth") == 90
    served = page.request.get(drawing.evaluate("image => image.src"))
    assert "sandbox" in served.headers["content-security-policy"]
    expect(page.locator(".absent")).to_contain_text(["plotly", "<iframe> https://example.org/film"])

    # A macro lasts for its author's page, and no further.
    page.keyboard.press("ArrowRight")
    expect(page.locator("#answer math")).to_have_text(["", "3", "x"])
    assert page.locator("#answer a, #answer [href]").count() == 0
    page.keyboard.press("ArrowRight")
    expect(page.locator("#answer math")).to_have_text(["π"])
