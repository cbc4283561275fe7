"""Everyday LaTeX as readable HTML, with no fonts or scripts. An unknown command stays as typed."""

import re
from collections import deque
from html import escape
from html.entities import html5

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)

# Most symbols have the same name as an HTML entity (\mu, \leq, \times). These do not.
_SYMBOLS = {
    **dict.fromkeys([",", ";", ":", " ", "quad", "qquad"], " "),
    **dict.fromkeys(["!", "left", "right", "big", "Big", "bigl", "bigr", "displaystyle"], ""),
    **dict.fromkeys(["dots", "ldots", "cdots"], "…"),
    **dict.fromkeys(["|", "lVert", "rVert"], "‖"),
    **dict.fromkeys(["mid", "lvert", "rvert"], "|"),
    "\\": "; ",
    "cdot": "·",
    "circ": "∘",
    "infty": "∞",
    "neq": "≠",
    "partial": "∂",
    "to": "→",
}
_FUNCTIONS = {"arg", "cos", "det", "exp", "lim", "ln", "log", "max", "min", "Pr", "sin", "tanh"}
_ACCENTS = {"hat": "\u0302", "widehat": "\u0302", "tilde": "\u0303", "bar": "\u0304"}
_WRAPPERS = {
    **dict.fromkeys(["mathbf", "boldsymbol", "textbf"], "<b>{}</b>"),
    **dict.fromkeys(["text", "mathrm", "operatorname"], '<span class="upright">{}</span>'),
    **dict.fromkeys(["mathit", "mathsf", "mathtt", "texttt"], "{}"),
    "overline": '<span class="overline">{}</span>',
}
_ALPHABETS = {"mathbb": "opf", "mathcal": "scr"}
_ENDS_TERM = {*"+-=<>,.;)]}", r"\right", r"\approx", r"\le", r"\leq", r"\ge", r"\geq"}
_BRACKETS = {"pmatrix": "()", "bmatrix": "[]", "cases": "{}"}


def formula_html(latex: str) -> str:
    tokens = deque(_TOKEN.findall(latex.strip()))
    parts = []
    while tokens:
        parts.append(_next(tokens))
    return "".join(parts)


def _next(tokens: deque[str]) -> str:
    token = tokens.popleft()
    if token == "{":
        parts = []
        while tokens and tokens[0] != "}":
            parts.append(_next(tokens))
        if tokens:
            tokens.popleft()
        return "".join(parts)
    if token in ("_", "^"):
        tag = "sub" if token == "_" else "sup"
        return f"<{tag}>{_argument(tokens)}</{tag}>"
    if token.startswith("\\") and len(token) > 1:
        return _command(token[1:], tokens)
    if token.isalpha():
        return f"<i>{token}</i>"
    return {"-": "−", "~": " ", "&": ", "}.get(token) or escape(token)


def _argument(tokens: deque[str]) -> str:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    return _next(tokens) if tokens else ""


def _command(name: str, tokens: deque[str]) -> str:
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if name in _FUNCTIONS:
        return name
    if name in _WRAPPERS:
        return _WRAPPERS[name].format(_argument(tokens))
    if name in _ACCENTS:
        return f"<i>{_without_tags(_argument(tokens))}{_ACCENTS[name]}</i>"
    if name in _ALPHABETS:
        letters = _without_tags(_argument(tokens))
        return html5.get(f"{letters}{_ALPHABETS[name]};", letters) if letters.isalpha() else letters
    if name in ("frac", "dfrac", "tfrac"):
        return _fraction(tokens)
    if name == "sqrt":
        return f"√{_grouped(_argument(tokens))}"
    if name in ("begin", "end"):
        return _BRACKETS.get(_without_tags(_argument(tokens)), "  ")[name == "end"]
    if not name.isalpha():
        return escape(name)
    return escape(html5.get(f"{name};", f"\\{name} "))


def _fraction(tokens: deque[str]) -> str:
    fraction = f"{_grouped(_argument(tokens))}/{_grouped(_argument(tokens))}"
    following = next((token for token in tokens if not token.isspace()), None)
    # Without brackets, a factor that follows would seem to be in the denominator.
    return fraction if following is None or following in _ENDS_TERM else f"({fraction})"


def _grouped(html: str) -> str:
    """In brackets, unless it is one number or one symbol with its indices."""
    base = _without_tags(re.sub(r"<(su[bp])>.*?</\1>", "", html)).strip()
    return html if len(base) == 1 or base.replace(".", "").isdigit() else f"({html})"


def _without_tags(html: str) -> str:
    return re.sub(r"<[^>]+>", "", html)
