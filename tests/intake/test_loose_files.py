"""Classes without an LMS: students are named by their files and folders."""

import functools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.uploads import (
    ASKED,
    NAME,
    code,
    lesson,
    manifest,
    notebook,
    variant,
    write_tree,
    zipped,
)
from tarea import intake as intakes
from tarea.errors import TareaError
from tarea.submission.refusal import Refusal

discover = functools.partial(intakes.discover, asked=ASKED)
WORK = notebook()
HANDOUT = f"{NAME}.ipynb"
OTHER, SCRATCH = "noise.ipynb", notebook([code("print(1)")])
BLANK = notebook(lesson(solved=False))
PACKED = zipped({HANDOUT: WORK} | manifest(HANDOUT))


def found(paths, **options):
    with discover(paths, **options) as intake:
        files = {h.identity.student: sorted(h.load()) for h in intake.hand_ins}
        assert len(files) == len(intake.hand_ins)
        return files, [item.path for item in intake.unplaced]


def tree(root, *paths):
    return write_tree(root, {p: PACKED if p.endswith(".zip") else WORK for p in paths})


def test_every_attempt_gets_a_hand_in_and_the_rest_is_listed(tmp_path):
    files = {
        "ana.m.ipynb": WORK,
        "ana.m.pdf": b"%PDF",
        "bea.ipynb.json": WORK,
        "cai": WORK,
        "dan.ZIP": PACKED,
        "empty.ipynb": b"",
        "eva.html": b"<html>",
        "eva_files/style.css": b"",
        "fer.tar.gz": b"",
        "gil/deep/t.ipynb": WORK,
        "hal/t.py": b"",
        "roster.csv": b"a,b",
        "solution.py": b"",
        ".DS_Store": b"",
        "out/feedback/ana.html": b"",
    }
    root = write_tree(tmp_path / "class", files)
    assert found([root], skip=[root / "out"]) == (
        {
            "ana.m": ["ana.m.ipynb", "ana.m.pdf"],
            "bea": ["bea.ipynb.json"],
            "cai": ["cai"],
            "dan": ["dan.ZIP"],
            "empty": ["empty.ipynb"],
            "eva": ["eva.html"],
            "fer": ["fer.tar.gz"],
            "gil": ["deep/t.ipynb"],
            "hal": ["t.py"],
        },
        ["class/eva_files", "class/roster.csv", "class/solution.py"],
    )


