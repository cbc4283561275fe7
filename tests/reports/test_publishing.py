"""What a class folder's outputs hold, and how little is read to bring them up to date."""

from support.classes import Classroom, fill, notebook_of
from support.pages import FUNCTIONS, marked, mistake, outline, question
from tarea.records import Bundle, Cell
from tarea.reports.publishing import report_class
from tarea.reports.sheets import grades
from tarea.store.entries import Store

FIRST, SECOND, _ = FUNCTIONS
BUNDLE = Bundle(outline=outline(), templates={}, solution="", tests={}, files={})
ODD = "z = sorted(zip(np.ravel(X), y), key=lambda p: p[0] * 1.0)[int(np.argmin([k / 2 + y]))]"


def filled(tmp_path, *results):
    room = Classroom(tmp_path)
    upload = {"a.ipynb": notebook_of([Cell(kind="code", source=ODD)]).encode()}
    fill(room.out, BUNDLE, [(each.identity, upload, each.result) for each in results])
    return room


def test_mistakes_csv_has_a_row_for_each_mistake_in_each_question(tmp_path):
    twice = question(FIRST, mistake(), mistake())
    two = question(SECOND, mistake(), mistake("priors"))
    room = filled(tmp_path, marked(twice, two, name="=a"), marked(name="b"))
    report_class(room.out, language="en")
    assert (room.out / "mistakes.csv").read_text(encoding="utf-8").splitlines() == [
        "student,question,code,name",
        f"'=a,{FIRST},variance,Name of variance (en)",
        f"'=a,{SECOND},variance,Name of variance (en)",
        f"'=a,{SECOND},priors,Name of priors (en)",
    ]


def test_the_report_is_in_the_language_of_most_notebooks(tmp_path):
    room = Classroom(tmp_path)
    for arriving, language in [({"a": "en"}, "en"), ({"b": "es", "c": "es"}, "es")]:
        for name, own in arriving.items():
            room.hand_in(f"{name}.ipynb", language=own)
        room.grade()
        assert f'<html lang="{language}"' in (room.out / "report.html").read_text("utf-8")


def test_a_column_of_ours_gives_way_to_a_question_of_its_name():
    (headings,) = grades(outline(["notes", "notes_", "late"]), [])
    assert headings[2:5] == ["notes", "notes_", "late"] and {"notes__", "late_"} < {*headings}
    assert len({*headings}) == len(headings)


def test_copying_is_in_the_report_alone(tmp_path):
    alike = (marked(name=f"Synthetic {n}", notebook="a.ipynb") for n in "AB")
    room = filled(tmp_path, *alike, marked(name="Synthetic C"))
    assert "1 pair worth a look" in "\n".join(report_class(room.out, language="en").lines())
    assert "The same code" in (room.out / "report.html").read_text(encoding="utf-8")
    assert "Synthetic B" not in room.page("Synthetic A")
    assert set(room.column("total").values()) == {"12"}


def test_a_mark_has_only_that_students_result_read(tmp_path, monkeypatch):
    room = filled(tmp_path, *(marked(question(FIRST, mistake()), name=name) for name in "abc"))
    report_class(room.out)
    read, result = [], Store.result
    monkeypatch.setattr(Store, "result", lambda store, key: read.append(key) or result(store, key))
    rows = room.rows("marks.csv")
    room.save("marks.csv", [rows[0] | {"points": "3", "comment": "Well seen."}, *rows[1:]])
    report_class(room.out)
    report = (room.out / "report.html").read_text(encoding="utf-8")
    assert read == ["a"] and "Well seen." in report and "Name of variance" in report
