"""The Python and packages that an environment.yml or a requirements.txt lists, as pip has them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

import yaml
from packaging.requirements import InvalidRequirement, Requirement

from tarea.environment.dating import month_of
from tarea.errors import TareaError
from tarealab.environment.pins import PYTHONS, lines_of, name_of

_REQUIREMENTS, _ENVIRONMENT = "requirements.txt", "environment.yml"
_REMEDY = " (remove that line, and give any package of PyPI's that replaces it with --package)"
# These packages run notebooks or make PDFs. The kit has its own, or needs none.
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
# These conda packages are programs, and PyPI's packages of the same names are something else.
_PROGRAMS = re.compile(r"r|r-.*|graphviz|ffmpeg|openjdk|nodejs|cudatoolkit|gcc.*|gxx.*|.*-compiler")
# A conda line is like `channel::name=version=build`, or `name >=version`.
_CONDA = re.compile(r"(?:.*::)?([\w.-]+)\s*(?:(==?)?\s*([^\s=][^\s]*?)(?:[= ][a-z*]\S*)?)?")


@dataclass
class Listed:
    python: str | None = None
    packages: list[str] = field(default_factory=list)
    # The packages that were asked of conda. PyPI's of the same name count only if they have wheels.
    from_conda: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    # The versions of Otter and Python that it names, which are evidence of its date.
    versions: dict[str, tuple[int, int]] = field(default_factory=dict)
    # The month that an older zip dates from, and the evidence for it.
    dated: tuple[date, str] | None = None
    # The packages of --package. Each replaces the listed one of the same name.
    added: list[str] = field(default_factory=list)


def read_listed(files: Mapping[str, bytes], packed: date | None = None) -> Listed:
    """What these files list. `packed` is their date, if they come from a zip."""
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
    listed.dated = month_of(packed, listed.versions.get("otter"), listed.versions.get("python"))
    return listed


def masked(text: str) -> str:
    """The text without the user, password and query of any address in it."""
    return re.sub(r"(?<=://)[^/\s]+@|(?<=\?)[^\s`]+", "…", text)


def _dependencies(data: bytes) -> list[object]:
    try:
        document = yaml.safe_load(data) or {}
    except yaml.YAMLError as error:
        # The parser's own message quotes the text, which may hold a password.
        line = re.findall(r", line \d+", str(error))[-1:]
        raise TareaError(f"{_ENVIRONMENT}{''.join(line)} is not valid YAML. Correct it") from None
    found = document.get("dependencies") or [] if isinstance(document, dict) else None
    if not isinstance(found, list):
        raise TareaError(
            f"{_ENVIRONMENT} has no list of `dependencies`. Add one, or remove the file"
        )
    return found


def _add_conda(listed: Listed, line: str) -> None:
    match = _CONDA.fullmatch(line)
    if match is None or _PROGRAMS.fullmatch(name := name_of(match[1])):
        listed.refused.append(
            f"the conda package `{masked(line)}`, which pip cannot install{_REMEDY}"
        )
        return
    equals, version = match[2], match[3] or ""
    if name == "python":
        listed.python = next((each for each in PYTHONS if version.startswith(each)), None)
        _note_version(listed, "python", line)
        return
    if version[:1].isdigit():
        # To conda, `=1.26` is any 1.26.
        version = f"=={version}" + ".*" * (equals != "==" and not version.endswith("*"))
    name = _ON_PYPI.get(name, name)
    listed.from_conda.append(name)
    _add(listed, name + version.removeprefix("*"))


def _note_version(listed: Listed, tool: str, line: str) -> None:
    if exact := re.search(r"(?<![<>!=])[=~]=? *(\d{1,2})\.(\d{1,2})", line):
        listed.versions[tool] = int(exact[1]), int(exact[2])


def _add(listed: Listed, line: str) -> None:
    if "otter-grader" in line:
        _note_version(listed, "otter", line)
    if _TOOLS.fullmatch(name_of(line)) or "otter-grader" in line:
        return
    try:
        # Otter 3 listed it under a name that PyPI has since withdrawn.
        requirement = str(Requirement("scikit-learn" if name_of(line) == "sklearn" else line))
    except InvalidRequirement:
        listed.refused.append(f"`{masked(line)}`, which is not like `numpy==2.2.6`{_REMEDY}")
    else:
        listed.packages += [] if requirement in listed.packages else [requirement]
