"""The page that one student gets back."""

from tarea.records import Outline
from tarea.reports.pages.drawing import Drawing, draw
from tarea.reports.pages.rendering import environment
from tarea.reports.pages.review import SIGNS, Automatic, Review
from tarea.roster import MarkedResult
from tarealab.feedback.pictures import Picture

MAX_PICTURES = 3


def student_page(
    outline: Outline,
    marked: MarkedResult,
    language: str,
    template: str = "student.html",
    **more: object,
) -> str:
    page, review = environment(language).get_template(template), Review(outline, marked, language)
    return page.render(
        **vars(marked), outline=outline, review=review, signs=SIGNS, drawings=_drawings, **more
    )


def _drawings(line: Automatic) -> list[Drawing]:
    """The pictures that show a mistake or, if there are none, one of a case that passed."""
    of_mistakes: list[Picture] = []
    for case in (case for finding in line.findings for case, _ in finding.cases):
        for picture in case.pictures:
            if picture not in of_mistakes:
                of_mistakes.append(picture)
    right = [picture for case in line.passed for picture in case.pictures]
    return [draw(picture) for picture in of_mistakes[:MAX_PICTURES] or right[:1]]
