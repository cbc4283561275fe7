"""Comparing a whole class. Each upload is read once, and its traits are kept."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import get_args

from pydantic import TypeAdapter

from tarea.copying import ranking, texts
from tarea.copying.pairs import Evidence, Kind, Pair, Profile, Trait
from tarea.roster import Identity
from tarea.store.entries import Store
from tarea.store.folder import stamp
from tarea.store.records import StudentRecord


class Search:
    def __init__(self, store: Store, kept: Path, terms: str) -> None:
        self._kept = kept
        self._store, self._terms, self._bundle = store, terms, store.bundle()
        self._questions = {question.name for question in store.require_class().outline.questions}
        self._template = texts.of_template(self._bundle)
        self._stored = TypeAdapter(Profile)

    @cached_property
    def _given(self) -> set[Trait]:
        return {piece.trait for text in self._template for _, _, piece in text.traits(())}

    def name(self, entry: StudentRecord) -> str:
        return stamp(self._terms, entry.upload, entry.result)

    def pairs(self, entries: list[StudentRecord]) -> Iterator[Pair]:
        reference = texts.profile(texts.of_reference(self._bundle), self._questions, self._given)
        profiles = [*map(self._profile, entries), reference]
        for one, other, weight, overlap, traits in ranking.ranked(profiles, len(entries)):
            first = entries[one].identity
            second = entries[other].identity if other < len(entries) else None
            if not (second and _share_a_member(first, second)):
                yield Pair(
                    first=first.student,
                    second=second.student if second else None,
                    weight=round(weight, 1),
                    overlap=round(overlap, 3),
                    evidence=list(_evidence(profiles[one], traits)),
                    traits=sorted(traits),
                )

    def _profile(self, entry: StudentRecord) -> Profile:
        path = self._kept / self.name(entry)
        with suppress(FileNotFoundError, ValueError):
            return self._stored.validate_json(path.read_bytes())
        supplied = {text.source for text in self._template}
        own = texts.of_student(self._store, entry.identity.student)
        profile = texts.profile(
            (text for text in own if text.source not in supplied), self._questions, self._given
        )
        self._store.folder.write(path, [self._stored.dump_json(profile)])
        return profile


def _evidence(profile: Profile, shared: set[Trait]) -> Iterator[Evidence]:
    for kind in get_args(Kind):
        found = [name for its, name, traits in profile if its == kind and shared & set(traits)]
        if found:
            yield Evidence(kind=kind, questions=list(filter(None, found)))


def _share_a_member(one: Identity, other: Identity) -> bool:
    return any(member in other.members for member in one.members)
