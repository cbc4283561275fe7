"""Parse untrusted JSON straight from its bytes, within a limit on memory."""

import re
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from tarea.submission import limits

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'",:[{'))
_HIGH, _LOW = rb"\\u[dD][89abAB]\w\w", rb"\\u[dD][c-fC-F]\w\w"
_LONE_SURROGATE = re.compile(rb"%b(?!%b)|%b(?<!%b%b)" % (_HIGH, _LOW, _LOW, _HIGH, _LOW))
_MOST_SURROGATES = 100_000
# No JSON holds these bytes, so they can stand in for an escaped backslash.
_BACKSLASH = b"\x01\x02"


def parse(data: bytes) -> Any:
    """The value of a JSON file. Raises ValueError if it is invalid, and Refusal if too large."""
    try:
        return _parse_utf8(data)
    except ValueError as error:
        # The file is cut off, and none of the repairs below can mend that.
        if str(error).startswith("EOF"):
            raise
    with suppress(ValueError):
        return _parse_utf8(_without_lone_surrogates(data))
    return _parse_utf8(_without_lone_surrogates(_as_utf8(data)))


def _parse_utf8(data: bytes) -> Any:
    # The json module decodes first, which takes four times the file's size if it has an emoji.
    if len(data) > limits.JSON_VALUES.most:
        _check_values(data)
    return from_json(data, cache_strings="keys")


def _check_values(data: bytes) -> None:
    """Refuse JSON with too many values, by counting the punctuation outside its strings."""
    values = quotes = 0
    in_string = False
    carried = b""
    for start in range(0, len(data), limits.MB):
        chunk = (carried + data[start : start + limits.MB]).replace(b"\\\\", b"")
        carried = b"\\" if chunk.endswith(b"\\") else b""
        pieces = chunk.replace(b'\\"', b"").translate(None, _ALL_BUT_STRUCTURE).split(b'"')
        values += sum(map(len, pieces[in_string::2]))
        in_string ^= len(pieces) % 2 == 0
        quotes += len(pieces) - 1
        limits.JSON_VALUES.check(max(values, quotes // 2))


def _as_utf8(data: bytes) -> bytes:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    return str(match or "").removeprefix("\ufeff").encode(errors="replace")


def _without_lone_surrogates(data: bytes) -> bytes:
    """The JSON with any half of an emoji replaced. Browsers save those, which are not text."""
    masked = data.replace(b"\\\\", _BACKSLASH)
    mended = _LONE_SURROGATE.sub(rb"\\ufffd", masked, count=_MOST_SURROGATES)
    return mended.replace(_BACKSLASH, b"\\\\")
