"""Load a test file that the builder wrote, without going through Otter's runner."""

import importlib.util
import sys
from typing import Any

from tarealab.conventions import CASES
from tarealab.testing.cases import Case


def cases_in(source: str, filename: str) -> list[Case]:
    if "otter" not in sys.modules:
        _defer_otter()
    namespace: dict[str, Any] = {}
    exec(compile(source, filename, "exec"), namespace)
    cases: list[Case] = namespace[CASES]
    return cases


def _defer_otter() -> None:
    """Import only `otter.test_files` now. The rest of Otter is slow to load, and seldom needed."""
    spec = importlib.util.find_spec("otter")
    assert spec and (loader := spec.loader)
    otter = sys.modules["otter"] = importlib.util.module_from_spec(spec)

    def load_the_rest(name: str) -> object:
        if name not in ("api", "logs", "Notebook", "__version__"):
            raise AttributeError(name)
        del vars(otter)["__getattr__"]
        loader.exec_module(otter)
        return getattr(otter, name)

    vars(otter).update(__getattr__=load_the_rest)
