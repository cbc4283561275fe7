"""The pairs of a class that are worth a look, and the passages that each pair shares."""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple, get_args

from tarea.copying import documents
from tarea.copying.code import Feature
from tarea.copying.documents import Document, Kind, Profile
from tarea.records import Record
from tarea.store.entries import Store
from tarea.store.folder import hash_of, key_of
from tarea.store.records import StudentRecord

# Raise this whenever the features or their ranking change, so that what was cached is made again.
FORMAT = 3
_PAIRS = "copying/pairs.json"
# The list stops here, or at a tenth of the class if that is more.
_MOST_PAIRS = 50


class Overlap(Record):
    kind: Kind
    questions: list[str]


class Pair(Record):
    first: str
    # None stands for the reference solution.
    second: str | None
    # How much the two share, with rarer features counting for more. It only ranks the pairs.
    weight: float
    # The share of one student's rare features that the other has too, from 0 to 1.
    overlap: float
    evidence: list[Overlap]
    features: list[Feature]

    @property
    def key(self) -> str:
        return "-".join(key_of(student) for student in (self.first, self.second) if student)


class Profiles:
    """Each submission's features. They are cached, so that an upload is read once."""

    def __init__(self, store: Store) -> None:
        self._store, record = store, store.require_class()
        self._questions = {question.name for question in record.outline.questions}
        # A feature is a hash, which may differ with Python's version.
        self._terms = hash_of(FORMAT, sys.version_info[:2], record.fingerprint, store.has_bundle())

    def name(self, entry: StudentRecord) -> str:
        return f"copying/{hash_of(self._terms, entry.upload, entry.result)}"

    def of(self, entry: StudentRecord) -> Profile:
        if (profile := self._store.folder.load(self.name(entry), Profile)) is None:
            profile = self.of_documents(documents.of_student(self._store, entry.identity.student))
            self._store.folder.save(self.name(entry), profile)
        return profile

    def of_documents(self, read: Iterable[Document]) -> Profile:
        """The profile of these documents, without repeats and without the handout's features."""
        found: dict[tuple[Kind, str], list[Feature]] = defaultdict(list)
        supplied, seen = self._handout[0], set(self._handout[1])
        for document in (each for each in read if each.source not in supplied):
            for kind, question, piece in document.features(self._questions):
                if piece.feature not in seen:
                    seen.add(piece.feature)
                    found[kind, question].append(piece.feature)
        return [(kind, question, features) for (kind, question), features in found.items()]

    @cached_property
    def _handout(self) -> tuple[set[str], set[Feature]]:
        """The sources of the handout's cells, and their features."""
        cells = documents.of_template(self._store.bundle())
        features = {piece.feature for cell in cells for _, _, piece in cell.features(())}
        return {cell.source for cell in cells}, features


class _Cached(Record):
    source: str
    pairs: list[Pair]


def find_pairs(store: Store) -> list[Pair]:
    """The pairs worth a look, the likeliest first. They are cached until a result changes."""
    folder, profiles, entries = store.folder, Profiles(store), _one_of_each_group(store)
    source = hash_of([(entry.identity.student, profiles.name(entry)) for entry in entries])
    if (cached := folder.load(_PAIRS, _Cached)) and cached.source == source:
        return cached.pairs
    pairs = list(islice(_pairs(store, entries, profiles), max(_MOST_PAIRS, len(entries) // 10)))
    folder.save(_PAIRS, _Cached(source=source, pairs=pairs))
    in_use = {folder.state / name for name in (_PAIRS, *map(profiles.name, entries))}
    for path in set(folder.state.glob("copying/*")) - in_use:
        path.unlink()
    return pairs


def _pairs(store: Store, entries: list[StudentRecord], known: Profiles) -> Iterator[Pair]:
    # The ranking needs NumPy and SciPy, which are slow to import.
    from tarea.copying.ranking import ranked

    profiles = [*map(known.of, entries), known.of_documents(documents.of_reference(store.bundle()))]
    for one, other, weight, overlap, features in ranked(profiles, len(entries)):
        first = entries[one].identity
        second = entries[other].identity if other < len(entries) else None
        if not (second and any(member in second.members for member in first.members)):
            yield Pair(
                first=first.student,
                second=second.student if second else None,
                weight=round(weight, 1),
                overlap=round(overlap, 3),
                evidence=list(_evidence(profiles[one], features)),
                features=sorted(features),
            )


def _evidence(profile: Profile, shared: set[Feature]) -> Iterator[Overlap]:
    for kind in get_args(Kind):
        found = [name for its, name, features in profile if its == kind and shared & set(features)]
        if found:
            yield Overlap(kind=kind, questions=list(filter(None, found)))


def _one_of_each_group(store: Store) -> list[StudentRecord]:
    """One student from each group, since Moodle can give every member a copy of its work."""
    teams: dict[tuple[str, ...], StudentRecord] = {}
    for entry in store.in_order():
        group = entry.identity.group
        teams.setdefault((group, "") if group else (entry.identity.student,), entry)
    return [entry for entry in teams.values() if entry.upload]


@dataclass(frozen=True)
class Passage(Document):
    # The lines of `source` that the other side has too, counted from 1.
    lines: Collection[int] = ()


class Side(NamedTuple):
    # None stands for the reference solution.
    student: str | None
    passages: list[Passage]


def compare(store: Store, pair: Pair) -> tuple[Side, Side]:
    """The two sides of a pair, each with its passages in the order of the questions."""
    outline = store.require_class().outline
    questions = [q.name for q in outline.questions] + [q.name for q in outline.written]
    order = {name: position for position, name in enumerate(questions)}
    reference = documents.of_reference(store.bundle())

    def side(student: str | None) -> Side:
        read = documents.of_student(store, student) if student else reference
        found = _passages(read, order, set(pair.features))
        return Side(student, sorted(found, key=lambda p: order.get(p.question, len(order))))

    return side(pair.first), side(pair.second)


def _passages(
    read: list[Document], questions: Collection[str], shared: set[Feature]
) -> Iterator[Passage]:
    for document in read:
        features = document.features(questions)
        if found := [(name, piece) for _, name, piece in features if piece.feature in shared]:
            lines = {n for _, piece in found for n in range(piece.first_line, piece.last_line + 1)}
            question = document.question or found[-1][0]
            yield Passage(document.kind, document.source, question, document.where, lines)
