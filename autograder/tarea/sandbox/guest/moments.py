"""What a notebook held at a check, so that hidden cases can wait until all of it has run.

A moment is used only if digests prove it the same to those cases.
"""

import os
import pickle
import random
import re
import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import numpy as np

from tarea.sandbox.guest.imprints import exact_digest, files_under, settings

# For copies of what later cells may change in place. They count against the student's memory.
_MOST_COPIED_BYTES = 64 * 2**20

# Stands among the names, for the global generators.
_CHANCE = "<random>"

Digests = dict[str, str | None]


@dataclass
class _Moment:
    bound: set[str]
    values: dict[str, Any]
    digests: Digests
    generators: Any
    settings: str
    files: dict[str, tuple[int, int]]
    # Those that the cases need, and those of them that must come from their copies.
    needed: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)


class Moments:
    def __init__(self, namespace: dict[str, Any], home: str) -> None:
        self._namespace, self._home = namespace, home
        self._moments: dict[str, _Moment] = {}
        # Pickles of the process's own values, by digest. No other process opens one.
        self._copies: dict[str | None, bytes] = {}
        self._room = _MOST_COPIED_BYTES
        self._end: dict[str, Any] | None = None
        self._last_generators: Any = None

    def note(self, question: str, words: Collection[str] | None) -> None:
        """`words` say which values to watch. None of them comes from a hidden case."""
        self._moments.pop(question, None)
        if words is None or sys.modules["matplotlib.pyplot"].get_fignums():
            return
        code = (name for name, value in self._namespace.items() if _is_code(value))
        digests = self._digests([*words, *code])
        values = {name: self._namespace[name] for name in digests}
        for name, digest in digests.items():
            if digest and digest not in self._copies and not callable(values[name]):
                self._copy(digest, values[name])
        self._moments[question] = _Moment(
            set(self._namespace),
            values,
            digests,
            _generators(),
            settings(),
            files_under(self._home),
        )

    def survey(self, question: str, words: Collection[str]) -> str:
        """After the last cell: whether it is "as it was", can be "restored", or is "lost"."""
        if self._end is None:
            self._end, self._last_generators = dict(self._namespace), _generators()
        moment, end = self._moments.get(question), self._end
        if moment is None or not moment.bound.intersection(words) <= moment.values.keys():
            return "lost"
        files = files_under(self._home)
        named = {
            path for path in files if {*re.findall(r"\w+", os.path.basename(path))} <= {*words}
        }
        if settings() != moment.settings or any(
            files.get(path) != moment.files.get(path) for path in {*moment.files, *named}
        ):
            return "lost"
        moment.needed = moment.bound.intersection(words)
        now = self._enter(moment)
        moment.changed = {name for name in now if now[name] != moment.digests.get(name)}
        if moment.changed:
            # A function is put right by the copies of what it reads.
            moment.changed = {name for name in moment.changed if name in moment.values}
            now = self._enter(moment)
        if not _agree(now, moment.digests):
            return "lost"
        rebound = any(end.get(name) is not moment.values.get(name) for name in {*now, *words})
        return "restored" if rebound or moment.changed else "as it was"

    def return_to(self, question: str | None) -> bool:
        """To a moment that was surveyed, or to the end. True if it has the very same objects."""
        if question is None:
            if self._end is not None:
                self._replace(self._end, self._last_generators)
            return True
        moment = self._moments[question]
        return _agree(self._enter(moment), moment.digests) and not moment.changed

    def digests(self, words: Collection[str]) -> Digests:
        return self._digests(words) | {_CHANCE: str(hash(pickle.dumps(_generators())))}

    def _enter(self, moment: _Moment) -> Digests:
        assert self._end is not None
        values = {name: value for name, value in self._end.items() if name in moment.bound}
        values |= moment.values
        for name in moment.changed:
            with suppress(Exception):
                values[name] = pickle.loads(self._copies[moment.digests[name]])
        self._replace(values, moment.generators)
        return self._digests(moment.needed)

    def _replace(self, values: Mapping[str, Any], generators: Any) -> None:
        self._namespace.clear()
        self._namespace.update(values)
        random.setstate(generators[0])
        np.random.set_state(generators[1])

    def _digests(self, words: Iterable[str]) -> Digests:
        """Of the values of these names, and of those that their code reads."""
        found: Digests = {}
        for name in (waiting := list(words)):
            if name in self._namespace and name not in found:
                found[name], reached = exact_digest(self._namespace[name])
                waiting += reached
        return found

    def _copy(self, digest: str, value: Any) -> None:
        with suppress(Exception):
            if not isinstance(value, ModuleType) and len(copy := pickle.dumps(value)) <= self._room:
                self._copies[digest], self._room = copy, self._room - len(copy)


def _generators() -> Any:
    return random.getstate(), np.random.get_state()


def _agree(now: Digests, then: Digests) -> bool:
    return all(digest and digest == then.get(name) for name, digest in now.items())


def _is_code(value: Any) -> bool:
    return isinstance(value, ModuleType | np.ufunc) or type(value).__name__ in ("function", "type")
