"""The submission zip: write it, and lay it out as the grader will."""

import json
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tarealab import conventions
from tarealab.conventions import SUBMISSION_ZIP
from tarealab.submit.own_files import OwnFiles


class Package:
    def __init__(self, own_files: OwnFiles, assignment: str, language: str) -> None:
        self.path = own_files.folder / f"{assignment}{SUBMISSION_ZIP}"
        # The files that the zip holds beside the notebook.
        self.files: set[Path] = set()
        self._own_files = own_files
        self._manifest = {
            "format": conventions.MANIFEST_FORMAT,
            "assignment": assignment,
            "language": language,
        }

    def write(self, files: set[Path]) -> None:
        """Write the zip, in which each file keeps its path from the notebook."""
        paths = [self._own_files.notebook.path, *sorted(files)]
        top = Path(os.path.commonpath([path.parent for path in paths]))
        names = [path.relative_to(top).as_posix() for path in paths]
        draft = self.path.with_suffix(".part")
        # A higher level takes seconds over a data file, and saves little more.
        with zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            manifest = self._manifest | {"notebook": names[0]}
            archive.writestr(conventions.MANIFEST, json.dumps(manifest))
            for path, name in zip(paths, names, strict=True):
                archive.write(path, name)
        draft.replace(self.path)
        self.files, self._notebook = files, names[0]

    @contextmanager
    def unpacked(self) -> Iterator[tuple[Path, Path]]:
        """Unpack the zip with the supplied files. Yields the notebook's folder and the top one."""
        folder = self._own_files.folder
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
            root = Path(empty).resolve()
            home = (root / self._notebook).parent
            with zipfile.ZipFile(self.path) as archive:
                archive.extractall(root)
            (root / self._notebook).unlink()
            for name in self._own_files.supplied:
                if (folder / name).is_file():
                    (home / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(folder / name, home / name)
            yield home, root
