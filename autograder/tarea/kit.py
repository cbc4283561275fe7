"""The kit's own files, as they are installed, and how another Python runs them."""

import functools
import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

import tarea
import tarealab

ENGINE, LAB = Path(tarea.__file__).parent, Path(tarealab.__file__).parent

# Loads the two packages alone: the libraries installed beside them must stay out of sight.
_BOOT = """
import importlib.machinery, importlib.util, sys
for name, home in zip(("tarealab", "tarea"), sys.argv[1:]):
    spec = importlib.machinery.PathFinder.find_spec(name, [home])
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
importlib.import_module(sys.argv[3]).main()
"""


def running(module: str) -> list[str]:
    """The arguments with which any Python calls that module's `main`."""
    return ["-P", "-X", "utf8", "-c", _BOOT, str(LAB.parent), str(ENGINE.parent), module]


def contents(*packages: Path) -> dict[str, bytes]:
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for package in packages
        for path in _files(package)
    }


def write_files(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


@functools.cache
def kit_fingerprint() -> str:
    """The kit's version, down to its last edit."""
    return f"{tarea.__version__}+{fingerprint_of([*_files(ENGINE), *_files(LAB)], '')[:12]}"


def fingerprint_of(paths: Iterable[Path], salt: str) -> str:
    files = (path for path in paths if path.is_file() and not path.name.startswith("."))
    hashes = sorted(hashlib.sha256(p.name.encode() + p.read_bytes()).digest() for p in files)
    return hashlib.sha256(salt.encode() + b"".join(hashes)).hexdigest()


def _files(package: Path) -> list[Path]:
    """A package's files, without the shipped course."""
    left_out = {"shipped", "__pycache__"}
    files = (path for path in package.rglob("*") if path.is_file())
    return sorted(path for path in files if not left_out & set(path.relative_to(package).parts))
