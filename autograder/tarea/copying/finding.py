"""A class's pairs. They are kept until an upload or a result changes."""

import sys
from contextlib import suppress
from itertools import islice

from tarea.copying.pairs import Pair
from tarea.records import Record
from tarea.store.entries import Store
from tarea.store.folder import stamp
from tarea.store.records import StudentRecord

# Raise it whenever the traits or their ranking change.
FORMAT = 1
_PAIRS = "pairs.json"
# Or a tenth of the class, if that is more.
_MOST_PAIRS = 50


class _Found(Record):
    source: str
    pairs: list[Pair]


def find_pairs(store: Store) -> list[Pair]:
    """The pairs worth a look, the likeliest first. It writes only if a result has changed."""
    record, kept = store.require_class(), store.folder.state / "copying"
    # A trait is a hash, which may differ with Python's version.
    terms = stamp(FORMAT, sys.version_info[:2], record.fingerprint, store.has_bundle())
    entries = _one_of_each_group(store)
    source = stamp(terms, [(e.identity.student, e.upload, e.result) for e in entries])
    with suppress(FileNotFoundError, ValueError):
        found = _Found.model_validate_json((kept / _PAIRS).read_bytes())
        if found.source == source:
            return found.pairs
    # It needs NumPy and SciPy, which are slow to import.
    from tarea.copying.search import Search

    search = Search(store, kept, terms)
    most = max(_MOST_PAIRS, len(entries) // 10)
    found = _Found(source=source, pairs=list(islice(search.pairs(entries), most)))
    store.folder.write(kept / _PAIRS, [found.model_dump_json().encode()])
    for name in {path.name for path in kept.iterdir()} - {_PAIRS, *map(search.name, entries)}:
        (kept / name).unlink()
    return found.pairs


def _one_of_each_group(store: Store) -> list[StudentRecord]:
    """Moodle can give each member of a group a copy of its work."""
    teams: dict[tuple[str, ...], StudentRecord] = {}
    for entry in store.in_order():
        group = entry.identity.group
        teams.setdefault((group, "") if group else (entry.identity.student,), entry)
    return [entry for entry in teams.values() if entry.upload]
