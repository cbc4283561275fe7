"""An assignment's pins: its course's, with what `packages:` and `python:` change."""

import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from tarea.course.catalogue import PINS, Course, Source, shipped_course
from tarea.course.faults import SourceError, where
from tarea.course.settings import checked_index, read_manifest
from tarea.environment.listed import Listed, masked
from tarea.environment.resolving import ENGINE, already_pinned, resolve, resolve_listed
from tarea.errors import TareaError
from tarealab.environment import cache
from tarealab.environment.pins import PYTHONS, Pins, indexes_in, name_of, parse, read_pins

LOCK = "packages.lock"


def pins_of(source: Source) -> Pins:
    """An assignment's pins. Any that need resolving are saved beside assignment.yml."""
    pins_file = Course(source.course_root).pins_file
    manifest, base = read_manifest(source.manifest), course_pins(pins_file)
    python = manifest.python or base.python
    base = replace(base, indexes=indexes_in([*manifest.packages, *base.indexes]))
    packages = [line for line in manifest.packages if line not in base.indexes]
    if pins := already_pinned(base, packages, python):
        return pins

    def resolved(earlier: Pins | None) -> Pins:
        try:
            return resolve(base, packages, python, earlier)
        except TareaError as error:
            raise SourceError(
                where(source.manifest) if manifest.packages else pins_file, str(error)
            ) from None

    asked = base, packages, python, ENGINE, *base.indexes
    return _locked(asked, packages, resolved, source.folder / LOCK)


def pins_for_listed(listed: Listed, location: Path) -> Pins:
    """The pins of an Otter zip or an nbgrader assignment. They are resolved once on a machine."""
    base, packages = course_pins(shipped_course().pins_file), [*listed.packages, *listed.added]
    # The oldest Python is the one that runs the most releases of earlier years.
    python = listed.python or (PYTHONS[0] if listed.dated else base.python)
    # A package that the default environment happens to have needs no environment of its own.
    if not listed.dated and already_pinned(base, packages, python):
        return replace(base, python=python)
    try:
        return _locked((base, listed, ENGINE), [], lambda _: resolve_listed(base, listed, python))
    except TareaError as error:
        advice = (
            "Nothing was graded. To take another version of a package, add --package "
            "NAME==VERSION. If PyPI has it under another name, correct the list of packages."
        )
        raise SourceError(location, f"{masked(str(error))}\n{advice}") from None


def _locked(
    asked: object,
    packages: Sequence[str],
    resolved: Callable[[Pins | None], Pins],
    lock: Path | None = None,
) -> Pins:
    """The pins that were saved for this request, in `lock` or in the cache, or else new ones."""
    key = hashlib.sha256(repr(asked).encode()).hexdigest()
    heading = f"# Written by Tarea for {key[:16]}. Delete it to resolve `packages` again.\n"
    target, text = cache.folder() / "locks" / key, ""
    for path in (path for path in (target, lock) if path and path.is_file()):
        if (text := path.read_text("utf-8-sig", "replace")).startswith(heading):
            kept = course_pins(path)
            # A file that was cut short lacks some of these.
            if set(map(name_of, (*ENGINE, *packages))) <= kept.names:
                return kept
    pins = resolved(parse(text))
    if lock and os.access(lock.parent, os.W_OK):
        target = lock
    elif lock:
        warning = f"{where(lock)} cannot be written, so other machines may resolve other versions."
        print(warning, file=sys.stderr)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(heading + pins.text, "utf-8")
    return pins


def course_pins(path: Path) -> Pins:
    pins = read_pins(path)
    if pins.python not in PYTHONS:
        raise SourceError(path, f"its Python must be from {PYTHONS[0]} to {PYTHONS[-1]}")
    for line in (*pins.libraries, *pins.support):
        try:
            Requirement(line)
        except InvalidRequirement:
            raise SourceError(path, f"`{line}` is not a pin, such as numpy==2.1.3") from None
    try:
        return replace(pins, indexes=tuple(map(checked_index, pins.indexes)))
    except ValueError as error:
        raise SourceError(path, str(error)) from None


def keep_pins(source: Source) -> Path | None:
    """Give the course its own copy of the kit's pins, so that a newer kit changes no grade."""
    own = source.course_root / PINS
    if own.exists() or not os.access(source.course_root, os.W_OK):
        return None
    own.write_bytes(Course(source.course_root).pins_file.read_bytes())
    return own
