"""Run a notebook's statements, and see what each does to the answers."""

import builtins
import sys
from collections.abc import Callable, Collection
from typing import Any

from tarealab.calling import describe
from tarealab.running import syntax
from tarealab.running.ownership import is_own
from tarealab.running.shell import Checks
from tarealab.running.statements import Code

_UNBOUND = object()
_MOST_CHECKS = 100


class Notebook:
    def __init__(
        self,
        namespace: dict[str, Any],
        answers: Collection[str],
        lent: Collection[str] = (),
        lend: Callable[[str, Any], Any] = lambda name, own: own,
    ) -> None:
        """`lend` gives what is to stand in place of an answer that is `lent`."""
        self._namespace = namespace
        self._lent, self._lend = lent, lend
        # Each answer's latest definition, whatever has happened to its name since.
        self.answers: dict[str, Any] = dict.fromkeys(answers)
        for name in lent:
            self.answers[name] = namespace[name] = lend(name, None)

    def run(self, code: Code, seen: dict[str, Any]) -> None:
        """Notes in `seen` what the statement did, even if it raises."""
        said, modules = syntax.read(code), len(sys.modules)
        before = {name: self._value(name) for name in (*self.answers, *said.binds)}
        Checks.asked.clear()
        try:
            code.run(self._namespace)
        finally:
            changed = [name for name in before if self._value(name) is not before[name]]
            defined = [q for q in self.answers if q in changed and self._is_new(q, said)]
            for name in defined:
                if name in self._lent:
                    self._namespace[name] = self._lend(name, self._namespace[name])
                self.answers[name] = self._namespace[name]
            only_adds = all(before[name] is _UNBOUND for name in changed)
            seen["harmless"] = said.inert and only_adds and len(sys.modules) == modules
            seen["defined"] = {name: vars(describe(self.answers[name])) for name in defined}
            asked = [q if type(q) is str and q in self.answers else "" for q, _ in Checks.asked]
            seen["checked"] = asked[:_MOST_CHECKS]
            seen["midway"] = hasattr(code.node, "body") or any(inner for _, inner in Checks.asked)

    def _value(self, name: str) -> Any:
        return self._namespace.get(name, vars(builtins).get(name, _UNBOUND))

    def _is_new(self, name: str, said: syntax.Syntax) -> bool:
        """`pca = PCA(2)`, `for gini in ...` and `from random import sample` define no answer."""
        value, earlier = self._namespace.get(name), describe(self.answers[name])
        if not callable(value) or value is self.answers[name] or name in said.reuses - said.defines:
            return False
        is_first = earlier.blank or not earlier.defined
        return name in said.defines or is_own(value) or (is_first and name in said.imports)
