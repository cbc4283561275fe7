"""Start a lecturer's own assignment from a small one that works."""

import re
from collections.abc import Sequence
from pathlib import Path

import jinja2

from tarea.course.catalogue import CONFIG, PINS, SOLUTIONS, shipped_course
from tarea.errors import TareaError
from tarea.kit import write_files


def create(course: Path, name: str, languages: Sequence[str]) -> Path:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name):
        raise TareaError("A name has only letters without accents, digits, - and _.")
    folder = course / SOLUTIONS / name
    if folder.exists():
        raise TareaError(f"{folder} exists already.")
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("tarea.authoring", "starter"),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    contents = {
        template.removesuffix(".jinja"): templates.get_template(template)
        .render(name=name, languages=languages)
        .encode()
        for template in templates.list_templates(extensions=["jinja"])
    }
    write_files(folder, contents)
    for shared in (CONFIG, PINS):
        if not (course / shared).exists():
            write_files(course, {shared: (shipped_course().root / shared).read_bytes()})
    return folder
