import re
import weakref

from support.pages import (
    FUNCTIONS,
    both,
    class_report,
    crowd,
    marked,
    mistake,
    outline,
    question,
    reported,
    thumbnail,
)
from tarea.copying import Overlap, Pair
from tarea.records import WrittenAnswer
from tarea.reports.extracts import MAX_ANSWER_CHARACTERS, MAX_FIGURE_CHARACTERS, Extracts
from tarea.reports.pages.tally import StudentRow, Tally
from tarea.roster import Mark, Unplaced

FIRST, SECOND, _ = FUNCTIONS


def report(results, unplaced=()):
    return class_report(outline(), results, unplaced, "en")


def tallied(results, **settings):
    asked, extracts = outline(**settings), Extracts()
    students = reported(results, extracts)
    return Tally(asked, [StudentRow(s, extracts.of[s.entry.result], asked, "en") for s in students])


def test_what_needs_attention_comes_first_and_is_counted():
    results = [
        marked(name="Synthetic A", status="grader_error", reason=both("It broke")),
        marked(name="Synthetic B", status="no_notebook", reason=both("Only a PDF")),
        marked(name="Synthetic C", marks={"compare": Mark(1, stale=True)}),
        marked(name="Synthetic D", late=True),
        marked(name="Synthetic E"),
    ]
    markup = report(results, [Unplaced(path="notes.txt", reason="No owner.")])
    attention = re.search("<section.*?</section>", markup, re.DOTALL)[0]
    groups = dict(re.findall(r'<details id="(\w+)"(.*?)</details>', attention, re.DOTALL))
    expected = {
        "errors": "1<.*Synthetic A.*It broke",
        "refused": "1<.*Synthetic B.*Only a PDF",
        "unplaced": "1<.*notes.txt.*No owner",
        "stale": "1<.*Synthetic C.*compare",
        "unmarked": "2<.*compare",
        "late": "1<.*Synthetic D",
    }
    assert list(groups) == list(expected)
    for name, pattern in expected.items():
        assert re.search(f'"count">{pattern}', groups[name], re.DOTALL), name


def test_a_finished_class_an_empty_one_and_one_with_no_score():
    assert "Nothing is waiting" in report([marked(marks={"compare": Mark(0)})])
    assert "no submissions yet" in report([])
    assert "Score distribution" not in report([marked(status="unreadable")])


def test_a_submission_scored_by_hand_needs_no_more_attention():
    marks = {name: Mark(2) for name in [*FUNCTIONS, "compare"]}
    markup = report([marked(status="unreadable", marks=marks)])
    assert "Nothing is waiting" in markup and markup.count(">2 <small>set by hand</small><") == 3


def test_mistakes_count_students_and_not_cases():
    wrong = mistake()
    twice = marked(question(FIRST, wrong, wrong), question(SECOND, wrong))
    common = tallied([*crowd(4), twice]).mistakes
    assert [(m.name["en"], m.students, m.by_question) for m in common] == [
        ("Name of variance (en)", 3, {FIRST: 3, SECOND: 1}),
        ("Name of priors (en)", 1, {FIRST: 1}),
    ]


def test_one_students_hint_does_not_stand_for_the_class():
    hints = [mistake("raised", hint=both(error)) for error in ("KeyError", "TypeError", "KeyError")]
    assert "KeyError" not in report(marked(question(FIRST, hint)) for hint in hints)


def test_ungraded_and_unmarked_are_not_counted_as_zero():
    scored = marked(marks={"compare": Mark(3)})
    tally = tallied([*crowd(4), scored, marked(status="unreadable")])
    first, *_, written = tally.success
    assert (first.count, first.full, first.none, first.earned) == (5, 3, 1, 13.5)
    assert (written.count, written.earned, written.unmarked) == (1, 3, 4)
    scores = tally.distribution
    assert (scores.automatic_only, scores.maximum, scores.lowest) == (True, 12, 8)
    assert scores.bins == [0, 0, 0, 0, 0, 0, 1, 1, 0, 3]


def test_once_all_is_marked_the_distribution_is_of_totals():
    marks = {FIRST: Mark(0, "Copied."), "compare": Mark(3)}
    scores = tallied([marked(marks=marks)], points_possible=6).distribution
    assert (scores.automatic_only, scores.maximum, scores.mean) == (False, 10, 7)
    assert scores.bins.index(1) == 7


def test_pairs_are_listed_with_their_evidence():
    evidence = [Overlap(kind="code", questions=[FIRST]), Overlap(kind="text", questions=[])]
    pairs = [
        Pair(
            first="Synthetic 0000",
            second=other,
            weight=9,
            overlap=0.8,
            evidence=evidence,
            features=[],
        )
        for other in ("Synthetic 0001", None)
    ]
    markup = class_report(outline(), crowd(2), [], "en", pairs)
    listed = re.sub(r"<[^>]+>|\s+", "", markup.partition('class="pairs"')[2])
    assert listed.startswith(f">80&nbsp;%Synthetic0000Synthetic0001Thesamecode:{FIRST}Thesamesen")
    assert "Synthetic0000thereferencesolution" in listed


def test_identical_figures_are_stored_once():
    markup = report(crowd(20, lambda index: [thumbnail(0), thumbnail(index % 2)]))
    assert markup.count(thumbnail(0)) == markup.count(thumbnail(1)) == 1
    first, second = re.findall(r'<img id="(\w+)"', markup)
    assert markup.count(f'data-figures="{first} {second}"') == 10


def test_what_would_swell_the_report_is_left_to_the_students_page():
    def large(index):
        return [f"data:image/png;base64,{index}" + "A" * (MAX_FIGURE_CHARACTERS // 3)]

    essay = WrittenAnswer(name="compare", text="x" * MAX_ANSWER_CHARACTERS + "the end")
    markup = report([*crowd(5, large), marked(written=[essay])])
    assert len(markup) < MAX_FIGURE_CHARACTERS and "the end" not in markup
    assert markup.count("See the whole answer") == 4


def test_results_are_not_kept():
    seen = []

    def watched():
        for student in crowd(10):
            assert sum(result() is not None for result in seen) <= 1
            seen.append(weakref.ref(student.result))
            yield student

    assert "Synthetic 0009" in report(watched())
