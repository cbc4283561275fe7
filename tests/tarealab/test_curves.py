"""`on_curve` against curves whose distances are known exactly."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tarealab.checks import Failure, Mistake, on_curve, zero_curve
from tarealab.feedback.pictures import collecting

WINDOW = (-4, 4, -4, 4)
BRANCH = Mistake("branch", en=("A branch is missing", "Find both."))
OTHER = Mistake("other", en=("Another curve", "Find this one."))

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=30)
centres = st.tuples(st.floats(-1, 1), st.floats(-1, 1)).map(np.array)
radii = st.floats(0.3, 2.5)
angles = st.floats(0, 2 * np.pi)


def verdict(points, curve, limits=WINDOW, **options):
    """The mistake's code, or None for a pass."""
    try:
        on_curve(points, curve, limits, near=0.1, cover=0.25, branch_missed=BRANCH, **options)
    except Failure as failure:
        return failure.mistake.code
    return None


def circle(centre=(0, 0), radius=2.0, limits=WINDOW):
    return zero_curve(lambda X: ((X - centre) ** 2).sum(axis=1) - radius**2, limits)


def arc(centre=(0, 0), radius=2.0, start=0.0, end=2 * np.pi, count=400):
    turn = np.linspace(start, end, count)
    return np.add(centre, radius * np.column_stack([np.cos(turn), np.sin(turn)]))


def hyperbola():
    """x² - y² = 1, and points on its right branch."""
    y = np.linspace(-4, 4, 200)
    return zero_curve(lambda X: X**2 @ [1, -1] - 1, WINDOW), np.column_stack([np.hypot(y, 1), y])


@seeded
@given(centres, radii, st.floats(-0.1, 0.1))
def test_points_as_far_as_near_pass(centre, radius, offset):
    assert verdict(arc(centre, radius + offset), circle(centre, radius)) is None


@seeded
@given(centres, radii, angles, st.floats(0.105, 0.25), st.sampled_from([-1, 1]))
def test_one_point_beyond_near_fails(centre, radius, angle, offset, side):
    stray = arc(centre, radius + side * offset, start=angle, count=1)
    assert verdict(np.vstack([arc(centre, radius), stray]), circle(centre, radius)) == "thick_band"


@seeded
@given(centres, radii, angles, st.floats(0.1, 0.4))
def test_a_gap_fails_when_its_middle_is_beyond_cover(centre, radius, angle, distance):
    assume(not 0.25 < distance < 0.265)
    half = 2 * np.arcsin(distance / (2 * radius))
    points = arc(centre, radius, angle + half, angle + 2 * np.pi - half)
    expected = None if distance <= 0.25 else "curve_missing"
    assert verdict(points, circle(centre, radius)) == expected


@seeded
@given(angles, centres, st.integers(0, 99))
def test_a_line_passes_in_any_direction_order_and_window(angle, centre, seed):
    through, along = 50 * centre, np.array([np.cos(angle), np.sin(angle)])
    limits = (through[0] - 2, through[0] + 5, through[1] - 3, through[1] + 1)
    line = zero_curve(lambda X: (X - through) @ [-along[1], along[0]], limits)
    points = through + np.random.default_rng(seed).permutation(np.r_[-7:7:0.24])[:, None] * along
    assert verdict(points, line, limits) is None
    assert verdict(points + 0.11 * along[::-1] * [-1, 1], line, limits) == "off_curve"


def test_a_polyline_is_judged_between_its_corners():
    segment = [np.array([[-3.0, 0], [3, 0]])]
    assert verdict(np.linspace([-3, 0.09], [3, 0.09], 30), segment) is None
    assert verdict(np.linspace([-3, 0.2], [3, 0.2], 300), segment) == "off_curve"
    assert verdict(segment[0], segment) == "curve_missing"


def test_a_point_may_be_near_a_part_of_the_curve_outside_the_window():
    assert verdict([[3.98, 0]], circle((6.05, 0))) is None
    assert verdict([[3.9, 0]], circle((6.05, 0))) == "off_curve"


def test_points_on_the_edge_count_even_as_float32():
    limits = (0.1, 1.1, 0, 1)
    ends = np.array([[0.1, 0.5], [0.6, 0.5], [1.1, 0.5]], dtype="float32")
    assert verdict(ends, zero_curve(lambda X: X[:, 1] - 0.5, limits), limits) is None


@pytest.mark.parametrize("row", [[9, 9], [np.nan, 0], [0, np.inf], [np.nan, np.nan]])
@pytest.mark.parametrize("form", [np.array, np.float32, np.ndarray.tolist, np.complex128])
def test_rows_that_are_not_in_the_window_are_ignored(row, form):
    assert verdict(form(np.vstack([arc(), row])), circle()) is None
    assert verdict(form(np.array([row, row])), circle()) == "curve_missing"


@pytest.mark.parametrize("nothing", [[], np.empty((0, 2)), np.array([]), ()])
def test_no_points_are_right_only_where_there_is_no_curve(nothing):
    assert verdict(nothing, circle((20, 0))) is None
    assert verdict(nothing, circle()) == "curve_missing"
    assert verdict(nothing, circle(), mistakes={OTHER: []}) == "other"


@pytest.mark.parametrize(
    ("got", "code"),
    [(arc().T, "shape"), (3.0, "shape"), ("curve", "type"), ([arc(), arc(count=9)], "type")],
)
def test_other_forms_are_named(got, code):
    assert verdict(got, circle()) == code


def test_a_missing_branch_is_told_from_a_gap():
    curve, right = hyperbola()
    assert verdict(np.vstack([right, -right]), curve) is None
    assert verdict(right, curve) == "branch"
    assert verdict(np.vstack([right, -right[:100]]), curve) == "curve_missing"


def test_a_curve_that_leaves_the_window_and_returns_has_two_branches():
    limits = (-4, 4, -1.9, 1.9)
    right = arc(start=-np.pi / 2, end=np.pi / 2)
    assert verdict(right, circle(limits=limits), limits) == "branch"


def test_a_known_mistake_is_named_only_when_all_its_curve_is_followed():
    mistakes = {OTHER: lambda: circle(radius=3)}
    assert verdict(arc(radius=3), circle(), mistakes=mistakes) == "other"
    assert verdict(arc(radius=3, end=np.pi), circle(), mistakes=mistakes) == "off_curve"
    assert verdict(arc(radius=1), circle(), mistakes=mistakes) == "off_curve"


def test_many_repeats_of_the_points_pass():
    assert verdict(np.repeat(arc(), 500, axis=0), circle()) is None


def test_the_picture_marks_the_stray_points_and_the_missing_part():
    curve, right = hyperbola()
    pictures = []
    with collecting(pictures):
        verdict(np.vstack([right, [0, 3]]), curve, title="Two branches")
    (picture,) = pictures
    roles = {layer.role: layer for layer in picture.layers}
    assert picture.title["es"] == "Two branches"
    assert [layer.role for layer in picture.layers].count("truth") == 2
    assert (roles["stray"].x, roles["stray"].y) == ([0], [3])
    assert max(roles["missing"].x) < 0 < min(roles["student"].x)
