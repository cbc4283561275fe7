"""What the running Python has, against an assignment's pins."""

from __future__ import annotations

import importlib
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from tarealab.environment import CannotBuild
from tarealab.environment.building import cached
from tarealab.environment.pins import REQUIREMENTS, Pins, name_of, read_pins, versions_of
from tarealab.text import tr

_OTTER = "otter-grader"
# Colab's runtime breaks with any other, and it seldom changes a result.
_UNCOMPARED = "ipython"
_MOST_SHOWN = 3


def settle_in() -> None:
    """In the first cell: install what Colab lacks, and say if the versions are not the grader's."""
    try:
        pins = read_pins(Path(REQUIREMENTS))
    except CannotBuild:
        # It is an author's master, or stock Otter's run.
        return
    if on_colab := "google.colab" in sys.modules:
        _install_missing(pins)
    if line := mismatch(pins, on_colab):
        print(line)


def _install_missing(pins: Pins) -> None:
    """What Colab has already is left alone, since changing that takes a restart."""
    wanted = [*pins.libraries, *(line for line in pins.support if name_of(line) == _OTTER)]
    if missing := [line for line in wanted if "[" in line or not _version(name_of(line))]:
        if subprocess.run([sys.executable, "-m", "pip", "install", "-q", *missing]).returncode:
            raise CannotBuild(
                tr(
                    es=f"No se pudo instalar {', '.join(missing)}. Ejecuta de nuevo esta celda.",
                    en=f"{', '.join(missing)} could not be installed. Run this cell again.",
                )
            )
        importlib.invalidate_caches()


def differences(pins: Pins) -> dict[str, tuple[str | None, str]]:
    """For Python and each library that differs: the version here, and the grader's."""
    python = "{}.{}".format(*sys.version_info)
    found: dict[str, tuple[str | None, str]] = {}
    if python != pins.python:
        found["Python"] = python, pins.python
    conditional = {name_of(line) for line in pins.libraries if ";" in line}
    for name, pinned in versions_of(pins.libraries).items():
        here = _version(name)
        is_compared = pinned and name != _UNCOMPARED and (here or name not in conditional)
        if is_compared and here not in pinned:
            found[name] = here, pinned[-1]
    return found


def mismatch(pins: Pins, on_colab: bool = False) -> str | None:
    """One line that says what differs from the grader, and what to do."""
    if not (found := differences(pins)):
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
        # Without a local part, such as +cpu.
        return metadata.version(name).partition("+")[0]
    except metadata.PackageNotFoundError:
        return None
