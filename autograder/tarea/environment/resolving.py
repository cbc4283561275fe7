"""Resolve a course's pins and an assignment's packages into a pin for every package."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from packaging.requirements import Requirement

from tarea.environment.dating import days_to_try
from tarea.environment.listed import Listed
from tarea.errors import TareaError
from tarealab.environment import uv
from tarealab.environment.pins import PYTHONS, Pins, lines_of, name_of, versions_of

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
        options = (f"--only-binary={name}" for name in as_wheels)
        return bool(_newest([*lines, *_OTTERS_ENGINE], python, *options))

    if not can_have(own, wheels):
        # A version that is too old for this Python or for the engine gives way.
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
        options = [f"--exclude-newer={day}", *(f"--only-binary={name}" for name in names)]
        for asked in ([*libraries, *packages], libraries):
            if found := _newest(asked, python, *options):
                return [line for line in found if name_of(line) not in _NEVER_DATED]
    return []


def _newest(lines: Sequence[str], python: str, *options: str) -> Sequence[str]:
    """The newest pins that satisfy these lines, or none if they cannot be had together."""
    arguments = ["pip", "compile", "asked.in", "--python-version", python, "--no-python-downloads"]
    files = {"asked.in": "\n".join(lines), **uv.overriding(lines)}
    try:
        return lines_of(uv.run(*arguments, "--python-platform=linux", *options, files=files))
    except uv.UvError as error:
        if "Failed to build" not in str(error) and not error.has_no_solution:
            raise TareaError(f"Resolving packages needs a network.\n{error}") from None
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
    """For every system. Whatever need not move stays as in `base`, or else as it was `earlier`.

    `wheels` are the packages that are never built from source.
    """
    changed = {name_of(line) for line in packages if Requirement(line).specifier or "@" in line}
    libraries = [*(line for line in base.libraries if name_of(line) not in changed), *packages]
    preferred: dict[str, list[str]] = {}
    for pins in (earlier or replace(base, libraries=(), support=()), base):
        preferred |= versions_of([*pins.libraries, *pins.support])
    files = {
        "asked.in": "\n".join([*base.indexes, *libraries, *engine]),
        "pins.txt": "".join(f"{name}=={v}\n" for name in preferred for v in preferred[name]),
        **uv.overriding([*libraries, *engine]),
    }
    # Pins that also suit older Pythons let one of those stand in for the declared one.
    for oldest in [*(version for version in PYTHONS if version < python), python]:
        try:
            text = uv.run(
                *("pip", "compile", "asked.in", "--output-file", "pins.txt", "--universal"),
                *("--python-version", oldest, "--fork-strategy", "fewest", "--no-strip-extras"),
                "--no-python-downloads",
                *(f"--only-binary={name}" for name in wheels),
                files=files,
            )
            return _as_pins(base, python, lines_of(text), libraries)
        except uv.UvError as error:
            said = error
            if not error.has_no_solution:
                raise TareaError(f"Resolving packages needs a network.\n{error}") from None
    raise TareaError(f"{', '.join(packages) or 'the pins'} cannot be resolved.\n{said}")


def _as_pins(base: Pins, python: str, lines: Sequence[str], libraries: Sequence[str]) -> Pins:
    names, lines = set(map(name_of, libraries)), sorted(lines)
    return Pins(
        python,
        tuple(line for line in lines if name_of(line) in names),
        tuple(line for line in lines if name_of(line) not in names),
        base.indexes,
    )
