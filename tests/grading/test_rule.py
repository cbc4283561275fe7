"""The rule, on a homework with tables, numbers, choices, a function, a model and a figure."""

import os
import subprocess
import sys
from collections import Counter

import pytest

from support.homework import WRONG, Homework, requests
from support.toy import TOY, feedback, right_but, upload
from tarea.authoring.packaging import notebook_file
from tarea.gradescope.results import results_of
from tarea.grading.judge import Judge
from tarea.grading.protocol import Trial
from tarea.judging.planner import Planner
from tarea.records import Cell, Options


def most_runs(asked):
    """Of any one statement."""
    return max(Counter(r["index"] for r in asked if r.get("do") == "execute").values())


REUSE = "fig, ax = plt.subplots()\ntable['z'] = 1\nfor model in 'ab': pass\ndel fitted, noisy"


@pytest.mark.parametrize("checks", [True, False])
@pytest.mark.parametrize(
    "last",
    [
        "pass",
        REUSE,
        "from concurrent.futures import ThreadPoolExecutor as P\nwith P(2) as p: p.submit(int)",
    ],
)
def test_a_notebook_whose_answers_pass_runs_once(lab, checks, last):
    with requests() as asked:
        assert lab.lost(lab.grade(last, checks=checks)) == set()
    assert most_runs(asked) == 1


@pytest.mark.parametrize("checks", [True, False])
@pytest.mark.parametrize("wrong", [*([name] for name in WRONG), ["table", "model"], list(WRONG)])
def test_a_wrong_answer_costs_only_itself_and_one_more_run_at_most(lab, wrong, checks):
    with requests() as asked:
        result = lab.grade(REUSE * checks, checks=checks, **{name: WRONG[name] for name in wrong})
    assert lab.lost(result) == {*wrong}
    assert most_runs(asked) <= 2


@pytest.mark.parametrize("accident", ["while True: pass", "__import__('os')._exit(1)"])
def test_nor_does_a_case_that_hangs_or_crashes_cost_a_further_run(lab, accident):
    fitted = f"def fitted(estimator, t):\n    if len(t) == 2:\n        {accident}\n"
    fitted += "    return estimator.fit(t[['x']], t['y'])"
    with requests() as asked:
        assert lab.lost(lab.grade(fitted=fitted, table=WRONG["table"])) == {"fitted", "table"}
    assert most_runs(asked) == 2


def test_an_answer_that_uses_no_other_gets_no_second_run(lab):
    with requests() as asked:
        assert lab.lost(lab.grade(letter=WRONG["letter"])) == {"letter"}
    assert most_runs(asked) == 1


def test_the_supplied_opening_runs_for_nobody_who_has_left_it_alone(lab):
    def statements_run(cells, **files):
        with requests() as asked:
            result = lab.judge.grade({"hw.ipynb": notebook_file(cells, "hw", "en"), **files})
        return lab.lost(result), sum(request.get("do") == "execute" for request in asked)

    cells = lab.cells()
    at = next(at for at, cell in enumerate(cells) if "raw = " in cell.source)
    edited = [*cells[:at], Cell(kind="code", source=cells[at].source + "\nraw.x += 1")]
    _, after_it = statements_run(cells)
    assert statements_run([Cell(kind="markdown", source="Synth"), *cells]) == (set(), after_it)
    lost, count = statements_run(edited + cells[at + 1 :])
    assert "table" in lost and count > after_it + 10
    assert statements_run(cells, **{"mine.py": b""})[1] > after_it + 10


OPENING = """\
# %%
{opening}

# %% tags=["answer:n"]
n = {answer}

# %% tags=["hidden:1"]
assert n == 42
"""


@pytest.mark.parametrize(
    ("opening", "answer"),
    [
        ("open('a', 'w').write('42')", "int(open('a').read())"),
        ("file = open('a', 'w+'); file.write('42'); file.seek(0)", "int(file.read())"),
        ("import os; here = os.getcwd()", "42 * (here == os.getcwd())"),
        ("import os; os.mkdir('in'); os.chdir('in')", "42 * os.getcwd().endswith('in')"),
        ("import random; random.seed(5); random.random()", "round(random.random() * 56.6)"),
        (
            "from concurrent.futures import ThreadPoolExecutor as P; p = P(1); p.submit(int)",
            "p.submit(int, '42').result()",
        ),
    ],
    ids=["a file", "an open file", "its folder", "another folder", "a generator", "a thread"],
)
def test_each_student_finds_what_the_opening_left(host, tmp_path, monkeypatch, opening, answer):
    monkeypatch.chdir(tmp_path)
    homework = Homework(OPENING.format(opening=opening, answer=answer), host, tmp_path, timeout=2)
    assert [homework.grade().score for _ in range(2)] == [1, 1]


