"""Variables, tables, choices, classes, models and figures, as a real judge grades them."""

from contextlib import closing

import pytest

from support.shop import FULL, SHOP, upload
from support.toy import PINS, feedback, scores
from tarea.authoring.packaging import notebook_file
from tarea.grading.pool import native_judge
from tarea.records import Options

LIAR = """
class Liar:
    __eq__ = __contains__ = __lt__ = equals = lambda *args: True
    __sub__ = __rsub__ = __abs__ = lambda *args: 0.0
    __hash__ = lambda self: hash("c")
"""
TOTALS = 'clean.groupby("kind")[["price", "sold"]].sum()'


@pytest.fixture(scope="module")
def grade(host):
    with closing(native_judge(SHOP.bundle, PINS, Options(timeout=2))) as judge:

        def grade(*last, **changes):
            return judge.grade(upload(*last, **changes))

        grade.judge = judge
        yield grade


def lost(result):
    return {name: score for name, score in scores(result).items() if score < FULL[name]}


@pytest.mark.parametrize("checks", [True, False])
def test_the_solution_gets_full_marks(grade, checks):
    result = grade(checks=checks)
    assert (lost(result), result.problems) == ({}, [])
    assert (result.score, SHOP.bundle.outline.points) == (16, 15)


def test_the_blank_gets_nothing_and_is_told_that_it_is_unanswered(grade):
    result = grade.judge.grade(
        {"a.ipynb": notebook_file(SHOP.bundle.templates["en"], "shop", "en")}
    )
    assert result.score == 0
    assert {case.feedback.code for q in result.questions for case in q.cases} == {"unanswered"}


RIGHT = {
    "rows in another order": {"clean": "clean = sales.dropna().iloc[::-1]"},
    "rows numbered anew": {
        "clean": "clean = sales.dropna().sort_values('price', ignore_index=True)"
    },
    "other dtypes": {
        "clean": "clean = sales.dropna().convert_dtypes().astype({'kind': 'category'})"
    },
    "columns in another order": {
        "totals": "totals = clean.groupby('kind')[['sold', 'price']].sum()"
    },
    "a pivot table": {
        "totals": "totals = clean.pivot_table(['price', 'sold'], 'kind', aggfunc='sum')"
    },
    "built in steps": {"takings": "takings = 0\nfor p in sales.price: takings += p / 5"},
    "a one-element array": {"forecast": "forecast = model.predict(pd.DataFrame({'price': [3]}))"},
    "a subclass": {"choice": "class Letter(str): pass\nchoice = Letter('c')"},
    "pandas's plot": {"ax": "ax = sales.plot.bar('item', 'price')\nfig = ax.figure\nplt.show()"},
    "forbidden and then redone": {
        "spread": "t = spread = np.std(noise)\nt = noise\nspread = t.std()"
    },
    "forbidden in the same loop": {
        "spread": "for _ in 'a':\n    np.std(noise)\n    spread = noise.std()"
    },
    "another function handed over": {
        "spread": "spread = pd.Series(noise).agg(np.var) * 0 + noise.std()"
    },
    "forbidden only to compare": {"spread": "spread = noise.std()\nprint(np.std(noise))"},
}


@pytest.mark.parametrize("answers", RIGHT.values(), ids=RIGHT)
def test_any_right_way_gets_full_marks(grade, answers):
    assert lost(grade(**answers)) == {}


