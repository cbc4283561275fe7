"""Self-contained pages that show a whole notebook: a student's record, and the solutions."""

import base64
from functools import partial

from markupsafe import Markup

from tarea.records import Outline
from tarea.reports.pages.formulas import with_formulas
from tarea.reports.pages.handed_in import ShownNotebook
from tarea.reports.pages.rendering import environment
from tarea.reports.pages.student import student_page
from tarea.roster import MarkedResult


def record_page(
    outline: Outline, marked: MarkedResult, language: str, notebook: ShownNotebook
) -> str:
    cells = _cells(notebook, language)
    return student_page(outline, marked, language, "record.html", cells=cells)


def solutions_page(outline: Outline, notebook: ShownNotebook, language: str) -> str:
    template = environment(language).get_template("solutions.html")
    return template.render(outline=outline, cells=_cells(notebook, language))


def _cells(notebook: ShownNotebook, language: str) -> Markup:
    template = environment(language).get_template("notebook.html")
    html = template.render(notebook=notebook, address=partial(_data_address, notebook))
    return with_formulas(html)


def _data_address(notebook: ShownNotebook, number: int) -> str:
    figure = notebook.figure(number)
    assert figure, "only a picture that can be shown is given a number"
    return f"data:image/{figure.kind};base64,{base64.b64encode(figure.data).decode()}"
