"""A homework in one file: what students get, what is refused, and every way of running it."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from functools import partial

import nbclient
import nbformat
import pytest

from support.commands import run_with
from support.shop import COURSE, FULL, SHOP, cells
from support.toy import PINS, scores
from tarea.authoring.audit import audit
from tarea.authoring.build import build
from tarea.authoring.new import create
from tarea.authoring.packaging import autograder_files, notebook_file, student_files, zipped
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.errors import TareaError
from tarea.grading.protocol import Trial
from tarea.kit import write_files
from tarealab.environment.building import provide

MIXED = {
    "totals": "totals = clean.groupby('kind')[['price', 'sold']].max()",
    "spread": "t = np.std(noise)\nspread = t",
    "choice": "choice = 'a'",
    "dearest": "def dearest(t, n):\n    sorted([])\n    return t.nlargest(n, 'price')",
    "model": "model = LinearRegression().fit(clean[['price']], clean.sold)",
}
LATER = ("fig, ax = plt.subplots()", "sales = model = None")


def tarea(*arguments, cwd, status=0):
    command = [sys.executable, "-m", "tarea", *arguments]
    ended = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert ended.returncode == status and "Traceback" not in ended.stderr, ended.stderr
    return ended.stdout + ended.stderr


@pytest.fixture
def edited(tmp_path):
    def edit(*changes):
        master = shutil.copytree(COURSE, tmp_path / "course") / "solutions/shop/master.py"
        text = master.read_text()
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        master.write_text(text)
        return Course(tmp_path / "course").source("shop")

    return edit


def starter(assignment, name):
    blank = assignment.bundle.templates["en"]
    return next(cell.source for cell in blank if f"answer:{name}" in cell.tags)


def test_students_get_starter_code_and_no_answer(authors_judges, tmp_path):
    assert starter(SHOP, "ax") == "fig, ax = plt.subplots()\n..."
    assert starter(SHOP, "model") == "# Your code goes here.\nmodel = ..."
    assert starter(SHOP, "dearest").endswith('raise ValueError("count")\n    return ...')
    assert '"""Note a price, and return this till."""\n        # Your code' in starter(SHOP, "Till")
    with zipfile.ZipFile(build(SHOP.source, authors_judges, None, tmp_path)[0]) as archive:
        own = [name for name in archive.namelist() if "tarealab/" not in name]
        everything = b"".join(map(archive.read, own)).decode()
    for secret in (
        "dropna",
        "groupby",
        "nlargest",
        '== "c"',
        '= \\"c',
        "solution.",
        "zeros",
        "afford",
    ):
        assert secret not in everything


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("choice = (\n    'c'\n)  # SOLUTION", "choice = ..."),
        ("other, choice = 1, 'c'  # solution", "other, choice = ..., ..."),
        (
            "choice = dict(\n    a='c',  # SOLUTION\n    b=1,\n)['a']",
            "choice = dict(\n    a=...,\n    b=1,\n)['a']",
        ),
        (
            "choice = 'a'\nif 2 > 1:  # SOLUTION\n    choice = 'c'",
            "choice = 'a'\nif ...:\n    choice = 'c'",
        ),
        (
            "# BEGIN SOLUTION NO PROMPT\nchoice = 'c'\n# END SOLUTION\n"
            '""" # BEGIN PROMPT\nchoice = "?"\n"""; # END PROMPT',
            'choice = "?"',
        ),
        ("# Solution\nchoice = 'c'", "# Your code goes here.\nchoice = ..."),
        ("helper = 'c'\nchoice = helper", "# Your code goes here.\nchoice = ..."),
    ],
)
def test_otters_markers_are_read(edited, cell, expected):
    assert starter(read_assignment(edited('choice = "c"  # SOLUTION', cell)), "choice") == expected


