"""All the files of an upload, including those in its zips, sorted into notebooks and others."""

import io
import posixpath
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tarea.records import Upload
from tarea.submission import limits, reasons, safe_json, sniffing
from tarea.submission.archives import list_zip
from tarea.submission.entries import Entry, in_memory
from tarea.submission.names import clutter_among, escapes, suffix, tidy_path
from tarea.submission.refusal import Refusal
from tarealab.conventions import MANIFEST, MANIFEST_FORMAT

_MOST_MANIFEST_BYTES = 65_536


@dataclass
class Contents:
    """An upload's files. A zip counts as a folder here, as in `work.zip/work/tarea.ipynb`."""

    notebooks: list[Entry] = field(default_factory=list)
    others: list[Entry] = field(default_factory=list)
    # The files that could not be read, any of which might have held the answer.
    damage: list[Refusal] = field(default_factory=list)

    def offered_notebooks(self) -> list[Entry]:
        """The notebooks to choose from. A manifest rules out the others in its folder and zip."""
        offered = self.notebooks
        for manifest, named in self._manifests().items():
            if any(notebook.path == named for notebook in offered):
                offered = [
                    notebook
                    for notebook in offered
                    if notebook.path == named
                    or not notebook.path.startswith(manifest.folder)
                    or notebook.archive != manifest.archive
                ]
        return offered

    def is_packed(self, notebook: Entry) -> bool:
        """Whether a notebook is in a zip that `submit.py` made, and not in the student's folder."""
        has_the_kit = any(entry.name == "submit.py" for entry in self.others)
        return not has_the_kit and notebook.path in self._manifests().values()

    def _manifests(self) -> dict[Entry, str]:
        """Each manifest of `submit.py`, with the path of the notebook that it names."""
        named = {}
        for entry in (entry for entry in self.others if entry.name == MANIFEST):
            # A damaged manifest is ignored, since the notebook can usually be found without it.
            with suppress(ValueError):
                match safe_json.parse(entry.head(_MOST_MANIFEST_BYTES)):
                    case {"format": int(version)} if version > MANIFEST_FORMAT:
                        raise reasons.newer_format()
                    case {"notebook": str(notebook)}:
                        named[entry] = entry.folder + tidy_path(notebook)
        return named


def unpack(upload: Upload) -> Contents:
    limits.UPLOAD.check(sum(map(len, upload.values())))
    entries = [in_memory(tidy_path(path), upload[path]) for path in sorted(upload)]
    clutter = clutter_among(entry.path for entry in entries)
    unpacker = _Unpacker()
    unpacker.add([e for e in entries if escapes(e.path) or not clutter(e.path)], "", depth=0)
    notebooks = unpacker.contents.notebooks
    limits.NOTEBOOKS.check(len(notebooks))
    limits.NOTEBOOK.check(max((notebook.size for notebook in notebooks), default=0))
    limits.ALL_NOTEBOOKS.check(sum(notebook.size for notebook in notebooks))
    return unpacker.contents


class _Unpacker:
    """The unpacking of one upload, with running totals that all its zips share."""

    def __init__(self) -> None:
        self.contents = Contents()
        self._files = self._listed = self._size = self._inner_zips_size = 0

    def add(self, entries: list[Entry], archive: str, depth: int) -> None:
        self._files += len(entries)
        self._size += sum(entry.size for entry in entries)
        limits.FILES.check(self._files)
        limits.UNPACKED.check(self._size)
        for entry in entries:
            entry.check_safe()
        for entry in entries:
            path = posixpath.join(archive, entry.path or "unnamed")
            try:
                self._sort(replace(entry, path=path, archive=archive), depth)
            except Refusal as refusal:
                if refusal.status != "unreadable":
                    raise
                self.contents.damage.append(refusal)

    def _sort(self, entry: Entry, depth: int) -> None:
        head = entry.head(sniffing.HEAD_BYTES)
        if sniffing.is_zip(entry.path, head):
            self._open(entry, depth + 1)
        elif sniffing.is_notebook(head) or sniffing.named_as_notebook(entry.path):
            self.contents.notebooks.append(entry)
        elif suffix(entry.path) == ".zip":
            raise (reasons.damaged_zip if head else reasons.empty_file)(file=entry.path)
        else:
            self.contents.others.append(entry)

    def _open(self, entry: Entry, depth: int) -> None:
        limits.NESTING.check(depth)
        if depth > 1:
            # A zip inside a zip is held in memory, in addition to the upload itself.
            self._inner_zips_size += entry.size
            limits.UPLOAD.check(self._inner_zips_size)
        members, listed = list_zip(io.BytesIO(entry.read()), entry.path)
        self._listed += listed
        limits.LISTED.check(self._listed)
        self.contents.others.append(entry)
        self.add(members, entry.path, depth)
