"""Each submission's traits. They are kept, so that an upload is read once."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from pydantic import TypeAdapter

from tarea.copying import texts
from tarea.copying.pairs import Profile, Trait
from tarea.records import Bundle
from tarea.store.entries import Store
from tarea.store.folder import stamp
from tarea.store.records import StudentRecord

# Raise it whenever the traits or their ranking change.
FORMAT = 2
_STORED = TypeAdapter(Profile)


class Profiles:
    def __init__(self, store: Store) -> None:
        self._store, record = store, store.require_class()
        self._questions = {question.name for question in record.outline.questions}
        self.folder = store.folder.state / "copying"
        # A trait is a hash, which may differ with Python's version.
        self.terms = stamp(FORMAT, sys.version_info[:2], record.fingerprint, store.has_bundle())

    def name(self, entry: StudentRecord) -> str:
        return stamp(self.terms, entry.upload, entry.result)

    def of(self, entry: StudentRecord) -> Profile:
        path = self.folder / self.name(entry)
        with suppress(FileNotFoundError, ValueError):
            return _STORED.validate_json(path.read_bytes())
        supplied = {text.source for text in self._template}
        read = texts.of_student(self._store, entry.identity.student)
        profile = self._profile(text for text in read if text.source not in supplied)
        self._store.folder.write(path, [_STORED.dump_json(profile)])
        return profile

    def of_reference(self) -> Profile:
        return self._profile(texts.of_reference(self._bundle))

    def _profile(self, read: Iterable[texts.Text]) -> Profile:
        return texts.profile(read, self._questions, self._given)

    @cached_property
    def _bundle(self) -> Bundle | None:
        return self._store.bundle()

    @cached_property
    def _template(self) -> list[texts.Text]:
        return texts.of_template(self._bundle)

    @cached_property
    def _given(self) -> set[Trait]:
        return {piece.trait for text in self._template for _, _, piece in text.traits(())}
