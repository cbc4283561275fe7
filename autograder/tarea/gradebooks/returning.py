"""Everyone's feedback in one zip, with the file names that Canvas and Moodle need."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from tempfile import TemporaryFile
from typing import BinaryIO

from tarea.gradebooks.gradebook import GradeRow
from tarea.gradebooks.matching import has_group_id, has_participant_id
from tarea.intake.canvas import attachments
from tarea.reports.pages import student_page
from tarea.reports.pages.notebook import feedback_notebook
from tarea.reports.summary import Reported, Summary, count
from tarea.roster import MarkedResult
from tarea.store.entries import Store
from tarea.store.outputs import Outputs
from tarea.submission.names import suffix

# With these statuses the student has nothing to correct yet, so no page is returned.
WAITING_FOR_STAFF = ("grader_error", "held")
_ADVICE = {
    "canvas": "Upload it on the assignment's page, under `Re-Upload Submissions`.",
    "moodle": "Upload it in the assignment under `Upload multiple feedback files in a zip`. In its "
    "settings, under Feedback types, tick `Feedback files`; a worksheet needs `Offline grading "
    "worksheet` and `Feedback comments`.",
}
# Feedback can be returned as these types of file, of which the first is the best.
_CANVAS_TYPES = (".ipynb", ".zip", ".html", ".htm")
_LONGEST_NAME = 50
Recipients = Iterable[tuple[GradeRow, Reported]]


class _NotReturned(Exception):
    pass


class FeedbackZip:
    """The zip of feedback. It renders each page again, as one in feedback/ may have been edited."""

    def __init__(
        self, store: Store, system: str, rows: Sequence[GradeRow], practice: bool = False
    ) -> None:
        self._store, self._system, self._practice = store, system, practice
        self.path = store.folder.root / f"{system}-feedback.zip"
        self._outline, self._bundle = store.require_class().outline, store.bundle()
        self._page_name = f"{_word(self._outline.name)}-feedback.html"
        # A submission that matches no participant may be a group's, even if no row shows a group.
        numbered = {row.lms_id: [row] for row in rows}
        self._may_have_groups = any(row.groups for row in rows) or any(
            not any(has_participant_id(identity, row) for row in numbered.get(identity.lms_id, []))
            for identity in (entry.identity for entry in store.entries.values())
            if identity.origin == "moodle"
        )
        self.count = 0
        # The pages that could not be returned, each with the reason.
        self.left_out: list[str] = []

    def write(self, outputs: Outputs, owners: Recipients, summary: Summary) -> None:
        name = self.path.name
        outputs.require_own(name)
        # A zip that an earlier export left must not be taken for this one's.
        outputs.remove(name)
        summary.old_exports = [other for other in summary.old_exports if other != name]
        with TemporaryFile(dir=self._store.folder.state) as file:
            self._pack(file, owners)
            if self.count:
                outputs.write(name, file, summary.source)
        outputs.compact()

    def outcome(self) -> str:
        return f"Wrote {self.path} with {count(self.count, 'file')}. {_ADVICE[self._system]}"

    def _pack(self, file: BinaryIO, owners: Recipients) -> None:
        rows: dict[str, tuple[Reported, list[GradeRow]]] = {}
        for row, student in owners:
            rows.setdefault(student.key, (student, []))[1].append(row)
        entries = self._for_canvas if self._system == "canvas" else self._for_moodle
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for student, theirs in rows.values():
                try:
                    for name, data in entries(student, theirs):
                        archive.writestr(name, data)
                        self.count += 1
                except _NotReturned as cause:
                    self.left_out.append(f"feedback/{student.entry.page}: {cause}")

    def _marked(self, student: Reported) -> MarkedResult:
        return replace(student.marked_result(self._store), practice=self._practice)

    def _page(self, student: Reported) -> bytes:
        return student_page(self._outline, self._marked(student), student.language).encode()

    def _for_moodle(self, student: Reported, rows: list[GradeRow]) -> Iterator[tuple[str, bytes]]:
        """One student's files for Moodle. With group submissions it may read any number as a
        group's, so only the number on the download's folder is sure to reach the right people."""
        identity, page = student.entry.identity, self._page(student)
        names, unreached = {row.lms_id: row.name for row in rows}, []
        if self._may_have_groups:
            unreached = [
                row
                for row in rows
                if not (has_participant_id(identity, row) or has_group_id(identity, row))
            ]
            names = {identity.lms_id: identity.name} if unreached != rows else {}
        for number, name in names.items():
            yield f"{_word(name)}_{number}_assignsubmission_file/{self._page_name}", page
        if unreached:
            who = ", ".join(map(str, unreached))
            raise _NotReturned(f"no folder of Moodle's download has a number that reaches {who}")

    def _for_canvas(self, student: Reported, rows: list[GradeRow]) -> Iterator[tuple[str, bytes]]:
        """One student's file, which Canvas gives to whoever handed in the file with that id."""
        identity, marked = student.entry.identity, self._marked(student)
        files = attachments(identity)
        if not files:
            raise _NotReturned("it was not a file of Canvas's download")
        if identity.lms_id not in (row.lms_id for row in rows):
            raise _NotReturned(f"its grade does not go to {identity.lms_id}, who handed it in")
        graded = (marked.result.notebook or "").split("/")
        usable = [(number, name) for number, name in files if suffix(name) in _CANVAS_TYPES]
        if not usable:
            raise _NotReturned(f"Canvas would return it as {files[0][1]}")
        number, name = min(
            usable, key=lambda file: (file[1] not in graded, _CANVAS_TYPES.index(suffix(file[1])))
        )
        if suffix(name) == ".ipynb":
            upload, bundle = self._store.upload_of(student.entry), self._bundle
            data = feedback_notebook(self._outline, marked, student.language, upload, bundle)
        elif suffix(name) == ".zip":
            with zipfile.ZipFile(inner := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr(self._page_name, self._page(student))
            data = inner.getvalue()
        else:
            data = self._page(student)
        # Canvas restores the file's own name. It would drop a name that starts with "link".
        yield f"{_word(identity.name)}_{identity.lms_id}_{number}_feedback{suffix(name)}", data


def _word(name: str) -> str:
    """The name as one word, which neither system will skip or take for a number or a folder."""
    word = "-".join(re.findall(r"[^\W_]+", name))[:_LONGEST_NAME]
    return word if word and not word.isdigit() else f"n{word}"
