"""Values and tables come through the wire as they were, and tables are compared by label."""

import datetime as dt
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from tarea.sandbox import wire
from tarealab.checks import Failure, close, is_close, same_labels
from tarealab.rpc.objects import as_plain_data
from tarealab.rpc.values import Encoder, decode
from tarealab.runtime.plain import Opaque, Tagged

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)
DAYS = pd.date_range("2026-01-01", periods=3)
COLUMNS = {
    "int": [1, 2, 3],
    "small": np.array([1, 2, 3], "uint8"),
    "float": [0.5, np.nan, np.inf],
    "bool": [True, False, True],
    "text": ["a", None, "ñ\0"],
    "mixed": [1, "a", (2, 3)],
    "string": pd.array(["a", None, ""], "string"),
    "nullable": pd.array([1, None, 3], "Int64"),
    "category": pd.Categorical(["b", None, "a"], ["b", "a"], ordered=True),
    "bins": pd.cut([1, 2, 9], 2),
    "days": DAYS,
    "zoned": DAYS.tz_localize("Europe/Madrid"),
    "gaps": DAYS - DAYS[0],
    "months": DAYS.to_period("M"),
    "dates": DAYS.date,
}
TABLE = pd.DataFrame(COLUMNS)
keys = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=3)
values = st.recursive(
    keys | st.binary(max_size=3) | st.dates() | st.frozensets(keys, max_size=2),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.sets(keys, max_size=3)
        | st.dictionaries(keys | st.tuples(keys), inner, max_size=3)
    ),
    max_leaves=8,
)


def crossed(value):
    message = wire.encode(Encoder(as_plain_data).encode(value))
    return decode(wire.read(io.BytesIO(message).read), Opaque)


@seeded
@given(values)
def test_built_in_values_keep_their_types(value):
    assert (type(back := crossed(value)), back) == (type(value), value)


@pytest.mark.parametrize(
    "value",
    [
        list(range(999)),
        [0.5] * 999,
        [2**70] * 999,
        pd.Timestamp("2026-01-01", tz="UTC"),
        dt.timedelta(1),
        pd.Interval(0, 1),
    ],
)
def test_long_lists_and_scalars_come_back_equal(value):
    assert (crossed(value) == value) is True


@seeded
@given(
    st.lists(st.sampled_from(list(COLUMNS)), max_size=4),
    st.lists(st.sampled_from(sorted(COLUMNS.keys() - {"mixed"})), max_size=2, unique=True),
    st.lists(st.integers(0, 2), max_size=4),
)
def test_a_table_keeps_its_labels_and_dtypes(columns, labels, rows):
    table = (TABLE.set_index(labels, drop=False) if labels else TABLE).iloc[rows][columns]
    table.index = getattr(table.index, "remove_unused_levels", lambda: table.index)()
    pd.testing.assert_frame_equal(crossed(table), table, check_freq=False, check_index_type="equiv")
    for _, series in table.items():
        pd.testing.assert_series_equal(crossed(series), series, check_freq=False)


def test_a_long_column_of_text_fits():
    words = pd.Series([f"a fairly long line of text, number {n}" for n in range(200_000)])
    assert crossed(words).equals(words)


def test_a_zone_cannot_name_a_file():
    zoned = Tagged(
        "pandas zoned", (Encoder(as_plain_data).encode(DAYS.to_numpy()), "dateutil//dev/zero")
    )
    assert str(decode(zoned, Opaque).tz) == "UTC"


PRICES = pd.DataFrame(
    {"price": [1.0, 2.0, np.nan], "kind": ["x", "y", "y"]}, pd.Index([*"abc"], name="item")
)


BY_TWO = pd.DataFrame({"day": DAYS[[0, 0, 1]], "city": [*"aba"], "mean": [0.123456, 2, 3]})


def told(got, expected, **options):
    try:
        close(got, expected, **options)
    except Failure as failure:
        return failure.mistake.code, failure.detail["en"]
    return None


