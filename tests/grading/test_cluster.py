"""A real scheduler on the loopback, with two workers."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import distributed
import pytest

import tarea
from support.otter_zips import both
from support.toy import DRAW, PINS, TOY, right_but, upload
from tarea.course.otter_zip import read_otter_zip
from tarea.errors import TareaError
from tarea.grading import cluster
from tarea.records import Options
from tarea.showcase.otter_class import autograder, notebook


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        card = folder / "scheduler.json"
        self.start("scheduler", "--port", "0", "--scheduler-file", card)
        for _ in range(600):
            if card.exists() and card.read_text().endswith("}"):
                break
            time.sleep(0.1)
        self.address = json.loads(card.read_text())["address"]

    def start(self, *arguments, **environment):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *local],
            cwd=self.folder,
            env=os.environ | environment | {"TMPDIR": str(self.folder)},
            stderr=subprocess.DEVNULL,
        )
        self.processes.append(process)
        return process

    def add_workers(self, count, total, **environment):
        options = ["worker", self.address, "--nthreads", "1", "--no-nanny"]
        workers = [self.start(*options, **environment) for _ in range(count)]
        with distributed.Client(self.address) as client:
            client.wait_for_workers(total, timeout=120)
        return workers


@pytest.fixture
def dask(tmp_path):
    running = Cluster(tmp_path)
    yield running
    for process in running.processes:
        process.kill()
        process.wait()


def test_a_killed_worker_loses_nothing_and_another_kit_is_refused(judges, dask, tmp_path):
    port = dask.address.rpartition(":")[2]
    caller = f"import socket\ndef double(x):\n    socket.create_connection(('127.0.0.1', {port}))"
    uploads = {
        str(number): upload(
            *right_but("import time; time.sleep(0.1)", f"f1 = norm({number}, 1)", DRAW)
        )
        for number in range(20)
    } | {"caller": upload(*right_but(f"{caller}\n    return 2 * x"))}
    workers = dask.add_workers(2, total=2)
    results = {}
    for key, result in cluster.grade_all(
        TOY.bundle, PINS, uploads.items(), Options(), scheduler=dask.address
    ):
        results[key] = result
        if len(results) == 5:
            workers[0].kill()
    local = judges(timeout=30, memory_mb=2048)
    assert results == {key: local.grade(submission) for key, submission in uploads.items()}
    assert [results[key].score for key in ("12", "3", "caller")] == [6, 5, 4]

    other = shutil.copytree(Path(tarea.__file__).parent, tmp_path / "other" / "tarea")
    (other / "__init__.py").write_text('__version__ = "0.0.1"\n')
    dask.add_workers(1, total=2, PYTHONPATH=str(other.parent))
    with pytest.raises(TareaError, match=r"refused: its kit version is 0\.0\.1"):
        list(
            cluster.grade_all(TOY.bundle, PINS, uploads.items(), Options(), scheduler=dask.address)
        )


def test_an_otter_zip_is_graded_on_a_worker(host, dask, tmp_path):
    (tmp_path / "hw.zip").write_bytes(autograder({"q": both("q", "x > 0", "x == 2")}))
    dask.add_workers(1, total=1)
    uploads = [(x, {"hw.ipynb": notebook([f"x = {x}"])}) for x in "012"]
    bundle = read_otter_zip(tmp_path / "hw.zip").bundle
    results = cluster.grade_all(bundle, PINS, uploads, Options(), scheduler=dask.address)
    assert {x: result.score for x, result in results} == {"0": 0, "1": 1, "2": 2}
