"""Build an environment once, and find it again with no network."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from tarealab.environment import CannotBuild, cache, pythons, uv
from tarealab.environment.pins import REQUIREMENTS, Pins
from tarealab.feedback.text import tr

# This file is written last. It holds the version of Python, and then what was installed.
_READY = "tarea-ready"
# These must come as wheels, since compiling them takes an hour or fails.
_COMPILED = ("numpy", "scipy", "pandas", "scikit-learn", "matplotlib", "statsmodels")


@dataclass(frozen=True)
class Environment:
    folder: Path
    declared: str
    version: str

    @property
    def python(self) -> Path:
        return uv.python_of(self.folder)

    @property
    def is_running(self) -> bool:
        return self.folder.samefile(sys.prefix)

    @property
    def notice(self) -> str | None:
        if self.version == self.declared:
            return None
        return tr(
            es=f"Se usa Python {self.version}, porque no se consiguió un {self.declared} o los "
            f"paquetes no lo admiten. Para intentarlo de nuevo, borra {self.folder}.",
            en=f"Using Python {self.version}, as no {self.declared} could be had or the pins have "
            f"no wheels for it. To try again, delete {self.folder}.",
        )


def cached(pins: Pins) -> Environment | None:
    folder = _folder(pins)
    # The link breaks when the Python that it was built on is removed.
    if not ((folder / _READY).is_file() and uv.python_of(folder).exists()):
        return None
    version, *installed = (folder / _READY).read_text("utf-8").split("\n")
    found = Environment(folder, pins.python, version)
    # An environment that has lost a package is built again, unless this process runs in it.
    return found if found.is_running or set(installed) <= set(_installed(folder)) else None


def _installed(folder: Path) -> list[str]:
    homes = [*folder.glob("lib/python*/site-packages"), *folder.glob("Lib/site-packages")]
    return [name for home in homes for name in os.listdir(home) if name != "__pycache__"]


def provide(pins: Pins) -> Environment:
    """The environment of these pins, built now if need be. Raises CannotBuild."""
    if found := cached(pins):
        return found
    try:
        with cache.locked():
            return cached(pins) or _build(pins)
    except (uv.UvError, OSError) as error:
        failed = tr(es="No se pudo preparar el entorno.", en="The environment could not be built.")
        if isinstance(error, uv.UvError):
            failed += tr(es=" La primera vez necesita red.", en=" The first time needs a network.")
        raise CannotBuild(f"{failed}\n{error}") from error


def _folder(pins: Pins) -> Path:
    return cache.folder() / "environments" / pins.digest


def _build(pins: Pins) -> Environment:
    folder, refusals = _folder(pins), []
    title = tr(
        es=f"Preparando Python {pins.python} y las bibliotecas de la tarea. Solo se hace una vez.",
        en=f"Setting up Python {pins.python} and the assignment's libraries. This is done once.",
    )
    print(title, file=sys.stderr, flush=True)
    for version, python in pythons.nearest_first(pins.python):
        try:
            _install(pins, python, folder)
            break
        except uv.UvError as error:
            shutil.rmtree(folder, ignore_errors=True)
            if not error.has_no_solution:
                raise
            refusals.append(f"Python {version}: {error}")
    else:
        advice = tr(
            es=f"Ningún Python de este equipo admite los paquetes. Instala el {pins.python}.",
            en=f"No Python on this machine takes the pins. Install Python {pins.python}.",
        )
        raise CannotBuild("\n".join([advice, *refusals[:1]]))
    (folder / f"{_READY}.part").write_text("\n".join([version, *_installed(folder)]), "utf-8")
    (folder / f"{_READY}.part").replace(folder / _READY)
    environment = Environment(folder, pins.python, version)
    if environment.notice:
        print(environment.notice, file=sys.stderr)
    return environment


def _install(pins: Pins, python: str, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    uv.run("venv", "--no-project", "--allow-existing", "--python", python, folder)
    uv.run(
        *("pip", "install", "--python", folder, "-r", REQUIREMENTS),
        *(f"--only-binary={name}" for name in _COMPILED),
        requirements=pins.text.splitlines(),
        # The bytecode is compiled now, since a confined process cannot save it.
        variables={"UV_COMPILE_BYTECODE": os.environ.get("UV_COMPILE_BYTECODE", "1")},
        show_progress=True,
    )
