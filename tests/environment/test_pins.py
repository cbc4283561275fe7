"""An assignment's pins: where they come from, and that they stay as they are."""

import shutil
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.commands import run_with
from support.toy import COURSE, PINS, notebook, right_but
from tarea.authoring.judges import Judges
from tarea.course.catalogue import Course, shipped_course
from tarea.course.pins import pins_of
from tarea.errors import TareaError
from tarealab.environment.pins import PYTHONS, Pins, parse, read_pins


@pytest.fixture
def course(tmp_path):
    class Mine:
        root = shutil.copytree(COURSE, tmp_path / "course")
        folder = root / "solutions/toy"
        manifest = (folder / "assignment.yml").read_text()

        def declare(self, lines):
            (self.folder / "assignment.yml").write_text(f"{self.manifest}\n{lines}\n")

        def pins(self):
            return pins_of(Course(self.root).source("toy"))

        def tarea(self, *arguments, status=0):
            command = [sys.executable, "-m", "tarea", *arguments]
            ended = subprocess.run(command, cwd=self.root, capture_output=True, encoding="utf-8")
            assert ended.returncode == status and "Traceback" not in ended.stderr, ended.stderr
            return ended.stdout + ended.stderr

    return Mine()


@pytest.fixture
def offline(monkeypatch, tmp_path):
    def cut():
        monkeypatch.setenv("UV_OFFLINE", "1")
        monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "empty"))

    return cut


_LINES = st.lists(st.from_regex(r"[a-z][a-z-]{0,5}==\d\.\d( ; os_name == 'nt')?", fullmatch=True))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.sampled_from(PYTHONS), _LINES, _LINES, st.sampled_from(["\n", "\r\n", "\n\n", "  # a\n"]))
def test_pins_read_back_however_an_editor_saves_them(python, libraries, support, ending):
    pins = Pins(python, tuple(libraries), tuple(support))
    assert parse(pins.text.replace("\n", ending).replace("==0", " == 0")) == pins


def test_what_the_pins_hold_already_needs_no_network(course, offline):
    offline()
    course.declare("packages: [statsmodels, 'NumPy>=2', Scikit_Learn]")
    assert course.pins() == PINS == read_pins(shipped_course().pins_file)
    course.declare("packages: [pyyaml]\npython: 3.12")
    assert course.pins().python == "3.12"
    assert [line[:8] for line in set(course.pins().libraries) - set(PINS.libraries)] == ["pyyaml=="]


def test_packages_add_and_change_pins_and_are_resolved_once(course, offline):
    course.declare("packages: [cachetools<6, 'tqdm==4.66.5']")
    pins = course.pins()
    assert set(pins.libraries) - set(PINS.libraries) == {"cachetools==5.5.2", "tqdm==4.66.5"}
    assert pins.support == PINS.support
    course.declare("packages: [cachetools, 'tqdm==4.66.5']")
    assert course.pins() == pins
    lock = course.folder / "packages.lock"
    lock.write_text("".join(lock.read_text().splitlines(True)[:5]))
    assert course.pins() == pins
    offline()
    assert course.pins() == pins
    lock.unlink()
    with pytest.raises(TareaError, match="needs a network"):
        course.pins()


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("packages: ['tqdm==0.0.1']", r"(?s)assignment.yml: .*tqdm==0.0.1"),
        ("packages: [numpy==1.24.4]", r"(?s)numpy==1.24.4 cannot be resolved"),
        ("packages: ['-e .']", "`-e .` is not like"),
        ("packages: [--extra-index-url https://me:pw@a.example]", "with no user or password"),
        ("python: 3.10", "must be one of 3.11"),
    ],
)
def test_what_cannot_be_had_is_named(course, lines, words):
    course.declare(lines)
    with pytest.raises(TareaError, match=words):
        course.pins()


