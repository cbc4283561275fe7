"""Points by steps, on private data."""

import base64
import csv
import io
import json
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from support.homework import Homework
from support.toy import feedback
from tarea.authoring.build import build
from tarea.authoring.packaging import notebook_file
from tarea.batch.course import CourseGrader
from tarea.batch.grading import grade_class
from tarea.cli import main
from tarea.course.catalogue import Course
from tarea.course.stored import load_stored
from tarea.errors import TareaError
from tarea.gradescope.results import results_of
from tarea.kit import write_files
from tarealab.feedback.metric import Metric
from tarealab.feedback.text import Text

MASTER = """\
# %%
import numpy as np

# %% tags=["personal:number"]
number = 12

# %% tags=["answer:total"]
total = 1.0 + 0  # SOLUTION

# %% tags=["hidden:1"]
close(total, 1)

# %% tags=["answer"]
def predict(x):
    return (x >= 0) * total

# %% tags=["hidden:3"]
x = np.loadtxt("data/test.csv")
guessed = numbers(predict(x), x.shape)
at_least(np.mean(guessed == (x >= 0)), {0.7: 1, 0.84: 2, 0.95: 3}, "accuracy")
assert guessed.max() <= 1
"""
MANIFEST = "hidden_data: [test.csv]\nleaderboard: true"
DATA = {"data/test.csv": "\n".join(map(str, range(-250, 250))).encode()}


def above(threshold):
    return f"def predict(x): return (x >= {threshold}) * total"


@pytest.fixture(scope="module")
def homework(host, tmp_path_factory):
    write_files(folder := tmp_path_factory.mktemp("metrics"), DATA)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        yield Homework(MASTER, host, folder, MANIFEST)


@pytest.mark.parametrize(
    ("threshold", "points", "told"),
    [
        (200, 0, "Your accuracy is 0.6; the next step is 0.7."),
        (92, 1, "Your accuracy is 0.816; the next step is 0.84."),
        (80, 2, "Your accuracy is 0.84; the next step is 0.95."),
        (1, 3, None),
    ],
)
def test_a_case_earns_its_best_step(homework, threshold, points, told):
    result = homework.grade(predict=above(threshold))
    said = feedback(result, "predict", hidden=True)
    assert (result.questions[1].score, said and said.hint["en"]) == (points, told)
    assert f"accuracy: {1 - threshold / 500:g}" in result.questions[1].cases[-1].label["en"]


def test_no_step_counts_if_the_rest_of_its_test_fails(homework):
    result = homework.grade(predict="def predict(x): return (x >= 0) + 9.0 * (x > 200)")
    assert (result.questions[1].score, result.metrics) == (0, [])


def test_the_second_runs_figure_counts_but_is_not_shown(homework):
    result = homework.grade(total="total = 0.5", predict=above(92))
    assert (result.questions[1].score, result.metrics[0][1].value) == (1, 0.816)
    results = results_of(result, homework.assignment.bundle.outline, "en")
    assert "0.816" not in json.dumps(results)
    assert results["leaderboard"] == [{"name": "predict: accuracy", "value": 0.5, "order": "desc"}]


def test_gradescope_shows_no_figure_at_once_unless_there_is_a_leaderboard(homework):
    outline = homework.assignment.bundle.outline.model_copy(update={"leaderboard": False})
    results = results_of(homework.grade(predict=above(92)), outline, "en")
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 2
    assert "0.816" in json.dumps(results)
    results["tests"] = [test for test in results["tests"] if test["visibility"] == "visible"]
    assert "0.816" not in json.dumps(results)


def test_the_students_process_cannot_read_hidden_data(homework):
    path = homework.assignment.source.course_root / "data/test.csv"
    for name in ("data/test.csv", str(path)):
        result = homework.grade(total=f"total = len(np.loadtxt({name!r})) / 500")
        assert homework.lost(result) == {"total"}


@settings(derandomize=True, database=None, max_examples=200)
@given(st.floats(0.8399, 0.8401) | st.floats(-1e9, 1e9), st.booleans())
def test_a_figure_as_shown_earns_what_the_figure_does(value, is_lower_better):
    steps = [(0.84, 1.0)]
    metric = Metric({"en": "loss"}, value, steps, is_lower_better)
    shown = float(metric.label(Text(en="Test"))["en"].removeprefix("Test (loss: ")[:-1])
    assert Metric({}, shown, steps, is_lower_better).points == metric.points
    assert (metric.failure() is None) == (metric.points == 1)


