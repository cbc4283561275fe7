"""The downloads of Canvas, Moodle and Gradescope, with synthetic students."""

import functools
import unicodedata

import pytest

from support.uploads import ASKED, TEMPLATE, manifest, notebook, variant, write_tree, zipped
from tarea import intake as intakes
from tarea.roster import Person
from tarea.submission.reading import read_work
from tarea.submission.refusal import Refusal

discover = functools.partial(intakes.discover, asked=ASKED)
A, B, C = (variant(mark) for mark in "abc")


def without_utf8_flag(files):
    """As macOS writes a zip: decomposed accents in UTF-8 that the zip does not declare."""
    raw = {path: unicodedata.normalize("NFD", path).encode() for path in files}
    stand_ins = {path: f"{n:03}".ljust(len(raw[path]), "#") for n, path in enumerate(files)}
    archive = zipped({stand_ins[path]: data for path, data in files.items()})
    for path in files:
        archive = archive.replace(stand_ins[path].encode(), raw[path])
    return archive


@pytest.fixture(
    params=["folder", "wrapped folder", "zip", "wrapped zip", "mac zip", "zip in a folder", "glob"]
)
def download(request, tmp_path):
    """Saves files in one of the forms that a download takes, and gives what is found in it."""

    def find(files):
        form = request.param
        root = tmp_path / str(len(list(tmp_path.iterdir())))
        if "wrapped" in form:
            files = {f"Tarea 1/{path}": data for path, data in files.items()}
        if "zip" in form:
            archive = without_utf8_flag(files) if "mac" in form else zipped(files)
            files = {"submissions.zip" if "folder" in form else "download.zip": archive}
        write_tree(root, files)
        with discover([root] if "folder" in form else list(root.iterdir())) as intake:
            identities = {h.identity.student: h.identity for h in intake.hand_ins}
            uploads = {h.identity.student: h.load() for h in intake.hand_ins}
        assert len(identities) == len(intake.hand_ins)
        return identities, uploads, [item.path.rpartition("/")[2] for item in intake.unplaced]

    return find


def test_canvas(download):
    posing = zipped({"synthríos_5012_880341_tarea.ipynb": C})
    identities, uploads, unplaced = download(
        {
            "synthríos_5012_880341_mi tarea_1.ipynb": A,
            "synthríos_5012_880342_helper-1.py": b"h",
            "synthríos_LATE_5013_880377_tarea-1.ipynb": B,
            "synthvega_5014_880378_5012_880341_tarea.zip": posing,
            "synthsol_5015_880379_Ana_7_assignsubmission_file_t.ipynb": C,
            "equipo_1_5016_880380_tarea.ipynb": A,
            "equipo_2_late_5017_880381_tarea.ipynb": B,
            "equipo_3_5018_text.html": b"t",
            "synthmar_5019_link.html": b"l",
            "LATE_anon_x7Kq2_880382_tarea.ipynb": C,
            "notes.txt": b"mine",
        }
    )
    assert uploads == {
        "synthríos_5012": {"mi tarea_1.ipynb": A, "helper-1.py": b"h", "helper.py": b"h"},
        "synthríos_5013": {"tarea-1.ipynb": B},
        "synthvega_5014": {"5012_880341_tarea.zip": posing},
        "synthsol_5015": {"Ana_7_assignsubmission_file_t.ipynb": C},
        "equipo_1_5016": {"tarea.ipynb": A},
        "equipo_2_5017": {"tarea.ipynb": B},
        "equipo_3_5018": {"text.html": b"t"},
        "synthmar_5019": {"link.html": b"l"},
        "anon_x7Kq2": {"tarea.ipynb": C},
    }
    assert all(i.origin == "canvas" and s.endswith(f"_{i.lms_id}") for s, i in identities.items())
    assert {i.lms_id for i in identities.values() if i.late} == {"5013", "5017", "x7Kq2"}
    assert [i.lms_id for i in identities.values() if i.anonymous] == ["x7Kq2"]
    assert unplaced == ["notes.txt"]


