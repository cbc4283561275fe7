"""Causes and credit for an author's own questions, with no mistake written by hand."""

import textwrap
from types import ModuleType

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarealab import checks
from tarealab.checks import Failure, File, Mistake, close
from tarealab.explaining.causes import explain
from tarealab.feedback.credit import credited
from tarealab.feedback.evidence import Call
from tarealab.feedback.failure import Comparison
from tarealab.feedback.mistakes import WRONG_VALUE
from tarealab.feedback.questions import Rules
from tarealab.feedback.text import Text
from tarealab.rpc.student import LocalStudent
from tarealab.testing.cases import Case, Outcome
from tarealab.testing.reference import Reference
from tarealab.testing.transcripts import transcript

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
            number=n,
            reference=reference,
        )
        for n, args in enumerate(calls)
    ]
    for case in cases:
        vars(case)["takes"] = ["spread"]
        # As the judge has the solution take each case first.
        case.run(LocalStudent(vars(solution)))
        case.baseline.is_known = True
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
        (changed(np.fliplr), "reversed", "slip"),
        # Any order could be fitted to it, and so predicts nothing.
        (changed(lambda a: np.roll(a, 1)), "value", None),
        (changed(lambda a: a + 1), "off_by_one", "slip"),
        # It is near a percentage, and is not one.
        (changed(second=lambda b: 100.1 * b), "factor", "slip"),
        (lambda f, *args: f(*args)[::-1], "parts_swapped", "slip"),
        (lambda f, x, w, s: (f(x, w, s)[0], np.std(x, ddof=1) / w), "divisor", "slip"),
        (lambda f, x, w, s: f(x, w), "argument_ignored", None),
        (lambda f, x, w, s: f(x, 0.3, s), "argument_ignored", None),
        (lambda f, x, w, s: f(x, s, w), "arguments_swapped", "slip"),
        (lambda f, x, w, s: f(x, w**2, s), "argument_misread", "slip"),
        (lambda f, *args: f(*CALLS[0]), "constant", "made_up"),
        # Two failing calls in five share many traits by chance.
        (lambda f, x, w, s: f(np.abs(x), w, s), "value", None),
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


def equal(got, expected):
    assert got == expected


def value_told(got, body, partial=True):
    """Of a question whose answer is the value `x`, and which has one case."""
    case = Case(body, "x", "case", Text(), True, 1, {"x": "x"}, Rules(partial=partial))
    case.baseline.is_known = case.baseline.returns_tables = True
    found = explain([case], [case.run(LocalStudent({"x": got}))])
    return *codes(found), found.credit


@pytest.mark.parametrize("tolerance", [{}, {"tol": 1e-3}, {"tol": 0.3}, {"tol": 0, "rel": 0.12}])
@pytest.mark.parametrize(
    ("got", "expected", "cause"),
    [
        (100 * 151 / 375, 151 / 375, ("percent", "slip")),
        # The author typed the expected value, with few digits.
        (100 * 151 / 375, 0.4027, ("percent", "slip")),
        # It is within 5 % of degrees taken for radians.
        (7.3125 / 3000**0.5, 7.3125, ("value", None)),
        (4, 2, ("value", None)),
        (413, 312.6, ("value", None)),
        (3e-9, 0.47342, ("value", None)),
        (0, 0.47342, ("value", None)),
        # A factor that is fitted to the only number predicts nothing.
        (3 * 1.234567, 1.234567, ("value", None)),
    ],
)
def test_one_number_gets_the_same_cause_under_any_tolerance(got, expected, cause, tolerance):
    assert value_told(got, lambda x: close(x, expected, **tolerance)) == cause


def test_a_factor_needs_a_second_value_and_not_the_same_one_again():
    def tripled(source):
        return codes(told(lambda f, x: 3 * f(x), source, [(1,), (2,)], check=close)[0])

    assert tripled("def spread(x): return x ** 0.5 * 5") == {"factor"}
    assert tripled("def spread(x): return 2 ** 0.5") == {"value"}


def test_rounding_is_seen_in_a_number_a_table_and_large_amounts():
    table = pd.DataFrame({"town": ["a", "b"], "mean": [1 / 3, 22 / 7], "n": [4, 5]})
    for right in (0.811278, table, np.array([52311.4567, 90210.1234])):
        got = right.round(2) if right is table else np.round(right, 2)
        assert value_told(got, lambda x: close(x, right)) == ("rounded", "slip")  # noqa: B023


