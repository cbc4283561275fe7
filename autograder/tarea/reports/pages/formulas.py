"""LaTeX as MathML, which browsers draw with no fonts or scripts of ours."""

import html
import re
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

# Only these attributes are kept. Any other could link to, load or style something.
_HARMLESS = {
    *("accent", "accentunder", "columnalign", "display", "displaystyle", "fence", "form"),
    *("linethickness", "lspace", "rspace", "mathvariant", "movablelimits", "stretchy", "width"),
}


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
