"""A Python version and pinned packages, as a requirements file that pip can read too."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from tarealab.environment import CannotBuild
from tarealab.feedback.text import tr

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
REQUIREMENTS = "requirements.txt"
EXTRA_INDEX = "--extra-index-url"
# In a student's copy, this starts the line that names the libraries whose version does not matter.
UNUSED = "# This homework does not import:"

_PYTHON = re.compile(r"^#\s*python\s+(3\.\d+)", re.IGNORECASE | re.MULTILINE)
_SUPPORT = "# What those libraries and the tools need"


@dataclass(frozen=True)
class Pins:
    python: str
    # The packages that a notebook may count on.
    libraries: tuple[str, ...]
    support: tuple[str, ...]
    # Lines that name other package indexes. They stay out of the `repr`, which a lock file's key
    # is made from, so that the locks of courses with no such line remain valid.
    indexes: tuple[str, ...] = field(default=(), repr=False)

    @property
    def text(self) -> str:
        heading = [f"# Python {self.python}", *self.indexes]
        return "\n".join([*heading, *self.libraries, "", _SUPPORT, *self.support, ""])

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]

    @property
    def names(self) -> set[str]:
        """The packages that the grader has. A student's copy lists others, with no pin."""
        lines = (*self.libraries, *self.support)
        return {name_of(line) for line in lines if "==" in line or "@" in line}


def parse(text: str) -> Pins | None:
    """The pins in a requirements file, or None if it names no Python."""
    python = _PYTHON.search(text)
    libraries, support = (without_indexes(lines_of(part)) for part in text.partition(_SUPPORT)[::2])
    return Pins(python[1], libraries, support, indexes_in(lines_of(text))) if python else None


def indexes_in(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(line for line in lines if line.startswith(EXTRA_INDEX)))


def without_indexes(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(line for line in lines if not line.startswith(EXTRA_INDEX))


def read_pins(path: Path) -> Pins:
    if pins := path.is_file() and parse(path.read_text("utf-8-sig", errors="replace")):
        return pins
    raise CannotBuild(
        tr(
            es=f"Falta {path}, o no es UTF-8, o no empieza con una línea como `# Python 3.13`.",
            en=f"{path} is missing, is not UTF-8, or has no line such as `# Python 3.13`.",
        )
    )


def lines_of(text: str) -> tuple[str, ...]:
    lines = (re.sub(r"(^|\s)#.*", "", line).strip() for line in text.splitlines())
    return tuple(re.sub(r"^([^\s;]+?)\s*==\s*", r"\1==", line) for line in lines if line)


def name_of(requirement: str) -> str:
    """A requirement's package name, in the form in which indexes compare names."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement, maxsplit=1)[0]).lower()


def versions_of(requirements: Iterable[str]) -> dict[str, list[str]]:
    """Each package's pinned versions: several if they depend on the system, none for a URL."""
    found: dict[str, list[str]] = {}
    for line in requirements:
        pinned = re.findall(r"==\s*([^\s,]+)", line.partition(";")[0])
        found.setdefault(name_of(line), []).extend(pinned)
    return found
