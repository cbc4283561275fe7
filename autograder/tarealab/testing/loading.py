"""Load a test file that the builder wrote, without going through Otter's runner."""

from typing import Any

from tarealab.conventions import CASES
from tarealab.testing.cases import Case


def cases_in(source: str, filename: str) -> list[Case]:
    namespace: dict[str, Any] = {}
    exec(compile(source, filename, "exec"), namespace)
    cases: list[Case] = namespace[CASES]
    return cases