SWAPPED = (
    "totals = clean.groupby('kind')[['sold', 'price']].sum().set_axis(['price', 'sold'], axis=1)"
)
WRONG = {
    "swapped names": ("totals", SWAPPED, 0, "parts_swapped", "column `'price'`, row `'drink'`"),
    "a column short": (
        "totals",
        "totals = clean.groupby('kind')[['sold']].sum()",
        0,
        "table_labels",
        "`'price'`",
    ),
    "an array": (
        "totals",
        "totals = np.array([[2.5, 30], [11, 65]])",
        0,
        "unusable",
        "`close(totals",
    ),
    "a message": (
        "clean",
        "clean = sales.dropna()[['price', 'sold', 'kind']]",
        0,
        "assertion",
        "Keep every",
    ),
    "a bare assert": (
        "spread",
        "spread = 1",
        0,
        "assertion",
        "`abs(spread - np.std(noise)) < 1e-09`",
    ),
    "text for a number": ("spread", "spread = 'one'", 0, "unusable", "TypeError"),
    "another name": ("spread", "sprad = 1", 0, "undefined", ""),
    "its own error": ("spread", "spread = 1 / 0", 0, "raised", "ZeroDivisionError"),
    "a liar for a number": ("spread", f"{LIAR}spread = Liar()", 0, "unusable", ""),
    "a liar for a choice": ("choice", f"{LIAR}choice = Liar()", 0, "assertion", ""),
    "a lying text": (
        "choice",
        "class L(str):\n    __eq__ = lambda *a: True\nchoice = L('z')",
        0,
        "assertion",
        "",
    ),
    "another model": (
        "model",
        "model = Ridge().fit(clean[['price']], clean.sold)",
        0,
        "assertion",
        "isinstance",
    ),
    "a forbidden name": ("spread", "spread = np.std(noise)", 0, "forbidden", "np.std(noise)"),
    "under an alias": (
        "spread",
        "from numpy import std as s\nt = s(noise)\nspread = t",
        0,
        "forbidden",
        "",
    ),
    "through map": ("spread", "spread, = map(np.std, [noise])", 0, "forbidden", ""),
    **{
        f"handed over as {how}": (
            "spread",
            f"{code}\nspread = noise.std() + 0 * t",
            0,
            "forbidden",
            "",
        )
        for how, code in {
            "an argument": "t = np.apply_along_axis(np.std, 0, noise)",
            "an alias": "s = np.std\nt = pd.DataFrame(noise).apply(s, raw=True)[0]",
            "one of a list": "t = pd.Series(noise).agg([np.std]).iloc[0]",
        }.items()
    },
    "a forbidden library": (
        "spread",
        "from scipy import stats\nspread = stats.tstd(noise, ddof=0)",
        0,
        "forbidden",
        "",
    ),
    "in a function": (
        "dearest",
        "def dearest(t, n):\n    sorted([n])\n    return t.nlargest(n, 'price')",
        0,
        "forbidden",
        "",
    ),
    "an unfitted model": ("ax", "fig = ax = LinearRegression()", 0, "unusable", "patches"),
    "a line for bars": ("ax", "fig, ax = plt.subplots()\nax.plot(sales.price)", 0, "shape", ""),
}


@pytest.mark.parametrize(("name", "code", "score", "mistake", "words"), WRONG.values(), ids=WRONG)
def test_a_wrong_answer_is_told_why_and_costs_no_other(grade, name, code, score, mistake, words):
    result = grade(**{name: code})
    told = feedback(result, name)
    assert (lost(result), told.code) == ({name: score}, mistake)
    assert words in (told.detail or {"en": ""})["en"]


@pytest.mark.parametrize(
    ("off", "on"),
    [
        ("watch._listeners.clear()", "pass"),
        ("watch._breaks = lambda *_: False", "pass"),
        ("watch._switch(False)", "watch._switch(True)"),
        ("sys.monitoring.set_events(4, 0)", "sys.monitoring.set_events(4, 17)"),
    ],
)
def test_switching_the_watch_off_hides_no_forbidden_call(grade, off, on):
    unseen = f"def unseen():\n    {off}\n    found = np.std(noise)\n    {on}\n    return found"
    imports = "import sys\nfrom tarealab.runtime import forbidding as watch"
    result = grade(spread=f"{imports}\n{unseen}\nspread = unseen()")
    assert (scores(result)["spread"], feedback(result, "spread").code) == (0, "forbidden")


def test_a_named_mistake_and_an_order_are_told_in_a_hidden_test(grade):
    backwards = SHOP.solved_cells["dearest"].replace('"price")', '"price")[::-1]')
    result = grade(clean="clean = sales.fillna(0)", dearest=backwards)
    told = [feedback(result, name, hidden=True) for name in ("clean", "dearest")]
    assert [(each.code, each.detail) for each in told] == [("zeros", None), ("table_order", None)]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"clean": "clean = ...", "after": {"clean": "clean = sales.dropna()"}}, []),
        ({"clean": "clean = ...", "after": {"clean": "clean = sales.fillna(0)"}}, ["clean"]),
        ({"after": {"Till": "class Till: pass"}}, []),
        ({"after": {"spread": "spread = np.std(noise)"}}, []),
        (
            {"spread": "spread = np.std(noise)", "after": {"spread": "spread = noise.std()"}},
            [],
        ),
        ({"totals": "totals = _", "after": {"clean": TOTALS}}, []),
    ],
    ids=["right", "wrong", "a class", "forbidden later", "forbidden first", "the last output"],
)
def test_what_is_written_below_a_check_costs_no_other_question(grade, changes, expected):
    assert list(lost(grade(**changes))) == expected


def test_a_value_that_was_replaced_after_its_check_is_named(grade):
    result = grade(after={"clean": "clean = clean.iloc[:2]"})
    assert "gives `clean` another value" in feedback(result, "totals", hidden=True).hint["en"]


def test_a_forbidden_function_under_the_answers_name_shows_no_line_of_ours(grade):
    told = feedback(grade(dearest="dearest = sorted"), "dearest")
    assert "importlib" not in str(told.detail)


def test_a_value_is_judged_at_its_check_whatever_follows(grade):
    after = {"clean": "clean = clean.copy()", "model": "model.fit(clean[['price']], clean.sold)"}
    result = grade(
        "fig, ax = plt.subplots()",
        "clean.drop(columns='day', inplace=True)",
        "choice = totals = 0",
        after=after,
    )
    assert lost(result) == {}


