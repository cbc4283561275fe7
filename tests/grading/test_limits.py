"""An assignment's own limits, and those that follow from its solution."""

import json
import subprocess
import sys

import pytest

from support.homework import Homework
from support.toy import PINS, feedback
from tarea.authoring.build import time_advice
from tarea.authoring.packaging import notebook_file, student_files
from tarea.grading import limits
from tarea.kit import write_files
from tarea.records import Limits
from tarea.store.folder import Folder
from tarea.store.records import read_class

MASTER = """\
# %%
import time
import numpy as np

# %% tags=["answer:n"]
n = 40 + 2  # SOLUTION

# %% tags=["test:1"]
assert n == 42
"""
SLOW, LARGE = "n = time.sleep(1.2) or 42", "n = (np.ones(10**8), time.sleep(0.4), 42)[2]"


@pytest.mark.parametrize(("answer", "named"), [(SLOW, "0.8 s"), (LARGE, "128 MB")])
def test_the_judge_and_submit_py_hold_to_them_and_name_them(host, tmp_path, answer, named):
    timeout = 0.8 if answer is SLOW else 20
    homework = Homework(MASTER, host, tmp_path, f"timeout: {timeout}\nmemory: 128")
    assert named in feedback(homework.grade(n=answer), "n").hint["en"]
    notebook = notebook_file(homework.cells(n=answer), "hw", "en")
    write_files(tmp_path, student_files(homework.assignment, "en", PINS) | {"hw.ipynb": notebook})
    said = subprocess.check_output([sys.executable, "submit.py"], cwd=tmp_path, encoding="utf-8")
    assert named in said and "✓" not in said


def test_an_option_comes_before_the_assignment(host, tmp_path):
    homework = Homework(MASTER, host, tmp_path, "timeout: 0.8\nmemory: 128", timeout=5)
    assert homework.judge.limits == Limits(timeout=5, memory_mb=128)


def test_unstated_ones_follow_from_the_solution(host, tmp_path, monkeypatch):
    assert Homework(MASTER, host, tmp_path).judge.limits == Limits()
    # As if the solution took a hundred times as long, and ten times the memory.
    monkeypatch.setattr(limits, "_SLOWER", 300)
    monkeypatch.setattr(limits, "_LARGER", 20)
    heavy = "n = (np.ones(2 * 10**7), time.sleep(0.8), 42)[2]"
    found = Homework(MASTER.replace("n = 40 + 2", heavy), host, tmp_path).judge.limits
    assert found.timeout > 180 and found.memory_mb == 4096
    assert "raise its timeout to" in time_advice("hw", found)[0]


@pytest.mark.parametrize(("stored", "kept"), [(30, {}), (60, {"timeout": 60})])
def test_a_released_folder_keeps_only_the_limits_that_were_given(host, tmp_path, stored, kept):
    outline = Homework(MASTER, host, tmp_path).assignment.bundle.outline.model_dump()
    record = {"format": 2, "outline": outline, "fingerprint": "", "terms": ""}
    record["options"] = {"timeout": stored, "memory_mb": 2048}
    write_files(tmp_path, {".tarea/class.json": json.dumps(record).encode()})
    assert read_class(Folder(tmp_path)).options.limits == kept
