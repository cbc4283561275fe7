"""Resolve a course's pins and an assignment's packages into a pin for every package."""

from collections.abc import Sequence
from datetime import date

from packaging.requirements import Requirement

from tarea.environment.dating import days_to_try
from tarea.environment.listed import Listed
from tarea.errors import TareaError
from tarealab.environment import uv
from tarealab.environment.pins import PYTHONS, REQUIREMENTS, Pins, lines_of, name_of, versions_of

# What the judge and a student's process need, beside the libraries.
ENGINE = (
    "otter-grader==7.0.0",
    "click>=8.1.7",
    "ipykernel>=6.17",
    "ipython>=7.34",
    "matplotlib>=3.8",
    "numpy>=1.26",
    "pandas>=2.1",
    "pillow>=10",
    "psutil>=5.9",
    "py-landlock>=0.1.1,<0.2; sys_platform == 'linux'",
    "pydantic>=2.7",
    "pyseccomp>=0.1.2; sys_platform == 'linux'",
    "pyyaml>=6",
    "scikit-learn>=1.5",
    "scipy>=1.11",
    "threadpoolctl>=3.1",
    "wrapt>=1.14",
)
# An Otter zip's tests use none of our comparisons, so any release for Python 3.11 will do.
_OLDEST = ("matplotlib>=3.6", "numpy>=1.23.2", "pandas>=1.5", "scikit-learn>=1.1.3", "scipy>=1.9.2")
_OTTERS_ENGINE = tuple({name_of(line): line for line in (*ENGINE, *_OLDEST)}.values())
# The engine's own tools keep their default versions. Pillow, for one, opens students' pictures.
_NEVER_DATED = {*map(name_of, ENGINE)} - {*map(name_of, _OLDEST)}


class _NoSolution(Exception):
    """The packages cannot be had together. The message is uv's."""


def already_pinned(base: Pins, packages: Sequence[str], python: str) -> Pins | None:
    """The pins, if they hold all that is asked already. That needs no network."""
    pinned = versions_of([*base.libraries, *base.support])
    for line in (*ENGINE, *packages, *base.libraries):
        asked, versions = Requirement(line), pinned.get(name_of(line))
        if line in packages and (asked.extras or asked.url):
            return None
        if not (asked.url or (versions and all(v in asked.specifier for v in versions))):
            return None
    return _as_pins(base, python, [*base.libraries, *base.support], [*base.libraries, *packages])


def resolve_listed(base: Pins, listed: Listed, python: str) -> Pins:
    """The pins for a zip. What it does not pin is as in its day, or else as in `base`."""
    names = [*map(name_of, base.libraries)]
    wheels, added = [*names, *listed.from_conda], {*map(name_of, listed.added)}
    own = [line for line in listed.packages if name_of(line) not in added]

    def can_have(lines: Sequence[str], as_wheels: Sequence[str]) -> bool:
        return bool(_newest([*lines, *_OTTERS_ENGINE], python, as_wheels))

    if not can_have(own, wheels):
        # A version that is too old for this Python or for the engine is unpinned.
        own = [line if can_have([line], [name_of(line)]) else name_of(line) for line in own]
    packages = [*own, *listed.added]
    of_its_day = _of_the_day(names, packages, python, listed.dated[0]) if listed.dated else []
    # A pin under `support` is only a preference.
    preferred = {name_of(line): line for line in (*base.libraries, *of_its_day)}
    support = [line for line in base.support if name_of(line) not in preferred]
    loose = Pins(python, tuple(names), (*support, *preferred.values()))
    return resolve(loose, packages, python, engine=_OTTERS_ENGINE, wheels=wheels)


def _of_the_day(
    names: Sequence[str], packages: Sequence[str], python: str, month: date
) -> list[str]:
    """The newest releases of that month, or of the first later one that has a pinned library."""
    # Packages of that time often import setuptools without saying so, as conda always had it.
    libraries = [*names, "setuptools", *(line for line in packages if name_of(line) in names)]
    for day in days_to_try(month, python):
        for asked in ([*libraries, *packages], libraries):
            if found := _newest(asked, python, names, f"--exclude-newer={day}"):
                return [line for line in found if name_of(line) not in _NEVER_DATED]
    return []


def _newest(asked: Sequence[str], python: str, wheels: Sequence[str], *options: str) -> list[str]:
    """The newest pins that satisfy these lines, or none if they cannot be had together."""
    try:
        return _compile(asked, python, wheels, ["--python-platform=linux", *options])
    except _NoSolution:
        return []


def resolve(
    base: Pins,
    packages: Sequence[str],
    python: str,
    earlier: Pins | None = None,
    *,
    engine: Sequence[str] = ENGINE,
    wheels: Sequence[str] = (),
) -> Pins:
    """The pins for every system. What need not move stays as in `base`, or else as in `earlier`.

    `wheels` are the packages that are never built from source.
    """
    changed = {name_of(line) for line in packages if Requirement(line).specifier or "@" in line}
    libraries = [*(line for line in base.libraries if name_of(line) not in changed), *packages]
    versions: dict[str, list[str]] = {}
    for pins in filter(None, [earlier, base]):
        versions |= versions_of([*pins.libraries, *pins.support])
    preferred = [f"{name}=={version}" for name in versions for version in versions[name]]
    asked = [*base.indexes, *libraries, *engine]
    # uv keeps the versions that it finds in its output file, where it can.
    options = ["--output-file", uv.PREFERRED, "--universal", "--fork-strategy=fewest"]
    options += ["--no-strip-extras"]
    # Pins that also suit older Pythons let one of those stand in for the declared one.
    for oldest in [*(version for version in PYTHONS if version < python), python]:
        try:
            lines = _compile(asked, oldest, wheels, options, preferred)
            return _as_pins(base, python, lines, libraries)
        except _NoSolution as error:
            said = error
    raise TareaError(f"{', '.join(packages) or 'the pins'} cannot be resolved.\n{said}")


def _compile(
    asked: Sequence[str],
    python: str,
    wheels: Sequence[str],
    options: Sequence[str],
    preferred: Sequence[str] = (),
) -> list[str]:
    """The pins that `uv pip compile` finds."""
    arguments = ["pip", "compile", REQUIREMENTS, "--python-version", python, *options]
    arguments += ["--no-python-downloads", *(f"--only-binary={name}" for name in wheels)]
    try:
        return list(lines_of(uv.run(*arguments, requirements=asked, preferred=preferred)))
    except uv.UvError as error:
        if error.has_no_solution or "Failed to build" in str(error):
            raise _NoSolution(error) from None
        raise TareaError(f"Resolving packages needs a network.\n{error}") from None


def _as_pins(base: Pins, python: str, lines: Sequence[str], libraries: Sequence[str]) -> Pins:
    names, lines = set(map(name_of, libraries)), sorted(lines)
    return Pins(
        python,
        tuple(line for line in lines if name_of(line) in names),
        tuple(line for line in lines if name_of(line) not in names),
        base.indexes,
    )
