"""Match each submission to its rows in a gradebook. Any doubt leaves it unmatched."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tarea.errors import TareaError
from tarea.gradebooks.gradebook import GradeRow
from tarea.roster import Identity, Person
from tarea.store.entries import Store
from tarea.tables import plain


class _Unmatched(Exception):
    pass


@dataclass
class Matching:
    # The student whose grade goes in each row.
    owners: dict[GradeRow, str] = field(default_factory=dict)
    # The students who match no row, each with the reason.
    unmatched: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    # The `--match` pairs to remember.
    pairs: list[tuple[str, str]] = field(default_factory=list)


def match(
    store: Store, rows: Sequence[GradeRow], system: str, given: Sequence[tuple[str, str]]
) -> Matching:
    """Give rows to students: by `given` pairs, then by remembered ones, then by the download."""
    index, matching, known = _Lookup(rows), Matching(), set(store.entries)
    identities = [entry.identity for entry in store.in_order()]
    remembered = store.require_class().matches.get(system, [])
    matching.pairs = [(student, code) for student, code in given if code]
    settled = _given(matching.pairs, known, index)
    for pair in (pair for pair in remembered if pair[0] not in dict(given)):
        try:
            ((row, student),) = _given([pair], known, index).items()
            if settled.setdefault(row, student) != student:
                continue
        except TareaError as cause:
            matching.notices.append(f"The remembered {'='.join(pair)} was not used. {cause}")
        matching.pairs.append(pair)
    claims: dict[GradeRow, list[str]] = defaultdict(list)
    for identity in identities:
        people: Sequence[Person | None] = identity.members or [None]
        for person in people:
            try:
                for row in index.find(identity, person, system):
                    claims[row].append(identity.student)
                    if identity.origin == system == "canvas" and not _alike(identity.name, row):
                        matching.notices.append(
                            f"{identity.student} was handed in by {row}. If it is a group's, "
                            "add each other member with --match."
                        )
            except _Unmatched as cause:
                if identity.student not in settled.values() or len(people) > 1:
                    member = f", member {person.name}" if person and len(people) > 1 else ""
                    matching.unmatched.append(f"{identity.student}{member}: {cause}")
    # A loose file's name is only a hint, so the instructor's `--match` replaces it.
    corrected = {i.student for i in identities if i.origin == "file"} & set(settled.values())
    for row, claimants in claims.items():
        students = [student for student in dict.fromkeys(claimants) if student not in corrected]
        if row not in settled and len(students) == 1:
            matching.owners[row] = students[0]
        else:
            for student in students:
                rival = settled.get(row) or next(other for other in students if other != student)
                if rival != student:
                    matching.unmatched.append(f"{student}: {row} also matches {rival}")
    matching.owners |= settled
    return matching


def _given(
    pairs: Sequence[tuple[str, str]], students: set[str], index: "_Lookup"
) -> dict[GradeRow, str]:
    settled: dict[GradeRow, str] = {}
    for student, code in pairs:
        if student not in students:
            raise TareaError(f"--match: there is no student called {student!r} in grades.csv.")
        rows = index.by_id.get(code.strip()) or index.by_code.get(_code(code), [])
        if len(rows) != 1:
            raise TareaError(f"--match: {len(rows)} rows have the ID, login or email {code!r}.")
        if settled.setdefault(rows[0], student) != student:
            raise TareaError(f"--match: {rows[0]} is given to two students.")
    return settled


class _Lookup:
    def __init__(self, rows: Sequence[GradeRow]) -> None:
        self.by_id: dict[str, list[GradeRow]] = defaultdict(list)
        self.by_code: dict[str, list[GradeRow]] = defaultdict(list)
        self.by_name: dict[str, list[GradeRow]] = defaultdict(list)
        self.by_group: dict[str, list[GradeRow]] = defaultdict(list)
        self.by_word: dict[str, list[GradeRow]] = defaultdict(list)
        for row in rows:
            for word in plain(row.name).split():
                self.by_word[word].append(row)
            self.by_id[row.lms_id].append(row)
            users = [login.partition("@")[0] for login in row.logins]
            for code in {_code(code) for code in (*row.sids, *row.logins, *users)}:
                self.by_code[code].append(row)
            for form in _forms(row.name):
                self.by_name[form].append(row)
            for group in row.groups:
                self.by_group[plain(group)].append(row)

    def find(self, identity: Identity, person: Person | None, system: str) -> list[GradeRow]:
        if person is not None:
            return _only(self._person(person))
        if identity.origin == system == "moodle":
            return self._participant(identity)
        if identity.anonymous:
            raise _Unmatched(
                "it is anonymous. Once names are shown, download the submissions again and "
                "grade them into this folder"
            )
        if identity.origin == system:
            return _only(self.by_id.get(identity.lms_id, []), f"no row has ID {identity.lms_id}")
        if identity.origin != "file":
            return _only(self._named(identity.name))
        # Students do not know their Moodle participant number, so no file is named after it.
        by_id = self.by_id.get(identity.name, []) if system == "canvas" else []
        by_code = self.by_code.get(_code(identity.name), [])
        if by_code:
            # ana.ipynb may come from any Ana, not only from the one whose login is ana.
            by_code = by_code + self.by_word.get(plain(identity.name), [])
        found = by_id + by_code + self._named(identity.name)
        return _only(found) if found else self._members(identity.name) or _only([])

    def _members(self, group: str) -> list[GradeRow]:
        """The rows of a group. If "Team A" and "Team A+" both exist, the name must be exact."""
        rows = self.by_group.get(plain(group), [])
        if len({row.groups for row in rows}) > 1:
            return [row for row in rows if group in row.groups]
        return rows

    def _named(self, name: str) -> list[GradeRow]:
        return [row for form in sorted(_forms(name)) for row in self.by_name.get(form, [])]

    def _person(self, person: Person) -> list[GradeRow]:
        codes = [_code(code) for code in (person.sid, person.email) if code]
        if found := [row for code in codes for row in self.by_code.get(code, [])]:
            return found
        # A row with another student number or email belongs to someone of the same name.
        return [
            row
            for row in _only(self._named(person.name))
            if not (person.sid and row.sids) and not (person.email and "@" in "".join(row.logins))
        ]

    def _participant(self, identity: Identity) -> list[GradeRow]:
        """The rows for Moodle's number, which may be a participant's or a group's, or both."""
        numbered = self.by_id.get(identity.lms_id, [])
        if named := [row for row in numbered if row.name and _alike(identity.name, row)]:
            return _only(named)
        if members := self._members(identity.group or identity.name):
            return members
        if numbered and numbered[0].name and not identity.anonymous:
            raise _Unmatched(f"the row with its number is {numbered[0]}, another name")
        return _only(numbered, "no row has its number or its group; is this the right worksheet?")


