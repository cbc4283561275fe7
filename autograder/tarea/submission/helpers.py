"""The files around a notebook that it could need when it runs."""

import posixpath
import re
import unicodedata
from collections.abc import Mapping

from tarea.submission import limits
from tarea.submission.entries import Entry
from tarea.submission.names import DOCUMENTS, OTHER_ARCHIVES, suffix
from tarea.submission.unpacking import Contents
from tarealab.conventions import KIT_FOLDERS, PROGRAMS, is_the_kits

_ONLY_IF_NAMED = (
    DOCUMENTS
    | {".ipynb"}
    | OTHER_ARCHIVES
    | {".zip", ".md", ".pptx", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".mp4", ".mov"}
)
_LONGEST_STEP_BYTES = 255
_DEEPEST = 20
_WORD = re.compile(r"\w+")
_LOADING_LINE = re.compile(r"^.*?(?:import|run|exec|load).*", re.MULTILINE)
_FILE_NAME = re.compile(r"[\w.-]+")


def neighbours(contents: Contents, notebook: Entry) -> dict[str, Entry]:
    """The files in and below a notebook's folder, by relative path. A zip counts as unpacked."""
    with_notebooks = {other.archive for other in contents.notebooks}
    found: dict[str, Entry] = {}
    for entry in sorted(contents.others, key=lambda entry: entry.path.count("/")):
        if entry.archive == notebook.archive:
            path = entry.path.removeprefix(notebook.folder)
        elif entry.archive in with_notebooks or "/" in entry.archive.removeprefix(notebook.folder):
            continue
        else:
            path = entry.path.removeprefix(f"{entry.archive}/")
        if entry.path.startswith(notebook.folder) and _could_matter(path):
            found.setdefault(path, entry)
    return found


def other_files(contents: Contents, notebook: Entry) -> dict[str, Entry]:
    """The other notebooks of its zip, and the files outside its folder, by relative path."""
    outside = [entry for entry in contents.others if not entry.path.startswith(notebook.folder)]
    found = {}
    for entry in (*contents.notebooks, *outside):
        path = posixpath.relpath(f"/{entry.path}", f"/{notebook.folder}")
        is_with_it = entry.archive == notebook.archive and entry is not notebook
        # A zip can hold a file and a folder with the same name.
        is_above_it = notebook.folder.startswith(entry.path + "/")
        if is_with_it and not is_above_it and _could_matter(path.rpartition("../")[2]):
            found[path] = entry
    return found


def _could_matter(path: str) -> bool:
    steps = path.split("/")
    return not (
        is_the_kits(path)
        or suffix(path) in PROGRAMS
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


def files_to_run_with(
    near: Mapping[str, Entry],
    far: Mapping[str, Entry],
    code: str,
    supplied: Mapping[str, bytes],
    is_packed: bool,
) -> dict[str, bytes]:
    """The files to run with: the `near` modules, all that code names, then other data that fits.

    `submit.py` packs only the files that it saw the notebook use, so all of those count as named.
    """
    kept = {path: entry.read() for path, entry in modules(near).items()}
    words = _words(code).union(*map(_words_of_file, kept.values()))
    named_bytes = other_bytes = 0
    rest = sorted(({**near, **far}).items(), key=lambda item: (item[1].size, item[0]))
    # A module that is added may name further files, so this repeats.
    while named := [
        (path, entry)
        for path, entry in rest
        if path not in kept and (is_packed or _is_named(path, words))
    ]:
        for path, entry in named:
            named_bytes += entry.size
            limits.NAMED_DATA.check(named_bytes)
            kept[path] = entry.read()
            if suffix(path) in (".py", ".ipynb"):
                words |= _words_of_file(kept[path])
    for path, entry in rest:
        # Code can reach a file without naming it, as in `f"{n}.png"` or `os.listdir("photos")`.
        folder = posixpath.dirname(path)
        is_hinted_at = suffix(path) in words or (folder and _is_named(folder, words))
        could_be_data = suffix(path) not in _ONLY_IF_NAMED or is_hinted_at
        has_room = other_bytes + entry.size <= limits.OTHER_DATA_BYTES
        is_in_reach = path in near or _is_named(folder, words)
        if path not in kept and could_be_data and has_room and is_in_reach:
            other_bytes += entry.size
            kept[path] = entry.read()
    return _writable(kept, supplied)


def _is_named(path: str, words: set[str]) -> bool:
    """Whether the words include a file's name in any letter case, or a module's import name."""
    folder, _, name = path.rpartition("/")
    if name == "__init__.py":
        return _is_named(f"{folder}.py", words)
    return words.issuperset(_words(name)) or (
        suffix(name) == ".py" and name[:-3].casefold() in words
    )


def _words(text: str) -> set[str]:
    text = unicodedata.normalize("NFC", text).casefold()
    return {*_FILE_NAME.findall(text), *_WORD.findall(text)}


def _words_of_file(content: bytes) -> set[str]:
    return _words(content[: limits.CODE.most].decode(errors="replace"))


def laid_out(files: Mapping[str, bytes], notebook: Entry) -> tuple[dict[str, bytes], str]:
    """The files by path from the folder that holds them all, and the notebook's folder there."""
    depth = max((path.count("../") for path in files), default=0)
    folder = "".join(f"{step[:60]}/" for step in notebook.folder.split("/")[-depth - 1 : -1])
    return {posixpath.normpath(folder + path): data for path, data in files.items()}, folder


def _writable(files: dict[str, bytes], supplied: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files without copies of supplied ones, and without any whose name is also a folder's."""
    folders = {folder for path in (*files, *supplied) for folder in _folders_of(path)}
    folders.update(folder.rstrip("/") for folder in KIT_FOLDERS)
    return {
        path: data
        for path, data in sorted(files.items())
        if data != supplied.get(path)
        and path not in folders
        and supplied.keys().isdisjoint(_folders_of(path))
    }


def _folders_of(path: str) -> list[str]:
    return [path[: slash.start()] for slash in re.finditer("/", path)]
