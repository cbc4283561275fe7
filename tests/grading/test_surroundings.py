"""What worked on Colab or on a laptop works here. What cannot is told by its cause."""

import os
import textwrap
from contextlib import closing

import pytest

from support.reference import assignment
from support.toy import (
    DOUBLE,
    FULL,
    GIVEN,
    PINS,
    RIGHT,
    TOY,
    feedback,
    notebook,
    right_but,
    scores,
    upload,
)
from tarea.authoring.packaging import notebook_file, zipped
from tarea.course.lesson import with_answers
from tarea.grading.pool import native_judge
from tarea.records import Cell, Options
from tarea.submission.reading import read_work
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template


@pytest.fixture(scope="module", params=["landlock", "jail"])
def judge(request, host, judges):
    if request.param == host.confinement:
        yield judges()
    elif request.param == "jail" and os.geteuid() == 0:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TAREA_CONFINEMENT", "jail")
            with closing(native_judge(TOY.bundle, PINS, Options())) as jailed:
                yield jailed
    else:
        pytest.skip(f"{request.param} is not available to this user on this kernel")


def double_after(code):
    return f"def double(x):\n{textwrap.indent(code, '    ')}\n    return 2 * np.asarray(x)"


def is_flawless(result):
    return (scores(result), [problem.detail for problem in result.problems]) == (FULL, [])


IMPORTS = "import os, shutil, sys\nimport matplotlib.pyplot as plt\nimport pandas as pd"
INSIDE_AN_ANSWER = {
    "trapz": "np.trapz([1, 2])",
    "float of an array": "float(np.array([1.0]))",
    "fillna in place": "d = pd.DataFrame({'c': [np.nan]})\nd['c'].fillna(1, inplace=True)\n"
    "assert d.c[0] == 1",
    "writing into values": "d = pd.DataFrame([[1.0]])\nd.values[0, 0] = 2\nassert d[0][0] == 2",
    "a quote reused": 'f"{dict(a=1)["a"]}"',
    "tqdm": "from tqdm import tqdm\nfrom tqdm import auto, notebook\n"
    "for bar in (tqdm, auto.tqdm, notebook.tqdm): list(bar(range(3)))",
    "plotly": "import plotly.express as px, plotly.io as pio\npx.scatter(x=[1], y=[2]).show()\n"
    "pio.renderers.default = 'browser'\npx.line(y=[1]).show()",
    "statsmodels": "import statsmodels.api as sm\nsm.OLS([1, 2, 4], [1, 2, 3]).fit().params",
    "the system's tables": "import mimetypes, zoneinfo\nmimetypes.guess_type('a.csv')\n"
    "zoneinfo.ZoneInfo('America/Lima'); pd.Timestamp('2020-01-01', tz='Europe/Madrid')",
    "a folder of their own": "plt.plot([1]); plt.savefig('figs/a.png'); plt.imread('figs/a.png')",
    "Colab's folder": "plt.savefig('/content/a.png'); assert os.path.exists('/content/a.png')",
    "a table there": "pd.Series([7]).to_csv('/content/out/t.csv')\n"
    "assert pd.read_csv('/content/out/t.csv').iloc[0, 1] == 7",
    "arrays there": "np.savetxt('/tmp/a/x.txt', [7]); np.save('~/b/x', [7])\n"
    "assert np.loadtxt('/tmp/a/x.txt') == np.load('~/b/x.npy') == 7",
    "folders there": "os.makedirs('/content/drive/MyDrive/f', exist_ok=True)\n"
    "open('/content/drive/MyDrive/f/a', 'w').close(); os.remove('/content/drive/MyDrive/f/a')\n"
    "assert os.listdir('/content/drive/MyDrive/f') == []",
    "a Windows path": r"plt.savefig('C:\\Users\\ana\\a.png')",
    "a folder above": "plt.savefig('../../results/a.png')",
    "pathlib": "from pathlib import Path\nPath('/home/ana/n.txt').write_text('a')\n"
    "assert Path('/home/ana/n.txt').read_text() == 'a'",
    "a copy": "open('a', 'w').close(); shutil.copy('a', 'b'); shutil.copy2('a', 'old/c')",
    "another current folder": "os.chdir('/content/drive/MyDrive/ml'); open('a', 'w').close()",
}


