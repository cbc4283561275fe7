"""Notebooks as they really arrive: each must give the same cells as the clean one."""

import json
import pickle

import pytest

from support.uploads import BUNDLE, NAME, TEMPLATE, code, lesson, manifest, notebook, text, zipped
from tarea.submission.reading import read_work
from tarea.submission.refusal import Refusal

CLEAN = notebook(lesson("es"))
CELLS = read_work({"tarea.ipynb": CLEAN}, TEMPLATE).cells
HELPER = b"def scale(x):\n    return x\n"


def test_every_cell_is_kept_in_order():
    assert [(c.kind, c.source, c.tags) for c in CELLS] == [
        (c["cell_type"], c["source"], c["metadata"]["tags"]) for c in lesson("es")
    ]


UPLOADS = {
    "upper case": {"TAREA.IPYNB": CLEAN},
    "json": {"tarea.ipynb.json": CLEAN},
    "txt": {"tarea.txt": CLEAN},
    "no extension": {"tarea": CLEAN},
    "notebook named as a zip": {"tarea.zip": CLEAN},
    "zip named as a notebook": {"tarea.ipynb": zipped({"tarea.ipynb": CLEAN})},
    "subfolder": {"curso/semana 1/tarea.ipynb": CLEAN},
    "windows zip": {"T.ZIP": zipped({"curso\\": b"", "curso\\tarea.ipynb": CLEAN})},
    "root entry": {"t.zip": zipped({"/": b"", "./tarea.ipynb": CLEAN})},
    "zip in a zip": {"a.zip": zipped({"b.zip": zipped({"tarea.ipynb": CLEAN})})},
    "mac and checkpoints": {
        "t.zip": zipped(
            {
                "t/tarea.ipynb": CLEAN,
                "t/._tarea.ipynb": b"\0\5\x16\7",
                "__MACOSX/t/._tarea.ipynb": b"\0\5\x16\7",
                "t/.ipynb_checkpoints/tarea-checkpoint.ipynb": notebook(),
            }
        )
    },
    "byte order mark": {"t.ipynb": b"\xef\xbb\xbf" + CLEAN},
    "utf-16": {"t": CLEAN.decode().encode("utf-16")},
    "utf-16, big-endian": {"t.ipynb": ("\ufeff" + CLEAN.decode()).encode("utf-16-be")},
    "cp1252": {"t.ipynb": CLEAN.decode().replace("✍️", "\\u270d\\ufe0f").encode("cp1252")},
    "windows line ends": {"t.ipynb": CLEAN.replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n")},
    "escaped accents": {"t.ipynb": json.dumps(json.loads(CLEAN)).encode()},
    "lists of lines": {
        "t.ipynb": notebook([{**c, "source": c["source"].splitlines(True)} for c in lesson("es")])
    },
    "invalid metadata": {"t.ipynb": notebook(lesson("es"), {"tarea": 3, "kernelspec": None})},
    "no metadata": {"t.ipynb": json.dumps({"cells": lesson("es")}).encode()},
    "not a number": {"t.ipynb": notebook(lesson("es"), {"widgets": float("nan")})},
    "beside a report": {"t.ipynb": CLEAN, "t.pdf": b"%PDF", "t.docx": zipped({"../x": b""})},
}


@pytest.mark.parametrize("upload", UPLOADS.values(), ids=UPLOADS)
def test_the_form_of_the_upload_changes_nothing(upload):
    work = read_work(upload, TEMPLATE)
    assert (work.cells, work.language, work.files) == (CELLS, "es", {})


def test_nbformat_3():
    cells = [
        {"cell_type": "heading", "level": 1, "source": ["Title"]},
        {"cell_type": "code", "input": ["def rms(x):\n", "    return 1"], "outputs": []},
    ]
    old = json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}).encode()
    assert [(c.kind, c.source) for c in read_work({"t.ipynb": old}, TEMPLATE).cells] == [
        ("markdown", "Title"),
        ("code", "def rms(x):\n    return 1"),
    ]


def test_broken_cells_keep_their_place():
    broken = [None, {"cell_type": "code", "source": None, "outputs": 1, "metadata": {"tags": "a"}}]
    assert read_work({"t.ipynb": notebook(broken + lesson("es"))}, TEMPLATE).cells[2:] == CELLS


def test_half_an_emoji_is_replaced_and_nothing_else_is():
    cells = [*lesson(), code("a = '\ud83d 😀 \ude00 \\ud83d \\\ud83d'")]
    work = read_work({"t.ipynb": json.dumps({"cells": cells}).encode()}, TEMPLATE)
    assert work.cells[-1].source == "a = '\ufffd 😀 \ufffd \\ud83d \\\ufffd'"


def test_otters_export_is_read_without_loading_its_log(tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "loaded"), "w")

    export = {".OTTER_LOG": pickle.dumps(Trap()), "__zip_filename__": b"t.zip", "t.ipynb": CLEAN}
    work = read_work({"t.zip": zipped(export)}, TEMPLATE)
    assert (work.cells, work.files, list(tmp_path.iterdir())) == (CELLS, {}, [])


