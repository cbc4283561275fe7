"""JSON from strangers, parsed straight from its bytes and within a memory bound."""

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
# No JSON holds these bytes, so they can keep the place of an escaped backslash.
_BACKSLASH = b"\x01\x02"


def parse(data: bytes) -> Any:
    """Raises ValueError for what is not JSON, and Refusal for too much of it."""
    try:
        return _parse_utf8(data)
    except ValueError as error:
        # Cut off, which nothing below mends.
        if str(error).startswith("EOF"):
            raise
    with suppress(ValueError):
        return _parse_utf8(_without_lone_surrogates(data))
    return _parse_utf8(_without_lone_surrogates(_as_utf8(data)))


def _parse_utf8(data: bytes) -> Any:
    # Decoding first, as the json module does, takes four times the file once it holds an emoji.
    if len(data) > limits.JSON_VALUES.most:
        _check_values(data)
    return from_json(data, cache_strings="keys")


def _check_values(data: bytes) -> None:
    """Count the punctuation outside strings: each mark becomes an object in memory."""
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
    """Browsers save half an emoji as an escape that is valid JSON but not valid text."""
    masked = data.replace(b"\\\\", _BACKSLASH)
    mended = _LONE_SURROGATE.sub(rb"\\ufffd", masked, count=_MOST_SURROGATES)
    return mended.replace(_BACKSLASH, b"\\\\")
