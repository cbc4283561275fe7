"""Run uv, first fetching it if this machine has none that is new enough."""

import functools
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from tarealab.environment import CannotBuild, cache
from tarealab.environment.pins import REQUIREMENTS, indexes_in, name_of
from tarealab.feedback.text import tr

PREFERRED = "preferred.txt"
_OLDEST = (0, 14)
# Otter asks for a browser to make PDFs, which Tarea never does. JupyterLab asks for a parser of
# addresses that it does not use, and that would add seconds to every `import otter`.
_LEFT_OUT = ("playwright", "rfc3987-syntax")


class UvError(Exception):
    """A failure of uv, with its own message."""

    @property
    def has_no_solution(self) -> bool:
        return "No solution found" in str(self) and "found in the cache" not in str(self)


def run(
    *arguments: str | Path,
    requirements: Sequence[str] = (),
    preferred: Sequence[str] = (),
    variables: Mapping[str, str] | None = None,
    show_progress: bool = False,
) -> str:
    """Run uv and return its output.

    It works in a new folder, outside any project. The lines of `requirements` and `preferred` are
    there in the files REQUIREMENTS and PREFERRED, for the arguments to name.
    """
    files = {REQUIREMENTS: requirements, PREFERRED: preferred, "left-out.txt": _LEFT_OUT}
    # A university's proxy is trusted only by the system's certificates.
    settings = {"UV_SYSTEM_CERTS": "1", "UV_EXCLUDE": "left-out.txt", **os.environ}
    # Otter asks for pandas 2 without needing it, and old zips pin 1.5.
    if pandas := [line for line in requirements if name_of(line) == "pandas"]:
        files["overrides.txt"], settings["UV_OVERRIDE"] = pandas, "overrides.txt"
    # An index such as PyTorch's has old copies of common packages, which must not hide the pins.
    if indexes_in(requirements):
        settings.setdefault("UV_INDEX_STRATEGY", "unsafe-first-match")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as printed:
        for name, lines in files.items():
            Path(folder, name).write_text("\n".join(lines), encoding="utf-8")
        with subprocess.Popen(
            [_program(), "--color", "never", *arguments],
            cwd=folder,
            env={**settings, **(variables or {})},
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            said = "".join(with_dots(process.stderr) if show_progress else process.stderr or ())
        if process.returncode:
            raise UvError(said[max(said.find("error:"), 0) :].partition("\nhint:")[0].strip())
        printed.seek(0)
        return printed.read().decode()


def with_dots(lines: Iterable[str] | None) -> Iterator[str]:
    """A program's lines of output, with a dot on the terminal for each, as a sign of life."""
    dot = "." if sys.stderr.isatty() else ""
    for line in lines or ():
        print(dot, end="", file=sys.stderr, flush=True)
        yield line
    print(end=dot and "\n", file=sys.stderr)


@functools.cache
def _program() -> str:
    own = cache.folder() / "uv"
    if found := _recent(sysconfig.get_path("scripts"), str(own / "bin"), *os.get_exec_path()):
        return found
    _fetch(own)
    if found := _recent(str(own / "bin")):
        return found
    raise CannotBuild(
        tr(
            es="No se pudo instalar uv con pip. Comprueba la conexión. En Debian o Ubuntu, "
            "ejecuta antes `sudo apt install python3-pip`.",
            en="uv could not be installed with pip. Check the connection. On Debian or Ubuntu, "
            "first run `sudo apt install python3-pip`.",
        )
    )


def _recent(*folders: str) -> str | None:
    """The first uv in these folders that is new enough. An older one lacks options that we use."""
    for program in filter(None, (shutil.which("uv", path=folder) for folder in folders)):
        said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
        if tuple(map(int, re.findall(r"\d+", said)[:2])) >= _OLDEST:
            return program
    return None


def _fetch(target: Path) -> None:
    """Install uv in a folder of its own, which works even where `pip install` is refused."""
    with tempfile.TemporaryDirectory() as folder:
        python = sys.executable
        if not importlib.util.find_spec("pip"):
            subprocess.run([python, "-m", "venv", folder], capture_output=True)
            python = str(python_of(Path(folder)))
        install = ["install", "--upgrade", "--target", str(target), "uv>={}.{}".format(*_OLDEST)]
        settings = {**os.environ, "PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0"}
        if mirror := os.environ.get("UV_DEFAULT_INDEX"):
            settings.setdefault("PIP_INDEX_URL", mirror)
        if shutil.which(python):
            subprocess.run([python, "-m", "pip", *install], env=settings, capture_output=True)


def python_of(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
