"""Colab's IPython 7 predates Python 3.12, and as published it misreads `names = !ls` there."""

import sys
import tokenize
from typing import Any


def mend() -> None:
    """It expects `!` to be a token that Python does not know."""
    if "IPython" not in sys.modules or sys.modules["IPython"].version_info >= (8,):
        return
    finder: Any = sys.modules["IPython.core.inputtransformer2"].SystemAssign
    find = finder.find

    def unknown(token: tokenize.TokenInfo) -> tokenize.TokenInfo:
        return token._replace(type=tokenize.ERRORTOKEN) if token.string == "!" else token

    finder.find = staticmethod(lambda lines: find([[*map(unknown, line)] for line in lines]))
