"""A bundle as the files of a Gradescope zip, and back."""

from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from tarea.course.catalogue import CONFIG
from tarea.course.settings import read_settings
from tarea.errors import TareaError
from tarea.records import Bundle, Record

_INDEX = "assignment.json"
_APART = ("tests", "files", "hidden_files")


class _Index(Record):
    format: Literal[1] = 1
    language: str
    # Its tests and files are kept as files of their own, where stock Otter finds them too.
    bundle: Bundle
    files: list[str]
    hidden_files: list[str]
    tests: list[str]


def stored_files(bundle: Bundle, language: str) -> dict[str, bytes]:
    rest = bundle.model_copy(update=dict.fromkeys(_APART, {}))
    names = {kind: list(getattr(bundle, kind)) for kind in _APART}
    index = _Index.model_validate({"language": language, "bundle": rest, **names})
    return {
        _INDEX: index.model_dump_json(indent=1).encode(),
        **{f"tests/{name}.py": source.encode() for name, source in bundle.tests.items()},
        **{f"files/{name}": content for name, content in bundle.files.items()},
        **{f"hidden/{name}": content for name, content in bundle.hidden_files.items()},
    }


def load_stored(folder: Path) -> tuple[Bundle, str]:
    """The bundle, and the language that the zip was built for."""
    try:
        index = _Index.model_validate_json((folder / _INDEX).read_bytes())
    except (OSError, ValidationError) as error:
        raise TareaError(f"{folder} is not an unpacked zip of this `tarea build`.") from error
    bundle = index.bundle
    bundle.outline.settings = read_settings(folder / CONFIG)
    bundle.files = {name: (folder / "files" / name).read_bytes() for name in index.files}
    bundle.hidden_files = {n: (folder / "hidden" / n).read_bytes() for n in index.hidden_files}
    bundle.tests = {
        name: (folder / "tests" / f"{name}.py").read_text("utf-8") for name in index.tests
    }
    return bundle, index.language
