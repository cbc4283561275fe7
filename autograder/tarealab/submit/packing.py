"""Write the submission zip."""

from __future__ import annotations

import json
import re
import zipfile
from pathlib import Path

from tarealab import conventions
from tarealab.submit.saved import SavedNotebook

_SUPPLIED = {"tarealab", "tests", "submit", conventions.PLOTS_MODULE}
_LARGEST_DATA_FILE = 10 * 2**20


def pack(notebook: SavedNotebook, folder: Path, assignment: str, language: str) -> Path:
    target = folder / f"{assignment}-submission.zip"
    draft = target.with_suffix(".part")
    manifest = {
        "format": conventions.MANIFEST_FORMAT,
        "assignment": assignment,
        "language": language,
        "notebook": notebook.path.name,
    }
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(conventions.MANIFEST, json.dumps(manifest))
        archive.write(notebook.path, notebook.path.name)
        for path in _companions(notebook):
            archive.write(path, path.relative_to(notebook.path.parent).as_posix())
    draft.replace(target)
    return target


def _companions(notebook: SavedNotebook) -> list[Path]:
    """The student's own modules and data files that the code mentions, and no other file."""
    folder, pending = notebook.path.parent, [notebook.code]
    found: set[Path] = set()
    while pending:
        code = pending.pop()
        imports = " ".join(re.findall(r"^\s*(?:from|import)\s.*", code, re.MULTILINE))
        for module in set(re.findall(r"\w+", imports)) - _SUPPLIED:
            for path in {*folder.glob(f"{module}.py"), *folder.glob(f"{module}/**/*.py")} - found:
                found.add(path)
                pending.append(path.read_text(encoding="utf-8", errors="replace"))
        for name in re.findall(r"""["'](?:\./)?(\w[\w /-]{0,200}\.\w{1,5})["']""", code):
            path = folder / name
            is_data = path.is_file() and path.suffix not in (".ipynb", ".zip")
            if is_data and path.stat().st_size <= _LARGEST_DATA_FILE:
                found.add(path)
    return sorted(found)
