"""Causes and credit for an author's own questions, with no mistake written by hand."""

import textwrap
from types import ModuleType

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarealab import checks
from tarealab.cases import Case
from tarealab.checks import File, Mistake, close
from tarealab.credit import credited
from tarealab.explaining.causes import explain
from tarealab.explaining.reference import Reference
from tarealab.questions import Rules
from tarealab.student import LocalStudent
from tarealab.text import Text
from tarealab.transcripts import transcript

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
SOURCE = """
def spread(x, weight, shift=0.0):
    return np.cumsum(x)[:, None] * [weight, 1 / 7] + shift, np.std(x) / weight
"""
CALLS = [
    (np.array([1.0, 2.5, 7.25]), 0.3, 1.5),
    (np.array([4.0, 0.5, 2.0, 9.0]), 2.5, 0.25),
    (np.array([3.0, 8.0, 1.0, 1.5, 6.0]), 1.75, 4.0),
    (np.array([2.0, -6.0, 1.25, 3.0]), 0.6, 2.0),
    (np.array([-5.0, 6.0, 2.25, 3.0, 0.75, 8.0]), 1.2, 0.5),
]


def told(answer, source=SOURCE, calls=CALLS, partial=True, check=None, **test_file):
    """The first call is a public case, and each of the others a hidden one."""
    solution = ModuleType("solution")
    exec(f"import numpy as np\n{textwrap.dedent(source)}", vars(solution))
    reference = Reference({"name": "spread", "solution": solution, **test_file})

    def compare(got, expected):
        for one, other in zip(checks.parts(got, "a", "b"), expected, strict=True):
            close(one, other)

    cases = [
        Case(
            lambda spread, args=args: (check or compare)(spread(*args), solution.spread(*args)),
            *("spread", f"case {n}", Text(), n > 0, 1, {"spread": "spread(x)"}),
            rules=Rules(partial=partial),
            reference=reference,
        )
        for n, args in enumerate(calls)
    ]
    for case in cases:
        vars(case)["takes"] = ["spread"]
    student = LocalStudent({"spread": lambda *args: answer(solution.spread, *args)})
    found = explain(cases, [case.run(student) for case in cases])
    return found, cases


def codes(found):
    return {outcome.failure.mistake.code for outcome in found.outcomes if outcome.failure}


def changed(first=lambda a: a, second=lambda b: b):
    return lambda f, *args: (first(f(*args)[0]), second(f(*args)[1]))


@pytest.mark.parametrize(
    ("answer", "code", "credit"),
    [
        (changed(second=lambda b: 100 * b), "percent", "slip"),
        (changed(second=lambda b: b * np.log(2)), "log_base", "slip"),
        (changed(second=lambda b: 3.7 * b), "factor", "slip"),
        (changed(second=lambda b: b + 0.4), "offset", None),
        (changed(np.negative, np.negative), "negated", "slip"),
        (changed(second=lambda b: 1 - b), "complement", "slip"),
        (changed(second=np.square), "result_squared", None),
        (changed(second=lambda b: round(b, 2)), "rounded", "slip"),
        (changed(np.transpose), "transposed", "slip"),
        (changed(np.flipud), "reversed", "slip"),
        (changed(lambda a: np.roll(a, 1)), "reordered", "slip"),
        (lambda f, *args: f(*args)[::-1], "parts_swapped", "slip"),
        (lambda f, x, w, s: (f(x, w, s)[0], np.std(x, ddof=1) / w), "divisor", "slip"),
        (lambda f, x, w, s: f(x, w), "argument_ignored", None),
        (lambda f, x, w, s: f(x, 0.3, s), "argument_ignored", None),
        (lambda f, x, w, s: f(x, s, w), "arguments_swapped", "slip"),
        (lambda f, x, w, s: f(x, w**2, s), "argument_misread", "slip"),
        (lambda f, *args: f(*CALLS[0]), "constant", "made_up"),
        (lambda f, x, w, s: f(np.abs(x), w, s), "only_when", None),
        (lambda f, *args: (*f(*args), "done"), "extra_parts", "slip"),
        (changed(lambda a: a[0]), "one_item", None),
        (changed(np.negative, np.sin), "negated", None),
        (changed(second=np.sin), "value", None),
    ],
)
def test_the_cause_is_found_in_the_results(answer, code, credit):
    found, _ = told(answer)
    assert (codes(found), found.credit) == ({code}, credit)
    for outcome in filter(lambda outcome: outcome.failure, found.outcomes):
        hint = outcome.failure.mistake.hint
        assert hint["es"] != hint["en"] and "{" not in hint["es"] + hint["en"]


def test_a_test_of_bare_asserts_gains_too():
    def check(got, expected):
        assert np.isclose(got[1], expected[1])

    assert codes(told(changed(second=np.negative), check=check)[0]) == {"negated"}


def test_a_figure_that_was_found_is_a_detail_and_so_stays_hidden():
    failure = told(changed(second=lambda b: 3.7 * b))[0].outcomes[1].failure
    assert "3.7" in failure.detail["en"] and "3.7" not in str(failure.mistake.hint)