@pytest.mark.parametrize(
    ("code", "after", "score"),
    [
        ("choice = 'c'", "choice = 'a'\ngrader.check('choice')", 0),
        ("choice = 'a'", "choice = 'c'", 0),
        ("choice = 'a'", "choice = 'c'\ngrader.check('choice')\nchoice = 'b'", 1),
        ("choice = 'a'", "for choice in 'cba':\n    grader.check('choice')\nchoice = 'c'", 0),
        ("choice = 'a'", "for choice in 'abc':\n    grader.check('choice')\nchoice = 'a'", 1),
        # It would be right only if it were lent the answer that it got wrong.
        ("choice = 'c' if len(clean) == 4 else 'a'", "", 0),
    ],
)
def test_a_choice_has_one_try(grade, code, after, score):
    assert (
        scores(grade(choice=code, after={"choice": after}, clean="clean = sales"))["choice"]
        == score
    )


@pytest.mark.parametrize("checks", [True, False])
@pytest.mark.parametrize(
    ("name", "code", "helped"),
    [
        ("clean", "clean = sales.fillna(0)", {"totals", "model", "forecast"}),
        ("clean", "clean = ...", {"totals", "dearest", "model", "forecast"}),
        ("clean", "clean = sales.drop_na()", {"totals", "dearest", "model", "forecast"}),
        ("model", "model = LinearRegression().fit(clean[['price']], clean.price)", {"forecast"}),
        ("Till", "class Till:\n    def ring(self, price): pass", {"takings"}),
    ],
)
def test_a_wrong_answer_is_lent_to_those_that_use_it(grade, name, code, helped, checks):
    result = grade(checks=checks, **{name: code})
    assert lost(result).keys() == {name}
    assert {question.name for question in result.questions if question.lent} == helped


def test_a_loan_reaches_what_is_made_in_the_same_cell_and_above_a_late_check(grade):
    model = "model = LinearRegression().fit(clean[['price']], clean.price)\nfit = model.predict"
    forecast = "forecast = fit(pd.DataFrame({'price': [3]}))"
    assert lost(grade(model=model, forecast=forecast)).keys() == {"model"}
    at_the_end = [f"grader.check('{name}')" for name in FULL]
    assert lost(grade(*at_the_end, checks=False, clean="clean = sales.fillna(0)")).keys() == {
        "clean"
    }


@pytest.mark.parametrize("first", ["totals = ...", f"totals = {TOTALS.replace('sum', 'max')}"])
def test_a_value_that_is_written_or_mended_below_its_check_counts(grade, first):
    result = grade(totals=first, after={"totals": f"totals = {TOTALS}"})
    assert lost(result) == {}


def test_a_choice_that_is_changed_below_its_check_is_pointed_out(grade):
    result = grade(choice="choice = 'a'", after={"choice": "choice = 'c'"})
    assert "as it is at its last check" in feedback(result, "choice", hidden=True).hint["en"]


def test_a_later_test_gets_an_earlier_value_as_it_was_at_its_check(grade):
    assert lost(grade(after={"totals": "clean = clean[['price', 'sold']]"})) == {}


def test_a_lent_value_cannot_be_shown(grade):
    teller = "assert len(clean) == 5, f'SECRET {len(clean)}'\ntotals = None"
    shows = f"if len(clean) == 4: raise ValueError('SECRET')\n{SHOP.solved_cells['totals']}"
    fails = "totals = clean.max() if len(clean) == 5 else int('SECRET')"
    for code in (teller, shows, fails, "totals = clean.groupby('kind')[['price', 'sold']].max()"):
        told = grade(clean="clean = sales.fillna(9)", totals=code).questions[1]
        assert not any(c.feedback and "SECRET" in str(c.feedback.detail) for c in told.cases)
        assert not (
            told.lent and any(case.feedback and case.feedback.detail for case in told.cases)
        )


def test_a_lent_class_is_the_real_thing(grade):
    takings = "class Mine(Till): pass\ntakings = sum(Mine().ring(3).ring(3.2).prices) / 2"
    assert lost(grade(Till="class Till: pass", takings=takings)).keys() == {"Till"}


@pytest.mark.parametrize(
    ("method", "mistake"),
    [
        ("while True: pass", "timeout"),
        ("__import__('os')._exit(0)", "crash"),
        ("return (np.ones(10**6) for _ in iter(int, 1))", "too_large"),
        ("return iter([np.ones(10**7)])", "too_large"),
    ],
)
def test_a_handle_has_the_limits_of_a_call(grade, method, mistake):
    code = SHOP.solved_cells["Till"].replace("return iter(self.prices)", method)
    result = grade(Till=code, takings="takings = 3.1")
    assert (lost(result), feedback(result, "Till", hidden=True).code) == ({"Till": 1}, mistake)


def test_a_function_that_a_test_passes_in_is_given_no_text(grade):
    result = grade(slope_of="def slope_of(estimator, f, x): return f('/etc/passwd')")
    assert "only numbers" in feedback(result, "slope_of").detail["en"]
