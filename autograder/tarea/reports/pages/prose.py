"""A notebook's Markdown and HTML as Jupyter shows them, without anything that runs or fetches."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import nh3
from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

# As in Jupyter, formulas are set aside before the Markdown is read, which would take `\\` for an
# escape and `_` for emphasis. Code comes first, so that what is inside it is left alone.
_SET_ASIDE = re.compile(
    r"(?P<kept>```.*?```|`[^`\n]*`|\\\$)|(?P<comment><!--.{0,2000}?-->)"
    r"|\$\$.{1,8000}?\$\$|\$(?:\\.|[^$\\\n]|\n(?!\n)){1,2000}\$"
    r"|\\{1,2}\(.{1,2000}?\\{1,2}\)|\\{1,2}\[.{1,2000}?\\{1,2}\]"
    r"|\\begin\{(?P<name>[a-z]+\*?)\}.{1,8000}?\\end\{(?P=name)\}",
    re.DOTALL,
)
# This private-use character holds a formula's place while the Markdown is read.
_HOLE = "\ue000"
# Markdown takes a picture's name with a space in it only between angle brackets.
_SPACED = re.compile(r'(!\[[^\]\n]{0,200}\]\()([^()<>"\n]{1,200})\)')
_TAG_NAME = re.compile(r"</?(\w+)")
_TAGS = nh3.ALLOWED_TAGS - {"area", "map", "nav"} | {"tfoot", "tex-math"}
_EMBEDDED = ["audio", "canvas", "embed", "iframe", "object", "svg", "video"]
# Any other tag in a text cell is more likely to be `<class 'int'>` or `a<x and y>b`.
_TYPED_TAGS = _TAGS | {"font", *_EMBEDDED}
_CLEANER = nh3.Cleaner(
    tags=_TAGS,
    attributes={
        "img": {"src", "alt"},
        "ol": {"start"},
        "span": {"role", "tabindex", "title"},
        **{cell: {"colspan", "rowspan"} for cell in ("td", "th")},
    },
    allowed_classes={"span": {"figure", "address", "absent"}},
    url_schemes={"data"},
)
_LONGEST_MARKDOWN, _LONGEST_NAME = 40_000, 200


def _typed_tag(renderer: object, tokens: Sequence[Token], at: int, *_: object) -> str:
    name = _TAG_NAME.match(tag := tokens[at].content)
    return tag if name and name[1].lower() in _TYPED_TAGS else str(escape(tag))


# HTML blocks are off, so that Markdown is also read inside a `<div>` or a `<center>`.
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("html_block")
_MARKDOWN.add_render_rule("html_inline", _typed_tag)


@dataclass(frozen=True)
class Prose:
    """The renderer for one cell, or for a text that is shown without its notebook."""

    wording: Any
    # These give the number of a picture that the cell names, and the address of that number.
    number_of: Callable[[str], int | None] | None = None
    address_of: Callable[[int], str] = str

    def of_markdown(self, source: str) -> Markup:
        """Markdown as safe HTML. Formulas stay as typed, in `<tex-math>`, to be drawn later."""
        formulas: list[str] = []

        def set_aside(found: re.Match[str]) -> str:
            if found["kept"] or found["comment"]:
                return found["kept"] or ""
            formulas.append(f"<tex-math>{escape(found[0])}</tex-math>")
            return f"{_HOLE}{len(formulas) - 1}{_HOLE}"

        shown = Markup()
        if len(source) <= _LONGEST_MARKDOWN:
            text = _SET_ASIDE.sub(set_aside, source.replace(_HOLE, ""))
            html = _MARKDOWN.render(_SPACED.sub(r"\1<\2>)", text))
            holes = {f"{_HOLE}{at}{_HOLE}": formula for at, formula in enumerate(formulas)}
            shown = self.of_html(re.sub(rf"{_HOLE}\d+{_HOLE}", lambda h: holes.get(h[0], ""), html))
        return shown or (Markup("<pre>{}</pre>").format(source) if source.strip() else Markup())

    def of_html(self, html: str) -> Markup:
        """HTML made safe to show. The result is empty if none of it can be shown."""
        # The HTML may be nested too deeply to parse, and the answer must still be marked.
        with suppress(RecursionError):
            page = BeautifulSoup(f"<div>{html}</div>", "html.parser")
            # Colab puts buttons with icons beside each table.
            for tag in page(["button", "script", "style"]):
                tag.extract()
            for tag in page(re.compile("^h[1-3]$")):
                tag.name = "h4"
            for tag in page("a", href=True):
                if (address := unquote(str(tag["href"]))) != tag.get_text():
                    tag.insert_after(" ", _span(page, "address", address))
            for tag in page("img"):
                tag.replace_with(self._picture(page, tag))
            for tag in page(_EMBEDDED):
                name = f"<{tag.name}> {str(tag.get('src', ''))[:_LONGEST_NAME]}".strip()
                tag.replace_with(_span(page, "absent", self.wording.not_shown.format(name)))
            if page.get_text().strip() or page.img:
                return Markup(_CLEANER.clean(str(page)))
        return Markup()

    def _picture(self, page: BeautifulSoup, tag: Tag) -> Tag:
        source = str(tag.get("src", ""))
        name, words = unquote(source)[:_LONGEST_NAME].removeprefix("attachment:"), self.wording
        if source.startswith("data:image/"):
            address = source
        elif self.number_of is None:
            return _span(page, "absent", words.not_shown.format(tag.get("alt") or name))
        elif (number := self.number_of(unquote(source).strip())) is not None:
            address = self.address_of(number)
        else:
            why = words.picture_on_web if re.match("(?i)https?://", name) else words.picture_missing
            return _span(page, "absent", why.format(name))
        figure = _span(page, "figure", "")
        figure.attrs |= {"role": "button", "tabindex": "0", "title": words.open_figure}
        figure.append(page.new_tag("img", src=address, alt=words.picture))
        return figure


def _span(page: BeautifulSoup, kind: str, text: str) -> Tag:
    span = page.new_tag("span", attrs={"class": kind})
    span.append(text)
    return span
