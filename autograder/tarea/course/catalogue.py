"""Find the course and its assignments, without reading them yet."""

import functools
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import tarea
import tarealab
from tarea.errors import TareaError

SOLUTIONS = "solutions"
CONFIG = "otter_config.json"
MASTERS = ("master.py", "master.ipynb")

_PACKAGE = Path(tarea.__file__).parent


@dataclass(frozen=True)
class Source:
    """One folder under solutions/."""

    name: str
    course_root: Path

    @property
    def folder(self) -> Path:
        return self.course_root / SOLUTIONS / self.name

    @property
    def config(self) -> Path:
        """The assignment's own Otter settings, else the course's, else the kit's."""
        folders = (self.folder, self.course_root, shipped_course().root)
        return next(folder / CONFIG for folder in folders if (folder / CONFIG).is_file())

    def fingerprint(self) -> str:
        """Changes whenever a grade might."""
        files = [*self.folder.glob("*.*"), *self.folder.glob("tests/*.py"), self.config]
        listed = b"".join(path.read_bytes() for path in self.folder.glob("assignment.yml"))
        data = [p for p in self.course_root.glob("data/**/*") if p.name.encode() in listed]
        return _digest([*files, *data], kit_fingerprint())


@dataclass(frozen=True)
class Course:
    root: Path

    def names(self) -> list[str]:
        folders = self.root.glob(f"{SOLUTIONS}/*")
        return sorted(folder.name for folder in folders if _has_master(folder))

    def source(self, name: str) -> Source:
        if name not in self.names():
            known = ", ".join(self.names()) or "none"
            raise TareaError(f"There is no assignment {name!r} in {self.root}. It has: {known}.")
        return Source(name, self.root)

    def sources(self, names: Iterable[str]) -> list[Source]:
        """Those named, or all."""
        return [self.source(name) for name in list(names) or self.names()]


def find_course() -> Course:
    """The course in the current folder, else the one that the kit ships."""
    here = Course(Path.cwd())
    return here if here.names() else shipped_course()


def shipped_course() -> Course:
    # A wheel carries it inside the package. A checkout has it at the top.
    inside = _PACKAGE / "shipped"
    return Course(inside if inside.is_dir() else _PACKAGE.parent.parent)


def package_files(package: Path) -> list[Path]:
    """A package's own files, without the shipped course."""
    left_out = {"shipped", "__pycache__"}
    files = (path for path in package.rglob("*") if path.is_file())
    return sorted(path for path in files if not left_out & set(path.relative_to(package).parts))


@functools.cache
def kit_fingerprint() -> str:
    """The kit's version, down to its last edit."""
    packages = (_PACKAGE, Path(tarealab.__file__).parent)
    files = [path for package in packages for path in package_files(package)]
    return f"{tarea.__version__}+{_digest(files, '')[:12]}"


def _has_master(folder: Path) -> bool:
    return any((folder / master).is_file() for master in MASTERS)


def _digest(paths: Iterable[Path], salt: str) -> str:
    files = (path for path in paths if path.is_file() and not path.name.startswith("."))
    hashes = sorted(hashlib.sha256(p.name.encode() + p.read_bytes()).digest() for p in files)
    return hashlib.sha256(salt.encode() + b"".join(hashes)).hexdigest()
