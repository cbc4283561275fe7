"""A student's first minutes: `start.py` on a laptop, and the first cell there or on Colab."""

import json
import os
import re
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
import requests
from requests.adapters import HTTPAdapter, Retry

from support.toy import PINS, TOY
from tarea.authoring.packaging import student_files, under, zipped
from tarea.kit import write_files
from tarealab.environment.building import provide

FIRST, *_, LAST = (cell.source for cell in TOY.bundle.templates["en"] if cell.kind == "code")
# Stands in for Colab. Each upload is the next of `uploads`, and pip fails as often as it is told.
COLAB = """
import subprocess, sys, types
def upload():
    return {"a.zip": open(uploads.pop(0), "rb").read()}
def pip(command):
    print(*command[2:])
    return types.SimpleNamespace(returncode=failures.pop() if failures else 0)
def cell(source):
    try:
        exec(source, globals())
    except Exception as error:
        print(error)
sys.modules["google.colab"] = types.SimpleNamespace(files=types.SimpleNamespace(upload=upload))
run = subprocess.run
subprocess.run = lambda c, **k: pip(c) if "pip" in c else run(c, **k)
"""


def output(script, folder):
    command = [provide(PINS).python, "-c", script]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def with_pins(*libraries):
    return replace(PINS, libraries=(*libraries, *PINS.libraries[3:]))


def test_start_opens_the_notebook_in_the_graders_versions(tmp_path):
    write_files(tmp_path / "toy", student_files(TOY, "en", PINS))
    settings = {"JUPYTER_DATA_DIR": str(tmp_path / "data"), "JUPYTER_CONFIG_DIR": str(tmp_path)}
    options = ["--no-browser", "--ip=127.0.0.1"]
    with subprocess.Popen(
        [sys.executable, tmp_path / "toy/start.py", *options],
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as start:
        try:
            found = (re.search(r"(http://127.0.0.1:\d+)/lab(\?token=\w+)", x) for x in start.stderr)
            address, token = next(filter(None, found)).groups()
            # It gives its address just before it listens there.
            browser = requests.Session()
            browser.mount(address, HTTPAdapter(max_retries=Retry(8, backoff_factor=0.2)))
            page = browser.get(f"{address}/api/contents/toy.ipynb{token}")
            assert page.json()["type"] == "notebook"
        finally:
            os.killpg(start.pid, signal.SIGINT)
            start.communicate(timeout=60)
    kernel = json.loads((tmp_path / "data/kernels/tarea-toy/kernel.json").read_text())
    script = f"{FIRST}\nimport numpy\nprint('numpy==' + numpy.__version__)"
    said = subprocess.check_output(
        [kernel["argv"][0], "-c", script], cwd=tmp_path / "toy", text=True
    )
    assert said.splitlines()[-1] in PINS.libraries and "not the grader's" not in said


def test_the_first_cell_is_short_and_says_in_one_line_what_differs(tmp_path):
    assert len(FIRST.splitlines()) <= 10
    write_files(tmp_path, student_files(TOY, "en", with_pins("numpy==2.0.2")))
    (line,) = output(FIRST, tmp_path).splitlines()
    assert "numpy 2.1.3, not 2.0.2" in line and "`python start.py`" in line


def test_colabs_old_ipython_reloads_modules_and_captures_commands_on_this_python(tmp_path):
    write_files(tmp_path, student_files(TOY, "en", PINS))
    cells = [FIRST, "%load_ext autoreload\n%autoreload 2", "names = !echo hi\nprint(names)"]
    shell = "import IPython; run = IPython.InteractiveShell.instance().run_cell"
    script = f"{shell}\nfor cell in {cells!r}: run(cell).raise_error()"
    assert output(script, tmp_path).endswith("['hi']\n")


@pytest.fixture
def colab(tmp_path):
    def run(pins, cells, uploads=("right",), failures=0, unused=()):
        files = student_files(TOY, "en", pins, unused=unused)
        (tmp_path / "right").write_bytes(zipped(under("toy", files)))
        (tmp_path / "wrong").write_text("a notebook")
        script = f"{COLAB}\nuploads, failures = {list(uploads)}, {[1] * failures}\n"
        return output(script + "".join(f"cell({cell!r})\n" for cell in cells), tmp_path)

    return run


def test_on_colab_only_what_is_missing_is_installed_also_at_a_second_try(colab):
    said = colab(with_pins("networkx==3.5"), [FIRST] * 3 + [LAST], ["wrong", "right"], failures=1)
    assert said.splitlines()[:4] == [
        "Run this cell again, and upload toy-en-student.zip",
        "pip install -q --no-deps networkx==3.5",
        "networkx==3.5 could not be installed. Run this cell again.",
        "pip install -q --no-deps networkx==3.5",
    ]
    assert "Download .ipynb" in said


def test_on_colab_other_versions_come_with_the_command_that_mends_them(colab):
    (line,) = colab(with_pins("numpy==2.0.2"), [FIRST]).splitlines()
    assert "`%pip install numpy==2.0.2` and restart" in line


def test_on_colab_the_version_of_a_library_that_is_never_imported_does_not_matter(colab):
    assert colab(with_pins("statsmodels==0.1.0"), [FIRST], unused=["statsmodels"]) == ""
