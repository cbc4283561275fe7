"""A written question's Markdown as HTML that refers to nothing outside the page."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from tarea.reports.pages.formulas import formula_html

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


@lru_cache(maxsize=256)
def prompt_html(markdown: str) -> Markup:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        double_inline=True,
        renderer=lambda latex, options: formula_html(latex, options["display_mode"]),
    )
    tokens = parser.parse(_COMMENT.sub("", markdown))
    for token in tokens:
        # Column alignment is an inline style, which the page's policy forbids.
        token.attrs.pop("style", None)
        if token.type.startswith("heading_"):
            token.tag = "h4"
        for child in token.children or []:
            if child.type in ("image", "link_open", "link_close"):
                # A link keeps only its text, and an image only its description.
                child.type = "text"
    return Markup(parser.renderer.render(tokens, parser.options, {}))
