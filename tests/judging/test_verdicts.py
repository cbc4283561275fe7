"""The policy, against fake runs."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.fakes import CASES, TIMEOUT, Line, World, case, check, crash, define, hang, let
from tarea.judging.carrying import NeverEnds

FULL = {"one": 3, "two": 3, "three": 3}
ONE, TWO, THREE = map(define, FULL)
SCALED = define("two", lambda state, x: state["k"] * x)
WRONG_ONE = define("one", lambda state, x: 5 * x)
TWICE_ONE = define("two", lambda state, x: 2 * state["one"](state, x), uses=("one",))


def codes(world, name):
    outcomes = world.verdicts[name].outcomes
    return {case: o.failure.mistake.code for case, o in outcomes.items() if o.failure}


def test_a_notebook_whose_answers_pass_runs_once():
    world = World([let(k=1), ONE, check("one"), let(k=2), SCALED, check("two"), Line(), THREE])
    assert (world.judge(), len(world.runs)) == (FULL, 1)


def test_so_does_one_whose_answer_is_plainly_wrong_or_missing():
    world = World([WRONG_ONE, check("one"), Line(), THREE])
    assert (world.judge(), len(world.runs)) == ({"one": 0, "two": 0, "three": 3}, 1)


@pytest.mark.parametrize(
    "lines",
    [
        [let(k=2), SCALED, let(k=9), check("two")],
        [let(k=9), SCALED, check("two"), let(k=2), check("two"), let(k=9), check("two")],
        [let(k=9), SCALED, check("two"), let(k=2)],
        [SCALED, check("two"), let(k=2), let(k=9)],
    ],
    ids=["definition", "a check", "end", "a name given just below"],
)
def test_the_best_state_counts(lines):
    assert World([ONE, *lines, THREE]).judge() == FULL


def test_a_state_that_is_none_of_those_does_not():
    assert World([let(k=9), SCALED, let(k=2), let(k=9), check("two")]).judge()["two"] == 0


def test_cases_passed_in_different_states_do_not_add_up():
    picky = define("two", lambda state, x: 2 * x * (x == state["k"]))
    assert World([let(k=1), picky, let(k=7), check("two"), let(k=1000)]).judge()["two"] == 1


def test_the_last_definition_replaces_earlier_ones():
    assert World([ONE, check("one"), Line(), WRONG_ONE]).judge()["one"] == 0


def test_of_equal_scores_a_wrong_value_is_told_before_an_accident():
    world = World([let(k=None), SCALED, check("two"), let(k=9)])
    world.judge()
    assert set(codes(world, "two").values()) == {"assertion"}


@pytest.mark.parametrize(
    ("accident", "code"), [(hang, "timeout"), (crash, "crash"), (lambda: 1 / 0, "raised")]
)
def test_an_accident_costs_the_case_that_it_happens_in(accident, code):
    world = World([define("one", lambda state, x: accident() if x == 1000 else x), TWO, THREE])
    assert world.judge() == FULL | {"one": 2}
    assert codes(world, "one") == {"large": code}


def test_an_error_that_every_case_meets_is_tried_again_with_one_of_them():
    world = World([ONE, define("two", lambda state, x: 1 / 0), check("two"), Line(), THREE])
    assert world.judge() == FULL | {"two": 0}
    assert [len(run.calls) for run in world.runs[1:]] == [1, 1]


def test_a_case_that_met_another_error_is_tried_again_too():
    def spoilable(state, x):
        return 1 / 0 if x == 1 else state["_unseen"] * x

    spoiler = Line(lambda state: state.update(_unseen=None))
    world = World([let(_unseen=2), ONE, define("two", spoilable), check("two"), spoiler, THREE])
    assert world.judge() == FULL | {"two": 2}


def test_and_so_are_all_where_the_answer_sees_something_else():
    picky = define("two", lambda state, x: 2 * x / (x >= state["k"]))
    assert World([ONE, let(k=7), picky, check("two"), let(k=2000), THREE]).judge()["two"] == 2


ACCIDENTS = [
    hang,
    crash,
    lambda state, x: state.update(k=9) or 0,
    lambda state, x: state.clear() or 0,
    lambda state, x: state.update(_unseen=None) or 0,
]


@pytest.mark.parametrize(
    ("accident", "culprit"), list(itertools.product(ACCIDENTS, ["one", "three"]))
)
def test_one_answers_accident_leaves_the_others_alone(accident, culprit):
    victim = define("two", lambda state, x: state["k"] * state["_unseen"] * x)
    lines = [let(k=2, _unseen=1), ONE, victim, THREE, define(culprit, accident)]
    assert World(lines).judge() == FULL | {culprit: 0}


def test_late_hangs_take_nothing_from_a_slow_setup():
    setup = Line(lambda state: state.update(k=2), seconds=TIMEOUT / 2)
    assert World([setup, ONE, SCALED, THREE, *[Line(hang)] * 500]).judge() == FULL


@pytest.mark.parametrize("bad", [Line(hang), Line(crash), Line(seconds=TIMEOUT - 1)])
def test_any_number_of_bad_statements_ends_within_the_bound(bad):
    world = World([*[bad] * 2000, let(k=2), ONE, SCALED, THREE])
    assert world.judge() == FULL
    assert world.seconds <= 21 * TIMEOUT and len(world.runs) < 200


def test_hanging_answers_end_within_the_bound():
    world = World([define(name, hang) for name in FULL])
    assert world.judge() == dict.fromkeys(FULL, 0)
    assert world.seconds <= 3 * 5 * TIMEOUT


def test_a_notebook_that_cannot_reach_its_end_gets_no_verdict():
    world = World([Line(hang, idle=True)] * 2000)
    with pytest.raises(NeverEnds):
        world.judge()
    assert world.seconds <= 21 * TIMEOUT


def test_an_answer_is_tried_without_what_hoards_memory():
    hoard = Line(lambda state: state.update(_full=True), memory=0.8)
    needy = define("two", lambda state, x: crash() if "_full" in state else 2 * x)
    assert World([hoard, ONE, needy, THREE]).judge() == FULL


@pytest.mark.parametrize("helper", [WRONG_ONE, define("one", hang), Line()])
def test_a_wrong_helper_is_lent(helper):
    world = World([helper, TWICE_ONE, THREE])
    assert world.judge() == FULL | {"one": 0}
    assert [verdict.lent for verdict in world.verdicts.values()] == [set(), {"one"}, set()]


def test_its_hangs_do_not_shorten_its_callers_time():
    world = World([define("one", hang), TWICE_ONE])
    world.judge()
    assert {limit for run in world.runs if run.attempt.lent for limit in run.limits} == {TIMEOUT}


def test_a_right_helper_that_is_too_slow_for_its_caller_is_waited_for_once():
    slow = define("one", lambda state, x: x if x > 0 else hang())
    caller = define("two", lambda state, x: -2 * state["one"](state, -x), uses=("one",))
    world = World([slow, caller, THREE])
    assert (world.judge(), world.seconds) == (FULL, TIMEOUT)


def test_a_statement_that_hung_in_a_helper_runs_when_that_is_lent():
    work = Line(lambda state: state.update(k=state["one"](state, 2)), ("k",), ("one",))
    assert World([define("one", hang), work, SCALED, THREE]).judge() == FULL | {"one": 0}


@pytest.mark.parametrize("otherwise", [None, 99])
def test_a_right_helper_is_lent_where_a_wrong_one_would_have_done_better(otherwise):
    helper = define("one", lambda state, x: x if x > 0 else otherwise)
    caller = define("two", lambda state, x: -2 * state["one"](state, -x), uses=("one",))
    assert World([helper, caller, THREE]).judge() == FULL


def test_one_helper_is_lent_while_another_stays_the_students_own():
    one = define("one", lambda state, x: x if x > 0 else None)
    two = define("two", lambda state, x, extra=0: 2 * x)
    three = define("three", lambda s, x: s["two"](s, x, 0) - s["one"](s, -x), uses=("one", "two"))
    assert World([one, two, three]).judge() == FULL


def test_a_missing_answer_is_told_the_first_cause():
    broken = Line(lambda state: 1 / 0, ("k",))
    world = World([broken, Line(lambda state: state["k"], ("one",))])
    world.judge()
    assert set(codes(world, "one").values()) == {"raised"}


def test_a_tests_own_error_is_no_verdict_unless_the_answer_passes_elsewhere():
    def typo(two):
        if two(1) != 2:
            raise NameError("clsoe")

    cases = CASES | {"two": [case("two", "small", typo)]}
    wrong, repaired = World([let(k=9), SCALED]), World([let(k=2), SCALED, let(k=9)])
    wrong.judge(cases), repaired.judge(cases)
    assert isinstance(wrong.verdicts["two"].broken[1], NameError)
    assert repaired.verdicts["two"].passed and not repaired.verdicts["two"].broken


ANY_LINE = st.sampled_from(
    [ONE, TWO, THREE, WRONG_ONE, TWICE_ONE, SCALED, let(k=2), let(k=9), Line(hang), Line(crash)]
    + [define(name, accident, tuple(FULL)) for name in FULL for accident in ACCIDENTS]
    + [check(name) for name in FULL]
)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(ANY_LINE, max_size=10))
def test_in_any_notebook_nothing_is_lent_its_own_and_no_public_case_follows_a_hidden_one(lines):
    world = World(lines)
    world.judge()
    order = list(FULL)
    for run in world.runs:
        hidden = [x != 1 for _, x in run.calls]
        assert hidden == sorted(hidden)
        for (name, _), lent in itertools.product(run.calls, run.attempt.lent):
            assert order.index(lent) < order.index(name)
