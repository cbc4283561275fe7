"""A lecturer's own assignment: with test files: it builds, and each slip is named."""

import io
import json
import re
import zipfile

import jupytext
import nbformat
import pytest

from support.toy import COURSE, upload
from tarea.authoring.audit import audit
from tarea.authoring.build import build
from tarea.authoring.judges import Judges
from tarea.authoring.new import create
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.errors import TareaError

TESTS, MASTER, ANSWERS = "tests/rms.py", "master.py", "answers/rms.py"
COMPARISON = "close(rms(np.array([1.0, -7.0])), 5, mistakes={NO_ROOT: 25})"
SOLUTION = "return np.sqrt(np.mean(x**2))"


@pytest.fixture
def course(tmp_path, authors_judges):
    class Mine:
        root = tmp_path
        folder = tmp_path / "solutions" / "mine"

        def new(self):
            create(tmp_path, "mine", (), Course(COURSE.with_name("with_files")).source("mine"))
            return self

        def edit(self, file, old, new):
            path = self.folder / file
            assert old in path.read_text(encoding="utf-8")
            path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
            return self

        def read(self):
            return read_assignment(Course(tmp_path).source("mine"))

        def build(self):
            return {
                p.name: p.read_bytes()
                for p in build(
                    Course(tmp_path).source("mine"), authors_judges, None, tmp_path / "out"
                )
            }

        def audit(self):
            return audit(self.read(), authors_judges.of(self.read()), jobs=1)[0]

    return Mine()


def test_a_public_case_must_not_lean_on_hidden_draws(course):
    draws = "np.random.seed(0)\nA = np.random.normal()\nB = np.random.normal()\nNO_ROOT = "
    course.new().edit(TESTS, "NO_ROOT = ", draws)
    course.edit(TESTS, COMPARISON, "close(rms(np.array([A])), 1.764052, 1e-5)").build()
    with pytest.raises(TareaError, match="without the hidden parts"):
        course.edit(TESTS, "[A])), 1.764052", "[B])), 0.400157").build()


def test_it_builds_and_audits(course):
    kinds = ("student", "autograder")
    assert set(course.new().build()) == {
        f"mine-{x}-{kind}.zip" for x in ("es", "en") for kind in kinds
    }
    found = course.audit()
    assert (found.tally(True), found.tally(False), found.idle_cases) == ((3, 3), (5, 5), [])


def test_it_says_when_gradescope_needs_more_memory(course):
    hoard = "import numpy as np\nimport time\nheld = np.ones(10**8)\ntime.sleep(0.3)"
    source = Course(course.new().edit(MASTER, "import numpy as np", hoard).root).source("mine")
    with Judges() as judges:
        advice = build(source, judges, "en", course.root / "out")[-1]
    took, default, needed = map(int, re.findall(r"(\d+) MB", advice))
    assert default == 768 < took < needed


def test_the_same_source_gives_the_same_bytes(course):
    first = course.new().build()
    (course.folder / MASTER).touch()
    assert course.build() == first


def test_the_student_zip_holds_no_secret_and_no_engine(course):
    archive = zipfile.ZipFile(io.BytesIO(course.new().build()["mine-es-student.zip"]))
    everything = b"".join(map(archive.read, archive.namelist())).decode()
    for secret in (SOLUTION, "test_unseen_values", "Respuesta modelo", "import tarea.", "tarea.gr"):
        assert secret not in everything
    notebook = nbformat.reads(archive.read("mine/mine.ipynb").decode(), 4)
    nbformat.validate(notebook)
    assert "The size of an error" not in json.dumps(notebook)


