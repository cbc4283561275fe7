"""What a class folder remembers between runs: each student's upload and result."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tarea.errors import TareaError
from tarea.records import Bundle, Result, Upload
from tarea.store.digests import Digests
from tarea.store.folder import Folder, digest, occupy, stamp
from tarea.store.records import (
    FORMAT,
    ClassRecord,
    Excerpt,
    Filing,
    StudentRecord,
    read_class,
)

# A spreadsheet's cell holds little more than this. The report has the whole answer.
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
    """An upload as one run of bytes, the same whatever order its files came in."""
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
    """A student's file has two lines, entry and result, so one rename records both."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.record = read_class(folder)
        if self.record:
            self.update_class(format=FORMAT)
        self.entries: dict[str, StudentRecord] = {}
        # The result last saved, which is the next one wanted.
        self._latest: tuple[StudentRecord, Result] | None = None
        self._digests = Digests(folder, "students")
        for path in sorted((folder.state / "students").glob("*.jsonl"), key=str):
            with suppress(ValueError):
                self._load(path)
        # The roll is a second record of who is in the class, in case a student's own file is lost.
        self.lost: set[str] = set()
        for student, fields in self._recall("roll.json").items():
            if student not in self.entries:
                self.entries[student] = _entry(Filing.model_validate(fields), "", _LOST, b"")
                self.lost.add(student)

    def _load(self, path: Path) -> None:
        with path.open("rb") as file:
            entry = StudentRecord.model_validate_json(file.readline())
            status = os.fstat(file.fileno())
            if self._digests.of(path.name, status, lambda: digest(file.read())) == entry.result:
                self.entries[entry.identity.student] = entry

    def require_class(self) -> ClassRecord:
        if self.record is None:
            raise TareaError(f"Nothing has been graded into {self.folder.root} yet.")
        return self.record

    def save_class(self, record: ClassRecord) -> None:
        if record != self.record:
            data = record.model_dump_json().encode()
            self.folder.write(self.folder.state / "class.json", [data], durable=True)
            self.record = record

    def update_class(self, **fields: object) -> None:
        self.save_class(self.require_class().model_copy(update=fields))

    def bundle(self) -> Bundle | None:
        """The assignment as it was graded, without tests or data. Older kits did not keep it."""
        with suppress(FileNotFoundError, ValueError):
            return Bundle.model_validate_json((self.folder.state / _BUNDLE).read_bytes())
        return None

    def has_bundle(self) -> bool:
        return (self.folder.state / _BUNDLE).exists()

    def save_bundle(self, bundle: Bundle) -> None:
        names = dict.fromkeys(bundle.files, b"")
        kept = bundle.model_copy(update={"tests": {}, "files": names, "hidden_files": {}})
        self.folder.write(self.folder.state / _BUNDLE, [kept.model_dump_json().encode()])

    def save_roll(self) -> None:
        fields = set(Filing.model_fields)
        roll = {
            student: e.model_dump(mode="json", include=fields)
            for student, e in self.entries.items()
        }
        self._keep("roll.json", roll)
        self._digests.save()

    def published(self) -> dict[str, float | None]:
        """The automatic scores as the instructor last saw them."""
        return self._recall("published.json")

    def save_published(self, scores: dict[str, float | None]) -> None:
        self._keep("published.json", scores)

    def _recall(self, name: str) -> dict[str, Any]:
        with suppress(FileNotFoundError, ValueError, TypeError):
            return dict(json.loads((self.folder.state / name).read_bytes()))
        return {}

    def _keep(self, name: str, values: Mapping[str, object]) -> None:
        path, data = self.folder.state / name, json.dumps(values, sort_keys=True).encode()
        if not path.exists() or path.read_bytes() != data:
            self.folder.write(path, [data])

    def in_order(self) -> list[StudentRecord]:
        return [self.entries[key] for key in sorted(self.entries, key=lambda s: (s.casefold(), s))]

    def _path(self, student: str) -> Path:
        return self.folder.state / "students" / f"{stamp(student)}.jsonl"

    def result(self, student: str) -> Result:
        if student in self.lost:
            return _LOST
        if self._latest and self._latest[0] is self.entries[student]:
            return self._latest[1]
        with self._path(student).open("rb") as file:
            file.readline()
            return Result.model_validate_json(file.read())

    def save(self, filing: Filing, terms: str, result: Result) -> None:
        body, student = (
            result.model_dump_json(exclude={"first_run"}).encode(),
            filing.identity.student,
        )
        entry = _entry(filing, terms, result, body)
        self._note_reruns(entry, result)
        path = self._path(student)
        self.folder.write(path, [entry.model_dump_json().encode(), b"\n", body])
        self._digests.note(path.name, path, entry.result)
        self.entries[student], self._latest = entry, (entry, result)
        self.lost.discard(student)

    def _note_reruns(self, entry: StudentRecord, result: Result) -> None:
        """An answer can change while its text does not. What code printed is not in the result,
        so any resubmission may have changed an answer that has code."""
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
        """Its result, and the uploads that are nobody else's."""
        entry = self.entries.pop(student)
        self.save_roll()
        self.save_published({s: score for s, score in self.published().items() if s != student})
        self._path(student).unlink(missing_ok=True)
        others = {name for e in self.entries.values() for name in (e.upload, *e.earlier)}
        for name in {entry.upload, *entry.earlier} - others - {""}:
            (self.folder.state / "uploads" / name).unlink(missing_ok=True)

    def keep_upload(self, upload: Upload) -> str:
        packed = _joined(upload)
        name = digest(packed)
        path = self.folder.state / "uploads" / name
        if not path.exists() or path.read_bytes() != packed:
            self.folder.write(path, [packed])
        return name

    def without_upload(self) -> list[str]:
        stored = {"", *(path.name for path in (self.folder.state / "uploads").glob("*"))}
        return [student for student, entry in self.entries.items() if entry.upload not in stored]

    def has_upload(self, name: str) -> bool:
        path = self.folder.state / "uploads" / name
        return path.is_file() and digest(path.read_bytes()) == name

    def upload(self, name: str) -> Upload:
        return _split((self.folder.state / "uploads" / name).read_bytes())


@contextmanager
def open_class(root: Path) -> Iterator[Store]:
    """A graded class, held against other commands."""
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
        answers={answer.name: _answer(answer.text) for answer in result.written},
    )


def _answer(text: str) -> Excerpt:
    excerpt = text[:ANSWER_LIMIT] + " […]" if len(text) > ANSWER_LIMIT else text
    return Excerpt(excerpt=excerpt, digest=stamp(text.split()))
