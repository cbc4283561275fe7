"""What real courses' zips need: the libraries of their day, their time, and their settings."""

import csv
import json
import zipfile
from datetime import date

import pytest
from click.testing import CliRunner

from support.otter_zips import both
from tarea.batch import otter
from tarea.batch.progress import Progress
from tarea.cli import main
from tarea.course.otter_zip import read_otter_zip
from tarea.errors import TareaError
from tarea.records import Cell
from tarea.showcase.otter_class import notebook
from tarea.submission.manual import find_manual

SECRET = "s3cret"


def write_zip(folder, packed=(2031, 1), python="3.13", version="7.0.0", files=(), **config):
    listed = f"dependencies: [python={python}, pip: ['otter-grader[grading]=={version}']]"
    texts = {
        "tests/q.py": both("q", "x > 0", "x == 2"),
        "environment.yml": listed,
        "otter_config.json": json.dumps(config),
        **dict(files),
    }
    with zipfile.ZipFile(folder / "hw.zip", "w") as archive:
        for name, text in texts.items():
            archive.writestr(zipfile.ZipInfo(name, (*packed, 9, 0, 0, 0)), text)
    return folder / "hw.zip"


@pytest.mark.parametrize(
    "packed, python, version, dated",
    [
        ((2024, 2), "3.9", "5.2.2", (date(2024, 2, 1), "its files")),
        ((2031, 1), "3.9", "5.5.0", (date(2024, 3, 1), "its Otter 5.5")),
        ((1980, 1), "3.12", "6.0.4", (date(2024, 11, 1), "its Otter 6.0")),
        ((2031, 1), "3.8", "7.0.0", (date(2023, 8, 1), "its Python 3.8")),
        ((2031, 1), "3.13", "7.0.0", None),
    ],
)
def test_the_earliest_evidence_dates_a_zip(tmp_path, packed, python, version, dated):
    assert read_otter_zip(write_zip(tmp_path, packed, python, version)).listed.dated == dated


def test_a_zip_has_its_days_libraries_and_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setenv("TAREA_CACHE", str(tmp_path / "cache"))
    files = {"requirements.txt": "pandas==1.1.0\ncachetools"}
    zipped = write_zip(tmp_path, (2023, 2), "3.8", "4.3.0", files)
    assignment, _ = otter.load_otter_grader(zipped, tmp_path / "out", {}, ["tqdm==4.64.0"])
    pins = assignment.pins
    assert pins.python == "3.11" and {"otter-grader", "pydantic"} <= pins.names
    assert {"numpy==1.24.1", "cachetools==5.3.0", "tqdm==4.64.0"} <= set(pins.libraries)
    chosen, replaced = assignment.notices
    assert "February 2023" in chosen and "numpy 1.24.1" in chosen
    assert "pandas==1.1.0" in replaced and "1.5.3" in replaced


def test_slow_notebooks_go_last_and_the_folder_keeps_packages_but_no_secret(
    host, tmp_path, monkeypatch
):
    monkeypatch.setattr(otter, "_TURNS", (2.5,))
    monkeypatch.setattr(otter, "_GRADESCOPE", 4)
    plugins = [{"otter.plugins.builtin.RateLimiting": {"credentials": {"id": SECRET}}}, "late.Late"]
    files = {"files/late.py": "class Late(Plugin):\n    def after_grading(self, results): ..."}
    zipped = write_zip(tmp_path, files=files, token=SECRET, plugins=plugins)
    sleep = "import time\ntime.sleep"
    notebooks = {
        "a_slow": [f"{sleep}(3)\nx = 2"],
        "b_endless": [f"{sleep}(1000)", "x = 2"],
        "c_quick": ["import not_listed\nx = 1"],
    }
    (inbox := tmp_path / "in").mkdir()
    for name, cells in notebooks.items():
        (inbox / f"{name}.ipynb").write_bytes(notebook(cells))
    out, published = tmp_path / "out", []

    def note_totals(*_):
        with (out / "grades.csv").open(encoding="utf-8-sig") as file:
            published.append({row["student"]: row["total"] for row in csv.DictReader(file)})

    monkeypatch.setattr(Progress, "tell", note_totals)
    command = ["grade", str(zipped), str(inbox), "--out", str(out), "--jobs", "3"]
    said = CliRunner().invoke(main, [*command, "--package", "PyYAML>=6"]).output
    note_totals()
    assert published[0] == {"c_quick": "1"}
    assert published[-1] == {"a_slow": "2", "b_endless": "2", "c_quick": "1"}
    assert "RateLimiting" in said and "late.Late" in said and "credentials, token" in said
    stored = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())
    assert SECRET not in said and SECRET.encode() not in stored
    again, _ = otter.load_otter_grader(zipped, out, {}, ["tqdm"])
    assert again.zipped.listed.added == ["PyYAML>=6", "tqdm"]


@pytest.mark.parametrize(
    "files, config, remedy",
    [
        ({}, {"plugins": [{"elsewhere.Plugin": {"key": SECRET}}]}, "remove it from `plugins`"),
        ({"files/p.py": "class P(A):\n def before_execution"}, {"plugins": ["p.P"]}, "remove it"),
        ({"requirements.txt": f"git+https://{SECRET}@a.example/b.git"}, {}, "--package"),
        ({"requirements.txt": f"-i https://a.example/?token={SECRET}"}, {}, "--package"),
        ({"environment.yml": f"variables: {{KEY: {SECRET}: }}"}, {}, "line 1"),
    ],
)
def test_a_refusal_gives_its_remedy_and_no_secret(tmp_path, files, config, remedy):
    with pytest.raises(TareaError, match=remedy) as refusal:
        read_otter_zip(write_zip(tmp_path, files=files, **config))
    assert SECRET not in str(refusal.value)


@pytest.mark.parametrize(
    "prompt, name, points",
    [
        ("### 1.2 Clouds\n\n_Points: 6_", "1_2_clouds", 6),
        ("**Question 3.** Why? (2.5 points)", "question_3", 2.5),
        ("**2b.** Why?\n\n**Points:** 4", "2b", 4),
        ("Why?\n<!--\n    BEGIN QUESTION\n    name: q9z\n    points: 3\n-->", "q9z", 3),
        ("Plot the sample (100 points).", "written_1", 1),
    ],
)
def test_a_manual_question_has_the_name_and_points_of_its_prompt(prompt, name, points):
    cell = Cell(kind="markdown", source=f"<!-- BEGIN QUESTION -->\n\n{prompt}")
    assert [(each.name, each.asked.points) for each in find_manual([cell], [])] == [(name, points)]
