"""A Python version and pinned packages, as a requirements file that pip can read too."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tarealab.environment import CannotBuild
from tarealab.text import tr

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
REQUIREMENTS = "requirements.txt"

_PYTHON = re.compile(r"^#\s*python\s+(3\.\d+)", re.IGNORECASE | re.MULTILINE)
_SUPPORT = "# What those libraries and the tools need"


@dataclass(frozen=True)
class Pins:
    python: str
    # What a notebook may count on.
    libraries: tuple[str, ...]
    support: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join(
            [f"# Python {self.python}", *self.libraries, "", _SUPPORT, *self.support, ""]
        )

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]

    @property
    def names(self) -> set[str]:
        """The packages that the grader has. A student's copy lists others, with no pin."""
        lines = (*self.libraries, *self.support)
        return {name_of(line) for line in lines if "==" in line or "@" in line}


def parse(text: str) -> Pins | None:
    """None for a requirements file that names no Python."""
    python = _PYTHON.search(text)
    libraries, _, support = text.partition(_SUPPORT)
    return Pins(python[1], lines_of(libraries), lines_of(support)) if python else None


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
    """As package indexes compare names."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement, maxsplit=1)[0]).lower()


def versions_of(requirements: Iterable[str]) -> dict[str, list[str]]:
    """A package has several if its pin depends on the system, and none if it is a URL."""
    found: dict[str, list[str]] = {}
    for line in requirements:
        pinned = re.findall(r"==\s*([^\s,]+)", line.partition(";")[0])
        found.setdefault(name_of(line), []).extend(pinned)
    return found