def test_a_function_with_no_markers_keeps_its_docstring(edited):
    source = edited("f, x):\n", 'f, x):\n    """Its slope.\n\n    As a float.\n    """\n')
    assert starter(read_assignment(source), "slope_of") == (
        'def slope_of(estimator, f, x):\n    """Its slope.\n\n    As a float.\n    """\n'
        "    # Your code goes here.\n    ..."
    )


def test_one_run_names_every_fault_with_its_cell(edited, authors_judges, tmp_path):
    faults = {
        ('["hidden:1"]\nzeros', '["hiden:1"]\nzeros'): "cell 5: the tag `hiden:1` should be like",
        ('["drink"]))', "solution.totals.index[:1]))"): "cell 7: a public test uses `solution`",
        ("np.std(noise))", "np.sdt(noise))"): "cell 10: this test fails: AttributeError",
        (
            'choice in ("a", "b", "c")',
            'choice == "c"',
        ): "cell 12: this public test gives `choice` away",
        ("till = Till().ring(2).ring(3)\n", ""): "cell 19: nothing above defines `till`",
        (
            "close(takings, solution.takings)",
            "assert takings is not None",
        ): "cell 21: this test cannot fail",
        (
            "close(forecast, solution.forecast)",
            "close(forecast, 0)",
        ): "cell 25: the solution of `forecast` fails",
        ("x = np.arange(4.0)", "x = = 4"): "cell 28, line 1: invalid syntax",
        ("why:2", "why"): "cell 32: `why` needs one cell, and its points",
    }
    with pytest.raises(TareaError) as error:
        build(
            edited(*(text for change in faults for text in change)), authors_judges, None, tmp_path
        )
    for fault in faults.values():
        assert f"solutions/shop/master.py, {fault}" in str(error.value), str(error.value)
    assert not list(tmp_path.glob("*.zip"))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (' tags=["answer:clean"]', "", "cell 3: what is marked as a solution would reach"),
        (
            'choice = "c"  # SOLUTION',
            'a = 1  # SOLUTION\nchoice = "c"  # SOLUTION: c',
            "hides nothing",
        ),
        (
            "        # END SOLUTION\n",
            "        # END SOLUTION\n        ### BEGIN SOLUTION\n",
            "hides nothing",
        ),
        ("answer:clean", "answer:claen", "names `claen`, which the cell does not define"),
        ("answer:takings", "answer:till", "`takings`"),
        ("answer:forecast", "answer:model", "`model` is answered twice"),
        ("        # END SOLUTION\n", "", "has no `# END SOLUTION`"),
        ("close(takings, ", "close(price, ", "only the solution makes `price`"),
        ('"test:0"', '"test"', "the tag `test` should be like `test:1`"),
        ('tags=["hidden:1"]\nzeros', "tags=[hidden:1]\nzeros", "write its tags as"),
        ("forbid:np.std", "forbid:np.sdt", "`forbid:numpy.sdt` names nothing"),
        ('assert choice == "c"', 'choice == "c"', "cell 13, line 1: this checks nothing"),
        ('assert choice == "c"', 'assert (choice == "c", "no")', "this checks nothing"),
        (
            "# %% [markdown]\n# Why",
            "# %%\nprint(price)\n\n# %% [markdown]\n# Why",
            "fails in the blank",
        ),
    ],
)
def test_a_slip_is_named(edited, authors_judges, tmp_path, old, new, words):
    with pytest.raises(TareaError, match=words):
        build(edited(old, new), authors_judges, None, tmp_path)


SPANISH = """
# %% tags=["answer"]
def tamaño(señal):
    return len(señal)

# %% tags=["test:1"]
año = [1, 2]
assert tamaño(año) == 2 and r"ñ" == "ñ"

# %% tags=["answer:mean"]
from statistics import harmonic_mean
mean = harmonic_mean([1, 3])

# %% tags=["test:1"]
from statistics import harmonic_mean
close(mean, harmonic_mean([3, 1]))
"""


