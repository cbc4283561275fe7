"""What a class folder remembers between runs: each student's upload and result."""

import json
from pathlib import Path
from typing import Literal

from tarea.classroom.folder import Folder, digest, stamp
from tarea.classroom.roster import Identity, Unplaced
from tarea.errors import TareaError
from tarea.records import Outline, Record, Result, Status, Upload, Words

FORMAT = 1
# A spreadsheet's cell holds little more than this. The report has the whole answer.
ANSWER_LIMIT = 10_000


class Leftovers(Record):
    """What one run could not place, and the paths that it was given."""

    inputs: list[str]
    unplaced: list[Unplaced]


class Manifest(Record):
    format: Literal[1] = 1
    outline: Outline
    # `Source.fingerprint()` when the outline was compiled.
    fingerprint: str
    # A digest of the fingerprint and the options: all that a grade depends on but the upload.
    terms: str
    language: str | None = None
    leftovers: list[Leftovers] = []
    finished: bool = True

    @property
    def unplaced(self) -> list[Unplaced]:
        found = {(u.path, u.reason): u for run in self.leftovers for u in run.unplaced}
        return list(found.values())


class Answer(Record):
    excerpt: str
    digest: str


class Filing(Record):
    """A submission, and whose it is."""

    identity: Identity
    page: str
    # The full paths that it was read from, which tell apart loose files of one name.
    places: tuple[str, ...]
    # The upload's digest. Empty when it was refused unread.
    upload: str


class Entry(Filing):
    """The little that is needed of a student without loading their whole result."""

    terms: str
    result: str
    status: Status
    reason: Words | None
    language: str | None
    scores: dict[str, float]
    answers: dict[str, Answer]

    @property
    def filing(self) -> Filing:
        return Filing(**{name: getattr(self, name) for name in Filing.model_fields})

    def is_settled(self, terms: str) -> bool:
        """Whether grading the same upload on these terms would give the same result."""
        return self.terms == terms and self.status != "grader_error"


def pack(upload: Upload) -> bytes:
    """An upload as one run of bytes, the same whatever order its files came in."""
    names = sorted(upload)
    index = json.dumps([[name, len(upload[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(upload[name] for name in names)])


def unpack(packed: bytes) -> Upload:
    start = packed.index(b"\n") + 1
    upload = {}
    for name, size in json.loads(packed[:start]):
        upload[name] = packed[start : start + size]
        start += size
    return upload


class Store:
    """A student's file has two lines, entry and result, so one rename records both."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.manifest = self._read_manifest()
        self.entries: dict[str, Entry] = {}
        self.damaged: list[Path] = []
        for path in sorted((folder.state / "students").glob("*.jsonl")):
            try:
                with path.open("rb") as file:
                    entry = Entry.model_validate_json(file.readline())
                    whole = digest(file.read()) == entry.result
            except ValueError:
                whole = False
            if whole:
                self.entries[entry.identity.student] = entry
            else:
                self.damaged.append(path)

    def _read_manifest(self) -> Manifest | None:
        path = self.folder.state / "class.json"
        if not path.exists():
            return None
        try:
            fields = json.loads(path.read_bytes())
            if fields["format"] != FORMAT:
                raise TareaError(
                    f"{self.folder.root} was written by another version of Tarea (format "
                    f"{fields['format']}, not {FORMAT}). Use that version, or a new folder."
                )
            return Manifest.model_validate(fields)
        except (ValueError, KeyError, TypeError):
            raise TareaError(
                f"{path} is damaged. Grade into a new folder, then copy marks.csv and "
                "overrides.csv there and run `tarea report` on it."
            ) from None

    def require_manifest(self) -> Manifest:
        if self.manifest is None:
            raise TareaError(f"Nothing has been graded into {self.folder.root} yet.")
        return self.manifest

    def save_manifest(self, manifest: Manifest) -> None:
        if manifest != self.manifest:
            data = manifest.model_dump_json().encode()
            self.folder.write(self.folder.state / "class.json", [data], durable=True)
            self.manifest = manifest

    def in_order(self) -> list[Entry]:
        return [self.entries[key] for key in sorted(self.entries, key=lambda s: (s.casefold(), s))]

    def _path(self, student: str) -> Path:
        return self.folder.state / "students" / f"{stamp(student)}.jsonl"

    def result(self, student: str) -> Result:
        with self._path(student).open("rb") as file:
            file.readline()
            return Result.model_validate_json(file.read())

    def save(self, filing: Filing, terms: str, result: Result) -> None:
        body = result.model_dump_json().encode()
        entry = Entry(
            **dict(filing),
            terms=terms,
            result=digest(body),
            status=result.status,
            reason=result.reason,
            language=result.language,
            scores={question.name: question.score for question in result.questions},
            answers={answer.name: _answer(answer.text) for answer in result.written},
        )
        path = self._path(filing.identity.student)
        self.folder.write(path, [entry.model_dump_json().encode(), b"\n", body])
        self.entries[filing.identity.student] = entry
        if path in self.damaged:
            self.damaged.remove(path)

    def forget(self, student: str) -> None:
        self._path(student).unlink()
        del self.entries[student]

    def keep_upload(self, upload: Upload) -> str:
        packed = pack(upload)
        name = digest(packed)
        path = self.folder.state / "uploads" / name
        if not path.exists() or path.read_bytes() != packed:
            self.folder.write(path, [packed])
        return name

    def has_upload(self, name: str) -> bool:
        path = self.folder.state / "uploads" / name
        return path.is_file() and digest(path.read_bytes()) == name

    def upload(self, name: str) -> Upload:
        return unpack((self.folder.state / "uploads" / name).read_bytes())

    def drop_unused_uploads(self) -> None:
        used = {entry.upload for entry in self.entries.values()}
        for path in (self.folder.state / "uploads").glob("*"):
            if path.name not in used:
                path.unlink()


def _answer(text: str) -> Answer:
    excerpt = text[:ANSWER_LIMIT] + " […]" if len(text) > ANSWER_LIMIT else text
    return Answer(excerpt=excerpt, digest=stamp(text.split()))