@pytest.mark.parametrize("code", INSIDE_AN_ANSWER.values(), ids=INSIDE_AN_ANSWER)
def test_an_answer_that_works_on_colab_gets_full_marks(judge, code):
    result = judge.grade(upload(*right_but(IMPORTS, double_after(code))))
    assert is_flawless(result), feedback(result, "double")


CELLS = {
    "a stray space": [" two = 2\ndef double(x):\n    return two * np.asarray(x)"],
    "a stray space before a definition": [" def double(x):\n    return 2 * np.asarray(x)"],
    "a stray space after a blank line": ["\n two = 2\nassert two", DOUBLE],
    "await": ["import asyncio\ntwo = await asyncio.sleep(0, 2)\ndef double(x): return two * x"],
    "a task": ["import asyncio", "t = asyncio.create_task(asyncio.sleep(0))", "await t", DOUBLE],
    "commands": [
        "ls",
        "ls -la",
        "pwd",
        "pip install x",
        "mkdir a",
        "%ls",
        "!ls",
        "In [3]: 1",
        DOUBLE,
    ],
    "cd": ["%cd /content/drive/MyDrive", "cd ..", "%cd -", "%cd out", "%pwd", DOUBLE],
    "timeit": ["t = %timeit -o -n 10 -r 2 sum([1])\nt.average, t.best", "%%timeit -o\n1", DOUBLE],
    "captured": [
        "names = !ls\nnames.grep('a')",
        "%%bash\nls",
        "%%capture c\n1",
        "c.show()",
        DOUBLE,
    ],
    "settings": [
        "%load_ext autoreload\n%autoreload 2\n%config InlineBackend.figure_format = 'retina'",
        "%env A=1\n%precision 3\n%who\n%whos\n%store np\n%xmode Plain\n%history",
        "%load_ext google.colab.data_table",
        "%%html\n<b>a</b>",
        DOUBLE,
    ],
}


@pytest.mark.parametrize("cells", CELLS.values(), ids=CELLS)
def test_what_ipython_takes_is_no_error(grade, cells):
    result = grade(*(cell for cell in RIGHT if cell != DOUBLE), *cells)
    assert is_flawless(result), result.problems


def test_a_name_of_the_students_is_no_command_and_an_unknown_one_is_an_error(grade):
    result = grade(*RIGHT, "ls = 1 / 0", "pwd = 3", "pwd / 0", "lss")
    assert [p.detail["en"].split(":")[0] for p in result.problems] == [
        *("ZeroDivisionError", "ZeroDivisionError", "NameError")
    ]


