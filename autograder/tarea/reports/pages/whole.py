"""Self-contained pages that show a whole notebook: a student's record, and the solutions."""

import base64
import re
from functools import partial

from bs4 import BeautifulSoup
from markupsafe import Markup

from tarea.records import Outline
from tarea.reports.pages.formulas import formula_html
from tarea.reports.pages.handed_in import ShownNotebook
from tarea.reports.pages.prose import prose_of
from tarea.reports.pages.rendering import environment
from tarea.reports.pages.student import student_page
from tarea.roster import MarkedResult

_DELIMITERS = re.compile(r"^(\$+|\\+[(\[])|(\$+|\\{1,2}[)\]])$")


def record_page(
    outline: Outline, marked: MarkedResult, language: str, notebook: ShownNotebook
) -> str:
    cells = _cells(notebook, language)
    return student_page(outline, marked, language, "record.html", cells=cells)


def solutions_page(outline: Outline, notebook: ShownNotebook, language: str) -> str:
    template = environment(language).get_template("solutions.html")
    return template.render(outline=outline, cells=_cells(notebook, language))


def _cells(notebook: ShownNotebook, language: str) -> Markup:
    """The notebook's cells as HTML. The page runs no script, so formulas are drawn here."""
    template = environment(language).get_template("notebook.html")
    html = template.render(
        notebook=notebook, prose_of=prose_of, address=partial(_data_address, notebook)
    )
    page = BeautifulSoup(html, "html.parser")
    for formula in page("tex-math"):
        typed = formula.get_text()
        is_block = typed.lstrip("\\").startswith(("$$", "[", "begin"))
        drawn = formula_html(_DELIMITERS.sub("", typed), is_block)
        formula.replace_with(BeautifulSoup(drawn, "html.parser"))
    return Markup(str(page))


def _data_address(notebook: ShownNotebook, number: int) -> str:
    figure = notebook.figure(number)
    assert figure, "only a picture that can be shown is given a number"
    return f"data:image/{figure.kind};base64,{base64.b64encode(figure.data).decode()}"
