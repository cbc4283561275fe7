"""A synthetic class on the starter homework, ready to mark, and the app as a client sees it."""

import atexit
import functools
import json
import shutil
import tempfile
from pathlib import Path

from bs4 import BeautifulSoup

from support.classes import Classroom, fill, notebook_of
from support.pages import both, mistake
from tarea.authoring.new import create
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.course.lesson import with_answers
from tarea.marking_app.app import create_app
from tarea.marking_app.publishing import Publisher
from tarea.marking_app.session import Session
from tarea.records import CaseResult, Location, QuestionResult, Result
from tarea.reports.publishing import report_class
from tarea.roster import Identity
from tarea.store.entries import Store
from tarea.store.folder import key_of, occupy
from tarea.submission.reading import read_work
from tarea.submission.template import Template

WRONG = "def rms(x):\n    return np.mean(x**2)"
# Long and odd enough to be evidence of copying.
ESSAY = (
    "My herrings never sat where the textbook said, so the deep tree chased each stray one. "
    "It drew a tiny box round every odd petal that it met. Only pruning ever calmed it down."
)
ANSWERS = {
    "ana": "It learns the noise: $\\sigma^2$ grows.",
    "bea": "Overfitting.",
    "eva": "",
    "ivo": "Overfitting.  ",
    "leo": "",
    "sol": "It is slow.",
}


@functools.cache
def starter():
    """`rms` is worth 3 of 8 points. The written `depth` is worth 2, with items of 2, 1 and 0."""
    with tempfile.TemporaryDirectory() as course:
        create(Path(course), "flowers", ["en", "es"])
        return read_assignment(Course(Path(course)).source("flowers")).bundle


def student(name, text, *, code=None, language="en", more=(), above=(), files=None, **answer_cell):
    """With `code` for `rms`, that fails its hidden case. Everything else is right."""
    bundle = starter()
    cells = with_answers(bundle.templates[language], {"rms": code} if code else {})
    at = next(at for at, cell in enumerate(cells) if "written:depth" in cell.tags)
    cells[at].source = text
    document = json.loads(notebook_of(cells))
    document["cells"][at] |= answer_cell
    document["cells"][at + 1 : at + 1] = more
    prompt = max(before for before, cell in enumerate(cells[:at]) if cell.kind == "code") + 1
    document["cells"][prompt:prompt] = above
    upload = {f"{name}.ipynb": json.dumps(document).encode(), **(files or {})}
    work = read_work(upload, Template(bundle))
    defined = next(at for at, cell in enumerate(cells, 1) if "answer:rms" in cell.tags)
    questions = [
        _result(asked, Location(cell=defined, line=1, code=""), bool(code) and asked.name == "rms")
        for asked in bundle.outline.questions
    ]
    result = Result(
        status="graded",
        notebook=work.notebook,
        language=language,
        questions=questions,
        written=work.written,
    )
    return Identity(student=name, name=f"Synthetic {name}", origin="file"), upload, result


def _result(asked, location, fails):
    feedback = mistake("no_root", withheld=both("rms([3, 4]) gave 12.5")) if fails else None
    case = CaseResult(
        name="all",
        label=both("all"),
        hidden=True,
        points=asked.points,
        passed=not fails,
        feedback=feedback,
    )
    return QuestionResult(name=asked.name, cases=[case], location=location)


def usual_class():
    return [
        student(name, text, code=WRONG * (name == "sol"), language="es" if name == "ivo" else "en")
        for name, text in ANSWERS.items()
    ]


@functools.cache
def _usual_folder():
    """The usual class, made once. Each test gets a copy."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    filled(Path(folder.name), usual_class())
    return folder


def filled(root, students=None, bundle=None):
    room = Classroom(root)
    if students is None and bundle is None:
        shutil.copytree(_usual_folder().name + "/graded", room.out)
        return room
    fill(room.out, bundle or starter(), students or usual_class())
    report_class(room.out)
    return room


def resubmit(room, identity, upload, result):
    with occupy(room.out) as folder:
        store = Store(folder)
        entry = store.entries[identity.student]
        changes = {"upload": store.keep_upload(upload), "earlier": [entry.upload]}
        store.save(entry.filing.model_copy(update=changes), "1", result)


def scores(room, column="depth"):
    """As `tarea report` then has them, which must find nothing to remark on."""
    summary = report_class(room.out)
    assert not summary.notices and not summary.mark_problems
    return {student: cell for student, cell in room.column(column).items() if cell}


class Tab:
    """It sends the forms of the page that it last opened, as they stand there."""

    def __init__(self, root, marker="marker"):
        session = Session(root, marker)
        self.publisher = Publisher(session.folder, tell=lambda line: None)
        self.client = create_app(session, self.publisher, "token").test_client()

    def get(self, address):
        return self.client.get(f"/token/{address}")

    def open(self, address):
        response = self.get(address)
        if response.location:
            return self.open(response.location)
        self.address, self.page = address, BeautifulSoup(response.text, "html.parser")
        return self

    def answer(self, name, question="depth"):
        return self.open(f"answer?question={question}&student={key_of(name)}")

    def text(self, selector="body"):
        return " ".join(self.page.select_one(selector).get_text().split())

    def post(self, address, **fields):
        fields["seen"] = self.page.select_one("#sections")["data-seen"]
        query = self.address.partition("?")[2]
        response = self.client.post(
            f"/token/{address}?{query}", data=fields, headers={"Origin": "http://localhost"}
        )
        self.said, self.action = response.json.get("message", ""), response.json.get("action")
        return self.open(self.address)

    def send(self, selector, **typed):
        """`selector` finds a form, or something in it."""
        found = self.page.select_one(selector)
        form = found if found.name == "form" else found.find_parent("form")
        fields = {field["name"]: field.get("value", field.text) for field in form("input")}
        fields |= {field["name"]: field.text for field in form("textarea")}
        fields |= {found["name"]: found.get("value", "")} if found.get("name") else {}
        return self.post(form["action"], **fields | typed)

    def press(self, *keys):
        for key in keys:
            found = self.page.select_one(f'[data-key="{key}"]')
            self.open(found["href"]) if found.name == "a" else self.send(f'[data-key="{key}"]')
        return self

    def undo(self, action=None):
        return self.post("undo", action=action or self.action)
