"""The app's template environment, which extends that of the report and feedback pages."""

import json
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlencode

from jinja2 import ChoiceLoader, Environment, FileSystemLoader

from tarea.marking_app.failures import code_of, helpers_of
from tarea.reports.pages import rendering as pages
from tarea.reports.pages.nearby import by_text
from tarea.roster import maximum
from tarea.store.folder import key_of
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
    helpers = (by_text, code_of, figures_of, helpers_of, key_of, link, maximum)
    given: dict[str, Any] = {**shared.globals, "t": wording, "CREDIT": NOTES}
    templates.globals = given | {helper.__name__: helper for helper in helpers}
    # This filter writes a number in full, whereas `number` rounds it.
    exact = partial(write_number, decimal=given["words"].decimal_mark)
    templates.filters = shared.filters | {"exact": exact}
    return templates


def link(page: str, **query: Any) -> str:
    """The address of a page. It is relative, so that it keeps the token."""
    return f"{page}?{urlencode({name: value for name, value in query.items() if value})}"


def figures_of(student: str, entry: StudentRecord) -> Callable[[int], str]:
    """The address of each of a student's figures, by its number."""
    return lambda number: link("figure", student=student, upload=entry.upload, number=number)
