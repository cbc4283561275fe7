import os
import re
import struct
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from support.uploads import TEMPLATE, code, lesson, notebook, text, write_tree, zipped
from tarea.submission import limits
from tarea.submission.folders import read_folder
from tarea.submission.reading import read_work
from tarea.submission.refusal import Refusal

SOLVED = notebook()
MB = limits.MB


def refusal_of(upload):
    with pytest.raises(Refusal) as caught:
        read_work(upload, TEMPLATE)
    return caught.value


def edited(archive, offset, layout, value):
    """With one field changed in the listing of the last member."""
    data = bytearray(archive)
    struct.pack_into(layout, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


def declaring(size, name="t.ipynb"):
    return {"t.zip": edited(zipped({"a.ipynb": SOLVED, name: SOLVED * 3}), 24, "<I", size)}


def nested(depth):
    upload = {"t.ipynb": SOLVED}
    for _ in range(depth):
        upload = {"t.zip": zipped(upload)}
    return upload


def plus(*cells):
    return {"t.ipynb": notebook([*lesson(), *cells])}


OVER = {
    "UNPACKED": lambda: declaring(501 * MB, "zeros.bin"),
    "NOTEBOOK": lambda: declaring(101 * MB),
    "FILES": lambda: {"t.zip": zipped({f"{n}.txt": b"" for n in range(5001)}, method=0)},
    "NESTING": lambda: nested(5),
    "PATH_LENGTH": lambda: {"t.zip": zipped({"a/" * 501 + "t.ipynb": SOLVED})},
    "NOTEBOOKS": lambda: {f"{n}.ipynb": SOLVED for n in range(101)},
    "JSON_VALUES": lambda: {"t.ipynb": b'{"cells": [' + b"{}," * 2_000_001 + b"{}]}"},
    "CELLS": lambda: plus(*[code("")] * 5000),
    "CODE": lambda: plus(code("#" * 2 * MB)),
    "TEXT": lambda: plus(text("a" * 10 * MB)),
    "LINES": lambda: plus(text("\n" * 200_000)),
    "HELPER_CODE": lambda: plus() | {"h.py": bytes(11 * MB)},
    "NAMED_DATA": lambda: plus(code("open('big.csv')")) | {"big.csv": bytes(51 * MB)},
}


@pytest.mark.parametrize("name", OVER)
def test_past_a_limit_the_reason_states_it(name):
    limit = getattr(limits, name)
    refusal = refusal_of(OVER[name]())
    assert refusal.status == "over_limit"
    assert refusal.reason["en"].startswith(f"{limit.what['en']} (the limit is {limit})")


def test_clutter_counts_only_towards_the_listing(monkeypatch):
    upload = {"t.zip": zipped({"t.ipynb": SOLVED} | {f".venv/{n}": b"" for n in range(30)})}
    monkeypatch.setattr(limits, "FILES", replace(limits.FILES, most=10))
    assert read_work(upload, TEMPLATE).files == {}
    monkeypatch.setattr(limits, "LISTED", replace(limits.LISTED, most=20))
    assert refusal_of(upload).status == "over_limit"


def test_an_enormous_listing_is_refused_before_it_is_parsed():
    listing = b"PK\x01\x02" * 100_001
    end = struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, 1, 1, len(listing), 4, 0)
    assert refusal_of({"t.zip": b"PK\x03\x04" + listing + end}).status == "over_limit"


def test_a_flood_of_quotes_is_refused():
    assert refusal_of({"t.ipynb": b'"' * 9_000_000}).status == "over_limit"


def test_large_but_real_work_is_read():
    printed = {"output_type": "stream", "text": '1, [2], {"a": "\\"}, ' * 900_000}
    upload = plus({**code("print(x)", images=["A" * 10 * MB]), "extra": printed})
    assert len(upload["t.ipynb"]) > 30 * MB
    assert read_work(upload | {"unused.csv": bytes(11 * MB)}, TEMPLATE).files == {}
    assert read_work(nested(4), TEMPLATE).notebook == "t.zip/" * 4 + "t.ipynb"


@pytest.mark.parametrize("path", ["../x", "a/../../x", "/etc/x", "C:\\x", "..\\x", ".git/../../x"])
def test_a_path_that_leaves_the_folder_refuses_the_whole_zip(path):
    assert refusal_of({"t.zip": zipped({"t.ipynb": SOLVED, path: b""})}).status == "unsafe_archive"


def test_a_link_refuses_the_whole_zip():
    upload = {"t.zip": zipped({"t.ipynb": SOLVED}, links=["data.csv"])}
    assert refusal_of(upload).status == "unsafe_archive"


ONE = zipped({"t.ipynb": SOLVED})
UNREADABLE = {
    "password": edited(ONE, 8, "<H", 1),
    "damaged": edited(ONE, 24, "<I", 3000),
    "cut off": edited(ONE, 24, "<I", 5 * MB),
    "unusual method": zipped({"t.ipynb": SOLVED}, method=zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("words", UNREADABLE)
def test_encrypted_and_lying_zips(words):
    refusal = refusal_of({"t.zip": UNREADABLE[words]})
    assert refusal.status == "unreadable"
    assert words in refusal.reason["en"]


def test_a_folder_is_read_without_its_clutter(tmp_path):
    wanted = {"a/tarea.ipynb": SOLVED, "a/lib.zip": b"zip"}
    write_tree(tmp_path, wanted | dict.fromkeys([".git/x", "a/pyvenv.cfg", "a/bin/pip"], b""))
    (tmp_path / "a/lib64").symlink_to("lib")
    assert read_folder(tmp_path) == wanted
    assert read_folder(tmp_path / "missing") == {}


@pytest.mark.parametrize(
    ("make", "status"),
    [
        (lambda path: path.symlink_to(path.parent), "unsafe_archive"),
        (os.mkfifo, "unsafe_archive"),
        (lambda path: (path.touch(), os.truncate(path, 201 * MB)), "over_limit"),
    ],
)
def test_a_folder_is_refused_before_it_is_read(tmp_path, make, status):
    make(tmp_path / "t.ipynb")
    with pytest.raises(Refusal) as caught:
        read_folder(tmp_path)
    assert caught.value.status == status


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs/submissions.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| .+ \| ([\d,]+(?: MB)?) \|$", manual, re.MULTILINE)
    stated = [str(limit) for limit in vars(limits).values() if isinstance(limit, limits.Limit)]
    assert [row.replace(",", "") for row in rows] == stated
