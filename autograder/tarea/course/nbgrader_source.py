"""Read an assignment's folder in nbgrader's `source/`. Nothing in it is run here."""

import json
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from tarea.course.faults import SourceError
from tarea.course.nbgrader_config import Config, read_config
from tarea.course.otter_zip import MOST_BYTES, OtterZip, bare_outline
from tarea.environment.listed import read_listed
from tarea.records import Bundle, Cell, Guide, OtterTerms, Settings, WrittenQuestion
from tarealab.feedback.text import as_text

_AUTOTEST = re.compile(r"^\s*###\s*(HASHED\s+)?AUTOTEST\b", re.MULTILINE)
# Seconds for a cell, where the course sets no limit.
_LONGEST = 600


class _Role(BaseModel):
    """A cell's `nbgrader` metadata. Schemas 1 to 3 agree on all of this."""

    grade_id: str | None = None
    grade: bool = False
    solution: bool = False
    locked: bool = False
    task: bool = False
    points: Annotated[float, Field(ge=0, allow_inf_nan=False)] | Literal["", None] = None


def is_nbgraders(folder: Path) -> bool:
    return any(b'"grade_id"' in path.read_bytes() for path in _notebooks(folder))


def read_nbgrader(folder: Path) -> OtterZip:
    if not is_nbgraders(folder):
        raise SourceError(
            folder, "it has no notebook of nbgrader's. Give one folder, such as source/ps1"
        )
    (config, notices), name = read_config(folder), folder.resolve().name
    files = _support_files(folder, config.ignore, config.exclude_overwriting.get(name, []))
    notebooks = {path.stem: path for path in _notebooks(folder)}
    bundle = Bundle(
        outline=bare_outline(name, Settings()),
        templates={stem: [] for stem in notebooks},
        solution="",
        tests={},
        files=files,
        limits={"timeout": config.timeout if config.timeout and config.timeout > 0 else _LONGEST},
    )
    for stem, path in notebooks.items():
        for each in map(Path, filter(None, [config.header, str(path), config.footer])):
            for cell, role in _cells(each):
                _add(bundle, stem, cell, role, config, each)
    listed = read_listed(files)
    if listed.refused:
        raise SourceError(
            folder, f"Tarea cannot obey {'; '.join(listed.refused)}. Nothing was graded"
        )
    # nose itself does not run on today's Python, and pynose provides it under the same name.
    listed.packages = [line for line in listed.packages if not re.match(r"(nose|nbgrader)\b", line)]
    code = [*bundle.tests.values(), *(cell.source for c in bundle.templates.values() for cell in c)]
    code += [data.decode(errors="replace") for path, data in files.items() if path.endswith(".py")]
    listed.packages += ["pynose"] * any(re.search(r"(from|import) nose\b", text) for text in code)
    bundle.otter = OtterTerms(assignment=name)
    if folder.resolve().parent.name == "release":
        notices.append(
            f"{folder} is the students' version, with no hidden test. Give source/{name}."
        )
    return OtterZip(folder, bundle, listed, notices)


