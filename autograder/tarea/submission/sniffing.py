"""Tell a file's type by its first bytes, since names are often changed on the way."""

import re

from tarea.submission.names import suffix

HEAD_BYTES = 2048

# These formats are zips inside, but nobody hands in a notebook in one.
_ZIPPED_FORMATS = frozenset(
    {".docx", ".xlsx", ".xlsm", ".pptx", ".odt", ".ods", ".odp", ".pages", ".numbers", ".epub"}
    | {".npz", ".pt", ".pth", ".keras", ".whl", ".egg", ".jar", ".ggb"}
)
_NOTEBOOK_KEY = re.compile(rb'"(?:cells|worksheets|nbformat|kernelspec)"\s*:')
_MARKS_AND_SPACE = b"\xef\xbb\xbf\xff\xfe \t\r\n"


def _start(head: bytes) -> bytes:
    # Without its zero bytes, UTF-16 spells ASCII the same as UTF-8 does.
    return head.replace(b"\0", b"").lstrip(_MARKS_AND_SPACE)


def is_zip(path: str, head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and suffix(path) not in _ZIPPED_FORMATS


def is_notebook(head: bytes) -> bool:
    start = _start(head)
    return start.startswith(b"{") and bool(_NOTEBOOK_KEY.search(start))


def is_document(head: bytes) -> bool:
    return _start(head).lower().startswith((b"%pdf", b"<!doctype html", b"<html"))


def named_as_notebook(path: str) -> bool:
    return path.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))
