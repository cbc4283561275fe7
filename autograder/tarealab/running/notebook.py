"""Run a notebook's statements, and see what each does to the answers."""

import ast
import builtins
import inspect
import sys
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

from tarealab import forbidding
from tarealab.calling import Description, describe
from tarealab.conventions import CHECK_PATTERN
from tarealab.questions import Signatures, is_function, is_value
from tarealab.running import effects, syntax
from tarealab.running.ownership import is_own
from tarealab.running.shell import Checks
from tarealab.running.statements import Code
from tarealab.scripts import copied

_UNBOUND = object()
_MOST_CHECKS = 100


class Loans(Protocol):
    names: Collection[str]

    def replace(self, name: str, own: Any) -> Any:
        """What is to stand in place of a function that is lent."""

    def made_with(self, name: str) -> Sequence[str]:
        """The names that are lent with a question's own."""

    def values(self, name: str) -> Mapping[str, Any]:
        """The names to bind for any other question that is."""


class Notebook:
    def __init__(
        self,
        namespace: dict[str, Any],
        signatures: Signatures,
        codes: Sequence[Code],
        forbid: Sequence[str],
        keep: Mapping[str, Sequence[str]],
        loans: Loans | None = None,
    ) -> None:
        """`forbid` has the rules of the values, which are judged by how they were made.

        `keep` has the names to copy at a question's check, since later cells may change them.
        """
        self._keep, self._codes = keep, codes
        self.kept: dict[str, Any] = {}
        self.namespace, self._signatures, self._forbid, self._loans = (
            namespace,
            signatures,
            forbid,
            loans,
        )
        # The latest definition of each function or class, whatever has happened to its name since.
        self.answers: dict[str, Any] = dict.fromkeys(signatures)
        lent = loans.names if loans else ()
        self._lent_functions = {name for name in lent if is_function(signatures[name])}
        self._lent_values = set(lent) - self._lent_functions
        self._making = {
            name: _making(name, loans.made_with(name), codes) for name in self._lent_values if loans
        }
        self._cell: object = None
        for name in self._lent_functions:
            self._lend_function(name, None)

    def run(self, code: Code, seen: dict[str, Any]) -> None:
        """Notes in `seen` what the statement did, even if it raises."""
        if code.cell != self._cell:
            self._cell = code.cell
            self._between_cells()
        said, modules = syntax.read(code), len(sys.modules)
        self.lend_again(said.calls)
        before = {name: self._value(name) for name in (*self.answers, *said.binds)}
        Checks.asked.clear()
        try:
            with forbidding.watching(self._forbid) as broken:
                code.run(self.namespace)
        finally:
            changed = [name for name in before if self._value(name) is not before[name]]
            defined = [q for q in self.answers if q in changed and self._is_new(q, code)]
            seen["defined"] = {name: vars(self._define(name)) for name in defined}
            only_adds = all(before[name] is _UNBOUND for name in changed)
            seen["harmless"] = said.inert and only_adds and len(sys.modules) == modules
            asked = [q if type(q) is str and q in self.answers else "" for q, _ in Checks.asked]
            seen["checked"] = asked[:_MOST_CHECKS]
            seen["midway"] = hasattr(code.node, "body") or any(inner for _, inner in Checks.asked)
            if self._forbid and not isinstance(code.node, BaseException):
                forbidding.note(code.node, broken)
            for name in self._lent_values:
                if name in asked or id(code) in self._making[name]:
                    self._lend_value(name)
            for name in self._keep.keys() & asked:
                names = (q for q in self._keep[name] if self.namespace.get(q, ...) is not ...)
                self.kept |= copied({each: self.namespace[each] for each in names})

    def lend_again(self, names: Collection[str]) -> None:
        """Before a call: `gini = gini(y)` has left a lent function's name to its result."""
        for name in self._lent_functions.intersection(names):
            if not callable(self.namespace.get(name)):
                self.namespace[name] = self.answers[name]

    def _between_cells(self) -> None:
        # As a kernel does, so that the next cell draws on a figure of its own.
        pyplot = sys.modules["matplotlib.pyplot"]
        if pyplot.get_fignums():
            pyplot.close("all")

    def _define(self, name: str) -> Description:
        value = self.namespace.get(name)
        if is_value(self._signatures[name]):
            return Description(name in self.namespace, value is ...)
        if name in self._lent_functions:
            self._lend_function(name, value)
        else:
            self.answers[name] = value
        return describe(self.answers[name])

    def _lend_function(self, name: str, own: Any) -> None:
        assert self._loans
        self.answers[name] = self.namespace[name] = self._loans.replace(name, own)

    def _lend_value(self, name: str) -> None:
        assert self._loans
        self.namespace.update(self._loans.values(name))
        if not is_value(self._signatures[name]):
            self.answers[name] = self.namespace.get(name)

    def _value(self, name: str) -> Any:
        return self.namespace.get(name, vars(builtins).get(name, _UNBOUND))

    def _is_new(self, name: str, code: Code) -> bool:
        """`pca = PCA(2)`, `for gini in ...` and `from random import sample` define no function."""
        if is_value(self._signatures[name]):
            return True
        said = syntax.read(code)
        value, earlier = self.namespace.get(name), describe(self.answers[name])
        if not callable(value) or value is self.answers[name] or name in said.reuses - said.defines:
            return False
        is_first = earlier.blank or not earlier.defined
        if is_own(value) or (is_first and name in said.defines | said.imports):
            return True
        # `kernel = RBF(1)` can be called too, but answers anew only if it is then checked.
        is_code = inspect.isroutine(value) or isinstance(value, type | partial)
        is_an_object = not (is_code or type(value).__module__ == "__main__")
        return name in said.defines and (
            not is_an_object or bool(_checks(name, _texts(self._codes[self._codes.index(code) :])))
        )


def _texts(codes: Sequence[Code]) -> list[str]:
    return ["" if isinstance(c.node, BaseException) else ast.unparse(c.node) for c in codes]


def _checks(name: str, texts: Sequence[str]) -> list[int]:
    return [at for at, text in enumerate(texts) if name in CHECK_PATTERN.findall(text)]


def _making(name: str, also: Sequence[str], codes: Sequence[Code]) -> set[int]:
    """The statements that work on a value: before its last check, or in the cells that bind it."""
    names, binds = {name, *also}, [syntax.read(code).binds for code in codes]
    checks = _checks(name, texts := _texts(codes))
    written = [at for at, text in enumerate(texts) if name in binds[at] and text != f"{name} = ..."]
    # A class counts by its last definition, and so does a value that is first written below.
    is_a_class = written and isinstance(codes[written[-1]].node, ast.ClassDef)
    if checks and written and written[-1 if is_a_class else 0] > checks[-1]:
        checks = []
    cells = {code.cell for code, bound in zip(codes, binds, strict=True) if name in bound}
    found = set()
    for at, code in enumerate(codes):
        changed = binds[at] | (
            set() if isinstance(code.node, BaseException) else effects.mutates(code.node)
        )
        if not names.isdisjoint(changed) and (at < checks[-1] if checks else code.cell in cells):
            found.add(id(code))
    return found
