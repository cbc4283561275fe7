"""The real command, in a real browser, by keyboard."""

import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from support.marking import ESSAY, WRONG, filled, resubmit, scores, student, usual_class
from support.pages import thumbnail
from tarea.store.folder import key_of, occupy

expect.set_options(timeout=30_000)


@pytest.fixture
def start(browser):
    """Runs `tarea mark`. Its pages must ask for nothing else, and log no error or policy breach."""
    context, servers, complaints, requests = browser.new_context(), [], [], []
    context.set_default_timeout(30_000)
    context.on("weberror", lambda error: complaints.append(error.error))
    context.on(
        "console", lambda said: "Failed to load" in said.text or complaints.append(said.text)
    )
    context.on("request", lambda request: requests.append(request.url))

    def run(room):
        command = [sys.executable, "-m", "tarea", "mark", room.out, "--no-browser", "--as", "tutor"]
        servers.append(server := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        server.address = next(line.strip() for line in server.stdout if "http://" in line)
        page = context.new_page()
        page.goto(server.address)
        return server, page

    yield run
    context.close()
    for server in servers:
        server.kill()
        server.communicate()
    assert complaints == []
    assert all(url.startswith(tuple(server.address for server in servers)) for url in requests)


def keys(page, *pressed):
    """Without waiting between them. A longer text is typed."""
    for key in pressed:
        page.keyboard.type(key[1:]) if key.startswith(":") else page.keyboard.press(key)
    expect(page.locator("html")).not_to_have_attribute("aria-busy", "true")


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
    held, keyboard = [], page.context.new_cdp_session(page)
    page.route("**/mark", lambda route: held.append(route), times=1)
    # The save is held up, and a dead key and an emoji come meanwhile.
    page.keyboard.type("4cThink of new fl")
    keyboard.send("Input.imeSetComposition", {"text": "´", "selectionStart": 1, "selectionEnd": 1})
    page.keyboard.insert_text("ó")
    page.keyboard.type("wers 🌸.")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    keys(page, "Enter")
    expect(page.locator("#score")).to_have_text("0.5 / 2")
    keys(page, "s", ":9", "Enter")
    expect(page.locator("#alert")).to_have_text("The points must be from 0 to 2.")
    keys(page, "Escape", "r", "a", ":-1", "Enter", ":No name.", "Enter")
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
    expect(other.locator("#alert")).to_contain_text("changed meanwhile")
    expect(other.locator("#comment")).to_have_value("Unaware.")
    expect(other.locator("#versions").get_by_text("never entered")).to_be_visible()
    keys(other, "Escape")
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
    keys(page, "k", "n", "2")
    server.kill()
    server.wait()
    keys(page, "1", "n")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.locator("#alert")).to_contain_text("does not answer")
    assert scores(room) == {"ana": "2", "bea": "1", "ivo": "1"} and not scores(room, "notes")
    assert "never entered. Twice." in room.page("ana")


def test_students_work_is_shown_whole_and_never_run(start, tmp_path):
    planted = "\"'></pre></textarea><img class=planted src=x><script>document.title='ran'</script>"
    png = thumbnail(1, side=500).partition(",")[2]
    outputs = [
        {"output_type": "stream", "text": [planted]},
        {"output_type": "display_data", "data": {"text/html": planted, "text/plain": "a table"}},
        {"output_type": "display_data", "data": {"image/svg+xml": planted}},
        {"output_type": "display_data", "data": {"image/png": png}},
    ]
    code = {"cell_type": "code", "source": f"print(1) # {planted}", "outputs": outputs}
    text = f"{ESSAY} {planted} [x](javascript:x()) "
    text += r"$\href{javascript:x()}{y}$ \(a^2\) ![](a.png)"
    more = {
        "more": [code],
        "attachments": {"b": {"image/png": thumbnail(2, 600).partition(",")[2]}},
    }
    identity, *rest = student("max", text, code=f"{WRONG} # {planted}", **more)
    awkward = identity.model_copy(update={"name": planted}), *rest
    server, page = start(filled(tmp_path, [*usual_class(), awkward, student("noa", ESSAY)]))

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
