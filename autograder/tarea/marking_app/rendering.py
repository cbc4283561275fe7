"""The app's template environment, which extends that of the report and feedback pages."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlencode

from jinja2 import ChoiceLoader, Environment, FileSystemLoader

from tarea.reports.pages import rendering as pages
from tarea.reports.pages.drawing import draw
from tarea.reports.pages.nearby import by_text
from tarea.reports.pages.prose import Prose, prose_of
from tarea.store.records import StudentRecord
from tarea.tables import write_number
from tarealab.feedback.credit import NOTES

HERE = Path(__file__).parent


@cache
def environment(language: str) -> Environment:
    shared = pages.environment(language)
    assert shared.loader
    templates = shared.overlay(
        loader=ChoiceLoader([FileSystemLoader(HERE / "templates"), shared.loader])
    )
    wording = SimpleNamespace(**json.loads((HERE / "wording" / f"{language}.json").read_bytes()))
    given: dict[str, Any] = {**shared.globals, "t": wording, "link": link, "CREDIT": NOTES}
    given |= {"prose_of": prose_of, "figures_of": _figures_of, "by_text": by_text}
    templates.globals, decimal = given, given["words"].decimal_mark
    templates.filters = shared.filters | {
        "prose": Prose(given["words"]).of_markdown,
        "draw": draw,
        # This filter writes a number in full, whereas `number` rounds it.
        "exact": lambda value: write_number(value, decimal),
    }
    return templates


def link(page: str, **query: Any) -> str:
    """The address of a page. It is relative, so that it keeps the token."""
    return f"{page}?{urlencode({name: value for name, value in query.items() if value})}"


def _figures_of(student: str, entry: StudentRecord) -> Callable[[int], str]:
    return lambda number: link("figure", student=student, upload=entry.upload, number=number)
