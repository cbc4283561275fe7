"""What a class folder remembers between runs: each student's upload and result."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tarea.errors import TareaError
from tarea.records import Bundle, Result, Upload
from tarea.store.folder import Folder, digest, hash_of, occupy
from tarea.store.records import FORMAT, ClassRecord, Excerpt, Filing, StudentRecord, read_class

# A spreadsheet's cell cannot hold much more than this. The feedback page has the whole answer.
ANSWER_LIMIT = 10_000
_BUNDLE = "assignment.json"
_LOST = Result(
    status="grader_error",
    reason={
        "es": "Su resultado guardado falta o está dañado. `tarea grade` lo corregirá de nuevo.",
        "en": "Its stored result is missing or damaged. `tarea grade` will grade it again.",
    },
)


def _joined(upload: Upload) -> bytes:
    """An upload as one string of bytes, which is the same whatever the order of its files."""
    names = sorted(upload)
    index = json.dumps([[name, len(upload[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(upload[name] for name in names)])


def _split(packed: bytes) -> Upload:
    start = packed.index(b"\n") + 1
    upload = {}
    for name, size in json.loads(packed[:start]):
        upload[name] = packed[start : start + size]
        start += size
    return upload


class Store:
    """The students of a class folder.

    Each has one file of two lines, their record and their result, so that one rename saves both.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder, self._uploads = folder, folder.state / "uploads"
        self.record = read_class(folder)
        if self.record:
            self.update_class(format=FORMAT)
        self.entries: dict[str, StudentRecord] = {}
        for path in sorted((folder.state / "students").glob("*.jsonl"), key=str):
            head, _, body = path.read_bytes().partition(b"\n")
            with suppress(ValueError):
                if (entry := StudentRecord.model_validate_json(head)).result == digest(body):
                    self.entries[entry.identity.student] = entry
        # roll.json lists the class a second time, so that a student whose file is lost keeps a row.
        self.lost: set[str] = set()
        for student, filing in (folder.load("roll.json", dict[str, Filing]) or {}).items():
            if student not in self.entries:
                self.entries[student] = _entry(filing, "", _LOST, b"")
                self.lost.add(student)

    def require_class(self) -> ClassRecord:
        if self.record is None:
            raise TareaError(f"Nothing has been graded into {self.folder.root} yet.")
        return self.record

    def save_class(self, record: ClassRecord) -> None:
        if record != self.record:
            self.folder.save("class.json", record, durable=True)
            self.record = record

    def update_class(self, **fields: object) -> None:
        self.save_class(self.require_class().model_copy(update=fields))

    def bundle(self) -> Bundle:
        """The assignment without its tests or data. The oldest folders have only its outline."""
        return self.folder.load(_BUNDLE, Bundle) or Bundle(
            outline=self.require_class().outline, templates={}, solution="", tests={}, files={}
        )

    def has_bundle(self) -> bool:
        return (self.folder.state / _BUNDLE).exists()

    def save_bundle(self, bundle: Bundle) -> None:
        names = dict.fromkeys(bundle.files, b"")
        kept = bundle.model_copy(update={"tests": {}, "files": names, "hidden_files": {}})
        self.folder.save(_BUNDLE, kept)

    def save_roll(self) -> None:
        self.folder.save("roll.json", {e.identity.student: e.filing for e in self.in_order()})

    def published(self) -> dict[str, float | None]:
        """The automatic scores as the instructor last saw them."""
        return self.folder.load("published.json", dict[str, float | None]) or {}

    def save_published(self, scores: dict[str, float | None]) -> None:
        self.folder.save("published.json", scores)

    def in_order(self) -> list[StudentRecord]:
        return [self.entries[key] for key in sorted(self.entries, key=lambda s: (s.casefold(), s))]

    def _path(self, student: str) -> Path:
        return self.folder.state / "students" / f"{hash_of(student)}.jsonl"

    def result(self, student: str) -> Result:
        if student in self.lost:
            return _LOST
        return Result.model_validate_json(self._path(student).read_bytes().partition(b"\n")[2])

    def save(self, filing: Filing, terms: str, result: Result) -> None:
        student = filing.identity.student
        body = result.model_dump_json(exclude={"first_run"}).encode()
        entry = _entry(filing, terms, result, body)
        self._note_reruns(entry, result)
        self.folder.write(self._path(student), [entry.model_dump_json().encode(), b"\n", body])
        self.entries[student] = entry
        self.lost.discard(student)

    def _note_reruns(self, entry: StudentRecord, result: Result) -> None:
        """Note the answers that a resubmission may have changed without changing their text: those
        with other figures, and those with code, whose printed output is not in the result."""
        if (before := self.entries.get(student := entry.identity.student)) is None:
            return
        is_new = before.upload != entry.upload
        figures = (
            {each.name: each.figures for each in self.result(student).written} if is_new else {}
        )
        for answer in result.written:
            if is_new and ("```" in answer.text or answer.figures != figures.get(answer.name, [])):
                entry.answers[answer.name].rerun_in = entry.upload
            elif answer.name in before.answers:
                entry.answers[answer.name].rerun_in = before.answers[answer.name].rerun_in

    def forget(self, student: str) -> None:
        """Delete the student's result, and those of their uploads that no other student has."""
        entry = self.entries.pop(student)
        self.save_roll()
        self.save_published({s: score for s, score in self.published().items() if s != student})
        self._path(student).unlink(missing_ok=True)
        others = {name for e in self.entries.values() for name in (e.upload, *e.earlier)}
        for name in {entry.upload, *entry.earlier} - others - {""}:
            (self._uploads / name).unlink(missing_ok=True)

    def keep_upload(self, upload: Upload) -> str:
        packed = _joined(upload)
        if not self.has_upload(name := digest(packed)):
            self.folder.write(self._uploads / name, [packed])
        return name

    def without_upload(self) -> list[str]:
        stored = {"", *(path.name for path in self._uploads.glob("*"))}
        return [student for student, entry in self.entries.items() if entry.upload not in stored]

    def has_upload(self, name: str) -> bool:
        path = self._uploads / name
        return path.is_file() and digest(path.read_bytes()) == name

    def upload(self, name: str) -> Upload:
        return _split((self._uploads / name).read_bytes())

    def upload_of(self, entry: StudentRecord) -> Upload:
        """The student's files, or none if the stored copy is missing or damaged."""
        return self.upload(entry.upload) if self.has_upload(entry.upload) else {}


@contextmanager
def open_class(root: Path) -> Iterator[Store]:
    """Open a graded class, and lock it against other commands."""
    with occupy(root) as folder:
        store = Store(folder)
        store.require_class()
        yield store


def _entry(filing: Filing, terms: str, result: Result, body: bytes) -> StudentRecord:
    return StudentRecord(
        **dict(filing),
        terms=terms,
        result=digest(body),
        status=result.status,
        reason=result.reason,
        language=result.language,
        scores={question.name: question.score for question in result.questions},
        answers={answer.name: _excerpt(answer.text) for answer in result.written},
    )


def _excerpt(text: str) -> Excerpt:
    excerpt = text[:ANSWER_LIMIT] + " […]" if len(text) > ANSWER_LIMIT else text
    return Excerpt(excerpt=excerpt, digest=hash_of(text.split()))