@pytest.mark.parametrize(
    ("change", "manifest", "told"),
    [
        (("", ""), "data: [test.csv]", "only hidden tests read data/test.csv"),
        (("data/test.csv", "data/te' 'st.csv"), "data: [test.csv]", "only hidden tests read"),
        (("", ""), "data: test.csv\nhidden_data: test.csv", "hands out that file or a copy"),
        (("hidden:3", "test:3"), MANIFEST, "read no `hidden_data` here"),
        (("hidden:3", "hidden:4"), MANIFEST, "top step gives 3 points, but the test is worth 4"),
        (("0.84: 2", "0.84: 1"), MANIFEST, "each harder step must give more points"),
    ],
)
def test_build_names_a_slip(authors_judges, tmp_path, change, manifest, told):
    master = MASTER.replace('"data/test.csv"', "'data/test.csv'").replace(*change)
    files = {"solutions/hw/master.py": master, "solutions/hw/assignment.yml": manifest}
    write_files(tmp_path, DATA | {name: text.encode() for name, text in files.items()})
    with pytest.raises(TareaError, match=told):
        build(Course(tmp_path).source("hw"), authors_judges, None, tmp_path)


def test_only_gradescopes_zip_has_the_hidden_data(homework, authors_judges, tmp_path):
    students, gradescopes = build(homework.assignment.source, authors_judges, None, tmp_path)
    assert not [name for name in zipfile.ZipFile(students).namelist() if "test.csv" in name]
    zipfile.ZipFile(gradescopes).extractall(tmp_path / "source")
    bundle, _ = load_stored(tmp_path / "source")
    assert (bundle.hidden_files, bundle.files) == (DATA, {})
    assert bundle.tests == homework.assignment.bundle.tests


def test_a_class_gets_its_metrics_and_its_doubtful_values(homework, tmp_path):
    people = {
        "a": (71, 92, "071"),
        "b": (71, 1, "72"),
        "c": (73, 200, "S0073"),
        "d": ("...", 1, "74"),
    }
    listing = ""
    for at, (name, (number, threshold, sid)) in enumerate(people.items()):
        cells = homework.cells(number=f"number = {number}", predict=above(threshold))
        write_files(tmp_path, {f"in/submission_{at}/hw.ipynb": notebook_file(cells, "hw", "en")})
        listing += (
            f"submission_{at}:\n  :submitters:\n  - :name: Synthetic {name}\n    :sid: '{sid}'\n"
        )
    (tmp_path / "in/submission_metadata.yml").write_text(listing)
    source = homework.assignment.source
    with closing(CourseGrader("hw", jobs=1, source=source)) as grader:
        grade_class(grader, [tmp_path / "in"], tmp_path / "out")

    def rows(name):
        return list(csv.DictReader(io.StringIO((tmp_path / "out" / name).read_text())))

    assert {(row["student"], row["question"], row["value"]) for row in rows("metrics.csv")} == {
        (sid, "predict", f"{1 - threshold / 500:g}") for _, threshold, sid in people.values()
    }
    totals = {row["student"]: (row["total"], row["total_"]) for row in rows("grades.csv")}
    assert (totals["071"], totals["72"]) == (("1", "2"), ("1", "4"))
    report = (tmp_path / "out/report.html").read_text()
    doubts = report.partition('id="personal"')[2].partition("</details>")[0].split("<li>")[1:]
    assert [[name for name in people if f"Synthetic {name}" in doubt] for doubt in doubts] == [
        ["a", "b"],
        ["d"],
        ["b"],
    ]
    assert report.count('<line class="step"') == 3


def test_a_gradebook_tells_whose_value_is_not_their_number(homework, tmp_path):
    for name, number in (("syntheticana_11_1_hw", 71), ("syntheticbea_12_2_hw", 99)):
        notebook = notebook_file(homework.cells(number=f"number = {number}"), "hw", "en")
        write_files(tmp_path, {f"in/{name}.ipynb": notebook})
    with closing(CourseGrader("hw", jobs=1, source=homework.assignment.source)) as grader:
        grade_class(grader, [tmp_path / "in"], tmp_path / "out")
    assert 'id="personal"' not in (tmp_path / "out/report.html").read_text()
    (tmp_path / "book.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,hw (1)\nPoints Possible,,,,,4\n"
        "Synthetic Ana,11,A071,ana,S,\nSynthetic Bea,12,A072,bea,S,\n"
    )
    said = CliRunner().invoke(
        main, ["export", f"{tmp_path}/out", "--canvas", f"{tmp_path}/book.csv"]
    )
    report = (tmp_path / "out/report.html").read_text()
    assert "their number is A072" in report and "A071" not in report, said.output
    stored = b"".join(path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file())
    assert base64.urlsafe_b64encode(DATA["data/test.csv"])[:99] not in stored


def test_a_share_under_a_plain_threshold_is_told_unless_it_is_the_second_runs(host, tmp_path):
    master = MASTER.partition("x = np.loadtxt")[0] + "assert np.mean(predict(np.arange(7))) >= 0.9"
    homework = Homework(master, host, tmp_path)
    told = [
        feedback(homework.grade(total=total, predict=above(2)), "predict", hidden=True).hint["en"]
        for total in ("total = 1.0", "total = 0.5")
    ]
    assert told[0].endswith("at least 0.9. Yours is 0.714.") and told[1].endswith("at least 0.9.")