def has_participant_id(identity: Identity, row: GradeRow) -> bool:
    """Whether Moodle's download has the submission under this row's own number."""
    is_numbered = identity.origin == "moodle" and identity.lms_id == row.lms_id
    return is_numbered and (identity.anonymous or not row.name or _alike(identity.name, row))


def has_group_id(identity: Identity, row: GradeRow) -> bool:
    """Whether it is under the number of this row's group. The default group has no number."""
    is_numbered = identity.origin == "moodle" and bool(identity.lms_id)
    return is_numbered and plain(identity.name) in map(plain, row.groups)


def _only(
    rows: Iterable[GradeRow], otherwise: str = "no row is certainly theirs"
) -> list[GradeRow]:
    found = list(dict.fromkeys(rows))
    if len(found) != 1:
        raise _Unmatched(f"it could be {' or '.join(map(str, found))}" if found else otherwise)
    return found


def _code(text: str) -> str:
    """A student number or login, without the leading zeros that a spreadsheet would drop."""
    text = text.strip().casefold()
    return text.lstrip("0") if text.isdigit() else text


def _forms(name: str) -> set[str]:
    """A name's letters in each rotation of its words, so surnames may come first or last."""
    words = plain(name).split()
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _alike(name: str, row: GradeRow) -> bool:
    """Whether a name in the download contains the row's, perhaps beside a group or a login."""
    letters = plain(name).replace(" ", "")
    return any(form in letters for form in _forms(row.name))
