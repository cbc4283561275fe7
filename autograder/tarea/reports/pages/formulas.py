"""LaTeX as MathML, which browsers draw with no fonts or scripts of ours."""

import html
import re
from xml.etree.ElementTree import Element, tostring

from bs4 import BeautifulSoup
from latex2mathml.converter import convert_to_element
from markupsafe import Markup

# Only these attributes are kept. Any other could link to, load or style something.
_HARMLESS = {
    *("accent", "accentunder", "columnalign", "display", "displaystyle", "fence", "form"),
    *("linethickness", "lspace", "rspace", "mathvariant", "movablelimits", "stretchy", "width"),
}
_DELIMITERS = re.compile(r"^(\$+|\\+[(\[])|(\$+|\\{1,2}[)\]])$")


def with_formulas(markup: str) -> Markup:
    """Safe HTML with each `<tex-math>` drawn, for the pages that run no script."""
    page = BeautifulSoup(markup, "html.parser")
    for formula in page.select("tex-math:not(pre *, code *)"):
        typed = formula.get_text()
        is_block = typed.lstrip("\\").startswith(("$$", "[", "begin"))
        drawn = formula_html(_DELIMITERS.sub("", typed), is_block)
        formula.replace_with(BeautifulSoup(drawn, "html.parser"))
    return Markup(str(page))


def formula_html(latex: str, block: bool = False) -> str:
    source = f"<code>{html.escape(latex)}</code>"
    try:
        formula = convert_to_element(latex, display="block" if block else "inline")
    # The converter raises many kinds of error, which have no base class in common.
    except Exception:
        return source
    for element in formula.iter():
        # Browsers ignore this line break, and would join the lines into one formula.
        if "linebreak" in element.attrib:
            return source
        _tidy(element)
    return tostring(formula, encoding="unicode", method="html")


def _tidy(element: Element) -> None:
    if not re.fullmatch("m[a-z]+", element.tag):
        element.tag = "mrow"
    element.attrib = {name: value for name, value in element.items() if name in _HARMLESS}
    element.text = html.unescape(element.text or "")
