"""The app's templates, on top of those of the pages. Students' text goes in escaped or cleaned."""

import json
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlencode

from jinja2 import ChoiceLoader, Environment, FileSystemLoader
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from tarea.desk.nearby import by_text
from tarea.desk.notebooks import ShownCell
from tarea.desk.prose import Prose
from tarea.reports.pages import rendering as pages
from tarea.reports.pages.drawing import draw
from tarea.tables import write_number
from tarealab.credit import NOTES

HERE = Path(__file__).parent
_LONGEST_STYLED = 40_000


@cache
def environment(language: str) -> Environment:
    shared = pages.environment(language)
    assert shared.loader
    templates = shared.overlay(
        loader=ChoiceLoader([FileSystemLoader(HERE / "templates"), shared.loader])
    )
    wording = SimpleNamespace(**json.loads((HERE / "wording" / f"{language}.json").read_bytes()))
    given: dict[str, Any] = {**shared.globals, "t": wording, "link": link, "CREDIT": NOTES}
    given |= {"prose_of": partial(_prose_of, wording), "by_text": by_text}
    templates.globals, decimal = given, given["words"].decimal_mark
    templates.filters = shared.filters | {
        "prose": Prose(wording).of_markdown,
        "code": code,
        "draw": draw,
        # In full, where `number` rounds.
        "exact": lambda value: write_number(value, decimal),
    }
    return templates


def link(page: str, **query: Any) -> str:
    """Relative, so that it keeps the token."""
    return f"{page}?{urlencode({name: value for name, value in query.items() if value})}"


def _prose_of(wording: Any, cell: ShownCell, **whose: str) -> Prose:
    """For a cell, whose text may name the notebook's pictures."""

    def locate(name: str) -> str | None:
        number = cell.picture(name)
        return None if number is None else link("figure", **whose, number=number)

    return Prose(wording, locate)


def code(source: str) -> list[Markup]:
    """Its lines, coloured."""
    if len(source) > _LONGEST_STYLED:
        return [Markup.escape(line) for line in source.split("\n")]
    coloured = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return [Markup(line) for line in coloured.removesuffix("\n").split("\n")]
