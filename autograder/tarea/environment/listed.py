"""The Python and packages that an environment.yml or a requirements.txt lists, as pip has them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import yaml
from packaging.requirements import InvalidRequirement, Requirement

from tarea.errors import TareaError
from tarealab.environment.pins import PYTHONS, lines_of, name_of

_REQUIREMENTS, _ENVIRONMENT = "requirements.txt", "environment.yml"
# They run notebooks or make PDFs. The kit has its own, or no need.
_TOOLS = re.compile(
    r"otter-grader|pip|setuptools|wheel|nb-conda(-kernels)?|nbconvert|nbformat|nbclient|notebook"
    r"|jupyter(lab|-server|-client|-core)?|ipykernel|ipython|tornado|pandoc|playwright"
)
_ON_PYPI = {
    "matplotlib-base": "matplotlib",
    "seaborn-base": "seaborn",
    "pytorch": "torch",
    "pytorch-cpu": "torch",
    "opencv": "opencv-python-headless",
    "py-opencv": "opencv-python-headless",
    "py-xgboost": "xgboost",
    "pytables": "tables",
    "python-graphviz": "graphviz",
}
# Programs, whose namesakes on PyPI are something else.
_PROGRAMS = re.compile(r"r|r-.*|graphviz|ffmpeg|openjdk|nodejs|cudatoolkit|gcc.*|gxx.*|.*-compiler")
# `channel::name=version=build`, or `name >=version`.
_CONDA = re.compile(r"(?:.*::)?([\w.-]+)\s*(?:(==?)?\s*([^\s=][^\s]*?)(?:[= ][a-z*]\S*)?)?")


@dataclass
class Listed:
    python: str | None = None
    packages: list[str] = field(default_factory=list)
    # Those that were asked of conda. A namesake with no wheel is not taken for one.
    from_conda: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def read_listed(files: Mapping[str, bytes]) -> Listed:
    listed = Listed()
    pip = list(lines_of(files.get(_REQUIREMENTS, b"").decode("utf-8-sig", "replace")))
    for item in _dependencies(files.get(_ENVIRONMENT, b"")):
        if isinstance(item, dict):
            pip += lines_of("\n".join(map(str, item.get("pip") or [])))
        else:
            _add_conda(listed, str(item).strip())
    for line in pip:
        if not re.fullmatch(rf"-r\s*(\S*[/:])?{_REQUIREMENTS}", line):
            _add(listed, line)
    return listed


def _dependencies(data: bytes) -> list[object]:
    try:
        document = yaml.safe_load(data) or {}
    except yaml.YAMLError as error:
        raise TareaError(f"{_ENVIRONMENT} is not valid YAML: {error}") from None
    found = document.get("dependencies") or [] if isinstance(document, dict) else None
    if not isinstance(found, list):
        raise TareaError(f"{_ENVIRONMENT} has no list of `dependencies`")
    return found


def _add_conda(listed: Listed, line: str) -> None:
    match = _CONDA.fullmatch(line)
    if match is None or _PROGRAMS.fullmatch(name := name_of(match[1])):
        listed.refused.append(f"the conda package `{line}`, which pip cannot install")
        return
    equals, version = match[2], match[3] or ""
    if name == "python":
        _set_python(listed, version)
        return
    if version[:1].isdigit():
        # To conda, `=1.26` is any 1.26.
        version = f"=={version}" + ".*" * (equals != "==" and not version.endswith("*"))
    name = _ON_PYPI.get(name, name)
    listed.from_conda.append(name)
    _add(listed, name + version.removeprefix("*"))


def _set_python(listed: Listed, version: str) -> None:
    exact = re.match(r"\d+\.\d+", version)
    if exact and exact[0] in PYTHONS:
        listed.python = exact[0]
    elif exact:
        listed.notices.append(
            f"The zip asks for Python {exact[0]}. Tarea runs {PYTHONS[0]} to {PYTHONS[-1]}, and "
            "uses its default or the nearest that takes the packages."
        )


def _add(listed: Listed, line: str) -> None:
    if _TOOLS.fullmatch(name_of(line)) or "otter-grader" in line:
        return
    try:
        # Otter 3 listed it under a name that PyPI has since withdrawn.
        requirement = str(Requirement("scikit-learn" if name_of(line) == "sklearn" else line))
    except InvalidRequirement:
        listed.refused.append(f"`{line}`, which is not like `networkx` or `numpy==2.2.6`")
    else:
        listed.packages += [] if requirement in listed.packages else [requirement]