def _notebooks(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*.ipynb") if path.is_file())


def _support_files(folder: Path, ignore: list[str], students_own: list[str]) -> dict[str, bytes]:
    """The files that replace a student's copies.

    One that students must write themselves is left out, since it may hold the solution.
    """
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    kept = {
        name: path
        for name, path in paths.items()
        if path.is_file() and path.suffix != ".ipynb" and name not in students_own
        if not any(
            fnmatch(part, each) for part in name.split("/") for each in ignore + students_own
        )
    }
    if sum(path.stat().st_size for path in kept.values()) > MOST_BYTES:
        raise SourceError(folder, f"its files are over the limit of {MOST_BYTES // 2**20} MB")
    return {name: path.read_bytes() for name, path in kept.items()}


def _cells(path: Path) -> Iterator[tuple[Cell, _Role]]:
    try:
        document: Any = json.loads(path.read_bytes())
        about = document.get("metadata", {})
        kernel = about.get("kernelspec", {}).get("language")
        language = kernel or about.get("language_info", {}).get("name") or "python"
        if not language.lower().startswith(("python", "ipython")):
            raise SourceError(
                path, f"it is in {language}, and Tarea runs only Python. Keep to nbgrader"
            )
        for stored in document["cells"]:
            role = _Role.model_validate(stored.get("metadata", {}).get("nbgrader", {}))
            kind: Literal["code", "markdown", "raw"] = stored["cell_type"]
            source = "".join(stored["source"]).replace("\r\n", "\n")
            is_named = role.grade or role.solution or role.locked or role.task
            yield Cell(kind=kind, source=source, grade_id=is_named * (role.grade_id or "")), role
    except ValidationError as error:
        raise SourceError(path, f"a cell's `{error.errors()[0]['loc'][0]}` is not valid") from None
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise SourceError(path, "it cannot be read as a notebook") from None


def _add(
    bundle: Bundle, notebook: str, cell: Cell, role: _Role, config: Config, path: Path
) -> None:
    """Add the cell as `nbgrader generate_assignment` releases it, and the question that it is."""
    template, name = bundle.templates[notebook], bundle.cell_name(notebook, cell)
    if cell.kind == "code" and _AUTOTEST.search(cell.source):
        raise SourceError(
            path,
            "it uses AUTOTEST, whose tests only nbgrader can write. Run `nbgrader "
            "generate_assignment --source_with_tests`, and give the folder in source_with_tests/",
        )
    if (role.grade or role.task) and not cell.grade_id:
        raise SourceError(path, f"cell {len(template) + 1} has points, and needs an id")
    if cell.grade_id and any(other.grade_id == cell.grade_id for other in template):
        raise SourceError(path, f"two cells have the id {cell.grade_id}. Give one of them another")
    stub = config.code_stub if cell.kind == "code" else config.text_stub
    stub = stub if isinstance(stub, str) else stub.get("python", "")
    solution = config.begin_solution_delimeter, config.end_solution_delimeter
    whole, model = _without(cell.source, *solution, path, stub)
    if role.solution and solution[0] not in cell.source:
        whole, model = stub, cell.source
    marking = config.begin_mark_scheme_delimeter, config.end_mark_scheme_delimeter
    whole, scheme = _without(whole, *marking, path)
    visible, _ = _without(whole, config.begin_test_delimeter, config.end_test_delimeter, path)
    cell.is_locked = bool(cell.grade_id) and not role.solution
    is_test = role.grade and not role.task
    # A locked cell with a hidden part is run as a test too, so that no student can read that part.
    if cell.is_locked and cell.kind == "code" and (is_test or visible != whole):
        bundle.tests[name], cell.points = whole, role.grade * (role.points or 0.0)
    elif (role.grade or role.task) and role.points:
        prose = (c for c in template if c.kind == "markdown" and (c.is_locked or not c.grade_id))
        prompt = visible if role.task else ["", *(c.source for c in prose)][-1]
        question = WrittenQuestion(name=name, prompt=as_text(prompt), points=role.points)
        bundle.outline.written.append(question)
        model = f"```python\n{model}\n```" if model and cell.kind == "code" else model
        if model := f"{model}\n\n{scheme}".strip():
            bundle.guides[name] = Guide(model_answer=as_text(model))
    template.append(cell.model_copy(update={"source": visible}))


def _without(source: str, begin: str, end: str, path: Path, stub: str = "") -> tuple[str, str]:
    """The text with the stub in place of each region between two such lines, and those regions."""
    kept: list[str] = []
    cut: list[str] = []
    is_inside = False
    for line in source.split("\n"):
        if begin in line:
            indent = line.removesuffix(line.lstrip())
            kept += [indent + each for each in stub.splitlines()]
            is_inside = True
        elif end in line:
            is_inside = False
        else:
            (cut if is_inside else kept).append(line)
    if is_inside:
        raise SourceError(path, f"a cell has `{begin}` with no `{end}` below it")
    return "\n".join(kept), "\n".join(cut)
