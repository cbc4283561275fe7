"""The paths that a student's process may read: Python and its libraries, except private parts."""

import importlib.util
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

import tarea

_PACKAGE_FOLDERS = ("site-packages", "dist-packages")
_LIBRARIES = ("numpy", "scipy", "sklearn", "matplotlib", "pandas", "seaborn", "sympy", "IPython")


def python_folders() -> list[Path]:
    folders = {Path(sysconfig.get_path("stdlib"))}
    folders |= {Path(entry) for entry in sys.path if Path(entry).name in _PACKAGE_FOLDERS}
    for spec in map(importlib.util.find_spec, _LIBRARIES):
        if spec and spec.origin:
            folders.add(Path(spec.origin).parent.parent)
    return sorted(folder for folder in folders if folder.is_dir())


def shared_library_folders() -> list[Path]:
    """Where the system keeps the libraries that this process has loaded."""
    lines = Path("/proc/self/maps").read_text(errors="replace").splitlines()
    folders = {Path(line[line.index("/") :]).parent for line in lines if ".so" in line}
    own = [folder.resolve() for folder in python_folders()]
    return sorted(folder for folder in folders if not any(map(folder.is_relative_to, own)))


def private_paths(private: Iterable[str]) -> set[Path]:
    """The private paths, plus the kit, which has the solutions, and other environments."""
    folders = python_folders()
    paths = {Path(path) for path in private} | {Path(tarea.__file__).parent}
    paths |= {folder / "tarea" for folder in folders}
    paths |= {folder / name for folder in folders for name in _PACKAGE_FOLDERS} - set(folders)
    return {path.resolve() for path in paths if path.exists()}


def carve(path: Path, private: set[Path]) -> Iterator[Path]:
    """The largest parts of `path` that hold nothing private."""
    real = path.resolve()
    if real in private or not real.exists():
        return
    if any(real in secret.parents for secret in private):
        for child in path.iterdir():
            if not (child.is_symlink() and any(map(child.resolve().is_relative_to, private))):
                yield from carve(child, private)
    else:
        yield path
