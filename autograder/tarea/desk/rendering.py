"""The app's templates, on top of those of the pages. A student's text only ever goes in escaped."""

import json
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlencode

from jinja2 import ChoiceLoader, Environment, FileSystemLoader
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from tarea.reports.pages import rendering as pages
from tarea.reports.pages.drawing import draw
from tarea.reports.pages.prompts import prompt_html
from tarea.tables import write_number
from tarealab.credit import NOTES

HERE = Path(__file__).parent
# Code and dollars come first, so that what is inside them is left alone.
_LATEX = re.compile(
    r"(?P<kept>```.*?```|`[^`\n]*`|\$\$.*?\$\$|\$[^$\n]*\$)"
    r"|\\{1,2}\((?P<inline>.{1,2000}?)\\{1,2}\)"
    r"|\\{1,2}\[(?P<block>.{1,2000}?)\\{1,2}\]"
    r"|\\begin\{(?P<name>equation|align|gather|eqnarray)\*?\}(?P<rows>.{1,4000}?)\\end\{(?P=name)\*?\}",
    re.DOTALL,
)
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
    templates.globals, decimal = given, given["words"].decimal_mark
    templates.filters = shared.filters | {
        "prose": prose,
        "code": code,
        "draw": draw,
        # In full, where `number` rounds.
        "exact": lambda value: write_number(value, decimal),
    }
    return templates


def link(page: str, **query: Any) -> str:
    """Relative, so that it keeps the token."""
    return f"{page}?{urlencode({name: value for name, value in query.items() if value})}"


def prose(markdown: str) -> Markup:
    """With the other ways to write mathematics that Jupyter draws."""

    def in_dollars(found: re.Match[str]) -> str:
        if found["inline"]:
            return f"${found['inline'].strip()}$"
        if found["rows"]:
            return f"\n\n$$\\begin{{align*}}{found['rows']}\\end{{align*}}$$\n\n"
        return found["kept"] or f"$${found['block']}$$"

    # A formula can be nested too deep to draw, and the answer must still be marked.
    with suppress(RecursionError):
        if len(markdown) <= _LONGEST_STYLED:
            return prompt_html(_LATEX.sub(in_dollars, markdown))
    return Markup("<pre>{}</pre>").format(markdown)


def code(source: str) -> list[Markup]:
    """Its lines, coloured."""
    if len(source) > _LONGEST_STYLED:
        return [Markup.escape(line) for line in source.split("\n")]
    coloured = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return [Markup(line) for line in coloured.removesuffix("\n").split("\n")]