def test_the_master_may_be_an_ipynb(course):
    first = course.new().build()
    jupytext.write(jupytext.read(course.folder / MASTER), course.folder / "master.ipynb")
    (course.folder / MASTER).unlink()
    # Gradescope's zip names the master's file, for its error messages.
    assert course.build()["mine-en-student.zip"] == first["mine-en-student.zip"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (TESTS, "test_unseen_values", "test_two_values", r"rms.py, line \d+ .* repeated"),
        (TESTS, "points = 3", "points = 4", r"rms.py: .* add up to 3, but `points` is 4"),
        (TESTS, COMPARISON, "assert True", r"test_two_values.* cannot fail"),
        (TESTS, COMPARISON, "np.isclose(rms(np.ones(2)), 1)", r"test_two_values.* cannot fail"),
        (TESTS, COMPARISON, "assert rms(np.ones(2)) is not None", r"test_two_values.* cannot fail"),
        (TESTS, COMPARISON, "return rms(np.ones(2)) == 5", r"test_two_values.* returns False"),
        (TESTS, COMPARISON, "close(rms(x for x in []), 1)", r"test_two_values.* cannot reach"),
        (TESTS, "), 5, mis", "), solution.rms(np.array([1, 7])), mis", r"public case uses `solu"),
        (TESTS, "), 5, mis", "), 6, mis", r"cell 7: the solution of `rms` fails .*test_two_values"),
        (TESTS, 'es="Dos valores", ', "", r"rms.py, line \d+: .* translation to es"),
        (TESTS, "def test_two_values(rms)", "def test_two_values(rmz)", r"`rmz` is not a question"),
        (TESTS, "points = 3", "points = = 3", r"rms.py, line \d+: invalid syntax"),
        (MASTER, SOLUTION, "return object()", r"cell 7: .* Another kind of result"),
        (MASTER, ' tags=["answer"]', "", r"cell 7: the solution of `rms` would reach"),
        (
            MASTER,
            "import numpy as np",
            "import numpy as np\nx = np.ones(2)\nnp.sqrt(np.mean(x ** 2))",
            r"cell 4: the solution of `rms` .* would reach",
        ),
        (
            MASTER,
            "import numpy as np",
            "import numpy as np\n1 / 0",
            r"cell 4, line 2: .*ZeroDivisionError",
        ),
        (MASTER, "plots.errors_and", "figure = plots.errors_and", r"cell 8: .* no names"),
        (MASTER, 'tags=["en"]\n# Why', 'tags=["es"]\n# Why', r"cell 9: .* translation to en"),
        ("assignment.yml", "outliers", "other", r"cell 11: `outliers` needs"),
        ("assignment.yml", "[]", "[absent.csv]", r"no file absent.csv"),
        ("../../otter_config.json", '"seed"', '"pdf": true, "sed"', r"cannot obey pdf, sed"),
    ],
)
def test_a_slip_is_named_with_its_place(course, file, old, new, message):
    with pytest.raises(TareaError, match=message):
        course.new().edit(file, old, new).build()
    assert not (course.root / "out").exists()


def test_the_audit_holds_each_answer_to_its_band(course):
    course.new().edit(ANSWERS, "wrong: forgets", "slip: forgets")
    course.edit(ANSWERS, "wrong: right only", "made up: right only")
    assert {answer.title: fault for answer, fault in course.audit().faults.items()} == {
        "forgets the root": "should get at least half, but gets 0 of 3",
        "right only for the public test": "should get at most a quarter, but gets 1 of 3",
    }
    course.edit(TESTS, '"no_root",', '"no_root", credit="slip",')
    assert [answer.title for answer in course.audit().faults] == ["right only for the public test"]


def test_the_audit_finds_loose_and_strict_tests(course):
    course.new().edit(TESTS, "(1, 9, 50)", "(2,)").edit(ANSWERS, "-> no_return", "-> shape")
    course.edit(ANSWERS, "wrong: the standard deviation", "right: the standard deviation")
    faults = {answer.title: fault for answer, fault in course.audit().faults.items()}
    assert faults.keys() == {
        "the standard deviation",
        "prints the result",
        "right only for the public test",
    }
    assert faults["right only for the public test"] == "is wrong, but gets full marks"


def test_the_audit_lists_a_case_that_no_wrong_answer_fails(course):
    answers = course.new().folder / ANSWERS
    answers.write_text("# %% wrong: constant\ndef rms(x):\n    return 5\n")
    assert course.audit().idle_cases == ["test_two_values"]


@pytest.mark.parametrize("name", ["mine", "../up", "two words"])
def test_new_overwrites_nothing(course, name):
    with pytest.raises(TareaError):
        create(course.new().root, name, ["en"])


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (TESTS, "{NO_ROOT: 25}", "{NO_ROOT: lambda: np.maen([25])}"),
        (TESTS, "mistakes={NO_ROOT: 25})", "mistakes={\n        NO_ROOT: lambda: np.maen(25)})"),
        ("tests/common.py", "np.mean", "np.maen"),
    ],
)
def test_an_error_in_a_test_is_the_graders_and_has_its_place(
    course, authors_judges, file, old, new
):
    common = "import numpy as np\n\n\ndef square():\n    return np.mean([25])\n"
    (course.new().folder / "tests/common.py").write_text(common)
    if file != TESTS:
        course.edit(TESTS, "import solution\n", "import solution\nfrom common import square\n")
        course.edit(TESTS, "{NO_ROOT: 25}", "{NO_ROOT: square}")
    judge = authors_judges.of(course.edit(file, old, new).read())
    result = judge.grade(upload("def rms(x): return 3.0"))
    text = (course.folder / file).read_text(encoding="utf-8")
    line = text[: text.index("maen")].count("\n") + 1
    assert (result.status, result.score) == ("grader_error", None)
    assert f"solutions/mine/{file}, line {line}, test_two_values" in result.reason["es"]
    assert "maen" in result.for_staff and "maen" not in str(result.reason)


def test_a_plain_assert_builds(course):
    assert course.new().edit(TESTS, COMPARISON, "assert abs(rms(np.ones(2)) - 1) < 1e-6").build()
