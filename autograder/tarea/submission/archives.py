"""Untrusted zips, which are listed and read within limits, and never extracted to disk."""

import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

from tarea.submission import limits, reasons
from tarea.submission.entries import Entry
from tarea.submission.names import clutter_among, escapes, legacy_name, tidy_path

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_LISTING_RECORD = b"PK\x01\x02"
_LISTING_BYTES_PER_MEMBER = 400
# zipfile puts no limit on its output when it decompresses any other method.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)


class _CountingFile:
    """A file that refuses a huge zip listing before zipfile builds an object for each member."""

    def __init__(self, file: IO[bytes], limit: limits.Limit) -> None:
        self._file = file
        self.limit: limits.Limit | None = limit

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        if self.limit is None:
            return self._file.read(size)
        self.limit.check(size // _LISTING_BYTES_PER_MEMBER)
        data = self._file.read(size)
        self.limit.check(data.count(_LISTING_RECORD))
        return data


def list_zip(
    file: IO[bytes], name: str, limit: limits.Limit = limits.LISTED
) -> tuple[list[Entry], int]:
    """The useful files of a zip, which can be read while it is open, and its count of members."""
    counting = _CountingFile(file, limit)
    try:
        archive = zipfile.ZipFile(counting)
    except _DAMAGE as error:
        raise reasons.damaged_zip(file=name) from error
    counting.limit = None
    members = [(_path(member), member) for member in archive.infolist()]
    clutter = clutter_among(path for path, _ in members)
    entries = [
        Entry(path, member.file_size, partial(_open, archive, member, path), _is_special(member))
        for path, member in members
        if path and not member.filename.endswith(("/", "\\"))
        if escapes(path) or not clutter(path)
    ]
    return entries, len(members)


def _path(member: zipfile.ZipInfo) -> str:
    name = member.filename
    # The two differ when zipfile has taken the name from a Unicode extra field.
    if not member.flag_bits & _UTF8_FLAG and name == member.orig_filename:
        name = legacy_name(name.encode("cp437"))
    return tidy_path(name)


def _is_special(member: zipfile.ZipInfo) -> bool:
    # A pipe is allowed, because `zip` gives that mode to data from its standard input.
    return stat.S_IFMT(member.external_attr >> 16) in (stat.S_IFLNK, stat.S_IFBLK, stat.S_IFCHR)


@contextmanager
def _open(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str) -> Iterator[IO[bytes]]:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise reasons.encrypted(file=path)
    if member.compress_type not in _BOUNDED_METHODS:
        raise reasons.odd_compression(file=path)
    try:
        with archive.open(member) as stream:
            yield stream
    except _DAMAGE as error:
        raise reasons.damaged_zip(file=path) from error