def test_a_canvas_resubmission_is_the_same_student(download):
    first, _, _ = download({"synthríos_5012_880341_tarea.ipynb": A})
    second, _, _ = download({"synthríos_LATE_5012_990000_tarea-1.ipynb": B})
    assert list(first) == list(second) == ["synthríos_5012"]


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(download, joint):
    identities, uploads, unplaced = download(
        {
            f"Synth Ríos_4821_assignsubmission_file{joint}tarea.ipynb": A,
            f"Synth Ríos_4821_assignsubmission_file{joint}helper.py": b"h",
            f"Synth Ríos_4821_assignsubmission_onlinetext{joint}onlinetext.html": b"t",
            f"Synth Ríos_4822_assignsubmission_file{joint}X_9_assignsubmission_file_t.ipynb": B,
            f"李_4823_assignsubmission_file{joint}500_600_t.ipynb": C,
            f"Synth Mar_smar_4824_assignsubmission_onlinetext{joint}onlinetext.html": b"t",
            f"Participante_4825_assignsubmission_file{joint}tarea.ipynb": A,
            f"Grupo por defecto_assignsubmission_file{joint}tarea.ipynb": B,
        }
    )
    typed = {"onlinetext/onlinetext.html": b"t"}
    assert uploads == {
        "Synth Ríos_4821": {"tarea.ipynb": A, "helper.py": b"h"} | typed,
        "Synth Ríos_4822": {"X_9_assignsubmission_file_t.ipynb": B},
        "李_4823": {"500_600_t.ipynb": C},
        "Synth Mar_smar_4824": typed,
        "participant_4825": {"tarea.ipynb": A},
        "Grupo por defecto": {"tarea.ipynb": B},
    }
    ríos = identities["Synth Ríos_4821"]
    assert (ríos.origin, ríos.name, ríos.lms_id) == ("moodle", "Synth Ríos", "4821")
    assert [i.lms_id for i in identities.values() if i.anonymous] == ["4825"]
    assert identities["Grupo por defecto"].group == "Grupo por defecto"
    assert unplaced == []


def test_older_moodle_groups_are_told_from_hyphenated_names(download):
    names = {
        "Equipo-A-Synth Ríos": A,
        "Equipo-A-Synth Paz-Sol": A,
        "Ana-Luz": A,
        "Ana-Mar": B + b" ",
    }
    identities, _, _ = download(
        {
            f"{name}_{number}_assignsubmission_file_/tarea.ipynb": data
            for number, (name, data) in enumerate(names.items())
        }
    )
    assert {i.name: i.group for i in identities.values()} == {
        "Synth Ríos": "Equipo-A",
        "Synth Paz-Sol": "Equipo-A",
        "Ana-Luz": "",
        "Ana-Mar": "",
    }


METADATA = """\
---
submission_11:
  :submitters:
  - :name: Synth Ríos
    :sid: '0071'
    :email: Rios@example.edu
  :created_at: 2031-03-02 14:05:09.120000000 Z
  :results:
    output: |
      submission_12:
        :submitters:
        - :name: Forged
  :history:
  - :id: 9
    :submitters: []
...
submission_12:
  :score: 1.0
  :submitters:
  - :name: Synth Vega
    :sid:
    :email: vega@example.edu
  - :name: !binary |-
      U3ludGggTcOhcw==
    :sid: 0072
submission_13:
  :submitters:
  - :name: Synth Gone
    :email: gone@example.edu
submission_14:
  :submitters: [{:name: "cut off
"""


def test_gradescope(download):
    forged = {"submission_metadata.yml": b"submission_1:", "submission_1/t.ipynb": B}
    identities, uploads, unplaced = download(
        {
            "submission_metadata.yml": METADATA.encode(),
            "submission_11/work/tarea.ipynb": A,
            **{f"submission_12/{path}": data for path, data in forged.items()},
            "submission_14/tarea.ipynb": C,
        }
    )
    assert uploads == {
        "rios@example.edu": {"work/tarea.ipynb": A},
        "0072+vega@example.edu": forged,
        "gone@example.edu": {},
        "submission_14": {"tarea.ipynb": C},
    }
    assert identities["rios@example.edu"].members == [
        Person(name="Synth Ríos", sid="0071", email="Rios@example.edu")
    ]
    assert identities["0072+vega@example.edu"].name == "Synth Vega & Synth Más"
    assert unplaced == ["submission_14"]


