"""A process's replies as bytes: JSON for the structure, raw buffers for arrays, and no pickle."""

import dataclasses
import functools
import json
import math
import re
import struct
from collections.abc import Callable
from typing import Any

import numpy as np

from tarea.sandbox import limits
from tarealab.runtime.plain import MAX_DEPTH, MAX_VALUES, File, Opaque, Tagged, TooLarge

_SCALARS = (bool, int, float, str)
_SIZES = struct.Struct("!II")
_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_DTYPE = re.compile(r"[<>|](b1|[iu][1248]|f(2|4|8|16)|c(8|16|32)|U[1-9]\d{0,3})")
# The message around a value, and the encoding of a table, add levels to the value's own.
_MAX_DEPTH = 4 * MAX_DEPTH


class Garbled(Exception):
    """The bytes are not a message."""


def encode(value: object) -> bytes:
    buffers: list[bytes] = []
    text = _JSON.encode(_pack(value, buffers)).encode()
    raw = b"".join(buffers)
    if not _within_caps(len(text), len(raw)):
        raise TooLarge
    return _SIZES.pack(len(text), len(raw)) + text + raw


def read(take: Callable[[int], bytes]) -> Any:
    """The next message, where `take(n)` gives exactly `n` bytes."""
    text_size, raw_size = _SIZES.unpack(take(_SIZES.size))
    if not _within_caps(text_size, raw_size):
        raise Garbled("too long")
    body = memoryview(take(text_size + raw_size))
    unpacker = _Decoder(body[text_size:])
    try:
        value = unpacker.unpack(json.loads(str(body[:text_size], "utf-8")), 0)
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise Garbled(str(error)) from None
    if len(unpacker.raw):
        raise Garbled("bytes left over")
    return value


def _within_caps(text_size: int, raw_size: int) -> bool:
    return text_size <= limits.MESSAGE_TEXT_BYTES and raw_size <= limits.MESSAGE_ARRAY_BYTES


def _pack(value: Any, buffers: list[bytes]) -> Any:
    if value is None or isinstance(value, _SCALARS):
        return value
    if isinstance(value, np.ndarray):
        buffers.append(value.tobytes())
        return {"array": [value.dtype.str, value.shape]}
    if isinstance(value, list | set):
        return [_pack(item, buffers) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [_pack(item, buffers) for item in value]}
    if isinstance(value, dict):
        return {"dict": [[key, _pack(item, buffers)] for key, item in value.items()]}
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if isinstance(value, Tagged):
        return {"tagged": [value.kind, _pack(value.parts, buffers)]}
    if isinstance(value, File):
        return {"file": [value.name, value.text]}
    if isinstance(value, Opaque):
        return {"opaque": value.type_name}
    if dataclasses.is_dataclass(value):
        return _pack(vars(value), buffers)
    raise TypeError(f"{type(value).__name__} is not plain data")


class _Decoder:
    def __init__(self, raw: memoryview) -> None:
        self.raw = raw
        self.room = MAX_VALUES

    def unpack(self, node: Any, depth: int) -> Any:
        if depth > _MAX_DEPTH:
            raise ValueError("nested too deep")
        kind = type(node)
        if kind is list:
            return [self.unpack(item, depth + 1) for item in node]
        if kind is int and node.bit_length() > 64:
            raise ValueError("integer too long")
        if kind is not dict:
            return node
        (tagged,) = node.items()
        match tagged:
            case "array", [str(dtype), list(shape)]:
                return self.array(dtype, shape)
            case "tuple", list(items):
                return tuple([self.unpack(item, depth + 1) for item in items])
            case "dict", list(pairs):
                return {_key(key): self.unpack(item, depth + 1) for key, item in pairs}
            case "complex", [float(real), float(imaginary)]:
                return complex(real, imaginary)
            case "tagged", [str(name), parts]:
                return Tagged(name, self.unpack(parts, depth + 1))
            case "file", [str(name), str(text)]:
                return File(name, text)
            case "opaque", str(type_name):
                return Opaque(type_name)
        raise ValueError("unknown tag")

    def array(self, dtype: str, shape: list[Any]) -> Any:
        if not all(type(length) is int for length in shape):
            raise ValueError("not a shape")
        values, size = _measure(dtype, *shape)
        self.room -= values
        if self.room < 0:
            raise ValueError("too many values")
        content, self.raw = self.raw[:size], self.raw[size:]
        if dtype[1] == "U" and np.frombuffer(content, dtype[0] + "u4").max(initial=0) > 0x10FFFF:
            raise ValueError("not text")
        if dtype[1] == "b":
            return np.frombuffer(content, np.uint8).reshape(shape).astype(bool)
        return np.frombuffer(content, dtype).reshape(shape).copy()


@functools.lru_cache(256)
def _measure(dtype: str, *shape: int) -> tuple[int, int]:
    """The number of values that an array counts as, and its size in bytes."""
    if not _DTYPE.fullmatch(dtype) or len(shape) > 32:
        raise ValueError("not an array")
    if not all(0 <= length <= MAX_VALUES for length in shape):
        raise ValueError("not a shape")
    return math.prod(length or 1 for length in shape), math.prod(shape) * np.dtype(dtype).itemsize


def _key(key: Any) -> str | int:
    if not isinstance(key, (str, int)):
        raise ValueError("not a key")
    return key
