import html
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.pages import FUNCTIONS, both, densities, marked, mistake, outline, question
from tarea.records import Location, WrittenAnswer
from tarea.reports import pages
from tarea.roster import Mark

FIRST, SECOND, THIRD = FUNCTIONS


def page(student, language="en", **settings):
    return pages.student_page(outline(**settings), student, language)


def read(markup, element_id=None):
    """The words of the page's body, or of one section or paragraph."""
    pattern = rf'<(section|p)[^>]* id="{element_id}">(.*?)</\1>' if element_id else "<(body)>(.*)"
    inside = re.search(pattern, markup, re.DOTALL)[2]
    return " ".join(html.unescape(re.sub("<[^>]+>", "", inside)).split())


def test_a_mistake_is_told_once_with_each_case_that_it_failed():
    wrong = mistake(detail=both("Got `4`"))
    markup = page(marked(question(FIRST, wrong, wrong)))
    told = read(markup, f"q-{FIRST}")
    for words in ["Name of variance", "Hint for", "Got 4", "Cell 7, line 1", "open", "secret"]:
        assert told.count(words) == 1, words
    assert "Hint for <code>variance</code>" in markup


def test_the_failing_line_is_shown_instead_of_the_definition():
    raised = mistake("raised", location=Location(cell=9, line=3, code="    return 1 / 0"))
    told = read(page(marked(question(FIRST, raised))))
    assert "Cell 9, line 3return 1 / 0" in told
    assert "Cell 7" not in told


def test_a_failure_without_feedback_is_still_listed():
    result = question(FIRST)
    result.cases[0].passed = False
    assert "Failed test open label (en)0 / 1.5" in read(page(marked(result)))


@pytest.mark.parametrize("show_hidden", [True, False])
def test_it_says_when_only_hidden_cases_failed(show_hidden):
    markup = page(marked(question(FIRST, hidden=mistake())), show_hidden=show_hidden)
    assert "passes the public tests but fails in the hidden ones" in read(markup, f"q-{FIRST}")
    assert "all tests passed" not in markup.lower()
    assert "fails in the hidden" not in page(marked(question(FIRST, mistake(), mistake())))


def test_concealed_cases_give_only_their_points():
    result = question(FIRST, hidden=mistake(location=Location(cell=9, line=3, code="leak")))
    result.cases[1].pictures = [densities("leak")]
    markup = page(marked(result), show_hidden=False)
    assert "Hidden tests passed: 0 of 1. Points: 0 of 2.5." in read(markup, f"q-{FIRST}")
    assert not re.search("secret|variance|leak", markup)


def test_an_unmarked_answer_is_not_a_zero():
    markup = page(marked())
    assert read(markup, "total") == "12 / 16 Total so far"
    assert "Not marked yet" in read(markup, "q-compare")
    assert "0 / 4" not in read(markup)


def test_marks_and_overrides_count_and_are_explained():
    marks = {FIRST: Mark(3, "Only a typo."), "compare": Mark(0, "Why?", stale=True)}
    markup = page(marked(question(FIRST, hidden=mistake()), marks=marks))
    assert read(markup, "total") == "11 / 16 Total"
    assert re.search("3 / 4 .* Only a typo.*The tests gave 1.5 of 4", read(markup, f"q-{FIRST}"))
    assert re.search("0 / 4 .* They differ.* Why.* earlier version", read(markup, "q-compare"))


def test_a_comment_alone_changes_no_score():
    markup = page(marked(marks={FIRST: Mark(None, "Neat."), "compare": Mark(None, "See me.")}))
    assert read(markup, "total") == "12 / 16 Total so far"
    assert "Neat." in markup and "See me." in markup and "Score set by" not in markup


@pytest.mark.parametrize(
    ("settings", "total", "explanation"),
    [
        ({"points_possible": 6}, "4 / 10", "earns 8 of 12, which counts in the total as 4 of 6"),
        ({"score_threshold": 0.75}, "0 / 16", "it takes 75 % of its points"),
    ],
)
def test_rescaling_and_pass_marks_are_explained(settings, total, explanation):
    markup = page(marked(question(FIRST, mistake(), mistake())), **settings)
    assert read(markup, "total").startswith(total)
    assert explanation in read(markup, "scores")


def test_an_ungraded_submission_has_a_reason_and_no_score():
    told = read(page(marked(status="unreadable", reason=both("It is cut short"))))
    assert "It is cut short (en)" in told
    assert not re.search(r"\d", told)


def test_an_ungraded_submission_can_be_scored_by_hand():
    marks = {name: Mark(2, "From the printout.") for name in FUNCTIONS}
    markup = page(marked(status="unreadable", reason=both("It is cut short"), marks=marks))
    assert read(markup, "total").startswith("6 / 16")
    assert "graded by hand It is cut short" in read(markup, "not-graded")