def test_a_slip_earns_nothing_if_the_rest_of_its_case_would_fail_too():
    def body(x):
        close(x[0], 0.123456)
        close(x[1], 0.654321)

    assert value_told([12.3456, 65.4321], body) == ("percent", "slip")
    assert value_told([12.3456, 7], body) == ("percent", None)
    right = pd.Series([1.5, 2.5], ["a", "b"])
    in_order = lambda x: close(x, right, ordered=True)  # noqa: E731
    assert value_told(right[::-1], in_order) == ("table_order", "slip")
    assert value_told(right[::-1] ** 3, in_order) == ("value", None)


COUNTING = "def spread(item, items): return items.count(item) == 1"
DAYS = [(1, [1, 1]), (3, [1, 2]), (1, [1, 2]), (6, [5, 6, 6, 8]), (8, [5, 6, 6, 8]), (5, [5, 7])]
SEARCH = "def spread(x, seq): return sum(item < x for item in seq)"
PLACES = [
    (42, [1, 5]),
    (5, [1, 5, 9]),
    (7, [2, 6, 8]),
    (-5, [1, 5]),
    (0, [-3, 4]),
    (3, []),
    (-1, []),
]


@pytest.mark.parametrize(
    "answer",
    [
        lambda f, item, items: items.count(item) <= 1,
        lambda f, item, items: items.count(item) > 1,
        lambda f, item, items: items[0] == item,
    ],
)
def test_a_few_booleans_prove_nothing(answer):
    found, _ = told(answer, COUNTING, DAYS, check=equal)
    assert found.credit != "made_up" and codes(found) <= {"assertion", "complement"}


def test_more_calls_settle_what_the_tests_own_leave_in_doubt():
    found, _ = told(lambda f, x, seq: f(x, seq) if seq else 1, SEARCH, PLACES, check=equal)
    assert codes(found) == {"only_when"}
    assert "`seq` is empty" in found.outcomes[-1].failure.mistake.hint["en"]


def test_a_public_case_is_given_no_argument_of_a_hidden_one():
    given = []
    told(lambda f, x, seq: given.append((x, seq)) or -7, SEARCH, PLACES, check=equal)
    assert given[:2] == PLACES[:2] and len(given) > len(PLACES)


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        (lambda f, z: np.exp(z) / (1 + np.exp(z)), "Overflow"),
        (lambda f, z: 1 / (z + 1000), "Division by 0 or `log(0)`"),
        (lambda f, z: np.sqrt(z), "An undefined operation"),
        (lambda f, z: z * np.nan, "NaN, infinite or complex"),
    ],
)
def test_numpy_tells_where_a_nan_came_from(answer, name):
    calls = [(np.array([-1000, 0.5, 1000]),)]
    found, _ = told(answer, "def spread(z): return np.tanh(z)", calls, check=close)
    assert found.outcomes[0].failure.mistake.name["en"] == name


leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=2)
results = st.recursive(
    leaves,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(tuple)
        | st.dictionaries(st.sampled_from("ab"), inner)
        | st.lists(leaves, max_size=3).map(lambda v: pd.Series(v, dtype=object))
        | st.lists(st.floats(), max_size=3).map(lambda v: pd.DataFrame({"a": v, "b": v}))
        | st.lists(st.floats(), max_size=3).map(np.array)
        | st.sets(st.integers(), max_size=2)
    ),
    max_leaves=4,
)


@settings(seeded, max_examples=120)
@given(results, results)
def test_no_pair_of_results_makes_the_search_for_a_cause_raise(got, right):
    """That would be a `grader_error`, and leave the student with no score."""
    solution = ModuleType("solution")
    solution.spread = lambda x, k: right
    reference = Reference({"name": "spread", "solution": solution})
    case = Case(print, "spread", "case", Text(), True, 1, {}, reference=reference)
    outcome = Outcome(Text(), Failure(WRONG_VALUE))
    outcome.failure.comparison = Comparison(got, right)
    outcome.evidence.calls += [Call(([1, 2], 2), {}, got), Call(([3], 1), {}, got)]
    assert explain([case], [outcome]).outcomes[0].failure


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

    hint = told(changed(second=np.sin), mistaken=mistaken)[0].outcomes[0].failure.mistake.hint
    assert hint["en"] == "Your results are those that this mistake gives. No sine."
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
    assert shown.endswith("# returned: (3, 2)\n# the test compares: 3\n# expected: 1.5")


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
