"""Small Otter assignments, and a judge that takes one after another."""

from tarea.course.otter_zip import read_otter_zip
from tarea.showcase.otter_class import autograder, doctests, notebook

START = "import otter\ngrader = otter.Notebook()"


def public(code, **fields):
    return {"code": code, "hidden": False, **fields}


def hidden(code, **fields):
    return {"code": code, "hidden": True, **fields}


def check(name):
    return f"grader.check({name!r})"


def functions(name, body, top=""):
    head = f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {name!r}\n"
    return f"{head}{top}\n{body}"


def both(name, shown, unshown):
    """A public claim and a hidden one, for a point each."""
    cases = public(f">>> {shown}\nTrue"), hidden(f">>> {unshown}\nTrue")
    return doctests(name, *cases, points=2)


def scores(result):
    assert result.status == "graded", result.for_staff
    return {question.name: question.score for question in result.questions}


class ZipGrader:
    def __init__(self, judge, folder):
        self.judge, self.zip = judge, folder / "hw.zip"

    def set(self, tests, files=None, **config):
        self.zip.write_bytes(autograder(tests, files or {}, **config))
        self.judge.load(read_otter_zip(self.zip).bundle)
        return self

    def grade(self, *cells, name="hw.ipynb", files=None, start=START):
        return self.judge.grade({name: notebook([start, *cells]), **(files or {})})
