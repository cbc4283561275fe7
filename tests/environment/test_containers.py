"""Grading where nothing can be confined, with a real Podman that has a store of its own."""

import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from support.toy import COURSE, PINS, RIGHT, notebook, right_but
from tarea.kit import write_files

# A nested machine allows neither the usual limits nor a bridge. The product's own flags still win.
SETTINGS = """
[containers]
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
netns = "host"
env = [{variables}]
[engine]
runtime = "runc"
"""
# No image can be pulled here, so the base is these Debian packages and all that they need.
BASE = ["base-files", "bash", "coreutils", "dash", "libc-bin", "tzdata"]
BASE += ["libseccomp2", "libstdc++6", "python3-venv"]
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
# No notebook here imports these, and they would be much of the time that the image takes.
UNUSED = ("plotly", "seaborn", "statsmodels", "sympy")


class Machine:
    def __init__(self, home):
        self.home = home
        # Podman and what it calls, but no other engine.
        (home / "bin").mkdir()
        for name in ("podman", "runc", "conmon", "cp"):
            (home / "bin" / name).symlink_to(shutil.which(name))
        store = f'[storage]\ndriver = "overlay"\ngraphroot = "{home}/s"\nrunroot = "{home}/r"\n'
        (home / "storage.conf").write_text(store)
        self.variables = os.environ | {
            "UV_INDEX_SPARE_PASSWORD": "it's-a-secret",
            "CONTAINERS_CONF": str(home / "containers.conf"),
            "CONTAINERS_STORAGE_CONF": str(home / "storage.conf"),
        }
        self.configure()
        self.course = shutil.copytree(COURSE, home / "course")
        libraries = tuple(line for line in PINS.libraries if not line.startswith(UNUSED))
        (self.course / "pins.txt").write_text(replace(PINS, libraries=libraries).text)

    def make_base_image(self, name):
        """The packages are only unpacked, which takes a fraction of debootstrap's time."""
        apt, root = self.home / "apt", self.home / "root"
        for folder in (apt / "lists/partial", apt / "archives/partial", root):
            folder.mkdir(parents=True)
        settings = [f"-oDir::State={apt}", f"-oDir::Cache={apt}", "-oDir::State::status=/dev/null"]
        apt_get = ["apt-get", "-qq", "-oAPT::Sandbox::User=root", *settings]
        self.run(*apt_get, "update")
        self.run(*apt_get, "install", "--download-only", "--no-install-recommends", *BASE)
        for package in sorted(apt.glob("archives/*.deb")):
            self.run("dpkg-deb", "--extract", package, root)
        self.run("/sbin/ldconfig", "-r", root)
        # It reaches the package indexes in the way that this machine does.
        write_files(root, {CERTIFICATES[1:]: Path(CERTIFICATES).read_bytes()})
        variables = [
            f"--change=ENV {each}={CERTIFICATES}" for each in ("PIP_CERT", "SSL_CERT_FILE")
        ]
        self.run("tar", "-C", root, "-cf", self.home / "root.tar", ".")
        self.run("podman", "import", *variables, self.home / "root.tar", name)

    def configure(self, variables=""):
        (self.home / "containers.conf").write_text(SETTINGS.format(variables=variables))

    def run(self, *command):
        return subprocess.check_output(command, env=self.variables, text=True)

    def grade(self, folder, out, contained=True):
        elsewhere = {"TAREA_CONFINEMENT": "none", "PATH": str(self.home / "bin")}
        options = ["--out", out, "--course", self.course if contained else COURSE]
        return subprocess.Popen(
            [sys.executable, "-m", "tarea", "grade", "toy", folder, *options],
            env=self.variables | (elsewhere if contained else {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    if not (shutil.which("podman") and shutil.which("apt-get") and os.geteuid() == 0):
        if os.environ.get("CI"):
            pytest.fail("it needs root, podman, runc and apt-get")
        pytest.skip("it needs root, podman, runc and apt-get")
    machine = Machine(tmp_path_factory.mktemp("podman"))
    machine.make_base_image(f"python:{PINS.python}-slim")
    yield machine
    machine.run("podman", "rmi", "--all", "--force")


def said_by(command):
    said = command.communicate()[0]
    assert command.returncode == 0, said
    return said


def needs(code):
    return notebook(*right_but(f"import os, posix\ndef double(x):\n    {code}\n    return 2 * x"))


def test_the_grades_are_the_native_ones_and_the_guards_hold(machine, tmp_path, host):
    handed_in = {
        "right": notebook(*RIGHT),
        "noisy": notebook(
            *right_but("def draw(m): return np.random.default_rng().normal(12.2, 1, m)")
        ),
        "colab": needs('np.trapz(x); f"{dict(a=1)["a"]}"; import tqdm.auto'),
        "zones": needs("__import__('zoneinfo').ZoneInfo('America/Lima')"),
        "kit": needs("posix.open('/opt/engine/tarea/kit.py', 0)"),
        "judge": needs("posix.open('/proc/1/mem', 0)"),
        "class": needs(f"posix.open({str(tmp_path / 'in/right.ipynb')!r}, 0)"),
        "writer": needs("posix.open('/opt/tarea/x', os.O_CREAT | os.O_WRONLY)"),
        "caller": needs("__import__('socket').socket()"),
    }
    write_files(tmp_path / "in", {f"{name}.ipynb": data for name, data in handed_in.items()})
    said_by(machine.grade(tmp_path / "in", tmp_path / "native", contained=False))
    native = (tmp_path / "native/grades.csv").read_text("utf-8")
    assert native.count("graded,2,0,2") == 5
    assert "colab,graded,2,2,2" in native and "zones,graded,2,2,2" in native

    first = said_by(machine.grade(tmp_path / "in", tmp_path / "first"))
    assert first.count("in a Podman container") == first.count("Building the image") == 1
    image = machine.run("podman", "images", "--quiet", "tarea-environment").strip()
    kept = machine.run("podman", "inspect", image) + machine.run(
        "podman", "history", "--no-trunc", image
    )
    assert "a-secret" not in kept
    # As under Docker Desktop, whose kernel may lack Landlock.
    machine.configure('"TAREA_CONFINEMENT=jail"')
    assert "Building" not in said_by(machine.grade(tmp_path / "in", tmp_path / "second"))
    machine.configure()
    for out in ("first", "second"):
        assert (tmp_path / out / "grades.csv").read_text("utf-8") == native
    assert machine.run("podman", "ps", "--all", "--quiet") == ""


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_it_has_no_network_and_no_folder_of_ours_and_ends_with_the_command(machine, tmp_path, how):
    write_files(tmp_path / "in", {"ana.ipynb": notebook("while True: pass", *RIGHT)})
    command = machine.grade(tmp_path / "in", tmp_path / "out")
    while not (container := machine.run("podman", "ps", "--quiet").strip()):
        assert command.poll() is None
        time.sleep(0.2)
    shared = "{{.HostConfig.NetworkMode}} {{len .Mounts}}"
    assert machine.run("podman", "inspect", "--format", shared, container) == "none 0\n"
    # Until the student's loop is under way.
    while machine.run("podman", "top", container, "pid").count("\n") < 5:
        time.sleep(0.2)
    command.send_signal(how)
    command.communicate(timeout=20)
    assert command.returncode == (130 if how == signal.SIGINT else -how)
    for _ in range(100):
        if not machine.run("podman", "ps", "--all", "--quiet"):
            return
        time.sleep(0.2)
    pytest.fail("the container is still there")
