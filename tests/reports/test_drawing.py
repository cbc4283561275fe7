import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from support.pages import both, densities
from tarea.reports.pages.drawing import Drawing
from tarealab.feedback.pictures import Layer, Picture


def drawn(*layers, limits=(0, 10, 0, 1), square=False):
    return Drawing(Picture(both("title"), limits, list(layers), square=square))


def test_points_land_where_the_ticks_say():
    drawing = drawn(Layer("line", "truth", {}, [2, 10], [0, 1]))
    x, y = ({text: at for at, text in ticks} for ticks in (drawing.x_ticks, drawing.y_ticks))
    assert list(x) == ["0", "2", "4", "6", "8", "10"]
    assert y["1"] == 0 and y["0"] == drawing.height
    assert drawing.series[0].path == f"M{x['2']} {y['0']} {x['10']} {y['1']}"


def test_bars_rise_from_zero_between_their_edges():
    drawing = drawn(Layer("bars", "student", {}, [0, 5, 10], [0.5, 1]), limits=(0, 10, -1, 1))
    assert drawing.series[0].path == "M0 500V250H850V0H1700V500"


def test_a_square_picture_has_one_scale():
    drawing = drawn(limits=(0, 2, 0, 4), square=True)
    assert drawing.height == 2 * drawing.width


def test_a_threshold_out_of_view_keeps_its_value_for_the_legend():
    (series,) = drawn(Layer("rule", "student", both("yours"), [-25.5])).series
    assert (series.path, series.values) == ("", "−25.5")


def test_series_differ_by_more_than_colour():
    pens = [series.pen for series in Drawing(densities()).series]
    assert len({pen.hatch for pen in pens[:2]}) == 2
    assert len({pen.dash for pen in pens[2:]}) == 4
    roles = ["truth", "student", "student", "missing", "stray", "context", "context"]
    dots = drawn(*(Layer("dots", role, both(role), [1], [1]) for role in roles))
    assert len({series.pen.marker for series in dots.series}) == len(roles)


def test_the_branches_of_one_curve_look_alike():
    branches = [Layer("line", "truth", label, [0, 1], [0, 1]) for label in (both("curve"), {})]
    first, second = drawn(*branches).series
    assert first.pen == second.pen


values = st.lists(st.floats(), max_size=4)
kinds = st.sampled_from(["line", "dots", "bars", "rule"])


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@example("line", [], [], (0.0, 0.0, 1.6342664862384686e308, 1.634266486238469e308), True)
@example("dots", [1.0], [1.0], (-1.7e308, -1.7e308, 0.0, 1.79e308), False)
@given(kinds, values, values, st.tuples(*[st.floats()] * 4), st.booleans())
def test_any_numbers_give_a_valid_drawing(kind, x, y, limits, square):
    drawing = drawn(Layer(kind, "student", {}, x, y), limits=limits, square=square)
    assert re.fullmatch(r"[MVHma\d -]*", drawing.series[0].path)
    assert all(abs(at) <= 2000 for at, _ in drawing.x_ticks + drawing.y_ticks)
