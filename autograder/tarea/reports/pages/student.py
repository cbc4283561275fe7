"""The page that one student gets back."""

from tarea.records import Outline
from tarea.reports.pages.rendering import environment
from tarea.reports.pages.review import SIGNS, Review
from tarea.roster import MarkedResult


def student_page(
    outline: Outline,
    marked: MarkedResult,
    language: str,
    template: str = "student.html",
    **more: object,
) -> str:
    page, review = environment(language).get_template(template), Review(outline, marked, language)
    return page.render(**vars(marked), outline=outline, review=review, signs=SIGNS, **more)
