"""Start a lecturer's own assignment from a small one that works."""

import re
from collections.abc import Sequence
from pathlib import Path

import jinja2

from tarea.course.catalogue import CONFIG, SOLUTIONS, Source, shipped_course
from tarea.course.pins import keep_pins
from tarea.course.settings import read_manifest
from tarea.errors import TareaError
from tarea.kit import contents, write_files
from tarea.markup import START_CALL


def create(course: Path, name: str, languages: Sequence[str], model: Source | None = None) -> Path:
    """Write a new assignment's folder, as a copy of `model` or else of a small homework."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name):
        raise TareaError("A name has only letters without accents, digits, - and _.")
    folder = course / SOLUTIONS / name
    if folder.exists():
        raise TareaError(f"{folder} exists already.")
    data = _data_of(model, course) if model else {}
    write_files(folder, _copy_of(model, name) if model else _starter(languages))
    write_files(course, data)
    if not (course / CONFIG).exists():
        write_files(course, {CONFIG: (shipped_course().root / CONFIG).read_bytes()})
    keep_pins(Source(name, course))
    return folder


def _starter(languages: Sequence[str]) -> dict[str, bytes]:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("tarea.authoring", "starter"),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    return {
        each.removesuffix(".jinja"): templates.get_template(each)
        .render(languages=languages)
        .encode()
        for each in templates.list_templates(extensions=["jinja"])
    }


def _copy_of(model: Source, name: str) -> dict[str, bytes]:
    start = START_CALL.partition(",")[0]
    old, new = (start.format(name=each).encode() for each in (model.name, name))
    return {
        path.partition("/")[2]: data.replace(old, new)
        for path, data in contents(model.folder).items()
    }


def _data_of(model: Source, course: Path) -> dict[str, bytes]:
    manifest = read_manifest(model.manifest)
    names = (f"data/{name}" for name in manifest.data + manifest.hidden_data)
    files = {name: (model.course_root / name).read_bytes() for name in names}
    for name, content in files.items():
        if (course / name).exists() and (course / name).read_bytes() != content:
            raise TareaError(
                f"{model.name} needs {name}, and your course has another file of that name."
            )
    # The data's README is copied too, since it has the credit and the licence.
    credit = model.course_root / "data/README.md"
    if files and credit.is_file() and not (course / "data/README.md").exists():
        files["data/README.md"] = credit.read_bytes()
    return files
