"""What holds of any notebook, on seeded mixes of right, wrong and messy answers."""

import json
import subprocess
import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from support.homework import WRONG, without_forks
from support.toy import PINS
from tarea.authoring.packaging import notebook_file, student_files
from tarea.grading.protocol import Trial
from tarea.kit import write_files

NAMES = list(WRONG)
HARMLESS = [
    "print(raw.describe())",
    "unused = raw.copy()",
    "def unused(): pass",
    "1 / 0",
    "def (",
    "import absent",
    "%matplotlib inline",
    "plt.hist(raw['y'])",
    "raw.to_csv('copy.csv')",
    "fitted(Ridge(), raw.dropna())",
    "import os; os._exit(1)",
]
# They spoil answers, but only after every answer has had its check or its cell.
SPOILERS = [
    "table['x'] = 0",
    "model.set_params(alpha=9).fit([[0], [1]], [5, 0])",
    "ax.plot([1, 2])",
    "fig, ax = plt.subplots()",
    "noisy = fitted = None",
    "Ridge.fit = None",
]


def seeded(examples):
    return settings(derandomize=True, database=None, max_examples=examples)


def harmless(but=()):
    cells = st.lists(st.sampled_from([cell for cell in HARMLESS if cell not in but]), max_size=2)
    return st.dictionaries(st.sampled_from(NAMES), cells, max_size=3)


wrong_ones = st.sets(st.sampled_from(NAMES), max_size=4).map(
    lambda names: {name: WRONG[name] for name in names}
)
spoilers = st.lists(st.sampled_from(SPOILERS), max_size=2)


def scores(result):
    assert result.status == "graded", result.for_staff
    return {question.name: question.score for question in result.questions}


@seeded(25)
@given(wrong_ones, harmless(), spoilers, st.booleans())
def test_harmless_cells_never_move_a_score(lab, wrong, after, last, checks):
    tidy = lab.grade(**wrong)
    assert lab.lost(tidy) == wrong.keys()
    assert scores(lab.grade(*last, after=after, checks=checks, **wrong)) == scores(tidy)


@seeded(20)
@given(wrong_ones.filter(bool), harmless(), st.booleans(), st.data())
def test_mending_one_answer_never_lowers_the_total(lab, wrong, after, checks, data):
    mended = data.draw(st.sampled_from(sorted(wrong)))
    rest = {name: code for name, code in wrong.items() if name != mended}
    before, then = (lab.grade(after=after, checks=checks, **each) for each in (wrong, rest))
    assert then.score > before.score


@seeded(15)
@given(wrong_ones, harmless(), spoilers, st.booleans())
def test_forks_and_replays_agree(lab, wrong, after, last, checks):
    assert lab.judge.host.may_fork
    forked = lab.grade(*last, after=after, checks=checks, **wrong)
    with without_forks(lab.judge.host):
        assert lab.grade(*last, after=after, checks=checks, **wrong) == forked


# The notebook's cells in a real IPython, with the real `grader.check`.
OWN_CHECKS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell, passed = InteractiveShell.instance(), {}
for source in json.load(sys.stdin):
    shown = shell.run_cell(source).result
    if hasattr(shown, "question"):
        passed[shown.question] = [not outcome.failure for outcome in shown.outcomes]
print("\\n" + json.dumps(passed))
"""


@seeded(5)
@given(wrong_ones, harmless(but=HARMLESS[-1:]), spoilers)
def test_the_check_and_submit_py_and_the_judge_agree(lab, tmp_path_factory, wrong, after, last):
    # The grader skips an illustration, and so does not make its draws.
    cells = lab.cells(*last, after=after, **wrong)
    cells = [cell for cell in cells if "illustration" not in cell.tags]
    folder = tmp_path_factory.mktemp("student")
    files = student_files(lab.assignment, "en", PINS, lab.judge.choices)
    write_files(folder, files | {"hw.ipynb": notebook_file(cells, "hw", "en")})
    result = lab.judge.grade(Trial(cells))
    judged = {
        question.name: [case.passed for case in question.cases if not case.hidden]
        for question in (result.first_run or result).questions
    }

    sources = json.dumps([cell.source for cell in cells if cell.kind == "code"])
    run = {"cwd": folder, "encoding": "utf-8"}
    said = subprocess.check_output([sys.executable, "-c", OWN_CHECKS], input=sources, **run)
    assert json.loads(said.splitlines()[-1]) == judged
    said = subprocess.check_output([sys.executable, "submit.py"], **run)
    assert {name for name in NAMES if f"✓ `{name}`" in said} == {n for n in NAMES if all(judged[n])}