def test_lent_answers_and_the_notebooks_problems_are_told():
    problems = [mistake("raised", location=Location(cell=n, line=2, code="oops")) for n in (3, 4)]
    told = read(page(marked(question(FIRST, lent=["f", "g"]), problems=problems)))
    assert "a correct version of f, g," in told
    assert "Cell 3, line 2" in told and "Cell 4, line 2" in told
    assert told.count("Hint for raised") == 1


def test_the_page_opens_with_what_cost_most_and_ends_with_what_passed():
    vague = mistake("wrong_value", is_vague=True)
    markup = page(marked(question(SECOND, mistake()), question(THIRD, vague, mistake("priors"))))
    assert re.findall(r'<section[^>]* id="([\w-]+)"', markup) == [
        *("first", "scores"),
        *(f"q-{name}" for name in (THIRD, SECOND, "compare", FIRST)),
    ]
    assert re.search("priors.*wrong_value.* lost: 4 .*variance.* lost: 1.5", read(markup, "first"))
    assert "What to fix" not in page(marked())


def test_one_error_is_told_once_with_all_that_it_broke():
    later = [Location(cell=12, line=1, code="plot(it)")]
    error = mistake("syntax", location=Location(cell=9, line=2, code="x = ("))
    broken = [question(name, error, error) for name in (FIRST, THIRD)]
    broken[1].location = Location(cell=9, line=1, code="def")
    problems = [error.model_copy(update={"knock_ons": later, "detail": both("Never closed")})]
    markup = page(marked(*broken, question(SECOND, mistake(), mistake()), problems=problems))
    told = read(markup)
    assert [told.count(words) for words in ("Hint for syntax", "x = (", "Never closed")] == [1] * 3
    assert re.search(f"syntax .* lost: 8 {THIRD}, {FIRST} .* lost: 4", read(markup, "first"))
    lines, questions = markup.split('<details class="knock-ons">')[1:]
    assert "plot(it)" in lines and f'id="q-{FIRST}"' in questions.partition("</details>")[0]
    assert 'id="problems"' not in markup


@pytest.mark.parametrize("show_hidden", [True, False])
def test_partial_credit_is_explained(show_hidden):
    slip = question(FIRST, mistake(), mistake(), credit="slip")
    told = read(page(marked(slip), show_hidden=show_hidden), f"q-{FIRST}")
    assert "2 / 4" in told and "2 more than the passed tests" in told


def test_pictures_are_few_and_those_of_failures_come_first():
    def titles(result):
        return re.findall(r"<figcaption>(\w+)", page(marked(result)))

    several = [densities(title) for title in "aabcd"]
    assert titles(question(FIRST, pictures=several)) == ["a"]
    wrong = question(FIRST, mistake(), pictures=several)
    wrong.cases.insert(0, question(FIRST, pictures=[densities("fine")]).cases[0])
    assert titles(wrong) == ["a", "b", "c"]


def test_code_in_a_written_answer_is_shown_as_code_and_stays_text():
    text = "See `a<b`:\n\n```python\nif a<b:\n    c = '<i>'\n```\n\nSo.\n```\ncut <u>"
    markup = page(marked(written=[WrittenAnswer(name="compare", text=text)]))
    assert (
        "See <code>a&lt;b</code>:<pre>if a&lt;b:\n    c = &#39;&lt;i&gt;&#39;</pre>"
        "So.<pre>cut &lt;u&gt;</pre></blockquote>"
    ) in markup


def test_only_embedded_figures_are_shown():
    figures = ["elsewhere.png", "data:text/html,x", "data:image/png;base64,AAAA"]
    markup = page(marked(written=[WrittenAnswer(name="compare", text="", figures=figures)]))
    assert re.findall('<img src="(.*?)"', markup) == figures[2:]
    assert "No answer was found" in markup


def test_the_spanish_page_is_all_spanish():
    markup = page(marked(question(FIRST, hidden=mistake(), pictures=[densities()])), "es")
    assert '<html lang="es">' in markup and "(en)" not in markup
    assert read(markup, "total") == "9,5 / 16 Total provisional"


def test_both_languages_have_the_same_words_and_blanks():
    def blanks(language):
        path = Path(pages.__file__).parent / "wording" / f"{language}.json"
        words = json.loads(path.read_text(encoding="utf-8"))
        return {k: set(v) if isinstance(v, dict) else v.count("{}") for k, v in words.items()}

    assert blanks("es") == blanks("en")


def test_pages_need_no_numerical_library():
    code = "import sys, tarea.reports.pages; print({'numpy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
