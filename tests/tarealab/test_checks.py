from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from tarealab import checks
from tarealab.checks import Failure, Mistake
from tarealab.runtime.plain import plain

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
vectors = arrays(float, st.integers(1, 6), elements=st.floats(-1e6, 1e6))
FORMS = [
    list,
    tuple,
    iter,
    pd.Series,
    pd.DataFrame,
    lambda v: v[:, None],
    lambda v: v[None, :],
    lambda v: v.astype(object),
    lambda v: v + 0j,
    lambda v: np.ma.array(v),
    lambda v: [np.array([x]) for x in v],
    lambda v: [v[0], *(np.array([x]) for x in v[1:])],
    lambda v: [Fraction(x) for x in v],
    lambda v: sympy.Matrix(v),
    lambda v: pd.Series(v, index=[f"column {n}" for n in range(len(v))]),
]
anything = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=2) | vectors,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=1), inner, max_size=2)
    ),
    max_leaves=5,
)


def code_of(check, *args, **kwargs):
    try:
        check(*args, **kwargs)
    except Failure as failure:
        return failure.mistake.code
    return None


@seeded
@given(vectors, st.integers(0))
def test_every_form_of_a_vector_means_the_same(vector, position):
    off = vector.copy()
    off[position % len(off)] += 1e-4
    for form in FORMS:
        assert code_of(checks.close, plain(form(vector)), vector) is None
        assert code_of(checks.close, plain(form(off)), vector) == "value"


@seeded
@given(anything)
def test_a_comparison_meets_any_value_with_a_verdict(value):
    expected = np.array([[0.123, 4.5], [6.7, 8.9]])
    for compare in (checks.close, checks.same_labels, checks.equal_up_to_sign):
        assert code_of(compare, plain(value), expected)
    assert code_of(checks.drawn_from, plain(value), stats.norm(1e30, 1))


@seeded
@given(st.sampled_from([st.floats(), st.integers(), st.integers(-(2**63), 2**63)]), st.data())
def test_a_list_is_read_as_the_tuple_of_its_items(items, data):
    def read(value):
        return code_of(checks.numbers, value) or checks.numbers(value).tolist()

    rows = data.draw(
        st.lists(items, max_size=4) | st.lists(st.lists(items, max_size=2), max_size=3)
    )
    assert read(rows) == read(tuple(rows))


@pytest.mark.parametrize(
    ("got", "expected", "code"),
    [
        ([3.0], 3, None),
        (3, [3.0], None),
        ([[1, 2]], [[1], [2]], None),
        (3, [3, 3], "shape"),
        (np.ones((2, 3)), np.ones((3, 2)), "shape"),
        ([], [1], "shape"),
        ("3", 3, "type"),
        ([1, np.nan], [1, 2], "not_finite"),
        (1 + 1j, 1, "not_finite"),
    ],
)
def test_nothing_is_broadcast_or_coerced(got, expected, code):
    assert code_of(checks.close, got, expected) == code


def test_labels_may_be_of_any_type_and_ties_are_ignored():
    assert code_of(checks.same_labels, [True, False, True], [1, 0, 0], ignore=[0, 0, 1]) is None
    assert code_of(checks.same_labels, [1.0, 0.0, 1.0], [1, 0, 0]) == "labels"


@seeded
@given(arrays(float, (4, 3), elements=st.floats(1, 9)), arrays(bool, 3))
def test_a_sign_belongs_to_a_whole_column(matrix, flips):
    flipped = matrix * np.where(flips, -1, 1)
    assert code_of(checks.equal_up_to_sign, flipped, matrix) is None
    flipped[0, 0] *= -1
    assert code_of(checks.equal_up_to_sign, flipped, matrix) == "value"


def test_a_known_mistake_is_named_and_costs_nothing_until_needed():
    halved = Mistake("halved", en=("Halved", "Double it."))
    assert code_of(checks.close, 1, 2, mistakes={halved: lambda: 1}) == "halved"
    assert code_of(checks.close, 2, 2, mistakes={halved: lambda: 1 / 0}) is None


@pytest.mark.parametrize(
    ("source", "code"),
    [
        (stats.norm(0, 1), None),
        (stats.norm(0.25, 1), "mean"),
        (stats.norm(0, 1.15), "spread"),
        (stats.uniform(-(3**0.5), 12**0.5), "uniform"),
        (stats.laplace(0, 0.5**0.5), "distribution"),
    ],
)
def test_a_sample_is_judged_by_its_distribution(source, code):
    samples = (source.rvs(10_000, random_state=seed) for seed in range(50))
    assert {code_of(checks.drawn_from, sample, stats.norm()) for sample in samples} == {code}


def test_a_sample_must_be_new():
    first, second = np.random.default_rng(0).normal(size=(2, 50))
    assert code_of(checks.fresh, first, second) is None
    assert code_of(checks.fresh, first, first[::-1]) == "same_sample"


@pytest.mark.parametrize(
    "draw",
    [
        lambda random: random.integers(8, size=200),
        lambda random: random.random(200) < 0.5,
        lambda random: random.permutation(50),
        lambda random: random.choice(np.sqrt(np.arange(40.0)), 40),
    ],
)
def test_samples_of_few_values_are_new_unless_they_are_equal(draw):
    random, again = np.random.default_rng(0), np.random.default_rng(0)
    first = draw(random)
    assert code_of(checks.fresh, first, draw(random)) is None
    assert code_of(checks.fresh, first, draw(again)) == "same_sample"


def test_levels_go_by_their_names_and_one_with_a_single_value_says_nothing():
    sales = pd.DataFrame({"town": list("aabb"), "item": list("abab"), "n": [1, 2, 3, 4]})
    right = sales.groupby(["town", "item"])[["n"]].sum()
    swapped = sales.groupby(["item", "town"]).agg({"n": ["sum"]})
    assert code_of(checks.close, swapped, right) is None
    assert code_of(checks.close, swapped.rename_axis(["town", "item"]), right) == "value"
    both = sales.groupby(["town", "item"]).agg({"n": ["sum", "max"]})
    assert code_of(checks.close, both, right) == "table_labels"


def test_an_integer_too_long_for_an_array_keeps_its_size():
    assert checks.numbers([2**70, -(2**70)]).tolist() == [2.0**70, -(2.0**70)]
    assert code_of(checks.close, 2**70, 2**70) is None
    assert code_of(checks.close, 2**71, 2**70) == "value"
    assert code_of(checks.numbers, 10**400) == "not_finite"