@seeded
@given(st.floats(1.5, 90), st.integers(0, len(CALLS) - 1), st.floats(1.01, 3))
def test_one_case_that_disagrees_is_enough_to_name_no_factor(factor, odd, extra):
    def answer(f, x, w, s):
        return f(x, w, s)[0], f(x, w, s)[1] * factor * (extra if w == CALLS[odd][1] else 1)

    found, _ = told(answer)
    assert (codes(found), found.credit) == ({"value"}, None)


def test_a_known_mistake_that_one_case_matches_by_chance_is_not_named():
    doubled = Mistake("doubled", credit="slip", en=("Doubled", "Halve it."))

    def check(got, expected):
        close(got[1], expected[1], mistakes={doubled: 2 * expected[1]})

    def by_chance(f, x, w, s):
        return 0, f(x, w, s)[1] * (2 if len(x) == 3 else 2 + w)

    found, _ = told(by_chance, check=check)
    assert (codes(found), found.credit) == ({"value"}, None)
    found, _ = told(changed(second=lambda b: 2 * b), check=check, partial=False)
    assert (codes(found), found.credit) == ({"doubled"}, "slip")


def test_tareas_own_causes_earn_credit_only_where_the_author_asks():
    found, _ = told(changed(second=lambda b: 100 * b), partial=False)
    assert (codes(found), found.credit) == ({"percent"}, None)


def test_a_slip_beside_an_error_is_named_but_earns_nothing():
    def answer(f, x, w, s):
        return f(x, w, s)[0], 100 * f(x, w, s)[1] / (len(x) != 6 or {}["no"])

    found, _ = told(answer)
    assert (codes(found), found.credit) == ({"percent", "raised"}, None)


def test_a_test_files_own_version_of_a_mistake_must_hold_at_every_call():
    sine = Mistake("sine", en=("A sine", "No sine."))

    def mistaken(x, weight, shift):
        yield sine, lambda: (..., np.sin(np.std(x) / weight))

    assert codes(told(changed(second=np.sin), mistaken=mistaken)[0]) == {"sine"}
    sometimes = changed(second=lambda b: np.sin(b) if b > 3 else np.cos(b))
    assert codes(told(sometimes, mistaken=mistaken)[0]) == {"value"}


def test_a_solution_that_loops_on_changed_arguments_is_stopped():
    source = """
    def spread(n, step):
        while n != 0:
            n -= step
        return step / 7, step
    """
    found, _ = told(changed(np.sin), source, [(6, 2), (9, 3), (20, 5)])
    assert codes(found) == {"value"}


@seeded
@given(st.floats(0, 1), st.floats(0.25, 20), st.sampled_from([None, "slip", "made_up"]))
def test_credit_keeps_a_score_in_its_band_and_never_makes_it_full(share, possible, credit):
    score = credited(share * possible, possible, credit) / possible
    low, high = {None: (share, share), "slip": (0.5, max(share, 0.5)), "made_up": (0, 0.25)}[credit]
    assert low - 1e-5 <= score <= high + 1e-5


arguments = st.recursive(
    st.none() | st.booleans() | st.integers(-99, 99) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner),
    max_leaves=4,
) | st.lists(st.floats(), min_size=1, max_size=4).map(np.array)


@seeded
@given(arguments)
def test_the_call_that_is_shown_can_be_pasted(argument):
    found, cases = told(lambda f, x: (3, 2), "def spread(x): return 1.5, 2", [(argument,)])
    shown, passed = transcript(cases[0], found.outcomes[0])["en"], []
    exec(shown, {"spread": passed.append})
    np.testing.assert_equal(passed, [argument])
    assert shown.endswith("# returned: (3, 2)\n# expected: 1.5")


def test_a_file_is_written_by_the_call_and_large_data_is_fetched(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    calls = [(File("a.csv", "x\n1\n"),)], [(np.arange(5000),)]
    shown = [
        transcript(cases[0], found.outcomes[0])["es"]
        for found, cases in (
            told(lambda f, x: (3, 2), "def spread(x): return 1, 2", c) for c in calls
        )
    ]
    exec(shown[0], {"spread": lambda path: None})
    assert (tmp_path / "a.csv").read_text() == "x\n1\n"
    assert shown[1].startswith("args, kwargs = grader.arguments('spread', 'case 0')")
    assert shown[1].endswith("# se esperaba: 1")


@pytest.mark.parametrize(("deviation", "fails"), [(1, False), (1.05, True)])
def test_a_doubtful_sample_is_settled_by_more_draws_and_not_by_luck(deviation, fails):
    from scipy.stats import norm

    def verdict(seed):
        def draw(random=np.random.default_rng(seed)):  # noqa: B008
            return random.normal(0, deviation, 10_000)

        try:
            checks.drawn_from(draw(), norm(), more=draw)
        except checks.Failure:
            return True
        return False

    assert set(map(verdict, range(40))) == {fails}
