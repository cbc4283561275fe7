import pytest

from support.pages import (
    FUNCTIONS,
    both,
    class_report,
    crowd,
    densities,
    marked,
    mistake,
    outline,
    question,
    thumbnail,
)
from tarea.records import Location, WrittenAnswer
from tarea.reports.pages import student_page
from tarea.roster import Mark, Unplaced

FIRST = FUNCTIONS[0]


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page from disk. It must ask for nothing else, and log no error or policy breach."""
    tab = browser.new_page(viewport={"width": 360, "height": 740})
    complaints, requests = [], []
    tab.on("console", lambda message: complaints.append(message.text))
    tab.on("pageerror", lambda error: complaints.append(error))
    tab.on("request", lambda request: requests.append(request.url))

    def open_page(markup):
        path = tmp_path / "page.html"
        path.write_text(markup, encoding="utf-8")
        tab.goto(path.as_uri())
        return tab

    yield open_page
    tab.close()
    assert complaints == []
    assert all(url.startswith(tmp_path.as_uri()) and url.endswith(".html") for url in requests)


def markup_in(field):
    return f"\"'></title></pre><img class=planted src=x.png><script>{field}()</script>{'W' * 90}"


def awkward_student():
    location = Location(cell=2, line=1, code=markup_in("code"))
    error = mistake(detail=both(markup_in("error")), hint=both(f"`{markup_in('hint')}`"))
    answer = WrittenAnswer(name="compare", text=markup_in("answer"), figures=[thumbnail(0, 400)])
    return marked(
        question(FIRST, error, location=location, pictures=[densities(markup_in("title"))]),
        name=markup_in("name"),
        notebook=markup_in("notebook"),
        problems=[mistake("raised", detail=both(markup_in("output")))],
        written=[answer],
        marks={FIRST: Mark(1, markup_in("why")), "compare": Mark(2, markup_in("comment"), True)},
        late=True,
    )


def unfold(tab):
    tab.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")


def assert_is_text_and_fits(tab, fields):
    unfold(tab)
    text = tab.text_content("body")
    assert [field for field in fields.split() if markup_in(field) not in text] == []
    assert tab.locator(".planted").count() == 0
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def names(tab):
    return tab.locator("#roster tbody tr:not([hidden]) a").all_text_contents()


@pytest.mark.parametrize("language", ["es", "en"])
def test_markup_stays_text_on_the_students_page_and_fits_a_phone(visit, language):
    tab = visit(student_page(outline(), awkward_student(), language))
    assert_is_text_and_fits(tab, "name notebook code error hint output answer why comment title")
    assert tab.title().startswith(markup_in("name"))
    assert tab.get_by_role("img", name="density 1").bounding_box()["width"] > 280


@pytest.mark.parametrize("language", ["es", "en"])
def test_markup_stays_text_in_the_report_and_fits_a_phone(visit, language):
    refused = marked(status="unreadable", reason=both(markup_in("reason")))
    unplaced = [Unplaced(path=markup_in("path"), reason="No owner.")]
    tab = visit(class_report(outline(), [awkward_student(), refused], unplaced, language))
    assert_is_text_and_fits(tab, "name hint answer comment reason path")


def test_the_policy_stops_a_script_that_is_not_ours(browser):
    tab = browser.new_page()
    planted = "<script>document.title = 'ran'</script><footer>"
    tab.set_content(class_report(outline(), [], [], "en").replace("<footer>", planted))
    assert tab.title().startswith("Class report")


def test_sorting_is_by_value_and_leaves_the_ungraded_last(visit):
    results = [
        marked(name="Zoe", marks={FIRST: Mark(1.25)}),
        marked(name="Álvaro", marks={FIRST: Mark(1.5)}),
        marked(name="berta", status="unreadable"),
        marked(name="Carla"),
    ]
    tab = visit(class_report(outline(), results, [], "es"))
    assert names(tab) == ["Álvaro", "berta", "Carla", "Zoe"]
    total = tab.get_by_role("button", name="Total")
    total.click()
    assert names(tab) == ["Zoe", "Álvaro", "Carla", "berta"]
    total.press("Enter")
    assert names(tab) == ["Carla", "Álvaro", "Zoe", "berta"]
    assert tab.text_content("th[aria-sort=descending]").startswith("Total")
    tab.fill("#search", "ALVA")
    assert names(tab) == ["Álvaro"]
    tab.fill("#search", "")
    tab.select_option("#show", "ungraded")
    assert names(tab) == ["berta"]


def test_a_name_links_to_its_page(visit, tmp_path):
    student = marked(page="Ríos #1 50%.html")
    (tmp_path / "feedback").mkdir()
    markup = student_page(outline(), student, "en")
    (tmp_path / "feedback" / student.page).write_text(markup, encoding="utf-8")
    tab = visit(class_report(outline(), [student], [], "en"))
    tab.click("#roster tbody a")
    assert tab.text_content("#total b") == "12"


def test_back_finds_the_table_as_it_was_left(visit, tmp_path):
    students = [
        marked(name="Ana Sol", late=True, marks={FIRST: Mark(1.5)}),
        marked(name="Eva Sol", late=True, marks={FIRST: Mark(0.5)}, page="eva.html"),
        marked(name="Ivo Sol"),
        marked(name="Leo Paz", late=True),
    ]
    (tmp_path / "feedback").mkdir()
    (tmp_path / "feedback/eva.html").write_text(student_page(outline(), students[1], "en"), "utf-8")
    tab = visit(class_report(outline(), students, [], "en"))
    tab.fill("#search", "sol")
    tab.select_option("#show", "late")
    tab.get_by_role("button", name="Total").click()
    assert "0.5 set by hand tests: 4" in tab.text_content("#roster tbody tr")
    tab.click("#roster tbody a")
    assert "Score that counts 0.5 / 4" in tab.text_content(f"#q-{FIRST} header")
    assert "your instructor. The tests gave 4 of 4." in tab.text_content("#scores")
    tab.go_back()
    assert names(tab) == ["Eva Sol", "Ana Sol"] and tab.input_value("#search") == "sol"


def test_two_thousand_students_can_be_sorted_filtered_and_read(visit):
    figures = [thumbnail(seed) for seed in range(50)]
    results = crowd(2000, lambda index: [figures[index % 50]])
    tab = visit(class_report(outline(), results, [], "en"))
    tab.click("#roster thead th:nth-child(2) button")
    ranked = names(tab)
    assert (len(ranked), ranked[:2]) == (2000, ["Synthetic 0000", "Synthetic 0004"])
    assert tab.locator("#roster tbody tr:visible").count() < 200
    tab.wait_for_function(
        """() => {
            document.querySelector('.sheet').scrollTop = 1e6;
            return document.querySelector('#roster tbody tr:last-child').offsetHeight;
        }"""
    )
    tab.click("#mistakes a:has-text('priors')")
    assert tab.text_content("#shown") == "500"
    assert names(tab) == ranked[:500]

    assert tab.locator("img").count() == 0
    tab.click(".written summary")
    assert tab.get_attribute("article:nth-of-type(2) img", "src") == figures[1]
    assert tab.locator("img").count() < 50


def test_print_shows_every_row_and_every_warning(visit):
    results = [*crowd(120), marked(late=True)]
    tab = visit(class_report(outline(), results, [], "en"))
    tab.set_viewport_size({"width": 680, "height": 960})
    tab.emulate_media(media="print")
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert tab.is_visible("#late a") and not tab.is_visible("#search")
    assert tab.locator("#roster tbody tr:visible").count() == 121
    sheet, table = (tab.locator(part).bounding_box() for part in (".sheet", "#roster"))
    assert table["height"] <= sheet["height"] and table["width"] <= sheet["width"]