def test_a_project_folder_gives_only_what_the_notebook_could_use():
    wanted = {"helper.py": HELPER, "pkg/a.py": HELPER, "mine.csv": b"1", "shown.png": b"png"}
    others = {
        "tarea.ipynb": notebook([*lesson(), code("plt.imread('shown.png')")]),
        "scratch.ipynb": notebook([code("1 + 1")]),
        "data/signal.csv": BUNDLE.files["data/signal.csv"],
        **dict.fromkeys(
            [
                "tarealab/feedback/text.py",
                "tests/rms.py",
                ".git/HEAD",
                ".venv/lib/x.py",
                "submit.py",
            ]
            + ["env/pyvenv.cfg", "env/lib/y.py", "__pycache__/helper.pyc", "photo.png"],
            b"x",
        ),
    }
    files = {f"course/{path}": data for path, data in (wanted | others).items()}
    project = zipped(files | {"above.py": HELPER}, links=["course/env/bin/python"])
    work = read_work({"course.zip": project}, TEMPLATE)
    assert (work.notebook, work.files) == ("course.zip/course/tarea.ipynb", wanted)


def test_a_zip_of_helpers_counts_as_unpacked():
    work = read_work({"t.ipynb": CLEAN, "extra.zip": zipped({"helper.py": HELPER})}, TEMPLATE)
    assert work.files == {"helper.py": HELPER}


def test_files_can_all_be_written_beside_the_supplied_ones():
    clashing = {
        "a": b"1",
        "a/b.py": HELPER,
        "data": b"2",
        "lesson_plots.py/x": b"3",
        "n" * 300: b"",
    }
    assert read_work({"t.ipynb": CLEAN} | clashing, TEMPLATE).files == {"a/b.py": HELPER}


@pytest.mark.parametrize(
    ("cells", "metadata", "language"),
    [
        (lesson("es"), "en", "es"),
        (lesson("es")[2:], "en", "en"),
        (lesson("es")[2:], None, "es"),
        (lesson("en")[2:], "xx", "en"),
        ([code("def rms(x): return 1")], None, None),
    ],
)
def test_language_is_the_start_calls_then_the_metadatas_then_the_texts(cells, metadata, language):
    data = notebook(cells, {"tarea": {"assignment": NAME, "language": metadata}})
    assert read_work({"t.ipynb": data}, TEMPLATE).language == language


BLANK = notebook(lesson(solved=False))
UNGRADABLE = {
    "nothing": ({}, "no_notebook", "holds no file"),
    "empty": ({"t.ipynb": b""}, "unreadable", "t.ipynb is empty"),
    "no cells": ({"t.ipynb": notebook([text("")])}, "unreadable", "is empty"),
    "cut off": ({"t.ipynb": CLEAN[:900]}, "unreadable", "cut off"),
    "cut off beside a blank": ({"a.ipynb": BLANK, "t.ipynb": CLEAN[:900]}, "unreadable", "cut off"),
    "other json": ({"t.ipynb": b"[1]"}, "unreadable", "not a Jupyter notebook"),
    "deep json": ({"t.ipynb": b"[" * 100_000}, "unreadable", "not a Jupyter notebook"),
    "binary": ({"t.ipynb": bytes(range(256))}, "unreadable", "damaged"),
    "pdf": ({"t.pdf": b"%PDF-1.7"}, "no_notebook", "t.pdf is a document"),
    "renamed html": ({"t.ipynb": b"<!DOCTYPE html>"}, "no_notebook", "is a document"),
    "link": ({"link.html": b"<a>"}, "no_notebook", "text or a link"),
    "rar": ({"t.rar": b"Rar!"}, "no_notebook", "other than zip"),
    "script": ({"t.zip": zipped({"t.py": HELPER})}, "no_notebook", "only t.zip/t.py."),
    "empty zip": ({"t.zip": zipped({})}, "no_notebook", "holds no file"),
    "cut-off zip": ({"t.zip": zipped({"t.ipynb": CLEAN})[:-30]}, "unreadable", "zip is cut off"),
    "newer zip": (
        {"t.zip": zipped({"t.ipynb": CLEAN} | manifest("t.ipynb", version=2))},
        "unreadable",
        "newer version",
    ),
}


@pytest.mark.parametrize(("upload", "status", "words"), UNGRADABLE.values(), ids=UNGRADABLE)
def test_what_cannot_be_graded_says_why_in_both_languages(upload, status, words):
    with pytest.raises(Refusal) as caught:
        read_work(upload, TEMPLATE)
    refusal = pickle.loads(pickle.dumps(caught.value))
    assert refusal.status == status
    assert words in refusal.reason["en"]
    assert "cuaderno" in refusal.reason["es"]
