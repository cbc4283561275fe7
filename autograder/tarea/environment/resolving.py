"""From some pins and what an assignment adds, to the pins of every package."""

from collections.abc import Sequence
from dataclasses import replace

from packaging.requirements import Requirement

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
# An Otter zip's tests use none of our comparisons, so they may have any that Python 3.11 runs.
_OLDEST = ("matplotlib>=3.6", "numpy>=1.23.2", "pandas>=1.5", "scikit-learn>=1.1.3", "scipy>=1.9.2")
OTTERS_ENGINE = tuple({name_of(line): line for line in (*ENGINE, *_OLDEST)}.values())


def as_they_are(base: Pins, packages: Sequence[str], python: str) -> Pins | None:
    """The pins, if they hold all that is asked already. That needs no network."""
    pinned = versions_of([*base.libraries, *base.support])
    for line in (*ENGINE, *packages, *base.libraries):
        asked, versions = Requirement(line), pinned.get(name_of(line))
        if line in packages and (asked.extras or asked.url):
            return None
        if not (asked.url or (versions and all(v in asked.specifier for v in versions))):
            return None
    return _sorted_out(base, python, [*base.libraries, *base.support], [*base.libraries, *packages])


def loosened(base: Pins) -> Pins:
    """Such that a library's pin gives way to what is asked, as for someone else's assignment."""
    return replace(
        base,
        libraries=tuple(map(name_of, base.libraries)),
        support=(*base.libraries, *base.support),
    )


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
            return _sorted_out(base, python, lines_of(text), libraries)
        except uv.UvError as error:
            said = error
            if not error.has_no_solution:
                raise TareaError(f"Resolving packages needs a network.\n{error}") from None
    raise TareaError(f"{', '.join(packages) or 'the pins'} cannot be resolved.\n{said}")


def _sorted_out(base: Pins, python: str, lines: Sequence[str], libraries: Sequence[str]) -> Pins:
    names, lines = set(map(name_of, libraries)), sorted(lines)
    return Pins(
        python,
        tuple(line for line in lines if name_of(line) in names),
        tuple(line for line in lines if name_of(line) not in names),
        base.indexes,
    )
