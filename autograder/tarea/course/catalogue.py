"""Find the course and its assignments, without reading them yet."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tarea.course.faults import SourceError, where
from tarea.errors import TareaError
from tarea.kit import ENGINE, fingerprint_of, kit_fingerprint

SOLUTIONS = "solutions"
CONFIG = "otter_config.json"
PINS = "pins.txt"
MASTERS = ("master.py", "master.ipynb")


@dataclass(frozen=True)
class Source:
    """One folder under solutions/."""

    name: str
    course_root: Path

    @property
    def folder(self) -> Path:
        return self.course_root / SOLUTIONS / self.name

    @property
    def master(self) -> Path:
        first, *others = (self.folder / name for name in MASTERS if (self.folder / name).is_file())
        if others:
            raise SourceError(where(self.folder), f"keep only one of {' and '.join(MASTERS)}")
        return first

    @property
    def manifest(self) -> Path:
        return self.folder / "assignment.yml"

    @property
    def config(self) -> Path:
        """The assignment's own Otter settings, else the course's, else the kit's."""
        folders = (self.folder, self.course_root, shipped_course().root)
        return next(folder / CONFIG for folder in folders if (folder / CONFIG).is_file())

    def fingerprint(self) -> str:
        """A hash of all the files that could change a grade in a given environment."""
        # This import is slow, and most commands need only a name from this module.
        from tarea.course.settings import read_manifest

        files = [*self.folder.glob("*.*"), *self.folder.glob("tests/*.py"), self.config]
        manifest = read_manifest(self.manifest)
        listed = manifest.data + manifest.hidden_data
        data = (fingerprint_of([self.course_root / "data" / name], name) for name in listed)
        return fingerprint_of(files, "".join([kit_fingerprint(), *data]))


@dataclass(frozen=True)
class Course:
    root: Path

    @property
    def pins_file(self) -> Path:
        """The course's pins.txt, or the kit's if it has none."""
        return (self.root if (self.root / PINS).is_file() else shipped_course().root) / PINS

    def names(self) -> list[str]:
        masters = (path for name in MASTERS for path in self.root.glob(f"{SOLUTIONS}/*/{name}"))
        return sorted({path.parent.name for path in masters if path.is_file()})

    def source(self, name: str) -> Source:
        """The course's assignment of that name, or else the kit's lesson."""
        # A course's folder whose master is misnamed must not fall back on the kit's lesson.
        if not (self.root / SOLUTIONS / name).is_dir() and name in shipped_course().names():
            return Source(name, shipped_course().root)
        if name not in self.names():
            known = ", ".join(dict.fromkeys(self.names() + shipped_course().names()))
            raise TareaError(f"There is no assignment {name!r} in {self.root}. It has: {known}.")
        return Source(name, self.root)

    def sources(self, names: Iterable[str]) -> list[Source]:
        """The assignments with these names, or all of them if no name is given."""
        return [self.source(name) for name in list(names) or self.names()]


def find_course() -> Course:
    """The course in the current folder, else the one that the kit ships."""
    here = Course(Path.cwd())
    return here if here.names() else shipped_course()


def shipped_course() -> Course:
    # A wheel carries it inside the package. A checkout has it at the top.
    inside = ENGINE / "shipped"
    return Course(inside if inside.is_dir() else ENGINE.parent.parent)
