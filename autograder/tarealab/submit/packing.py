"""Write the submission zip."""

from __future__ import annotations

import json
import os
import zipfile
from collections.abc import Collection
from pathlib import Path

from tarealab import conventions


def pack(
    target: Path, notebook: Path, companions: Collection[Path], assignment: str, language: str
) -> str:
    """Each file keeps its place beside the notebook. Returns the notebook's path in the zip."""
    top = Path(os.path.commonpath([path.parent for path in (notebook, *companions)]))
    names = {path: path.relative_to(top).as_posix() for path in (notebook, *sorted(companions))}
    manifest = {
        "format": conventions.MANIFEST_FORMAT,
        "assignment": assignment,
        "language": language,
        "notebook": names[notebook],
    }
    draft = target.with_suffix(".part")
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(conventions.MANIFEST, json.dumps(manifest))
        for path, name in names.items():
            archive.write(path, name)
    draft.replace(target)
    return names[notebook]
