"""The files beside and below a notebook that running it could need."""

import re
from collections.abc import Mapping

from tarea.submission import limits
from tarea.submission.entries import Entry
from tarea.submission.names import DOCUMENTS, OTHER_ARCHIVES, suffix
from tarea.submission.unpacking import Contents
from tarealab.conventions import MANIFEST

# The grader brings its own.
_KIT_FOLDERS = ("tarealab/", "tests/")
_KIT_FILES = frozenset({MANIFEST, "submit.py", "requirements.txt", "otter_config.json"})
_NEVER = frozenset({".pyc", ".pyd", ".so", ".dll", ".dylib", ".exe", ".otter"})
_ONLY_IF_NAMED = (
    DOCUMENTS
    | OTHER_ARCHIVES
    | {".zip", ".md", ".pptx", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".mp4", ".mov"}
)
_LONGEST_STEP_BYTES = 255
_DEEPEST = 20
_WORD = re.compile(r"\w+")
_LOADING_LINE = re.compile(r"^.*?(?:import|run|exec|load).*", re.MULTILINE)
_FILE_NAME = re.compile(r"[\w.-]+")


def neighbours(contents: Contents, notebook: Entry) -> dict[str, Entry]:
    """By path from the notebook. A zip of helpers counts as unpacked where it lies."""
    with_notebooks = {contents.zip_of[other] for other in contents.notebooks}
    found: dict[str, Entry] = {}
    for entry in sorted(contents.others, key=lambda entry: entry.path.count("/")):
        if not entry.path.startswith(notebook.folder):
            continue
        path = entry.path
        home = contents.zip_of[entry]
        if home != contents.zip_of[notebook]:
            if home in with_notebooks or "/" in home.removeprefix(notebook.folder):
                continue
            path = path.removeprefix(home + "/")
        else:
            path = path.removeprefix(notebook.folder)
        if _could_matter(path):
            found.setdefault(path, entry)
    return found


def _could_matter(path: str) -> bool:
    steps = path.split("/")
    return not (
        path.lower().startswith(_KIT_FOLDERS)
        or path in _KIT_FILES
        or suffix(path) in _NEVER
        or len(steps) > _DEEPEST
        or any(len(step.encode()) > _LONGEST_STEP_BYTES for step in steps)
    )


def modules(files: Mapping[str, Entry]) -> dict[str, Entry]:
    found = {path: entry for path, entry in files.items() if suffix(path) == ".py"}
    limits.HELPER_CODE.check(sum(entry.size for entry in found.values()))
    return found


def named_modules(files: Mapping[str, Entry], code: str) -> dict[str, Entry]:
    """The modules that `code` imports or runs, by their own name or by their package's."""
    words = set(_WORD.findall(" ".join(_LOADING_LINE.findall(code))))
    return {
        path: entry
        for path, entry in modules(files).items()
        if any(words.issuperset(_WORD.findall(step)) for step in path[:-3].split("/"))
    }


def gather(
    files: Mapping[str, Entry], code: str, supplied: Mapping[str, bytes]
) -> dict[str, bytes]:
    """All modules and all files that code names, then other data while there is room."""
    kept = {path: entry.read() for path, entry in modules(files).items()}
    code = "\n".join([code, *(source.decode(errors="replace") for source in kept.values())])
    words = set(_FILE_NAME.findall(code))
    named_bytes = other_bytes = 0
    for path, entry in sorted(files.items(), key=lambda item: (item[1].size, item[0])):
        if path in kept:
            continue
        if words.issuperset(_FILE_NAME.findall(entry.name)):
            named_bytes += entry.size
            limits.NAMED_DATA.check(named_bytes)
        elif suffix(path) in _ONLY_IF_NAMED or other_bytes + entry.size > limits.OTHER_DATA_BYTES:
            continue
        else:
            other_bytes += entry.size
        kept[path] = entry.read()
    return _writable(kept, supplied)


def _writable(files: dict[str, bytes], supplied: Mapping[str, bytes]) -> dict[str, bytes]:
    """Drop copies of what is supplied, and names that would be both a file and a folder."""
    folders = {folder for path in (*files, *supplied) for folder in _folders_of(path)}
    folders.update(folder.rstrip("/") for folder in _KIT_FOLDERS)
    return {
        path: data
        for path, data in sorted(files.items())
        if data != supplied.get(path)
        and path not in folders
        and supplied.keys().isdisjoint(_folders_of(path))
    }


def _folders_of(path: str) -> list[str]:
    return [path[: slash.start()] for slash in re.finditer("/", path)]
