"""The note in a submission zip that says which notebook is the answer."""

from typing import Any

from tarea.submission import reasons, safe_json
from tarea.submission.entries import Entry
from tarea.submission.names import tidy_path
from tarea.submission.unpacking import Contents
from tarealab.conventions import MANIFEST, MANIFEST_FORMAT

_MOST_BYTES = 65_536


def offered_notebooks(contents: Contents) -> list[Entry]:
    """The notebooks, without those that a manifest passes over. It speaks only for its own zip."""
    notebooks = contents.notebooks
    for entry in contents.others:
        if entry.name != MANIFEST:
            continue
        named = entry.folder + _named_notebook(entry)
        if any(notebook.path == named for notebook in notebooks):
            home = contents.zip_of[entry]
            notebooks = [
                notebook
                for notebook in notebooks
                if notebook.path == named
                or not notebook.path.startswith(entry.folder)
                or contents.zip_of[notebook] != home
            ]
    return notebooks


def is_packed(contents: Contents, notebook: Entry) -> bool:
    """Whether it is in a zip that `submit.py` made, and not in a whole folder that holds one."""
    manifests = (entry for entry in contents.others if entry.name == MANIFEST)
    has_the_kit = any(entry.name == "submit.py" for entry in contents.others)
    return not has_the_kit and any(
        e.folder + _named_notebook(e) == notebook.path for e in manifests
    )


def _named_notebook(entry: Entry) -> str:
    """Empty for a damaged manifest, since the notebook can usually be found without it."""
    try:
        manifest: Any = safe_json.parse(entry.head(_MOST_BYTES))
    except ValueError:
        return ""
    match manifest:
        case {"format": int(version)} if version > MANIFEST_FORMAT:
            raise reasons.newer_format()
        case {"notebook": str(notebook)}:
            return tidy_path(notebook)
    return ""