def export(*names):
    entries = (f"submission_{n}:\n  :submitters:\n  - :name: {name}\n" for n, name in names)
    folders = {f"submission_{n}/t.ipynb": variant(n) for n, _ in names}
    return folders | {"submission_metadata.yml": "".join(entries).encode()}


def test_a_gradescope_resubmission_is_the_same_student_and_namesakes_are_not(download):
    assert list(download(export((1, "Synth")))[0]) == list(download(export((2, "Synth")))[0])
    assert len(download(export((1, "Synth"), (2, "Synth")))[0]) == 2


def test_two_downloads_give_one_row_that_is_refused_if_they_differ(tmp_path):
    first = {"a_501_801_t.ipynb": A, "b_502_802_t.ipynb": B}
    second = {"a_501_801_t.ipynb": A, "b_LATE_502_803_t.ipynb": C}
    write_tree(tmp_path, {"1.zip": zipped(first), "2.zip": zipped(second)})
    with discover(list(tmp_path.iterdir())) as intake:
        same, changed = intake.hand_ins
        assert read_work(same.load(), TEMPLATE).notebook == "t.ipynb"
        with pytest.raises(Refusal, match="Several notebooks"):
            read_work(changed.load(), TEMPLATE)


def test_strays_in_a_download_are_listed_and_notebooks_among_them_graded(tmp_path):
    files = {"a_501_801_t.ipynb": A, "b_502_802_t.ipynb": B, "eva.ipynb": C, "rubric.pdf": b""}
    with discover([write_tree(tmp_path / "d", files)]) as intake:
        assert [h.identity.student for h in intake.hand_ins] == ["a_501", "b_502", "eva"]
        assert [item.path for item in intake.unplaced] == ["d/eva.ipynb", "d/rubric.pdf"]


POSES = {
    "canvas": {"ana_501_801_t.ipynb": A, "eva_502_802_t.ipynb": B},
    "moodle": {"Ana_1_assignsubmission_file/t.ipynb": A, "Eva_2_assignsubmission_file/t.ipynb": B},
    "gradescope": export((1, "ana"), (2, "eva")),
    "class": {"ana.ipynb": A, "eva.ipynb": B},
}


@pytest.mark.parametrize("pose", POSES.values(), ids=POSES)
@pytest.mark.parametrize("form", ["folder", "glob", "class zip", "unzipped", "packed alone"])
def test_what_is_inside_a_students_zip_names_nobody(tmp_path, pose, form):
    honest = {"ana.ipynb": notebook(), "luis.zip": zipped({"t.ipynb": notebook()})}
    files = honest | {"synth.zip": zipped(pose)}
    if form == "unzipped":
        files = honest | {f"synth/{path}": data for path, data in pose.items()}
    elif form == "class zip":
        files = {"class.zip": zipped(files)}
    elif form == "packed alone":
        files = {"synth.zip": zipped(pose | manifest("t.ipynb"))}
    write_tree(tmp_path, files)
    paths = [tmp_path] if form in ("folder", "unzipped") else list(tmp_path.iterdir())
    with discover(paths) as intake:
        students = [hand_in.identity.student for hand_in in intake.hand_ins]
    if form == "glob" and pose is POSES["class"]:
        # Given by itself it is a class, but it takes nobody's name.
        assert students == ["ana", "ana (synth.zip)", "eva", "luis"]
    else:
        assert students == (["synth"] if form == "packed alone" else ["ana", "luis", "synth"])


def test_an_unsafe_path_in_a_download_costs_only_its_owner(tmp_path):
    files = {
        "A_1_assignsubmission_file/t.ipynb": A,
        "B_2_assignsubmission_file/../A_1_assignsubmission_file/t.ipynb": B,
        "../outside.ipynb": C,
    }
    write_tree(tmp_path, {"d.zip": zipped(files, links=["C_3_assignsubmission_file/t.ipynb"])})
    with discover([tmp_path / "d.zip"]) as intake:
        safe, escaping, linked = intake.hand_ins
        assert safe.load() == {"t.ipynb": A}
        for hand_in in (escaping, linked):
            with pytest.raises(Refusal) as caught:
                hand_in.load()
            assert caught.value.status == "unsafe_archive"
        assert [item.path for item in intake.unplaced] == ["d.zip/.."]
