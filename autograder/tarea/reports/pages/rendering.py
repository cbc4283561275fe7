"""The template environment that all the pages share."""

import base64
import hashlib
import json
import re
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from tarea.kit import fingerprint_of
from tarea.reports.pages.drawing import Drawing
from tarea.reports.pages.formulas import with_formulas
from tarea.reports.pages.prose import Prose
from tarealab.environment.cache import folder as cache_folder
from tarealab.feedback.text import LANGUAGES, say

_HERE = Path(__file__).parent
_LONGEST_STYLED = 40_000
_CODE_SPAN = re.compile(r"`([^`\n]+)`")
# An answer that was cut short has no closing fence.
_FENCED = re.compile(r"^```[^`\n]*\n(.*?)(?:^```[ \t]*$|\Z)", re.DOTALL | re.MULTILINE)
_PICTURE_DATA = re.compile(r"data:image/[^\s)\"'>]*")
_EMBEDDED_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,")


class Asset(NamedTuple):
    """A style sheet or script to inline, with the hash that lets it past the page's policy."""

    text: Markup
    digest: Markup


class _Compiled(FileSystemBytecodeCache):
    """A cache of compiled templates, which take as long to compile as a hundred pages to render."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def environment(language: str) -> Environment:
    """The template environment for one language."""
    words = SimpleNamespace(**_wording(language))
    prose = Prose(words).of_markdown
    # A compiled template depends on this file and the language, as well as on its source.
    settings = fingerprint_of([Path(__file__)], language)
    templates = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_Compiled(str(cache_folder() / "templates"), f"{settings[:12]}-%s"),
    )
    templates.globals.update(language=_supported(language), words=words, asset=_asset, Prose=Prose)
    templates.tests.update(embedded_image=_EMBEDDED_IMAGE.match)
    templates.filters.update(
        say=partial(say, language=language),
        number=partial(number, language),
        signed=partial(signed, language),
        percent=_percent,
        with_code=_with_code,
        with_blocks=_with_blocks,
        breakable=_breakable,
        prose=prose,
        # Every student's page has the same prompts, so they are cached, and lose their pictures.
        prompt=lru_cache(256)(lambda text: with_formulas(prose(_PICTURE_DATA.sub("…", text)))),
        draw=Drawing,
        code=code,
    )
    return templates


def phrase(language: str, key: str, *values: object) -> str:
    """One phrase from the wording files, with its blanks filled in."""
    return str(_wording(language)[key]).format(
        *(number(language, value) if isinstance(value, float | int) else value for value in values)
    )


def _supported(language: str) -> str:
    """The language itself if the pages are translated into it, and otherwise English."""
    return language if language in LANGUAGES else "en"


@cache
def _wording(language: str) -> Any:
    return json.loads((_HERE / "wording" / f"{_supported(language)}.json").read_bytes())


def share(part: float, whole: float) -> float:
    """The ratio of `part` to `whole`, kept between 0 and 1."""
    return min(max(part / whole, 0.0), 1.0) if whole > 0 else 0.0


@cache
def _asset(*names: str) -> Asset:
    text = "".join((_HERE / "assets" / name).read_text(encoding="utf-8") for name in names)
    hashed = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return Asset(Markup(text), Markup(f"'sha256-{hashed}'"))


def number(language: str, value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", _wording(language)["decimal_mark"])


def signed(language: str, value: float) -> str:
    return ("+" if value > 0 else "−" if value else "") + number(language, abs(value))


def _percent(part: float, whole: float) -> int:
    """A whole percentage that is 0 only for none and 100 only for all."""
    exact = round(100 * share(part, whole), 4)
    return int(exact) if exact in (0, 100) else min(max(round(exact), 1), 99)


def _with_code(text: str) -> Markup:
    return Markup(_CODE_SPAN.sub(r"<code>\1</code>", str(escape(text))))


def code(source: str) -> list[Markup]:
    """The lines of Python source, as HTML with syntax colouring."""
    if len(source) > _LONGEST_STYLED:
        return [Markup.escape(line) for line in source.split("\n")]
    coloured = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return [Markup(line) for line in coloured.removesuffix("\n").split("\n")]


def _with_blocks(text: str) -> Markup:
    """A written answer as it was typed, except that its code is set as code."""
    parts = (part.strip("\n") for part in _FENCED.split(text))
    return Markup().join(
        Markup("<pre>{}</pre>").format(part) if at % 2 else _with_code(part)
        for at, part in enumerate(parts)
    )


def _breakable(name: str) -> Markup:
    """A function's name that can wrap after its underscores."""
    return escape(name).replace("_", Markup("_<wbr>"))
