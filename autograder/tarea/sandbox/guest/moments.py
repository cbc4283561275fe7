"""What a notebook held at a check, so that hidden cases can wait until all of it has run.

A moment is used only if digests prove it the same to those cases.
"""

import os
import pickle
import random
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from tarea.records import CHANCE, Digests
from tarea.sandbox.guest.imprints import Exact, exact, files_under, settings

# For copies of what later cells may change in place. They count against the student's memory.
_MOST_COPIED_BYTES = 64 * 2**20


@dataclass
class _Moment:
    bound: set[str]
    values: dict[str, Any]
    digests: Digests
    # The names that share each part that is shared.
    tied: list[set[str]]
    generators: Any
    settings: str
    files: dict[str, tuple[int, int]]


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
        seen = self._look([*words, *code])
        digests = {name: seen[name].digest for name in seen}
        values = {name: self._namespace[name] for name in digests}
        holders: dict[int, set[str]] = defaultdict(set)
        for name in (name for name in values if not _is_code(values[name])):
            if (digest := digests[name]) and digest not in self._copies:
                self._copy(digest, values[name])
            for address in seen[name].parts:
                holders[address].add(name)
        self._moments[question] = _Moment(
            set(self._namespace),
            values,
            digests,
            [names for names in holders.values() if len(names) > 1],
            _generators(),
            settings(),
            files_under(self._home),
        )

    def return_to(self, question: str | None, words: Collection[str]) -> tuple[str, Digests]:
        """After the last cell: as `OtterRun.return_to`, with the digests there."""
        if self._end is None:
            self._end, self._last_generators = dict(self._namespace), _generators()
        moment, end = self._moments.get(question or ""), self._end
        if question is None:
            self._replace(end, self._last_generators)
            return "as it was", self.digests(words)
        if moment is None or not self._can_be_told(moment, words):
            return "lost", {}
        values = {name: end[name] for name in end if name in moment.bound} | moment.values
        self._replace(values, moment.generators)
        now = self._digests(words)
        if changed := [name for name in now if now[name] != moment.digests.get(name)]:
            # A function has no copy, but is put right by those of what it reads.
            for name in changed:
                with suppress(Exception):
                    self._namespace[name] = pickle.loads(self._copies[moment.digests[name]])
            now = self._digests(words)
        if not all(digest and digest == moment.digests.get(name) for name, digest in now.items()):
            return "lost", {}
        # A copy would no longer share its parts.
        if any(tied.intersection(changed) and len(tied & now.keys()) > 1 for tied in moment.tied):
            return "lost", {}
        is_rebound = any(end.get(name) is not values.get(name) for name in {*now, *words})
        return "restored" if changed or is_rebound else "as it was", now | _chance()

    def digests(self, words: Collection[str]) -> Digests:
        return self._digests(words) | _chance()

    def _can_be_told(self, moment: _Moment, words: Collection[str]) -> bool:
        """Whether it has all that these words name, and the files and settings are as they were."""
        files = files_under(self._home)
        named = {
            path for path in files if {*re.findall(r"\w+", os.path.basename(path))} <= {*words}
        }
        return (
            moment.bound.intersection(words) <= moment.values.keys()
            and settings() == moment.settings
            and all(files.get(path) == moment.files.get(path) for path in {*moment.files, *named})
        )

    def _replace(self, values: Mapping[str, Any], generators: Any) -> None:
        self._namespace.clear()
        self._namespace.update(values)
        random.setstate(generators[0])
        np.random.set_state(generators[1])

    def _digests(self, words: Iterable[str]) -> Digests:
        return {name: seen.digest for name, seen in self._look(words).items()}

    def _look(self, words: Iterable[str]) -> dict[str, Exact]:
        """At the values of these names, and at those that their code reads."""
        found: dict[str, Exact] = {}
        arrays: dict[int, Any] = {}
        for name in (waiting := list(words)):
            if name in self._namespace and name not in found:
                found[name] = exact(self._namespace[name], arrays)
                waiting += found[name].names
        return found

    def _copy(self, digest: str, value: Any) -> None:
        with suppress(Exception):
            if len(copy := pickle.dumps(value)) <= self._room:
                self._copies[digest], self._room = copy, self._room - len(copy)


def _generators() -> Any:
    return random.getstate(), np.random.get_state()


def _chance() -> Digests:
    return {CHANCE: str(hash(pickle.dumps(_generators())))}


def _is_code(value: Any) -> bool:
    return isinstance(value, ModuleType | np.ufunc) or type(value).__name__ in ("function", "type")