TABLE, MODULE = b"two\n2\n", b"TWO = 2\n"
READ = "TWO = pd.read_csv({!r}).two[0]".format
FILES = {
    "another case": (READ("Data.CSV"), {"w/data.csv": TABLE}),
    "a folder's case": (READ("DATA/x.csv"), {"w/data/x.csv": TABLE}),
    "backslashes": (READ(r"data\x.csv"), {"w/data/x.csv": TABLE, "w/old/x.csv": b"two\n3"}),
    "accents as macOS has them": (READ("an\u0303o.csv"), {"w/año.csv": TABLE}),
    "uploaded without its folder": (READ("data/x.csv"), {"w/x.csv": TABLE}),
    "on Drive": (READ("/content/drive/MyDrive/ml/x.csv"), {"w/x.csv": TABLE}),
    "on Windows": (READ(r"C:\Users\a\data\x.csv"), {"w/data/x.csv": TABLE, "w/x.csv": b"two\n3"}),
    "above": (READ("../data/x.csv"), {"data/x.csv": TABLE}),
    "by NumPy": ("TWO = np.loadtxt('Data.CSV', skiprows=1)", {"w/data.csv": TABLE}),
    "asked for first": ("TWO = 2 * os.path.isfile('/content/X.csv')", {"w/x.csv": TABLE}),
    "not yet made": ("TWO = 2 + os.path.exists('clean/x.csv')", {"w/x.csv": TABLE}),
    "by a pattern": ("TWO = len(open(f'im/{1}.png').read())", {"w/im/1.png": b"ab"}),
    "a module above": ("sys.path.append('../src')\nfrom h import TWO", {"src/h.py": MODULE}),
    "a module moved": ("sys.path.append('../src')\nfrom h import TWO", {"w/src/h.py": MODULE}),
    "a module on Drive": ("sys.path.append('/content/d')\nfrom h import *", {"w/d/h.py": MODULE}),
    "a package above": (
        "sys.path += ['..']\nfrom s.h import TWO",
        {"s/h.py": MODULE, "s/__init__.py": b""},
    ),
    "the module that comes first": (
        "sys.path.insert(0, '/home/ana/w/v2')\nfrom h import TWO",
        {"w/v2/h.py": MODULE, "w/h.py": b"TWO = 3"},
    ),
    "the path that ends most like it": (
        READ("/home/ana/Downloads/x.csv"),
        {"Downloads/x.csv": TABLE, "w/x.csv": b"two\n3"},
    ),
    "tried for first": (
        f"try: {READ('clean/x.csv')} + 1\nexcept OSError: {READ('x.csv')}",
        {"w/x.csv": TABLE},
    ),
    "by pathlib's glob": (
        "from pathlib import Path\nTWO = len([*Path('/home/a/data').glob('*.csv')])",
        {"w/data/x.csv": TABLE, "w/data/y.csv": TABLE},
    ),
    "by a Windows glob": (
        "import glob\nTWO = len(glob.glob(r'data\\*.csv'))",
        {"w/data/x.csv": TABLE, "w/data/y.csv": TABLE},
    ),
    "unzipped by a command": (
        "z = 'd.zip'\n!mkdir -p un && unzip -q {z} -d un\n!cp un/x.csv y.csv\nnames = !ls un\n"
        "TWO = pd.read_csv('y.csv').two[0] * len(names)",
        {"w/d.zip": zipped({"x.csv": TABLE})},
    ),
    "a database": (
        "import sqlite3\npd.read_csv('x.csv').to_sql('t', sqlite3.connect('/content/d.db'))\n"
        "TWO = pd.read_sql('select * from t', sqlite3.connect('/content/d.db')).two[0]",
        {"w/x.csv": TABLE},
    ),
    "a script": ("%run mine.py", {"w/mine.py": MODULE}),
    "a script elsewhere": (r"%run src\Mine", {"w/src/mine.py": MODULE}),
    "a notebook": ("%run util.ipynb", {"w/util.ipynb": notebook("import lacking", "TWO = 2")}),
    "a notebook above": ("%run '../my util.ipynb'", {"my util.ipynb": notebook("TWO = 2")}),
}


@pytest.mark.parametrize(("code", "files"), FILES.values(), ids=FILES)
def test_a_file_that_was_handed_in_is_found(judge, code, files):
    cells = notebook(*right_but(IMPORTS, code, "def double(x): return TWO * np.asarray(x)"))
    result = judge.grade({"ana.zip": zipped({"w/toy.ipynb": cells, **files})})
    assert scores(result) == FULL, result.problems


def test_a_file_of_another_folder_is_not_taken_for_it(grade):
    result = grade(*right_but(double_after("open('runs/2/m.txt')")), files={"runs/1/m.txt": b""})
    assert feedback(result, "double").code == "missing_file"


def test_a_module_that_the_notebook_could_never_import_stays_out_of_reach(grade):
    result = grade(*right_but(double_after("import h")), files={"backup/h.py": MODULE})
    assert feedback(result, "double").code == "missing_package"