def test_a_package_may_come_from_another_index(course, tmp_path):
    wheel = tmp_path / "index/tarea-probe/tarea_probe-1.0+cpu-py3-none-any.whl"
    wheel.parent.mkdir(parents=True)
    with zipfile.ZipFile(wheel, "w") as archive:
        about = "tarea_probe-1.0+cpu.dist-info"
        archive.writestr(
            f"{about}/METADATA", "Metadata-Version: 2.1\nName: tarea-probe\nVersion: 1.0+cpu"
        )
        archive.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr(f"{about}/RECORD", "")
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path / "index")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        index = f"--extra-index-url http://127.0.0.1:{server.server_port}"
        course.declare(f"packages: [tarea-probe, {index}]")
        pins = course.pins()
        server.shutdown()
    assert "tarea-probe==1.0+cpu" in pins.libraries and index in pins.text.splitlines()
    assert course.pins() == pins == parse(pins.text)


def test_one_environment_serves_the_build_both_zips_and_the_class(
    course, host, no_bytecode, authors_judges
):
    master = course.folder / "master.py"
    master.write_text(
        master.read_text().replace("import numpy", "import cachetools, yaml\nimport numpy")
    )
    said = run_with(authors_judges, course.root, "build", status=1)
    assert "`cachetools` is imported but not declared" in said
    course.declare("packages: [cachetools==5.5.2]")
    with Judges() as judges:
        # Otter needs it, but nothing says that a later Otter will.
        said = run_with(judges, course.root, "build", status=1)
        assert "`yaml` is imported but not declared" in said
        master.write_text(master.read_text().replace(", yaml", ""))
        assert "pins.txt" in run_with(judges, course.root, "build")
    assert read_pins(course.root / "pins.txt") == PINS
    for kind, name in (("student", "toy/requirements.txt"), ("autograder", "requirements.txt")):
        with zipfile.ZipFile(course.root / f"dist/toy-en-{kind}.zip") as archive:
            assert archive.read(name).decode().startswith(course.pins().text)

    uses_it = "import cachetools\ndef double(x): return cachetools.keys.hashkey(2)[0] * np.array(x)"
    (course.root / "ana.ipynb").write_bytes(notebook(*right_but(uses_it)))
    grades = course.root / "graded/toy/grades.csv"
    course.tarea("grade", "toy", "ana.ipynb")
    assert "ana,graded,2,2,2" in grades.read_text("utf-8")
    # Only the course's pins change, and that alone has the class graded again.
    master.write_text(master.read_text().replace("import cachetools\n", ""))
    (course.root / "pins.txt").write_text(course.pins().text)
    course.declare("")
    course.tarea("grade", "toy", "ana.ipynb")
    assert "ana,graded,2,2,2" in grades.read_text("utf-8")
    (course.root / "pins.txt").write_text(PINS.text)
    course.tarea("grade", "toy", "ana.ipynb")
    assert "ana,graded,2,0,2" in grades.read_text("utf-8")


def test_the_pins_are_refreshed_from_colabs_list(course, tmp_path):
    freeze = tmp_path / "pip-freeze.txt"
    theirs = [line for line in PINS.libraries if not line.startswith("tqdm")]
    extras = [
        "# a note",
        "tqdm==4.66.5",
        "Cycler==0.11.0",
        "torch==2.8.0+cu126",
        "a @ file:///a.whl",
    ]
    freeze.write_text("\n".join([*theirs, *extras]))
    assert "os-info.txt cannot be read" in course.tarea("pins", "--colab", freeze, status=1)
    (tmp_path / "os-info.txt").write_text("Ubuntu 22.04.4 LTS\nPython 3.12.11\n")
    assert "tqdm==4.66.5" in course.tarea("pins", "--colab", freeze)
    pins = course.pins()
    assert pins.python == "3.12" and "torch" not in pins.names
    changed = {*pins.libraries, *pins.support} - {*PINS.libraries, *PINS.support}
    assert changed == {"tqdm==4.66.5", "cycler==0.11.0"}