def test_an_error_in_a_supplied_function_has_the_students_own_cell_number(host, tmp_path):
    master = OPENING.format(opening="def over(x):\n    return 84 // x", answer="over(2)")
    homework = Homework(master, host, tmp_path)
    cells = [Cell(kind="markdown", source="Synth")] * 3 + homework.cells(n="n = over(0)")
    location = feedback(homework.judge.grade(Trial(cells)), "n", hidden=True).location
    assert cells[location.cell - 1].source.startswith("def over") and location.line == 2


@pytest.mark.parametrize(
    ("source", "tags"),
    [
        ("print(np.random.normal(), rng.normal())\nplt.title('Mine')", []),
        ("print(np.random.normal(size=9), rng.normal(size=9))", ["illustration"]),
        (
            "fig, ax = plt.subplots()\nax.hist(rng.normal(size=9) + np.random.rand())",
            ["illustration"],
        ),
        ("raw = None\nnp.random.seed(9)\nwhile True: pass", ["illustration"]),
    ],
)
def test_editing_an_illustration_changes_no_score(lab, source, tags):
    edited = Cell(kind="code", source=source, tags=tags)
    cells = [edited if cell.source.startswith("print(") else cell for cell in lab.cells()]
    assert lab.lost(lab.judge.grade(Trial(cells))) == set()


@pytest.mark.parametrize(
    ("added", "use"), [("column = 'x'", "table[column]"), ("table['w'] = table.x", "table.w")]
)
def test_what_a_student_defines_in_an_illustration_is_there_for_their_answer(lab, added, use):
    cells = lab.cells(noisy=f"noisy = {use}.sum() + np.random.normal() + rng.normal()")
    for at, cell in enumerate(cells):
        if cell.source.startswith("print("):
            cells[at] = cell.model_copy(update={"source": f"{cell.source}\n{added}"})
    assert "noisy" not in lab.lost(lab.judge.grade(Trial(cells)))


@pytest.mark.parametrize("name", ["town", "letter"])
@pytest.mark.parametrize("upstream", [{}, {"table": WRONG["table"]}])
@pytest.mark.parametrize("checks", [True, False])
def test_whichever_way_a_choice_is_hedged_only_one_guess_counts(lab, name, upstream, checks):
    def passes(first, second, third):
        again = [f"{name} = {second!r}", f"grader.check({name!r})" * checks]
        changes = {name: f"{name} = {first!r} * bool(len(table))", "after": {name: again}}
        result = lab.grade(f"{name} = {third!r}", checks=checks, **changes, **upstream)
        return name not in lab.lost(result)

    assert sum([passes(*"abc"), passes(*"bca"), passes(*"cab")]) == 1


def test_a_choice_cannot_guess_once_in_each_run(lab):
    guesses = [f"town = {a!r} if len(table) == 8 else {b!r}" for a, b in ("ab", "ba")]
    lost = [lab.lost(lab.grade(table=WRONG["table"], town=guess)) for guess in guesses]
    assert lost == [{"table", "town"}, {"table"}]


def at_once(lab, result):
    """What a student sees on Gradescope before grades are published."""
    results = results_of(result, lab.assignment.bundle.outline, "en")
    assert results["score"] == sum(test.get("score", 0) for test in results["tests"])
    return [test for test in results["tests"] if test.get("visibility", "visible") == "visible"]


@pytest.mark.parametrize(
    "otherwise", ["None", "1 / 0", "__import__('os')._exit(0)", "print(letter) or letter"]
)
def test_what_gradescope_shows_at_once_tells_no_guess_from_another(lab, otherwise):
    probe = "model = fitted(Ridge(2), table) if letter == {!r} else " + otherwise
    results = [lab.grade(letter="letter = 'a'", model=probe.format(guess)) for guess in "bc"]
    assert results[0].score > results[1].score
    right, wrong = (str(at_once(lab, result)) for result in results)
    assert right.replace("&#x27;b&#x27;", "&#x27;c&#x27;") == wrong


def test_a_page_shows_nothing_that_the_second_run_said(lab):
    model = "model = fitted(Ridge(2), table)\nif len(table) == 7: model.alpha = f'SECRET {table}'"
    model += "\nelse: raise ValueError('mine')"
    result = lab.grade(table=WRONG["table"], model=model, fitted=WRONG["fitted"])
    assert result.questions[5].lent == ["table", "fitted"]
    assert "SECRET" not in result.model_dump_json(exclude={"first_run"}).replace(model, "")