def test_names_may_be_spanish_and_an_import_is_no_secret(authors_judges, tmp_path):
    write_files(tmp_path, {"solutions/a/master.py": SPANISH.encode()})
    built = build(Course(tmp_path).source("a"), authors_judges, None, tmp_path)
    with zipfile.ZipFile(built[0]) as archive:
        assert archive.read("a/tests/tamaño.py").isascii()


IDIOMS = """
# %%
import types
from collections import Counter, namedtuple
from dataclasses import dataclass

import numpy as np
from scipy import sparse

Pair = namedtuple("Pair", "low high")

@dataclass
class Node:
    value: float

# %% tags=["answer"]
@dataclass(order=True)
class V:
    x: float
    def __add__(self, other): return V(self.x + other.x)
    def __mul__(self, k): return V(self.x * k)
    __rmul__ = __mul__

# %% tags=["test:1"]
assert V(1) + V(2) == V(3) and V(1) != V(2) and V(1) < V(2) and (2 * V(2)).x == 4
assert V(1).__eq__(V(1)) is True and repr(V(1)) == "V(x=1)"

# %% tags=["answer"]
def ends(nodes):
    return Pair(min(n.value for n in nodes), max(n.value for n in nodes))

# %% tags=["test:1"]
found = ends([Node(3), Node(1)])
assert isinstance(found, Pair) and found == (1, 3) and found.high == 3

# %% tags=["answer"]
def evens():
    yield from range(0, 10**12, 2)

# %% tags=["test:1"]
assert isinstance(stream := evens(), types.GeneratorType) and (next(stream), next(stream)) == (0, 2)

# %% tags=["answer:counts"]
counts = Counter("abca")

# %% tags=["test:1"]
assert counts == {"a": 2, "b": 1, "c": 1} and counts.most_common(1) == [("a", 2)]

# %% tags=["answer:S"]
S = sparse.eye(3, format="csr")

# %% tags=["hidden:1"]
close(S, solution.S)
assert S.nnz == 3

# %% tags=["answer"]
def find(items, wanted):
    return items.index(wanted) if wanted in items else None

# %% tags=["test:1"]
assert find([5], 6) is None and find([5], 5) == 0

# %% tags=["answer:X_train"]
X_train, X_test = np.split(np.random.default_rng(0).normal(size=10), [7])  # SOLUTION

# %% tags=["hidden:1"]
close(X_test, solution.X_test)
"""


def test_tests_as_otters_users_write_them_pass_on_their_solution(authors_judges, tmp_path):
    write_files(tmp_path, {"solutions/idioms/master.py": IDIOMS.encode()})
    source = Course(tmp_path).source("idioms")
    assert len(build(source, authors_judges, None, tmp_path)) == 2
    # Or a student who renames it would pass the check and lose the points.
    assert "(X_train, X_test)" in read_assignment(source).public_tests["X_train"]


def test_the_audit_lists_the_changes_that_keep_full_marks(edited, authors_judges):
    loose = read_assignment(
        edited(
            "3), solution.dearest(sales, 3)",
            "2), solution.dearest(sales, 2)",
        )
    )
    answers = "# %% right: a\nclean = sales[sales.sold > 0]\n"
    answers += "# %% wrong: b -> zeros\nclean = sales.fillna(0)"
    write_files(loose.source.folder, {"answers/clean.py": answers.encode()})
    found = audit(
        loose, authors_judges.of(loose), 2, only=["clean", "choice", "dearest"], most_mutants=20
    )
    clean, choice, dearest = found
    assert (clean.tally(True), clean.tally(False)) == ((1, 1), (1, 1))
    assert (choice.mutants, choice.survivors) == (1, [])
    assert [mutant.change for mutant in dearest.survivors] == ["`dearest` ignores `table`"]


@pytest.mark.parametrize("languages", [("es", "en"), ("es",), ("en",)])
def test_a_new_homework_builds_at_once(authors_judges, tmp_path, languages):
    folder = create(tmp_path, "mine", languages)
    assert {path.name for path in folder.iterdir()} == {"master.py", "assignment.yml"}
    assert len(build(Course(tmp_path).source("mine"), authors_judges, None, tmp_path)) == 2 * len(
        languages
    )


