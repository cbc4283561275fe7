"""The features of prose: every run of a few words, so that changing one word hides little."""

import re
from collections.abc import Iterator
from zlib import crc32

from tarea.copying.code import Piece
from tarea.tables import plain

_RUN = 7
# Formulas are left out, since everyone who writes the right one writes the same.
_FORMULA = re.compile(r"\$[^$]{1,400}\$")
_COMMENT = re.compile(r"""(?:#[^\n]*)|\"{3}.{0,2000}?\"{3}|'{3}.{0,2000}?'{3}""", re.DOTALL)


def phrases(text: str, first_line: int = 1) -> Iterator[Piece]:
    lines = _FORMULA.sub(lambda formula: " " + "\n" * formula[0].count("\n"), text).split("\n")
    words, numbers = [], []
    for number, line in enumerate(lines, first_line):
        for word in plain(line).split():
            words.append(crc32(word.encode()))
            numbers.append(number)
    for at in range(len(words) - _RUN + 1):
        yield Piece(hash(tuple(words[at : at + _RUN])), numbers[at], numbers[at + _RUN - 1], "")


def comment_phrases(code: str) -> Iterator[Piece]:
    """The phrases of comments and docstrings."""
    line, counted = 1, 0
    for match in _COMMENT.finditer(code):
        line, counted = line + code.count("\n", counted, match.start()), match.start()
        yield from phrases(match[0], line)
