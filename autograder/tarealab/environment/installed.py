"""What the running Python has, against an assignment's pins."""

import importlib
import subprocess
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from tarealab.environment import CannotBuild
from tarealab.environment.building import cached
from tarealab.environment.pins import REQUIREMENTS, UNUSED, Pins, name_of, read_pins, versions_of
from tarealab.feedback.text import tr

_OTTER = "otter-grader"
# IPython is not compared: Colab breaks with another version, and it seldom changes a result.
_UNCOMPARED = "ipython"
_MOST_SHOWN = 3


def check_versions() -> None:
    """Install what Colab lacks, and warn if the versions are not the grader's."""
    try:
        pins = read_pins(Path(REQUIREMENTS))
    except CannotBuild:
        # An author's master and stock Otter's run have no such file.
        return
    if on_colab := "google.colab" in sys.modules:
        _install_missing(pins)
    unused = Path(REQUIREMENTS).read_text("utf-8", "replace").partition(UNUSED)[2].split("\n")[0]
    if line := mismatch(pins, on_colab, unused.split()):
        print(line)


def _install_missing(pins: Pins) -> None:
    """Install what Colab lacks. What it has is left alone, since changing that takes a restart.

    pip would replace such a package, so pip is told to install no dependencies. Each round installs
    those that the packages of the round before turn out to need.
    """
    wanted, waiting = [*pins.libraries, _OTTER], [*pins.libraries, *pins.support]
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps"]
    pip += " ".join(pins.indexes).split()
    while True:
        lacking = {name for name in packages_for(wanted) if not _version(name)}
        if not (missing := [line for line in waiting if name_of(line) in lacking]):
            return
        waiting = [line for line in waiting if line not in missing]
        if subprocess.run([*pip, *missing]).returncode:
            raise CannotBuild(
                tr(
                    es=f"No se pudo instalar {', '.join(missing)}. Ejecuta de nuevo esta celda.",
                    en=f"{', '.join(missing)} could not be installed. Run this cell again.",
                )
            )
        importlib.invalidate_caches()


def packages_for(requirements: Iterable[str]) -> set[str]:
    """Those packages and all that they need, as far as the installed ones tell."""
    # Colab and every assignment's environment have it, but a student's own Python may not.
    from packaging.requirements import Requirement

    pending = [(Requirement(line), "") for line in requirements]
    reached: set[tuple[str, str]] = set()
    while pending:
        asked, under = pending.pop()
        if asked.marker is None or asked.marker.evaluate({"extra": under}):
            for name, extra in {(name_of(asked.name), e) for e in ("", *asked.extras)} - reached:
                reached.add((name, extra))
                with suppress(metadata.PackageNotFoundError):
                    pending += [(Requirement(x), extra) for x in metadata.requires(name) or ()]
    return {name for name, _ in reached}


def differences(pins: Pins) -> dict[str, tuple[str | None, str]]:
    """For Python and each library that differs: the version here, and the grader's."""
    python = "{}.{}".format(*sys.version_info)
    found: dict[str, tuple[str | None, str]] = {}
    if python != pins.python:
        found["Python"] = python, pins.python
    conditional = {name_of(line) for line in pins.libraries if ";" in line}
    for name, pinned in versions_of(pins.libraries).items():
        here, pinned = _version(name), [version.partition("+")[0] for version in pinned]
        is_compared = pinned and name != _UNCOMPARED and (here or name not in conditional)
        if is_compared and here not in pinned:
            found[name] = here, pinned[-1]
    return found


def mismatch(pins: Pins, on_colab: bool = False, unused: Collection[str] = ()) -> str | None:
    """One line that says what differs from the grader, and what to do."""
    if not (found := {name: two for name, two in differences(pins).items() if name not in unused}):
        return None
    if list(found) == ["Python"] and (own := cached(pins)) and own.is_running:
        return own.notice
    none, but = tr(es="ausente", en="missing"), tr(es="y no", en="not")
    told = [f"{name} {here or none}, {but} {theirs}" for name, (here, theirs) in found.items()]
    listed = "; ".join([*told[:_MOST_SHOWN], *(["…"] if told[_MOST_SHOWN:] else [])])
    libraries = " ".join(f"{name}=={found[name][1]}" for name in found if name != "Python")
    if not on_colab:
        advice = tr(
            es="Para usar las suyas, abre el cuaderno con `python start.py`.",
            en="To use its own, open the notebook with `python start.py`.",
        )
    elif libraries:
        advice = tr(
            es=f"Ejecuta `%pip install {libraries}` y reinicia la sesión.",
            en=f"Run `%pip install {libraries}` and restart the session.",
        )
    else:
        advice = tr(
            es=f"Usa solo lo que exista también en Python {pins.python}.",
            en=f"Use only what Python {pins.python} has too.",
        )
    return tr(
        es=f"Tus versiones no son las del corrector ({listed}). {advice}",
        en=f"Your versions are not the grader's ({listed}). {advice}",
    )


def modules_of(packages: set[str]) -> set[str]:
    """The names under which those packages are imported."""
    owners = metadata.packages_distributions()
    return {module for module, names in owners.items() if packages & set(map(name_of, names))}


def _version(name: str) -> str | None:
    try:
        # A local part of the version, such as +cpu, is ignored.
        return metadata.version(name).partition("+")[0]
    except metadata.PackageNotFoundError:
        return None
