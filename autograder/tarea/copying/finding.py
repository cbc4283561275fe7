"""A class's pairs. They are kept until an upload or a result changes."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import get_args

from tarea.copying.pairs import Evidence, Kind, Pair, Profile, Trait
from tarea.copying.profiles import Profiles
from tarea.records import Record
from tarea.roster import Identity
from tarea.store.entries import Store
from tarea.store.folder import stamp
from tarea.store.records import StudentRecord

_PAIRS = "pairs.json"
# Or a tenth of the class, if that is more.
_MOST_PAIRS = 50


class _Found(Record):
    source: str
    pairs: list[Pair]


def find_pairs(store: Store) -> list[Pair]:
    """The pairs worth a look, the likeliest first. It writes only if a result has changed."""
    profiles, entries = Profiles(store), _one_of_each_group(store)
    kept = profiles.folder
    source = stamp(profiles.terms, [(e.identity.student, e.upload, e.result) for e in entries])
    with suppress(FileNotFoundError, ValueError):
        found = _Found.model_validate_json((kept / _PAIRS).read_bytes())
        if found.source == source:
            return found.pairs
    most = max(_MOST_PAIRS, len(entries) // 10)
    found = _Found(source=source, pairs=list(islice(_pairs(entries, profiles), most)))
    store.folder.write(kept / _PAIRS, [found.model_dump_json().encode()])
    for name in {path.name for path in kept.iterdir()} - {_PAIRS, *map(profiles.name, entries)}:
        (kept / name).unlink()
    return found.pairs


def _pairs(entries: list[StudentRecord], kept: Profiles) -> Iterator[Pair]:
    # It needs NumPy and SciPy, which are slow to import.
    from tarea.copying.ranking import ranked

    profiles = [*map(kept.of, entries), kept.of_reference()]
    for one, other, weight, overlap, traits in ranked(profiles, len(entries)):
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


def _evidence(profile: Profile, shared: set[Trait]) -> Iterator[Evidence]:
    for kind in get_args(Kind):
        found = [name for its, name, traits in profile if its == kind and shared & set(traits)]
        if found:
            yield Evidence(kind=kind, questions=list(filter(None, found)))


def _share_a_member(one: Identity, other: Identity) -> bool:
    return any(member in other.members for member in one.members)


def _one_of_each_group(store: Store) -> list[StudentRecord]:
    """Moodle can give each member of a group a copy of its work."""
    teams: dict[tuple[str, ...], StudentRecord] = {}
    for entry in store.in_order():
        group = entry.identity.group
        teams.setdefault((group, "") if group else (entry.identity.student,), entry)
    return [entry for entry in teams.values() if entry.upload]
