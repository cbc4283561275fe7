"""Synthetic, messy notebooks keep the scores that 89a5f81 gave them, but where the rule differs."""

import csv
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from tarea.cli import main

RELEASED = Path(__file__).parent / "89a5f81"
# Each of these is the right score, for the reason above it.
MOVED = {
    "bikes": {
        # A value now counts at its first check, at the end, and at its cell if it has no check.
        "check-repeated-after-reuse": {"typical": 2},
        "fix-below-check": {"rides": 3},
        "in-place-drop-at-end-no-checks": {"rides": 3},
        "names-reused-checks-deleted": {"model": 3},
        # True or False is a choice, and has one look. What these hold there is wrong.
        "fix-at-end-no-checks": {"skewed": 0},
        "scratch-redefinition-midway": {"skewed": 0},
    },
    "scratch": {
        # A function counts at its check too.
        "scratch-redefinition-at-end": {"mse": 2},
        # It overwrites the data, which the lent helper used to read from a copy of its own.
        "file-overwritten-by-trial": {"error": 0},
        # A lent helper now takes and returns anything.
        "blank-helpers": {"cross_validate": 3, "bootstrap": 3, "scorer": 3, "error": 2},
        "checks-deleted-wrong-folds": {"error": 2},
        "checks-in-loop-wrong-resample": {"bootstrap": 3},
        "fix-at-end-check-repeated": {"error": 2},
        "helper-without-return": {"cross_validate": 3, "scorer": 3, "error": 2},
        "module-not-handed-in": {"error": 2},
        "several-in-one-cell-wrong-fitted": {"cross_validate": 3, "scorer": 3},
        "trial-calls-wrong-fitted": {"cross_validate": 3, "scorer": 3},
        "two-wrong-folds-and-cross-validate": {"scorer": 3, "error": 2},
        "wrong-callable-taking-helper": {"scorer": 3, "error": 2},
        "wrong-estimator-helper": {"cross_validate": 3, "scorer": 3},
        "wrong-generator-helper": {"error": 2},
        "wrong-helper-as-default-argument": {"bootstrap": 3},
        "wrong-helper-in-module": {"error": 2},
        "wrong-rng-helper": {"bootstrap": 3},
    },
}


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("homework", MOVED)
def test_only_these_scores_have_moved(host, tmp_path, monkeypatch, homework):
    zipfile.ZipFile(RELEASED / "corpus.zip").extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    ended = CliRunner().invoke(main, ["grade", homework, f"submissions/{homework}"])
    assert ended.exit_code == 0, ended.output
    now = {row["student"]: row for row in rows(tmp_path / "graded" / homework / "grades.csv")}
    moved = {}
    for old in (row for row in rows(RELEASED / "scores.csv") if row["homework"] == homework):
        if (score := float(now[old["student"]][old["question"]])) != float(old["score"]):
            moved.setdefault(old["student"].removeprefix("synth-"), {})[old["question"]] = score
    assert moved == MOVED[homework]