LAYOUTS = {
    "a folder each": ([f"ana/{HANDOUT}", f"luis/{HANDOUT}"], ["ana", "luis"]),
    "a zip in each folder": (["ana/t.zip", "luis/t.zip"], ["ana", "luis"]),
    "wrapped": (["all/1/ana.ipynb", "all/1/luis.zip"], ["ana", "luis"]),
    "wrapped folders": ([f"all/ana/{HANDOUT}", f"all/luis/{HANDOUT}"], ["ana", "luis"]),
    "numbers": (["all/1001.ipynb", "all/1002.ipynb"], ["1001", "1002"]),
    "versions": (
        [f"ana/{HANDOUT}", f"ana/{NAME} (1).ipynb", "luis/luis.ipynb", "luis/luis_final.ipynb"],
        ["ana", "luis"],
    ),
    "the same handouts": (
        [f"{name}/{file}" for name in ("ana", "eva", "luis") for file in ("waves.ipynb", OTHER)],
        ["ana", "eva", "luis"],
    ),
    "one plain name": (["ana.ipynb", "eva.ipynb", "tarea.ipynb"], ["ana", "eva", "tarea"]),
    "one has two": (["ana/a.ipynb", "ana/b.ipynb", "luis/a.ipynb"], ["ana", "luis"]),
    "each has two": (
        ["ana/a.ipynb", "ana/b.ipynb", "luis/a.ipynb", "luis/c.ipynb"],
        ["ana", "luis"],
    ),
    "sections": (
        ["section1/ana.ipynb", "section1/eva.ipynb", "section2/ana.ipynb", "section2/luis.ipynb"],
        ["ana (section1)", "ana (section2)", "eva", "luis"],
    ),
    "latecomers": (
        ["ana.ipynb", "eva.ipynb", "late/ana.ipynb", "late/luis.ipynb"],
        ["ana", "ana (late)", "eva", "luis"],
    ),
    "letter case": (["Ana.ipynb", "ana.ipynb", "eva.ipynb"], ["Ana", "ana", "eva"]),
    "one stem": (
        ["ana.ipynb", "ana.zip", "ana/t.ipynb", "eva.zip"],
        ["ana", "ana.ipynb", "ana.zip", "eva"],
    ),
    "dates": (
        ["ana_2031_11_a.ipynb", "luis_2031_11_a.ipynb"],
        ["ana_2031_11_a", "luis_2031_11_a"],
    ),
}


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize(("paths", "students"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts_of_a_class(tmp_path, paths, students, packed):
    files = {path: PACKED if path.endswith(".zip") else WORK for path in paths}
    files |= {path: SCRATCH for path in paths if path.endswith(OTHER)}
    write_tree(tmp_path, {"class.zip": zipped(files)} if packed else files)
    hand_ins, unplaced = found([tmp_path / "class.zip" if packed else tmp_path])
    assert (list(hand_ins), unplaced) == (students, [])
    assert sum(map(len, hand_ins.values())) == len(paths)


ONE_STUDENT = {
    "packed": PACKED,
    "folder": zipped({"work/t.ipynb": WORK, "work/data_100_200_a.csv": b""}),
    "packed with more": zipped({"a.ipynb": WORK, "b.ipynb": WORK} | manifest("a.ipynb")),
    "with the blank": zipped({HANDOUT: BLANK, f"{NAME}-Copy1.ipynb": WORK}),
    "with scratch": zipped({HANDOUT: WORK, "ideas.ipynb": SCRATCH, "data.zip": zipped({"a": b""})}),
    "a copy beside the kit": zipped({HANDOUT: WORK, f"{NAME}-Copy1.ipynb": WORK, "submit.py": b""}),
    "the whole folder": zipped({HANDOUT: WORK, f"{NAME}-submission.zip": PACKED, "submit.py": b""}),
    "zip in a zip": zipped({"inner.zip": PACKED}),
    "absolute paths": zipped({"/A_1_assignsubmission_file/t.ipynb": WORK}),
    "cut off": PACKED[:-40],
}


@pytest.mark.parametrize("archive", ONE_STUDENT.values(), ids=ONE_STUDENT)
def test_a_students_zip_given_alone(tmp_path, archive):
    write_tree(tmp_path, {"ana.zip": archive})
    assert found([tmp_path / "ana.zip"]) == ({"ana": ["ana.zip"]}, [])


CLASSES = {
    "beside a module": (["ana", "eva", "luis"], {"lesson_plots.py": b""}),
    "beside the kit": (["ana", "luis"], {"submit.py": b"", "tarealab/feedback/text.py": b""}),
    "beside the blank": (["ana", "eva", "luis", "sol"], {HANDOUT: BLANK}),
    "numbers": (list("123456789"), {}),
    "one name": ([NAME, f"{NAME} (1)", f"{NAME}_final"], {}),
}


@pytest.mark.parametrize("form", ["folder", "zip", "wrapped zip", "zip beside notebooks"])
@pytest.mark.parametrize(("students", "others"), CLASSES.values(), ids=CLASSES)
def test_several_answered_notebooks_are_a_class(tmp_path, students, others, form):
    files = {f"{student}.ipynb": WORK for student in students} | others
    files = {f"all/{path}": data for path, data in files.items()} if "wrapped" in form else files
    write_tree(tmp_path, files if form == "folder" else {"class.zip": zipped(files)})
    late = ["x", "y"] if "beside" in form else []
    tree(tmp_path, *(f"{student}.ipynb" for student in late))
    rows = found([tmp_path] if form == "folder" else list(tmp_path.iterdir()))[0]
    assert set(rows) == {*students, *late}


def test_a_students_own_folder_given_alone(tmp_path):
    write_tree(tmp_path, {f"ana/{HANDOUT}": WORK, "ana/submit.py": b""})
    write_tree(tmp_path, {"one/luis.ipynb": WORK, "one/helper.py": b""})
    assert found([tmp_path / "ana"])[0] == {"ana": [HANDOUT, "submit.py"]}
    assert found([tmp_path / "one"])[0] == {"luis": ["helper.py", "luis.ipynb"]}


def test_a_folder_with_the_handouts_name_is_one_students_and_one_with_a_students_is_not(tmp_path):
    tree(tmp_path, f"ana/{HANDOUT}", "class/eva.ipynb", "class/luis.ipynb", "mail/luis.ipynb")
    assert list(found([tmp_path / "ana"])[0]) == ["ana"]
    both = found([tmp_path / "class", tmp_path / "mail"])[0]
    assert list(both) == ["eva", "luis (class)", "luis (mail)"]


def test_sections_of_any_name_are_classes_on_the_command_line(tmp_path):
    tree(tmp_path, "mon/ana.ipynb", "mon/eva.ipynb", "tue/ana.ipynb", "tue/luis.ipynb")
    assert list(found(list(tmp_path.iterdir()))[0]) == ["ana (mon)", "ana (tue)", "eva", "luis"]


def test_a_zip_unpacked_into_the_class_does_not_swallow_it(tmp_path):
    write_tree(tree(tmp_path, "ana.ipynb", "luis.zip", HANDOUT), manifest(HANDOUT))
    assert list(found([tmp_path])[0]) == ["ana", "luis", NAME]


def test_folders_from_the_shells_star_are_students(tmp_path):
    tree(tmp_path, f"ana/{HANDOUT}", f"luis/{HANDOUT}", "eva/tarea.ipynb")
    write_tree(tmp_path, {"eva/ideas.ipynb": SCRATCH})
    assert list(found(list(tmp_path.iterdir()))[0]) == ["ana", "eva", "luis"]


def test_names_do_not_depend_on_order_repetition_or_the_current_folder(tmp_path, monkeypatch):
    tree(tmp_path, "a/x/ana.ipynb", "b/x/ana.ipynb")
    monkeypatch.chdir(tmp_path / "a/x")
    once = found([tmp_path / "a/x", tmp_path / "b/x"])
    assert once == found([Path("../../b/x/ana.ipynb"), Path(), Path("ana.ipynb")])
    assert list(once[0]) == ["ana (a, x)", "ana (b, x)"]


@pytest.mark.parametrize("raw", [b"ri\xcc\x81os", b"r\xa1os", "r├¡os".encode()])
def test_accents_are_the_same_however_the_name_was_stored(tmp_path, raw):
    tree(tmp_path, os.fsdecode(raw + b".ipynb"))
    assert found([tmp_path])[0] == {"ríos": ["ríos.ipynb"]}


def test_a_link_in_the_class_gets_a_row_and_is_not_followed(tmp_path):
    (tree(tmp_path, "ana.ipynb") / "luis.ipynb").symlink_to("ana.ipynb")
    with discover([tmp_path]) as intake, pytest.raises(Refusal, match="is a link"):
        intake.hand_ins[1].load()
    assert found([tmp_path / "luis.ipynb"])[0] == {"luis": ["luis.ipynb"]}


def test_files_are_read_only_when_loaded(tmp_path):
    with discover([tree(tmp_path, "ana.ipynb")]) as intake:
        write_tree(tmp_path, {"ana.ipynb": variant(2)})
        assert intake.hand_ins[0].load() == {"ana.ipynb": variant(2)}


def test_a_missing_path(tmp_path):
    with pytest.raises(TareaError, match="nowhere does not exist"):
        found([tmp_path / "nowhere"])


def test_intake_imports_nothing_heavy():
    script = "import sys, tarea.intake; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "nbformat", "PIL", "yaml", "charset_normalizer"}.isdisjoint(modules)


FOLDERS = ["ana", "Ana", "late", "data", "submission_1", "submissions", "A_1_assignsubmission_file"]
FILES = ["ana.ipynb", "luis.ipynb", "ana.zip", "ana.pdf", "ana (late).ipynb", HANDOUT, "h.py"]
FILES += ["a_501_801_t.ipynb", "b_501_802_t.ipynb", "a_501.ipynb", "submission_metadata.yml"]
FILES += ["submit.py", "tarea-submission.json", "A_1_assignsubmission_file_t.ipynb"]
PATHS = st.tuples(st.lists(st.sampled_from(FOLDERS), max_size=3), st.sampled_from(FILES))


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(st.sets(PATHS.map(lambda p: "/".join([*p[0], p[1]])), min_size=1, max_size=8), st.booleans())
def test_in_any_tree_each_file_has_one_owner_or_is_listed(paths, packed):
    files = {path: path.encode() for path in paths}
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "class.zip" if packed else "class")
        write_tree(root.parent, {root.name: zipped(files)}) if packed else write_tree(root, files)
        with discover([root]) as intake:
            students = [hand_in.identity.student for hand_in in intake.hand_ins]
            owned = [data for h in intake.hand_ins for data in set(h.load().values())]
            listed = tuple(f"{item.path}/" for item in intake.unplaced)
    assert len(set(students)) == len(students)
    assert len(set(owned)) == len(owned)
    if owned != [zipped(files)]:
        lost = [
            p for p in paths if files[p] not in owned and not f"{root.name}/{p}/".startswith(listed)
        ]
        assert all(path.endswith(".yml") for path in lost)
