import io
import json
import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from tarea.sandbox import wire
from tarealab.runtime.plain import File, Opaque

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

dtypes = arrays.integer_dtypes() | arrays.floating_dtypes() | arrays.boolean_dtypes()
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats()
    | st.complex_numbers(allow_nan=False)
    | st.text()
    | st.builds(Opaque, st.text())
    | st.builds(File, st.text(), st.text())
    | arrays.arrays(dtypes | arrays.unicode_string_dtypes(), arrays.array_shapes(min_side=0)),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.text() | st.integers(-9, 9), inner, max_size=3)
    ),
    max_leaves=6,
)
words = st.sampled_from(["array", "dict", "tuple", "complex", "<f8", "|O", "<U1", "|b1"])
forgeries = st.recursive(
    words | st.integers() | st.floats() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=1),
)


def decode(data):
    stream = io.BytesIO(data)

    def take(size):
        if len(chunk := stream.read(size)) < size:
            raise EOFError
        return chunk

    return wire.read(take)


def frame(structure, raw=b""):
    text = structure if isinstance(structure, bytes) else json.dumps(structure).encode()
    return struct.pack("!II", len(text), len(raw)) + text + raw


def assert_read_or_refused(data):
    try:
        value = decode(data)
    except (wire.Garbled, EOFError):
        return
    assert wire.encode(decode(wire.encode(value))) == wire.encode(value)


@seeded
@given(values)
def test_plain_data_arrives_as_it_left(value):
    assert repr(decode(wire.encode(value))) == repr(value)


@seeded
@given(values, st.integers(0), st.binary(min_size=1, max_size=3))
def test_damaged_bytes_are_read_or_refused(value, position, noise):
    data = wire.encode(value)
    position %= len(data)
    assert_read_or_refused(data[:position] + noise + data[position + len(noise) :])


@seeded
@given(forgeries, st.binary(max_size=16))
def test_forged_structures_are_read_or_refused(structure, raw):
    assert_read_or_refused(frame(structure, raw))


@pytest.mark.parametrize(
    "data",
    [
        frame({"array": ["|O", [1]]}, bytes(8)),
        frame({"array": ["<f8", [0, 10**6, 10**6]]}),
        frame({"array": ["<f8", [2]]}, bytes(8)),
        frame({"array": ["<U1", [1]]}, b"\xff" * 4),
        frame(b"[" * 100_000),
        frame(b"9" * 400),
        frame(None, np.zeros(1).tobytes()),
        struct.pack("!II", 2**31, 0),
    ],
    ids=range(8),
)
def test_what_is_unsafe_is_refused(data):
    with pytest.raises(wire.Garbled):
        decode(data)
