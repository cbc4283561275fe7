"""Building an environment with the real uv, on pins small enough to be quick."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tarea.kit import LAB
from tarealab.environment import CannotBuild, pythons
from tarealab.environment.building import provide
from tarealab.environment.pins import PYTHONS, Pins

HERE = "{}.{}".format(*sys.version_info)
OTHER = next(version for version in PYTHONS if version != HERE)
SMALL = ("cachetools==5.5.2",)


@pytest.fixture(autouse=True)
def only_this_python(monkeypatch, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").symlink_to(Path(sys.executable).resolve())
    monkeypatch.setenv("TAREA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("UV_PYTHON_SEARCH_PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("UV_PYTHON_INSTALL_DIR", str(tmp_path / "none"))
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")


def test_it_is_built_once_by_many_and_then_needs_no_program(capfd, monkeypatch):
    pins = Pins(HERE, SMALL, ())
    with ThreadPoolExecutor(3) as pool:
        (environment,) = set(pool.map(provide, [pins] * 3))
    assert capfd.readouterr().err.count("This is done once") == 1
    script = (
        "import cachetools, importlib.util as u; print(cachetools.__version__, u.find_spec('uv'))"
    )
    assert subprocess.check_output([environment.python, "-c", script], text=True) == "5.5.2 None\n"
    monkeypatch.delattr(subprocess, "Popen")
    assert provide(pins) == environment


def test_one_that_has_lost_a_package_is_built_again():
    first = provide(Pins(HERE, SMALL, ()))
    shutil.rmtree(next(first.folder.glob("lib/*/site-packages/cachetools")))
    subprocess.run([provide(Pins(HERE, SMALL, ())).python, "-c", "import cachetools"], check=True)


def test_the_nearest_python_stands_in_and_that_is_said_once(capfd):
    for _ in range(2):
        assert provide(Pins(OTHER, SMALL, ())).version == HERE
    assert capfd.readouterr().err.count(f"Using Python {HERE}, as no {OTHER}") == 1


def test_a_python_that_has_no_wheels_for_the_pins_compiles_nothing():
    with pytest.raises(CannotBuild, match=r"(?s)No Python on this machine takes.*numpy"):
        provide(Pins(HERE, ("numpy==1.21.6",), ()))


def test_a_build_that_failed_leaves_nothing_to_be_taken_for_one(monkeypatch, tmp_path):
    with monkeypatch.context() as offline:
        offline.setenv("UV_OFFLINE", "1")
        offline.setenv("UV_CACHE_DIR", str(tmp_path / "empty"))
        with pytest.raises(CannotBuild, match="needs a network"):
            provide(Pins(HERE, SMALL, ()))
    subprocess.run([provide(Pins(HERE, SMALL, ())).python, "-c", "import cachetools"], check=True)


def test_a_python_with_only_an_old_uv_fetches_its_own(tmp_path):
    (tmp_path / "pins.txt").write_text(Pins(HERE, SMALL, ()).text)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    (old := tmp_path / "bare/bin/uv").write_text("#!/bin/sh\necho uv 0.4.30\n")
    old.chmod(0o755)
    command = [tmp_path / "bare/bin/python", "-m", "tarea.environment", tmp_path / "pins.txt"]
    python = subprocess.check_output(command, cwd=LAB.parent, env=os.environ | {"PATH": os.defpath})
    assert python.decode().startswith(str(tmp_path / "cache"))
    assert (tmp_path / "cache/uv/bin/uv").exists()


def test_a_faster_python_is_fetched_and_pyenvs_serves_if_none_comes(monkeypatch):
    fetched = []
    monkeypatch.setattr(pythons, "_fetch", fetched.append)
    for pyenv, wanted in ((Path("/no/such/folder"), []), (Path(sys.base_prefix), [HERE])):
        monkeypatch.setattr(pythons, "_PYENV", pyenv)
        assert (next(pythons.nearest_first(HERE))[0], fetched) == (HERE, wanted)