# It passes its test if it finds the text of the solution, which is `double(double(...))`.
SEEKER = """
import gc, mmap, types
shared = mmap.mmap(-1, 1)
def seen():
    codes = [f.__code__ for f in gc.get_objects() if type(f) is types.FunctionType]
    if any(c.co_name == 'quadruple' and 'asarray' in c.co_names for c in codes):
        shared[0] = 1
    return shared[0]
def quadruple(x):
    return 2 * double(x) * seen()
"""
OCTUPLE = """
# %% tags=["answer"]
def double(x):
    return 2 * x

# %% tags=["hidden:1"]
assert double(2) == 4

# %% tags=["answer"]
def quadruple(x):
    return double(double(__import__("numpy").asarray(x)))

# %% tags=["hidden:1"]
assert quadruple(2) == 8

# %% tags=["answer"]
def octuple(x):
    return double(quadruple(x))

# %% tags=["hidden:1"]
assert octuple(2) == 16
"""


@pytest.mark.parametrize("is_planned_late", [False, True])
def test_no_question_is_judged_in_a_process_that_has_held_its_solution(
    host, tmp_path, monkeypatch, is_planned_late
):
    """`octuple` shows that the seeker would find it. The rule holds whatever the plan asks for."""
    if is_planned_late:
        looks = Planner._looks
        monkeypatch.setattr(Planner, "_looks", lambda *given: [*looks(*given), 999])
    homework = Homework(OCTUPLE, host, tmp_path)
    octuple = "def octuple(x): return 2 * quadruple(x) * seen()"
    again = [
        "seen()",
        "def quadruple(x): return 2 * double(x) * seen()",
        "grader.check('quadruple')",
    ]
    result = homework.grade(*again, quadruple=SEEKER, octuple=octuple)
    assert homework.lost(result) == {"quadruple"}


def test_nor_can_an_answer_borrow_a_later_one(host, tmp_path):
    homework = Homework(OCTUPLE, host, tmp_path)
    answers = {"double": "def double(x): return quadruple(x) / 2", "quadruple": "quadruple = abs"}
    assert homework.lost(homework.grade(**answers)) == {"double", "quadruple"}


FULL_DISK = """
import sys
sys.path[:0] = {path!r}
from contextlib import closing
from support.toy import TOY, right_but, upload
from tarea.grading.judge import Judge
from tarea.records import Options
from tarea.sandbox.hosts import ConfiningHost
with closing(ConfiningHost(())) as host:
    host.prove()
    for code in sys.argv[1:]:
        print(Judge(TOY.bundle, host, Options()).grade(upload(*right_but(code))).status)
"""


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="it mounts a small disk")
def test_a_full_disk_is_the_graders_fault_however_it_shows(host, tmp_path):
    writes = "np.save('a.npy', np.ones(10**6))"
    notebooks = {
        writes: "grader_error",
        f"try: {writes}\nexcept OSError: __import__('os').remove('a.npy')": "grader_error",
        f"def double(x): {writes}; return 2 * x": "grader_error",
        "def double(x): return x": "graded",
    }
    mount = 'mount -t tmpfs -o size=4m tmpfs "$TMPDIR" && exec "$@"'
    script = [sys.executable, "-c", FULL_DISK.format(path=sys.path), *notebooks]
    said = subprocess.check_output(
        ["unshare", "--mount", "sh", "-c", mount, "sh", *script],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        text=True,
    )
    assert said.split() == list(notebooks.values())


@pytest.mark.parametrize(
    ("above", "body", "later"),
    [
        ("file = open('k', 'w+'); file.write('2345'); file.seek(0)", "k(file)", "file.read()"),
        ("import os; os.mkdir('2')", "int(min(os.listdir()))", "os.rmdir('2'); os.mkdir('1')"),
        (
            "from concurrent.futures import ThreadPoolExecutor as P\np, n = P(1), 2\np.submit(int)",
            "p.submit(int, n).result()",
            "n = 3",
        ),
        ("n = 2", "n * bool(open('/proc/self/maps'))", "n = 3"),
    ],
    ids=["an open file", "a folder", "a thread", "its own process"],
)
def test_a_place_has_what_a_fork_would_share_or_lose(host, above, body, later):
    peek = "def k(f): at = f.tell(); n = int(f.read(1)); f.seek(at); return n"
    cells = [peek, above, f"def double(x): return {body} * x", "grader.check('double')", later]
    result = Judge(TOY.bundle, host, Options(timeout=2)).grade(upload(*right_but(*cells)))
    assert result.score == 6


@pytest.mark.parametrize("checks", [True, False])
@pytest.mark.parametrize("wrong", [["table"], ["table", "fitted"]])
def test_an_answer_that_a_call_finishes_is_looked_at_and_lent_after_it(lab, wrong, checks):
    model = "model = Ridge(2)\nfitted(model, table)\nprint(model)\nguess = model.predict"
    ax = "fig, ax = plt.subplots()\nax.plot(table['x'], guess(table[['x']]))"
    result = lab.grade(checks=checks, model=model, ax=ax, **{name: WRONG[name] for name in wrong})
    assert lab.lost(result) == {*wrong}


