"""An assignment's pins: its course's, with what `packages:` and `python:` change."""

import hashlib
import os
import sys
from dataclasses import replace
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from tarea.course.catalogue import PINS, Course, Source, shipped_course
from tarea.course.settings import checked_index, read_manifest
from tarea.course.slips import Slip, where
from tarea.environment.listed import Listed, masked
from tarea.environment.resolving import ENGINE, as_they_are, resolve, resolve_listed
from tarea.errors import TareaError
from tarealab.environment import cache
from tarealab.environment.pins import (
    PYTHONS,
    Pins,
    indexes_in,
    name_of,
    parse,
    read_pins,
    without_indexes,
)

LOCK = "packages.lock"


def pins_of(source: Source) -> Pins:
    """What has to be resolved is resolved once, and kept beside assignment.yml."""
    manifest_file = source.folder / "assignment.yml"
    pins_file = Course(source.course_root).pins_file
    manifest, base = read_manifest(manifest_file), course_pins(pins_file)
    python = manifest.python or base.python
    base = replace(base, indexes=indexes_in([*manifest.packages, *base.indexes]))
    packages = list(without_indexes(manifest.packages))
    if pins := as_they_are(base, packages, python):
        return pins
    asked = hashlib.sha256(
        repr((base, packages, python, ENGINE, *base.indexes)).encode()
    ).hexdigest()
    heading = f"# Written by Tarea for {asked[:16]}. Delete it to resolve `packages` again.\n"
    lock, text = source.folder / LOCK, ""
    elsewhere = cache.folder() / "locks" / asked
    for path in filter(Path.is_file, (elsewhere, lock)):
        if (text := path.read_text("utf-8-sig", "replace")).startswith(heading):
            kept = course_pins(path)
            # Unless it was cut short.
            if set(map(name_of, (*ENGINE, *packages))) <= kept.names:
                return kept
    try:
        pins = resolve(base, packages, python, parse(text))
    except TareaError as error:
        raise Slip(where(manifest_file) if manifest.packages else pins_file, str(error)) from None
    target = lock if os.access(source.folder, os.W_OK) else elsewhere
    if target != lock:
        print(
            f"{where(lock)} cannot be written, so other machines may resolve other versions.",
            file=sys.stderr,
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(heading + pins.text, "utf-8")
    return pins


def pins_for_listed(listed: Listed, place: Path) -> Pins:
    """For an Otter zip or an nbgrader assignment. They are resolved once on this machine."""
    base = course_pins(shipped_course().pins_file)
    # The oldest Python is the one that runs the most releases of earlier years.
    python = listed.python or (PYTHONS[0] if listed.dated else base.python)
    # With the kit's own libraries, so that asking for one of its support changes no environment.
    if not listed.dated and as_they_are(base, [*listed.packages, *listed.added], python):
        return replace(base, python=python)
    asked = hashlib.sha256(repr((base, listed, python, ENGINE)).encode()).hexdigest()
    lock = cache.folder() / "locks" / asked
    if not lock.is_file():
        try:
            pins = resolve_listed(base, listed, python)
        except TareaError as error:
            advice = (
                "Nothing was graded. To take another version of a package, add --package "
                "NAME==VERSION. If PyPI has it under another name, correct the list of packages."
            )
            raise Slip(place, f"{masked(str(error))}\n{advice}") from None
        lock.parent.mkdir(parents=True, exist_ok=True)
        lock.with_suffix(".part").write_text(pins.text, "utf-8")
        lock.with_suffix(".part").replace(lock)
    return course_pins(lock)


def course_pins(path: Path) -> Pins:
    pins = read_pins(path)
    if pins.python not in PYTHONS:
        raise Slip(path, f"its Python must be from {PYTHONS[0]} to {PYTHONS[-1]}")
    for line in (*pins.libraries, *pins.support):
        try:
            Requirement(line)
        except InvalidRequirement:
            raise Slip(path, f"`{line}` is not a pin, such as numpy==2.1.3") from None
    try:
        return replace(pins, indexes=tuple(map(checked_index, pins.indexes)))
    except ValueError as error:
        raise Slip(path, str(error)) from None


def keep_pins(source: Source) -> Path | None:
    """Give the course its own copy of the kit's pins, so that a newer kit changes no grade."""
    own = source.course_root / PINS
    if own.exists() or not os.access(source.course_root, os.W_OK):
        return None
    own.write_bytes(Course(source.course_root).pins_file.read_bytes())
    return own