def test_a_shipped_lesson_is_copied_and_is_still_there_beside_ones_own(authors_judges, tmp_path):
    said = partial(run_with, authors_judges, tmp_path)
    said("new", "mine", "--from", "preprocessing")
    assert "mine-en-student.zip" in said("build", "--lang", "en")
    listed = said("list")
    assert listed.startswith("mine:") and listed.count("; shipped)") == 7
    assert "trees-en-student.zip" in said("build", "trees", "--lang", "en")
    (tmp_path / "solutions/trees").mkdir()
    assert "no assignment 'trees'" in said("build", "trees", status=1)


@pytest.fixture
def judged(authors_judges):
    return authors_judges.of(SHOP).grade(Trial(cells(*LATER, **MIXED)))


@pytest.fixture
def pinned(tmp_path, monkeypatch):
    """The student's folder with that notebook, and the pinned Python first on the path."""
    write_files(tmp_path, student_files(SHOP, "en", PINS))
    (tmp_path / "shop.ipynb").write_bytes(notebook_file(cells(*LATER, **MIXED), "shop", "en"))
    python = provide(PINS).python
    kernel = {"argv": [str(python), "-m", "ipykernel", "-f", "{connection_file}"]}
    write_files(tmp_path, {".jupyter/kernels/python3/kernel.json": json.dumps(kernel).encode()})
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / ".jupyter"))
    monkeypatch.setenv("PATH", os.pathsep.join([str(python.parent), os.defpath]))
    return python


def test_the_students_checks_and_submit_py_agree_with_the_judge(judged, pinned, tmp_path):
    failing = {q.name for q in judged.questions if any(not (c.passed or c.hidden) for c in q.cases)}
    assert failing == {"spread", "dearest"}
    notebook = nbformat.read(tmp_path / "shop.ipynb", 4)
    nbclient.NotebookClient(notebook, timeout=120).execute(cwd=str(tmp_path))
    checks = (cell for cell in notebook.cells if cell.source.startswith("grader.check"))
    live = "\n".join(cell.outputs[0].data["text/plain"] for cell in checks)
    packed = subprocess.check_output([pinned, "submit.py"], cwd=tmp_path, encoding="utf-8")
    for said in (live, packed):
        assert [name for name in FULL if f"✓ `{name}`" not in said] == ["spread", "dearest"], said
        assert "without `numpy.std`" in said and "without `sorted`" in said


def test_stock_otter_and_gradescope_agree_with_the_judge(judged, pinned, tmp_path):
    files = autograder_files(SHOP, "en", PINS)
    (tmp_path / "a.zip").write_bytes(zipped(files))
    subprocess.run(
        [pinned, "-m", "otter", "run", "-a", "a.zip", "shop.ipynb"], cwd=tmp_path, check=True
    )
    stock = json.loads((tmp_path / "results.json").read_text())["tests"]
    assert {test["name"]: test["score"] for test in stock if "score" in test} == scores(judged)
    write_files(tmp_path / "root/source", files)
    write_files(tmp_path / "root", {"submission/a.ipynb": (tmp_path / "shop.ipynb").read_bytes()})
    tarea("gradescope", tmp_path / "root", cwd=tmp_path / "root/source/engine")
    assert (
        json.loads((tmp_path / "root/results/results.json").read_text())["score"]
        == judged.score
        == 11
    )


def test_a_bonus_is_on_top_of_the_maximum(pinned, tmp_path):
    (tmp_path / "ana.ipynb").write_bytes(notebook_file(cells(), "shop", "en"))
    tarea("grade", "shop", "ana.ipynb", "--course", COURSE, "--out", "out", cwd=tmp_path)
    assert ",,16,17," in (tmp_path / "out/grades.csv").read_text("utf-8")
    assert '<span class="tag">bonus</span>' in (tmp_path / "out/feedback/ana.html").read_text(
        "utf-8"
    )