@seeded
@given(st.permutations(range(3)), st.permutations(list(COLUMNS)), st.sampled_from(list(COLUMNS)))
def test_order_is_free_unless_it_is_asked_for_and_any_cell_counts(rows, columns, spoilt):
    expected = TABLE.set_axis([*"abc"])
    got = crossed(expected.iloc[rows][columns])
    assert told(got, expected) is None
    assert (told(got, expected, ordered="rows") is None) == (rows == [0, 1, 2])
    assert (told(got, expected, ordered="columns") is None) == (columns == list(COLUMNS))
    got[spoilt] = got[spoilt].astype(object).mask(got.index == "a", "other")
    assert f"column `'{spoilt}'`, row `'a'`" in told(got, expected)[1]


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (PRICES.reset_index(), PRICES),
        (PRICES[::-1], PRICES.reset_index()),
        (PRICES.reset_index()[::-1].reset_index(drop=True), PRICES.reset_index()),
        (PRICES[["price"]], PRICES.price),
        (BY_TWO[::-1].reset_index(drop=True), BY_TWO),
        ({"b": 2, "a": 1 + 1e-9, "c": None}, PRICES.price),
        (PRICES.price[::-1], {"a": 1, "b": 2, "c": np.nan}),
        (np.array([3, 4]), pd.Series([3, 4], [7, 5])),
        (pd.DataFrame({"a": [1], "b": [2]}), [[1, 2]]),
        (pd.Series(["x", "y"]), ["x", "y"]),
        (PRICES.price, PRICES.price.reset_index()),
        (BY_TWO.day.dt.date, BY_TWO.day),
        (pd.Series([{0, 8}]), pd.Series([{8, 0}])),
        (BY_TWO.groupby("day").city.unique(), BY_TWO.groupby("day").city.unique()),
        (pd.Series({"a": [1, 2], "b": [3]}), {"a": [1, 2], "b": [3]}),
        (["y", "x"], {"x", "y"}),
        ([1, np.nan], [1, np.nan]),
    ],
)
def test_the_same_table_in_another_form_passes(got, expected):
    assert told(got, expected) is None


@pytest.mark.parametrize(
    ("got", "expected", "mistake", "words"),
    [
        (PRICES.rename(columns={"price": "cost"}), PRICES, "table_labels", "missing: `'price'`"),
        (PRICES[:2], PRICES, "table_labels", "rows are missing: `'c'`"),
        (pd.concat([PRICES, PRICES[:1]]), PRICES, "table_labels", "come too often: `'a'`"),
        (BY_TWO.round({"mean": 2}), BY_TWO, "value", "column `'mean'`"),
        (["a", "b", "a"], {"a", "b"}, "table_labels", "come too often: `'a'`"),
        (pd.Series([1, 1, 2]), {1, 2}, "table_labels", "come too often: `1`"),
        (pd.Series(0, range(10**6)), PRICES.price, "table_labels", "1000000 rows, not 3"),
        (PRICES.fillna(0), PRICES, "value", "expected `nan` and found `0`"),
        (PRICES.astype(str), PRICES, "value", "expected `1` and found `'1.0'`"),
        (PRICES.to_numpy(), PRICES, "not_a_table", ""),
        (PRICES.T, PRICES, "transposed", ""),
        (pd.Series([2, 1]), pd.Series([1, 2]), "value", "row `0`"),
        (pd.Series([1]), pd.Series([1, 2]), "table_labels", "1 rows, not 2"),
        ("a", "b", "value", "to be `'b'`, and it is `'a'`"),
    ],
)
def test_what_differs_is_named(got, expected, mistake, words):
    code, detail = told(got, expected)
    assert code == mistake and words in detail


@seeded
@given(values, st.sampled_from([PRICES, PRICES.price, PRICES.reset_index(), {"k": 0.25}, ["xyz"]]))
def test_no_value_makes_the_comparison_raise_an_error(got, expected):
    assert not is_close(got, expected)


