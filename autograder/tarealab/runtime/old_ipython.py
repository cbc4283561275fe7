"""Colab's IPython 7 predates Python 3.12, and as published two things in it fail there."""

import importlib
import sys
import tokenize
from typing import Any


def patch() -> None:
    if "IPython" in sys.modules and sys.modules["IPython"].version_info < (8,):
        _read_captured_commands()
        # The autoreload extension takes `reload` from `imp`, which Python 3.12 removed.
        if sys.version_info >= (3, 12):
            sys.modules["imp"] = importlib
            sys.modules["autoreload"] = importlib.import_module("IPython.extensions.autoreload")
            del sys.modules["imp"]


def _read_captured_commands() -> None:
    """Mend `names = !ls`, where IPython 7 expects `!` to be a token that Python does not know."""
    finder: Any = sys.modules["IPython.core.inputtransformer2"].SystemAssign
    find = finder.find

    def unknown(token: tokenize.TokenInfo) -> tokenize.TokenInfo:
        return token._replace(type=tokenize.ERRORTOKEN) if token.string == "!" else token

    finder.find = staticmethod(lambda lines: find([[*map(unknown, line)] for line in lines]))