def test_what_only_follows_from_a_failure_is_not_listed(grade):
    result = grade("from google.colab import drive\ndrive.mount('/content/drive')", *RIGHT, "x")
    assert [problem.code for problem in result.problems] == ["no_colab", "unknown_name"]


def test_answers_in_a_notebook_that_is_run_count_for_the_one_that_runs_it(grade):
    result = grade(GIVEN, RIGHT[1], "%run util.ipynb", files={"util.ipynb": notebook(*RIGHT[2:])})
    assert (scores(result), result.notebook) == (FULL, "toy.ipynb")


CAUSES = {
    "pd.read_csv('http://127.0.0.1:9/x.csv')": "no_network",
    "__import__('requests').get('http://127.0.0.1:9/')": "no_network",
    "pd.read_csv('/content/drive/MyDrive/x.csv')": "no_colab",
    "__import__('google.colab')": "no_colab",
    "input('m? ')": "no_input",
    "__import__('xgboost')": "missing_package",
    "__import__('subprocess').check_output('ls')": "no_programs",
    "pd.Series([1]).to_excel('a.xlsx')": "missing_package",
    "np.loadtxt('mine.csv')": "missing_file",
}


@pytest.mark.parametrize(("code", "cause"), CAUSES.items())
def test_what_the_grader_lacks_is_named_in_the_answer_and_above_it(grade, code, cause):
    inside = grade(*right_but(IMPORTS, double_after(code)))
    above = grade(*right_but(IMPORTS, f"data = {code}", double_after("data")))
    for result, cell in ((inside, 6), (above, 6)):
        for hidden in (False, True):
            told = feedback(result, "double", hidden)
            assert (told.code, told.location.cell) == (cause, cell)


@pytest.mark.parametrize("code", ["%run mine.py", "%run util.ipynb", "%run gone.py"])
def test_a_name_that_a_failed_script_should_have_defined_gets_that_cause(grade, code):
    files = {"mine.py": b"two = input()", "util.ipynb": notebook("two = input()")}
    told = feedback(grade(*right_but(code, double_after("two")), files=files), "double")
    assert told.code == ("missing_file" if "gone" in code else "no_input")


@pytest.mark.parametrize("kind", ["markdown", "raw"])
@pytest.mark.parametrize("stub", ["def double(x):\n    ...", "1"])
def test_an_answer_in_a_text_cell_earns_nothing_and_is_told_so(judges, kind, stub):
    text = notebook(GIVEN, RIGHT[1], stub, f"```\n{DOUBLE}\n```").decode()
    before, _, after = text.rpartition('"code"')
    result = judges().grade({"toy.ipynb": f'{before}"{kind}"{after}'.encode()})
    told = feedback(result, "double")
    assert (scores(result)["double"], told.code) == (0, "not_code")
    assert (told.location.cell, told.location.line) == (4, 2)
    assert feedback(result, "quadruple").code == "undefined"


@pytest.mark.parametrize("lost", ["", "tarealab", "tarealab|grader.check", "all marks"])
def test_another_lessons_notebook_with_one_name_of_ours_is_not_graded(lost):
    lesson = assignment("bayes-1d")
    cells = with_answers(lesson.bundle.templates["en"], lesson.solved_cells)
    words = ["tarealab", "grader.check"] if lost == "all marks" else filter(None, lost.split("|"))
    for word in words:
        cells = [cell for cell in cells if word not in cell.source]
    cells.append(Cell(kind="code", source="def sample(n):\n    return np.zeros(n)"))
    file = notebook_file(cells, "bayes-1d", "en")
    if lost == "all marks":
        file = notebook(*(cell.source for cell in cells if cell.kind == "code"))
    with pytest.raises(Refusal) as refused:
        read_work({"a.ipynb": file}, Template(assignment("bayes-2d").bundle))
    assert refused.value.status == "wrong_assignment" and "bayes-1d" in refused.value.reason["en"]
