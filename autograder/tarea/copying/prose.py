"""The traits of sentences: a few runs of words from each, so that a changed word hides none."""

import re
from collections.abc import Iterator
from zlib import crc32

from tarea.copying.code import Piece
from tarea.tables import plain

_RUN, _RUNS_OF_A_SENTENCE = 7, 3
_SENTENCE = re.compile(r"(?:[^.!?\n]|[.!?](?=\S)|\n(?![\n#*-]))+")
# Whoever writes the right formula writes the same one.
_FORMULA = re.compile(r"\$[^$]{1,400}\$")
_REMARK = re.compile(r"""(?:#[^\n]*)|\"{3}.{0,2000}?\"{3}|'{3}.{0,2000}?'{3}""", re.DOTALL)


def sentences(text: str, first_line: int = 1) -> Iterator[Piece]:
    line, counted = first_line, 0
    for match in _SENTENCE.finditer(text):
        sentence = match[0].strip()
        start = match.end() - len(match[0].lstrip())
        line, counted = line + text.count("\n", counted, start), start
        words = tuple(map(crc32, plain(_FORMULA.sub(" ", sentence)).encode().split()))
        runs = {hash(words[i : i + _RUN]) for i in range(len(words) - _RUN + 1)}
        # The lowest are a sample that two copies of a sentence agree on.
        for run in sorted(runs)[:_RUNS_OF_A_SENTENCE]:
            yield Piece(run, line, line + sentence.count("\n"), "")


def remarks(code: str) -> Iterator[Piece]:
    """The sentences of comments and docstrings."""
    line, counted = 1, 0
    for match in _REMARK.finditer(code):
        line, counted = line + code.count("\n", counted, match.start()), match.start()
        yield from sentences(match[0], line)