def test_labels_may_be_text():
    same_labels(np.array(["x", "y", "y"]), PRICES.kind.to_numpy())
    with pytest.raises(Failure, match="labels"):
        same_labels(["x", "y", "x"], PRICES.kind.to_numpy())


Y = pd.Series([0, 0, 0, 1, 1, 2])


def test_ignored_labels_may_be_text():
    same_labels([*"abb"], [*"aba"], ignore=[0, 0, 1])
    with pytest.raises(Failure):
        same_labels([*"bbb"], [*"aba"], ignore=[0, 0, 1])


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ([2, 0, 1], {5, 6, 7}, {0, 1, 2}),
        ({9, 7, 4}, {0, 1, 2}, {4, 7, 9}),
        ({1: 0.3, 0: 0.7}, {1: 0.7, 0: 0.3}, {0: 0.7, 1: 0.3}),
        (np.array([0.7, 0.3]), {"a": 0.7, "b": 0.3}, {0: 0.7, 1: 0.3}),
        ({1: 0.3, 0: 0.7}, {1: 0.7, 0: 0.3}, pd.Series([0.7, 0.3])),
        (np.array([1, 3]), [3, 1], {1: 3, 0: 1}),
        ([(2, 3), (1, 2)], [(1, 2), (3, 2)], {(1, 2), (2, 3)}),
        (np.bincount(Y), (2 - Y).value_counts(), Y.value_counts()),
        (Y.value_counts()[::-1], (Y + 1).value_counts(), Y.value_counts()),
        ({"a": {1: 2, 0: 1}}, {"a": {1: 1, 0: 2}}, {"a": {0: 1, 1: 2}}),
    ],
)
def test_keys_and_members_are_never_row_numbers(right, wrong, expected):
    assert is_close(right, expected) and not is_close(wrong, expected)


NESTED = {
    "X, y": lambda e: (np.ones((3, 2)), np.array([0, 1, 1 + e])),
    "w, b": lambda e: (np.array([1.0, 2 + e]), 3.0),
    "ragged": lambda e: [[1, 2], [3 + e]],
    "an array in a dict": lambda e: {"w": np.array([0.1, 0.2 + e]), "b": 1.0},
    "a matrix in a dict": lambda e: {"a": np.eye(2) + e},
    "uneven columns": lambda e: {"a": [1, 2], "b": [3 + e]},
    "a set in a dict": lambda e: {"a": {8, 0} if e else {0, 8}, "b": 1 + e},
    "a tree": lambda e: {"cut": 1.5, "left": {"cut": 2 + e, "left": None}},
    "records": lambda e: [{"a": 1, "b": "x"}, {"b": "y", "a": 2 + e}],
    "a table and a number": lambda e: (PRICES, 1 + e),
    "two parts of a column": lambda e: {"train": Y[:3] + e, "test": Y[3:]},
    "complex": lambda e: np.array([1 + 2j, 3 + e * 1j]),
    "a cube with a hole": lambda e: np.array([[[1, np.nan], [2, 3 + e]]] * 2),
}


@pytest.mark.parametrize("made", NESTED.values(), ids=NESTED)
def test_a_nested_value_is_compared_part_by_part(made):
    close(crossed(made(1e-9)), made(0))
    with pytest.raises(Failure, match="part "):
        close(crossed(made(1e-3)), made(0))


def test_a_sparse_matrix_may_be_a_part():
    eye = sparse.eye(3).tocsr()
    assert is_close((eye, ["a"]), (eye, ["a"])) and not is_close((2 * eye, ["a"]), (eye, ["a"]))


def test_unique_dates_cross_as_dates():
    close(crossed(BY_TWO.day.unique()), sorted(set(BY_TWO.day)))


@seeded
@given(values, st.sampled_from(list(NESTED.values())))
def test_no_value_passes_for_a_nested_one_or_raises_an_error(got, made):
    assert not is_close(got, made(0))