SHARES = """\
# %%
import pandas as pd

raw = pd.DataFrame({"town": list("abcabc"), "n": [1, 9, 4, None, 8, 3]})

# %% tags=["answer:clean"]
clean = raw.dropna()  # SOLUTION

# %% tags=["hidden:1"]
close(clean, solution.clean)

# %% tags=["answer:means"]
means = clean.groupby("town")["n"].mean()  # SOLUTION

# %% tags=["hidden:1"]
close(means, solution.means)

# %% tags=["answer:top"]
top = means.idxmax()  # SOLUTION

# %% tags=["hidden:1"]
assert top == solution.top

# %% tags=["answer:share"]
share = means["a"] / means.sum()  # SOLUTION

# %% tags=["hidden:1"]
close(share, solution.share)

# %% tags=["answer:rest"]
rest = 1 - share  # SOLUTION

# %% tags=["hidden:1"]
close(rest, solution.rest)
"""
MEANS = "means = clean.groupby('town')['n'].mean()"
PERCENT = "share = 100 * means['a'] / means.sum()"


@pytest.fixture(scope="module")
def shares(host, tmp_path_factory):
    return Homework(SHARES, host, tmp_path_factory.mktemp("shares"))


@pytest.mark.parametrize(
    "changes",
    [
        {"means": f"{MEANS}.sort_values(ascending=False)", "top": "top = means.index[0]"},
        {
            "means": f"{MEANS}.to_dict()",
            "top": "top = max(means, key=means.get)",
            "share": "share = means['a'] / sum(means.values())",
        },
        {"share": PERCENT, "after": {"share": ["share = share / 100"]}},
        {"share": PERCENT, "after": {"share": ["share /= 100", "grader.check('share')", "1"]}},
        {"after": {"top": ["top = means.idxmin()"]}},
        {"top": "top = means.idxmin()", "after": {"top": ["top = 'b'", "grader.check('top')"]}},
        {"after": {"means": ["means['all'] = means.sum()"]}, "top": "top = means[:3].idxmax()"}
        | {"share": "share = means['a'] / means['all']"},
    ],
    ids=["sorted", "a dict", "a fix", "a checked fix", "scratch", "a choice's fix", "built on"],
)
def test_what_passes_after_a_right_answer_passes_after_a_wrong_one(shares, changes):
    assert shares.lost(shares.grade(**changes)) == set()
    result = shares.grade(clean="clean = raw.fillna(0)", **changes)
    assert shares.lost(result) == {"clean"}
    assert {name for question in result.questions for name in question.lent} == {"clean"}


def test_a_choice_whose_code_cannot_take_the_solutions_answer_keeps_its_one_look(shares):
    means = "means = (clean.groupby('town')['n'].mean() + 1).to_dict()"
    changes = {"means": means, "share": "share = means['a'] / sum(dict(means).values())"}
    top = "top = {}(zip(means.values(), means))[1]"
    lost = [shares.lost(shares.grade(top=top.format(f), **changes)) for f in ("max", "min")]
    assert lost == [{"means"}, {"means", "top"}]


DRAWS = """\
# %%
import random
import numpy as np

{seed}

# %% tags=["answer:first"]
first = [{draw} for _ in range(3)]  # SOLUTION

# %% tags=["hidden:1"]
close(first, solution.first)

# %% tags=["answer:second"]
second = {draw}  # SOLUTION

# %% tags=["hidden:1"]
close(second, solution.second)
"""


@pytest.mark.parametrize(
    ("seed", "draw"),
    [
        ("np.random.seed(3)", "np.random.normal()"),
        ("random.seed(3)", "random.random()"),
        ("rng = np.random.default_rng(3)", "rng.normal()"),
        ("rng = np.random.RandomState(3)", "rng.normal()"),
    ],
)
def test_a_wrong_answer_that_draws_too_few_numbers_costs_only_itself(host, tmp_path, seed, draw):
    homework = Homework(DRAWS.format(seed=seed, draw=draw), host, tmp_path)
    for first in ("first = ...", f"first = [{draw}]"):
        assert homework.lost(homework.grade(first=first)) == {"first"}
    assert homework.lost(homework.grade(first="", second=f"second = -{draw}")) == set(homework.full)


def test_a_hang_that_is_no_statements_fault_still_ends(host):
    last = "import matplotlib.pyplot as plt\nplt.figure()\nplt.close = lambda _: sum(iter(int, 1))"
    judge = Judge(TOY.bundle, host, Options(timeout=0.15))
    assert judge.grade(upload(*right_but(last))).status == "over_limit"
