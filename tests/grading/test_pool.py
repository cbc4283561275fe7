"""A class on several cores, and faults of the grader itself."""

import os
from contextlib import closing

import psutil
import pytest

from support.toy import FULL, PINS, RIGHT, TOY, right_but, scores, upload
from tarea.errors import CannotConfine, TareaError
from tarea.grading.judge import Judge
from tarea.grading.pool import Pool
from tarea.grading.workers import grade_each
from tarea.records import Options
from tarea.sandbox.hosts import Host

CLASS = {
    "right": upload(*RIGHT),
    "wrong": upload(*right_but("def draw(m): return np.random.default_rng().normal(13, 1, m)")),
    "crashes": upload(*right_but("import os\ndef double(x): os._exit(0)")),
    "empty": {"toy.ipynb": b""},
}


def test_results_are_the_same_at_any_number_of_jobs(host):
    judge = Judge(TOY.bundle, host, Options())
    one, three = (dict(grade_each(judge, CLASS.items(), jobs)) for jobs in (1, 3))
    assert one == three
    assert [one[name].score for name in CLASS] == [6, 5, 4, None]


def test_without_fork_or_guards_the_results_are_the_same(host):
    some = [
        ("wrong", CLASS["wrong"]),
        ("loops", upload("while True: pass", *RIGHT[:1], *RIGHT[2:])),
    ]
    options = Options(timeout=3)
    with closing(Host()) as portable:
        spawned = dict(grade_each(Judge(TOY.bundle, portable, options), some, 2))
    assert spawned["wrong"] == Judge(TOY.bundle, host, options).grade(CLASS["wrong"])
    assert scores(spawned["loops"]) == FULL | {"draw": 0}


def test_sleep_times_out_where_psutil_cannot_see_it(host, monkeypatch):
    monkeypatch.setattr(psutil, "LINUX", False)
    monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)
    sleeper = upload(*RIGHT, "import time\nfor _ in range(2000): time.sleep(0.01)")
    result = Judge(TOY.bundle, host, Options(timeout=2)).grade(sleeper)
    assert (scores(result), [problem.code for problem in result.problems]) == (FULL, ["timeout"])


def test_losing_every_process_midway_costs_nobody(host):
    others = {child.pid for child in psutil.Process().children()}
    results = {}
    for key, result in Pool(PINS, Options()).grade_all(
        TOY.bundle, ((n, upload(*RIGHT)) for n in range(8)), jobs=2
    ):
        results[key] = result.score
        if len(results) == 2:
            for child in psutil.Process().children():
                if child.pid not in others:
                    child.kill()
    assert results == dict.fromkeys(range(8), 6)


def test_a_grader_that_cannot_start_a_process_gives_no_score(host, monkeypatch, tmp_path):
    monkeypatch.setattr(host, "folders", tmp_path / "gone")
    result = Judge(TOY.bundle, host, Options()).grade(CLASS["right"])
    assert (result.status, result.score) == ("grader_error", None)


def test_nothing_is_graded_with_tests_that_the_solution_fails(host):
    tests = TOY.bundle.tests | {"double": TOY.bundle.tests["double"].replace("[2, 4]", "[2, 5]")}
    judge = Judge(TOY.bundle.model_copy(update={"tests": tests}), host, Options())
    with pytest.raises(TareaError, match="The solution fails double, test_small"):
        judge.check_solution()


def test_where_the_guards_cannot_hold_nothing_runs(host, monkeypatch, tmp_path):
    monkeypatch.setitem(os.environ, "TAREA_CONFINEMENT", "none")
    monkeypatch.setenv("PATH", str(tmp_path))
    intruder = upload(f"open({str(tmp_path / 'ran')!r}, 'w')", *RIGHT)
    with pytest.raises(CannotConfine, match=r"(?s)Docker or Podman.*To get one.*--unconfined"):
        list(Pool(PINS, Options()).grade_all(TOY.bundle, [("intruder", intruder)], jobs=1))
    assert not (tmp_path / "ran").exists()
