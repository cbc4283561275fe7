"""Whatever is handed in gives a Work that can be stored, or a Refusal."""

import json

from hypothesis import example, given, settings
from hypothesis import strategies as st

from support.uploads import TEMPLATE, lesson, manifest, notebook, zipped
from tarea.records import Work
from tarea.submission.reading import read_work
from tarea.submission.refusal import Refusal

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

KEYS = ["cells", "worksheets", "source", "input", "cell_type", "metadata", "tags", "tarea"]
KEYS += ["outputs", "data", "image/png", "attachments", "assignment", "language"]
WORDS = ["code", "markdown", "written:why", "<!-- tarea:written when -->", "\ud83d", "def rms(x):"]
VALUES = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=5) | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2)
    ),
    max_leaves=8,
)
STEPS = ["a", "b.ipynb", "c.zip", "h.py", "..", ".", "", "data", "tests", ".git", "é", "C:", "\\"]
PATHS = st.lists(st.sampled_from(STEPS), min_size=1, max_size=3).map("/".join)
INNER = zipped({"t.ipynb": notebook(), "h.py": b"x = 1"} | manifest("t.ipynb"))
SAMPLES = [notebook(), INNER, zipped({"in.zip": INNER}, method=0)]


def check(upload):
    try:
        work = read_work(upload, TEMPLATE)
    except Refusal as refusal:
        assert refusal.status not in ("graded", "grader_error")
        assert all(refusal.reason[language].encode() for language in ("es", "en"))
        return None
    assert Work.model_validate_json(work.model_dump_json()) == work
    assert all({"", ".", ".."}.isdisjoint(path.split("/")) for path in work.files)
    return work


@seeded
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 9999), st.binary(max_size=4), st.integers(0, 4)), max_size=4),
)
def test_damaged_bytes(sample, edits):
    for back, inserted, removed in edits:
        at = len(sample) - 1 - back % len(sample)
        sample = sample[:at] + inserted + sample[at + removed :]
    check({"t.ipynb": sample})


@seeded
@given(st.integers(2, len(lesson()) - 1), st.sampled_from(KEYS), VALUES, VALUES)
def test_nothing_in_one_cell_or_in_the_metadata_costs_the_rest(position, key, value, metadata):
    cells = lesson()
    cells[position][key] = value
    work = check({"t.ipynb": json.dumps({"cells": cells, "metadata": metadata}).encode()})
    sources = [cell.source for cell in work.cells]
    del sources[position], cells[position]
    assert sources == [cell["source"] for cell in cells]


@seeded
@example({"a": SAMPLES[0], ".": b"", "": INNER}, False)
@given(st.dictionaries(PATHS, st.sampled_from([b"", b"x", *SAMPLES]), max_size=4), st.booleans())
def test_any_paths(files, packed):
    check(
        {"t.zip": zipped({f"{path}x": data for path, data in files.items()})} if packed else files
    )
