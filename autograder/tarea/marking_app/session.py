"""The class as the app sees it. It is read without the folder's lock, and reread on a change."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path

from werkzeug.exceptions import NotFound

from tarea.copying import Pair, find_pairs
from tarea.marking.actions import Action
from tarea.marking.ledger import Ledger, maxima
from tarea.marking.rubrics import Rubric, first_versions
from tarea.marking_app.failures import failure_of
from tarea.records import Guide
from tarea.reports.pages.handed_in import ShownNotebook, read_handed_in
from tarea.roster import Scorecard
from tarea.store.entries import Store
from tarea.store.folder import Folder, hash_of, key_of, occupy
from tarea.store.lateness import read_lateness
from tarea.store.records import StudentRecord

_NOTEBOOKS_KEPT = 4


def file_version(path: Path) -> tuple[int, int] | None:
    """A value that changes when this file is written, or when this folder gets a file."""
    with suppress(OSError):
        return (status := path.stat()).st_mtime_ns, status.st_ino
    return None


class Session:
    ledger: Ledger

    def __init__(self, root: Path, marker: str) -> None:
        self.folder, self.marker = Folder(root), marker
        self.folder.require()
        self._loaded: object = None
        # This caches `failures`, by the digest of the student's result.
        self._failures: dict[str, dict[str, str]] = {}
        self.notebook = lru_cache(_NOTEBOOKS_KEPT)(self._read_notebook)
        self.refresh()

    def refresh(self) -> None:
        state, self.late = self.folder.state, read_lateness(self.folder)
        now = [file_version(state / name) for name in ("students", "class.json", "assignment.json")]
        if now == self._loaded:
            self.ledger.refresh()
            return
        self.store = Store(self.folder)
        record, self.bundle = self.store.require_class(), self.store.bundle()
        self.outline, self.ledger = record.outline, Ledger(self.folder)
        self.maxima = maxima(self.outline)
        self.students = {key_of(e.identity.student): e for e in self.store.in_order()}
        self.notebook.cache_clear()
        self.nearby = cache(lambda key: self.notebook(key).nearby)
        self._pairs: list[Pair] | None = None
        self._loaded = now

    @property
    def version(self) -> str:
        """A hash that changes with anything that a page shows."""
        return hash_of(self._loaded, self.ledger.digest, self.late.model_dump_json())

    @property
    def unread(self) -> list[str]:
        return [note for note, is_read in self.ledger.notes.items() if not is_read]

    def student(self, key: str) -> StudentRecord:
        if key not in self.students:
            raise NotFound
        return self.students[key]

    def question(self, name: str) -> str:
        if name not in self.maxima:
            raise NotFound
        return name

    def guide(self, question: str) -> Guide:
        return self.bundle.guides.get(question, Guide())

    def rubric(self, question: str) -> Rubric:
        """The class's own rubric for the question, or the master's until the class has one."""
        return Rubric.of(self.ledger.rubrics.get(question, first_versions(self.guide(question))))

    def scorecard(self, entry: StudentRecord) -> Scorecard:
        language = self.store.require_class().language or entry.language
        card = self.ledger.scorecard(entry, self.outline, language or self.outline.languages[0])
        return self.late.applied(card, entry, self.outline)

    def action(self) -> Action:
        return Action(self.ledger, self.outline, self.bundle.guides, self.marker)

    def failures(self, entry: StudentRecord) -> dict[str, str]:
        """The student's `failure_of` for each automatic question."""
        if entry.result not in self._failures:
            questions = self.store.result(entry.identity.student).questions
            self._failures[entry.result] = {each.name: failure_of(each) for each in questions}
        return self._failures[entry.result]

    @contextmanager
    def held(self) -> Iterator[None]:
        """Lock the folder as a command does, in order to write more than the ledger."""
        with self.folder.lock("entry"), occupy(self.folder.root):
            self.refresh()
            yield

    def pairs(self) -> list[Pair]:
        if self._pairs is None:
            # Finding the pairs may write a cache to the folder.
            with self.held():
                self._pairs = find_pairs(self.store)
        return self._pairs

    def _read_notebook(self, key: str) -> ShownNotebook:
        entry = self.student(key)
        graded = self.store.result(entry.identity.student).notebook
        return read_handed_in(self.store.upload_of(entry), self.bundle, graded)
