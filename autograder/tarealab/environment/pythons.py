"""Find or fetch the interpreters that an environment could be built on."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tarealab.environment import cache, uv
from tarealab.environment.pins import PYTHONS

_PYENV = Path(os.environ.get("PYENV_ROOT") or os.path.expanduser("~/.pyenv"))
_FROM_CONDA_FORGE = """
import asyncio, os, sys, rattler
async def install(version, folder):
    here = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [f"python {version}.*"], virtual_packages=here)
    await rattler.install(packages, folder, show_progress=False)
asyncio.run(install(*sys.argv[1:]))
os._exit(0)
"""


def nearest_first(declared: str) -> Iterator[tuple[str, str]]:
    """Each Python that can be had, and its path: the nearest first, and the newer in a tie."""
    installed = _installed()

    def distance(version: str) -> tuple[int, int]:
        ahead = int(version[2:]) - int(declared[2:])
        return abs(ahead), -ahead

    for version in sorted({declared, *PYTHONS}, key=distance):
        if version == declared and (version not in installed or _is_slow(installed[version])):
            _fetch(version)
            installed = _installed()
        if version in installed:
            yield version, installed[version]
    # Where the declared one cannot take the pins, one that can may still have to be fetched.
    if declared in installed:
        for version in sorted(set(PYTHONS) - installed.keys(), key=distance):
            _fetch(version)
            if found := _installed().get(version):
                yield version, found


def _is_slow(python: str) -> bool:
    """Whether a Python is pyenv's, which compiles it without optimisations."""
    return Path(python).resolve().is_relative_to(_PYENV.resolve())


def _installed() -> dict[str, str]:
    """The installed Pythons by version. uv alone would miss pyenv's and conda's."""
    homes = [*cache.folder().glob("pythons/*"), Path(sys.base_prefix), *_PYENV.glob("versions/3*")]
    with suppress(OSError, ValueError):
        listed = Path(os.path.expanduser("~/.conda/environments.txt")).read_text("utf-8")
        homes += map(Path, listed.splitlines())
    folders = [str(home if os.name == "nt" else home / "bin") for home in homes]
    search = os.pathsep.join([*folders, *os.get_exec_path()])
    variables = {"UV_PYTHON_SEARCH_PATH": os.environ.get("UV_PYTHON_SEARCH_PATH", search)}
    arguments = ("python", "list", "--only-installed", "--output-format", "json")
    found: dict[str, str] = {}
    pythons = json.loads(uv.run(*arguments, variables=variables))
    for python in sorted(pythons, key=lambda each: _is_slow(each["path"])):
        if (python["implementation"], python["variant"]) == ("cpython", "default"):
            found.setdefault("{major}.{minor}".format(**python["version_parts"]), python["path"])
    return found


def _fetch(version: str) -> None:
    """Download a Python from uv's builds or, if the network forbids that, from conda-forge."""
    if os.environ.get("UV_PYTHON_DOWNLOADS") == "never":
        return
    try:
        arguments = ("python", "install", "--no-bin", "--no-registry", version)
        uv.run(*arguments, variables={"UV_HTTP_RETRIES": "1"})
    except uv.UvError:
        tool = ("run", "--no-project", "--python", sys.executable, "--with", "py-rattler~=0.30.0")
        with suppress(uv.UvError):
            home = cache.folder() / "pythons" / version
            uv.run(*tool, "python", "-c", _FROM_CONDA_FORGE, version, home)
