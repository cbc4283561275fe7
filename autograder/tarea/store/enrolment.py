"""Match each new submission to a student of earlier runs, and name a new student's page."""

import re
import unicodedata
from collections import defaultdict
from pathlib import PurePosixPath

from tarea.roster import Identity, numbered
from tarea.store.entries import Store
from tarea.store.outputs import Outputs
from tarea.store.records import Filing, StudentRecord
from tarealab.conventions import SUBMISSION_ZIP

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]|^[. ]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_NAME_BYTES = 230


class Enrolment:
    def __init__(self, store: Store, arriving: list[Identity]) -> None:
        self.notices: list[str] = []
        self._entries = store.entries
        # The kit gives these names to everyone's notebook and zip, so they identify nobody.
        name = store.record.outline.name if store.record else ""
        self._handout_names = (name, PurePosixPath(name + SUBMISSION_ZIP).stem)
        self._arriving = {identity.student for identity in arriving}
        self._assigned: set[str] = set()
        self._pages = {_folded(entry.page) for entry in store.entries.values()}
        outputs = Outputs(store.folder)
        for path in (store.folder.root / "feedback").glob("*"):
            name = _folded(path.name)
            if name not in self._pages and outputs.is_foreign(f"feedback/{path.name}"):
                self._pages.add(name)
        self._by_id: dict[str, list[StudentRecord]] = defaultdict(list)
        self._anonymous: dict[str, list[StudentRecord]] = defaultdict(list)
        self._by_place: dict[tuple[str, ...], list[StudentRecord]] = defaultdict(list)
        self._teams: dict[str, str] = {}
        for key, entry in store.entries.items():
            if key not in self._arriving:
                self._teams |= {m.email.lower(): key for m in entry.identity.members if m.email}
            if entry.identity.origin == "file":
                self._by_place[entry.places].append(entry)
            if entry.identity.lms_id:
                self._by_id[entry.identity.lms_id].append(entry)
            if entry.identity.origin == "canvas" and entry.identity.anonymous and entry.upload:
                self._anonymous[entry.upload].append(entry)

    def assign(
        self, identity: Identity, places: tuple[str, ...], upload: str, insist: bool
    ) -> Filing:
        """Assign an upload to its student. Only `insist` brings back one that was replaced."""
        entry = self._earlier_record(identity, places, upload)
        key = entry.identity.student if entry else self._key(identity, places, upload)
        entry = self._entries.get(key)
        self._assigned.add(key)
        if entry is None:
            self._note_newcomer(identity, key)
        elif entry.upload and upload in entry.earlier and places != entry.places and not insist:
            self.notices.append(
                f"{key}: {', '.join(entry.places)} stays, as {', '.join(places)} is what it "
                f"replaced. To go back, name that file after {key} and grade it alone."
            )
            return entry.filing
        elif identity.origin == "file":
            if entry.upload != upload and entry.places != places:
                self.notices.append(
                    f"{key}: {', '.join(places)} replaces {', '.join(entry.places)}. If these "
                    "are two people, rename one file and grade both again."
                )
            if entry.identity.origin != "file":
                # A file sent by other means must still reach the student's row of the gradebook,
                # and Canvas returns feedback by the download's file names.
                files = list(dict.fromkeys([*entry.identity.files, *identity.files]))
                identity = entry.identity.model_copy(update={"files": files})
        elif entry.upload != upload and PurePosixPath(*entry.places[:1]).stem == key:
            self.notices.append(f"{key}: the download replaces {entry.places[0]}.")
        return Filing(
            identity=identity.model_copy(update={"student": key}),
            page=entry.page if entry else self._new_page(key),
            places=places,
            upload=upload,
            earlier=[u for u in (*entry.earlier, entry.upload) if u != upload] if entry else [],
        )

    def _note_newcomer(self, identity: Identity, key: str) -> None:
        if key != identity.student:
            self.notices.append(
                f"{identity.student} is not the same person as the {identity.student} "
                f"graded before, so both are kept. The newcomer is {key}."
            )
        for member in identity.members:
            if earlier := self._teams.get(member.email.lower()):
                self.notices.append(
                    f"{member.name} is in both {key} and {earlier}. If the latter is "
                    "superseded, take it out with `tarea report DIR --forget STUDENT`."
                )

    def _earlier_record(
        self, identity: Identity, places: tuple[str, ...], upload: str
    ) -> StudentRecord | None:
        """The student's earlier record, if their name has changed or been revealed since."""
        if identity.origin == "file":
            found = self._by_place.get(places, [])
        elif identity.student in self._entries:
            return None
        else:
            same_id = self._by_id.get(identity.lms_id, [])
            found = [entry for entry in same_id if _same_account(entry.identity, identity)]
            if not found and identity.origin == "canvas" and not identity.anonymous:
                found = self._anonymous.get(upload, [])
                if len(found) > 1:
                    found = [e for e in found if _numbers(e.identity) <= _numbers(identity)]
        if len(found) != 1:
            return None
        key = found[0].identity.student
        return None if key in self._arriving or key in self._assigned else found[0]

    def _key(self, identity: Identity, places: tuple[str, ...], upload: str) -> str:
        """The student's name in the class, which gets a number if someone else already has it."""

        def is_free(key: str) -> bool:
            if key in self._assigned or (key != identity.student and key in self._arriving):
                return False
            if not (entry := self._entries.get(key)):
                return True
            if identity.student in self._handout_names:
                return places == entry.places or upload == entry.upload
            return not _are_different_people(entry.identity, identity)

        return next(filter(is_free, numbered(identity.student)))

    def _new_page(self, student: str) -> str:
        stem = _FORBIDDEN.sub("_", student).encode()[:_NAME_BYTES].decode(errors="ignore")
        if not stem or _DEVICE.match(stem):
            stem = f"_{stem}"
        names = (f"{name}.html" for name in numbered(stem))
        page = next(name for name in names if _folded(name) not in self._pages)
        self._pages.add(_folded(page))
        return page


def _folded(name: str) -> str:
    """A file name as macOS and Windows compare it."""
    return unicodedata.normalize("NFC", name).casefold()


def _same_account(one: Identity, other: Identity) -> bool:
    if (one.origin, one.lms_id) != (other.origin, other.lms_id):
        return False
    # Moodle numbers groups and participants separately, so equal numbers alone prove nothing.
    return one.origin == "canvas" or one.name == other.name or one.anonymous != other.anonymous


def _numbers(identity: Identity) -> set[str]:
    """The numbers in the names of a student's files. Canvas keeps them when it hides names."""
    names = (PurePosixPath(path).name for path in identity.files)
    return {number for name in names for number in re.findall(r"(?<=_)\d+(?=_)", name)}


def _are_different_people(one: Identity, other: Identity) -> bool:
    """Whether the downloads show that these are different people."""
    if "file" in (one.origin, other.origin):
        return False
    return (one.origin, one.lms_id) != (other.origin, other.lms_id)
