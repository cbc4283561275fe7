"""File names as they come from disks and zips, and which of them are clutter."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress

DOCUMENTS = frozenset({".pdf", ".html", ".htm", ".mhtml", ".doc", ".docx", ".odt", ".rtf"})
OTHER_ARCHIVES = frozenset({".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz"})

_CLUTTER = frozenset(
    {"__macosx", "__pycache__", "node_modules", "site-packages", "conda-meta"}
    | {"thumbs.db", "desktop.ini", "icon\ufffd", "pyvenv.cfg", "__zip_filename__"}
)
_ENVIRONMENT_MARKS = frozenset({"pyvenv.cfg", "conda-meta"})
# A Python environment may share its folder with the student's work, so only these are left out.
_ENVIRONMENT_PARTS = frozenset(
    {"bin", "lib", "lib64", "libs", "libexec", "library", "include", "scripts", "share", "etc"}
    | {"dlls", "man", "sbin", "ssl", "compiler_compat"}
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# These characters appear when an unzip tool reads UTF-8 in the DOS code page, as in Luc├¡a.
_MISREAD_UTF8 = re.compile("[\u2500-\u257f]")
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")


def suffix(path: str) -> str:
    """The extension, in lower case."""
    _, dot, ending = path.rpartition("/")[2].rpartition(".")
    return dot + ending.lower() if dot else ""


def legacy_name(raw: bytes) -> str:
    """Decode a name of unknown encoding: as UTF-8 if possible, and otherwise as Windows zips it."""
    with suppress(UnicodeDecodeError):
        return raw.decode()
    return raw.decode("cp850")


def tidy(name: str) -> str:
    """A name in one normal form, whichever system wrote it, and safe to store and to show."""
    if not name.isascii():
        with suppress(UnicodeEncodeError):
            name = legacy_name(name.encode(errors="surrogateescape"))
        if _MISREAD_UTF8.search(name):
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        name = unicodedata.normalize("NFC", name)
    return _UNPRINTABLE.sub("\ufffd", name)


def tidy_path(path: str) -> str:
    """A POSIX path without empty parts. It keeps `..` and a leading slash for `escapes`."""
    path = tidy(path).replace("\\", "/")
    steps = "/".join(step for step in path.split("/") if step not in ("", "."))
    return "/" + steps if path.startswith("/") else steps


def escapes(path: str) -> bool:
    return bool(_ABSOLUTE.match(path)) or ".." in path.split("/")


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name was left by a tool, not written by a student."""
    name = name.lower()
    if name.startswith("."):
        return name != ".." and (name.startswith("._") or not name.endswith(".ipynb"))
    return name in _CLUTTER or name.startswith("~$") or name.endswith(":zone.identifier")


def clutter_among(paths: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether a path is clutter, which knows the Python environments among `paths`."""
    environments = {
        path[: path.index(mark)] for path in paths for mark in _ENVIRONMENT_MARKS if mark in path
    }

    def clutter(path: str) -> bool:
        folder = ""
        for step in path.split("/"):
            if is_clutter(step) or (folder in environments and step.lower() in _ENVIRONMENT_PARTS):
                return True
            folder += step + "/"
        return False

    return clutter
