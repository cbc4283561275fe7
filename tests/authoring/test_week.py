"""The author's week: editing a master, its pictures, and the solutions to hand out."""

import base64
import io
import json
import os
import re
import signal
import subprocess
import sys
import zipfile

import jupytext
import nbclient
import nbformat
import pytest
import requests
from bs4 import BeautifulSoup
from PIL import Image
from requests.adapters import HTTPAdapter, Retry

from tarea.authoring.build import build
from tarea.authoring.leaks import check_leaks
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.course.faults import Faults
from tarea.errors import TareaError
from tarea.kit import write_files
from tarea.submission.reading import read_work
from tarea.submission.template import Template

MASTER = """\
# %% [markdown]
# # Rain
# ![linked](images/a%20map.png) `![code](left/alone.png)`

# %%
import matplotlib.pyplot as plt
import numpy as np

rain = np.loadtxt("data/rain.csv")

# %% tags=["illustration"]
plt.plot(rain)
plt.show()

# %% tags=["answer:wettest"]
wettest = rain.max()  # SOLUTION

# %% tags=["test:1"]
assert wettest > 0

# %% tags=["hidden:1"]
rain[:] = np.loadtxt("data/unseen.csv")
close(wettest, solution.wettest)

# %%
print("total", rain.sum())

# %% [markdown]
# Why does it rain? ![pasted](attachment:asked.png)

# %% [markdown] tags=["written:why:2"]
# Vapour condenses at $T_d$. ![model](images/model.png)
#
# - [+2] Names the dew point.
"""


def png(colour):
    Image.new("RGB", (4, 4), colour).save(file := io.BytesIO(), "png")
    return file.getvalue()


def encoded(colour):
    return base64.b64encode(png(colour)).decode()


def as_notebook(text):
    notebook = jupytext.reads(text, "py:percent")
    notebook.cells[-2].attachments = {"asked.png": {"image/png": encoded("green")}}
    return notebook


def course(root, text=MASTER, suffix=".ipynb"):
    master = text if suffix == ".py" else nbformat.writes(as_notebook(text))
    own = {
        f"master{suffix}": master.encode(),
        "assignment.yml": b"data: rain.csv\nhidden_data: unseen.csv",
        "images/a map.png": png("red"),
        "images/model.png": png("blue"),
    }
    write_files(root / "solutions/rain", own)
    write_files(root / "data", {"rain.csv": b"1\n7\n", "unseen.csv": b"40\n50\n"})
    return Course(root).source("rain")


@pytest.fixture(scope="module")
def built(tmp_path_factory, authors_judges):
    root = tmp_path_factory.mktemp("rain")
    build(course(root), authors_judges, None, root / "dist", solutions=True)
    return root / "dist"


def test_a_questions_pictures_are_handed_out_and_a_model_answers_is_not(built):
    with zipfile.ZipFile(built / "rain-en-student.zip") as archive:
        notebook = archive.read("rain/rain.ipynb").decode()
        assert not [name for name in archive.namelist() if name.endswith(".png")]
    assert f"![linked](data:image/png;base64,{encoded('red')})" in notebook
    assert f"![pasted](data:image/png;base64,{encoded('green')})" in notebook
    assert "![code](left/alone.png)" in notebook and encoded("blue") not in notebook


def test_a_prompts_picture_is_no_part_of_the_answer(built):
    with zipfile.ZipFile(built / "rain-en-student.zip") as archive:
        upload = {"rain.ipynb": archive.read("rain/rain.ipynb")}
    template = Template(read_assignment(Course(built.parent).source("rain")).bundle)
    (answer,) = read_work(upload, template).written
    assert (answer.text, answer.figures) == ("", [])


def test_the_zip_names_the_libraries_that_the_homework_never_imports(built):
    with zipfile.ZipFile(built / "rain-en-student.zip") as archive:
        unused = archive.read("rain/requirements.txt").decode().splitlines()[-1].split()
    assert {"statsmodels", "plotly"} <= set(unused) and not {"numpy", "matplotlib"} & set(unused)


def test_the_solutions_are_run_and_have_model_answers_but_no_hidden_test_or_rubric(built):
    notebook, page = ((built / f"rain-en-solutions.{x}").read_text() for x in ("ipynb", "html"))
    shown = BeautifulSoup(page, "html.parser")
    for text in (notebook, shown.main.get_text()):
        assert "wettest = rain.max()" in text and "total 8.0" in text and "Vapour condenses" in text
        assert not re.search("SOLUTION|unseen|dew point", text)
    assert len(shown("img", src=re.compile("^data:image/png"))) == 4 and shown.math


def test_a_picture_that_is_not_there_is_named(tmp_path, authors_judges):
    source = course(tmp_path, MASTER.replace("a%20map", "gone"))
    with pytest.raises(TareaError, match=r"cell 1: the picture images/gone.png is not there"):
        build(source, authors_judges, None, tmp_path / "dist")


@pytest.mark.parametrize(
    "line", ["assert wettest > 0", "# Why does it rain?", "import numpy as np"]
)
def test_a_hidden_block_of_nbgraders_in_a_public_cell_is_refused(tmp_path, line):
    block = f"{line}\n### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS\n#"
    assignment = read_assignment(course(tmp_path, MASTER.replace(line, block)))
    check_leaks(assignment, {}, faults := Faults())
    with pytest.raises(TareaError, match="BEGIN HIDDEN TESTS` hides nothing here"):
        faults.raise_if_any()


def test_edit_runs_every_cell_and_keeps_a_pasted_picture(tmp_path, monkeypatch, no_bytecode):
    source = course(tmp_path, suffix=".py")
    settings = {"JUPYTER_DATA_DIR": str(tmp_path / "j"), "JUPYTER_CONFIG_DIR": str(tmp_path / "j")}
    with subprocess.Popen(
        [sys.executable, "-m", "tarea", "edit", "rain", "--no-browser", "--ip=127.0.0.1"],
        cwd=tmp_path,
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as lab:
        try:
            found = (re.search(r"(http://127.0.0.1:\d+)/lab(\?token=\w+)", x) for x in lab.stderr)
            address, token = next(filter(None, found)).groups()
            # It gives its address just before it listens there.
            browser = requests.Session()
            browser.mount(address, HTTPAdapter(max_retries=Retry(8, backoff_factor=0.2)))
            kernels = browser.get(f"{address}/api/kernelspecs{token}").json()["kernelspecs"]
            saved = {"type": "notebook", "content": as_notebook(MASTER)}
            browser.put(f"{address}/api/contents/master.py{token}", json=saved).raise_for_status()
        finally:
            os.killpg(lab.pid, signal.SIGINT)
            lab.communicate(timeout=60)
    assert encoded("green") in str(read_assignment(source).handouts["en"])

    spec = json.dumps(kernels["python3"]["spec"]).encode()
    write_files(tmp_path, {"kernels/editing/kernel.json": spec})
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.delenv("MPLBACKEND")
    ran = nbclient.execute(jupytext.read(source.master), kernel_name="editing")
    assert "image/png" in ran.cells[2].outputs[0].data
    # The hidden test changed only its own copy.
    assert ran.cells[6].outputs[0].text == "total 8.0\n"
