"""Each student's record, to keep or to print: their feedback and their whole notebook."""

from pathlib import Path

from tarea.reports.pages.handed_in import read_handed_in
from tarea.reports.pages.whole import record_page
from tarea.reports.publishing import ARCHIVE, Publication
from tarea.reports.summary import count, section
from tarea.store.entries import open_class
from tarea.store.outputs import Outputs


def archive_class(root: Path) -> list[str]:
    """Write each student's record, and return the lines to print."""
    with open_class(root) as store:
        summary, bundle = Publication(store).finish(), store.bundle()
        summary.require_usable_marks()
        outputs = Outputs(store.folder)
        for student in summary.students:
            marked, upload = student.marked_result(store), store.upload_of(student.entry)
            notebook = read_handed_in(upload, bundle, marked.result.notebook)
            page = record_page(summary.outline, marked, student.language, notebook)
            outputs.write(f"{ARCHIVE}/{student.entry.page}", page.encode(), student.source)
        outputs.compact()
    summary.old_exports = [name for name in summary.old_exports if name != ARCHIVE]
    summary.notices += outputs.notices
    return [
        f"Wrote {count(len(summary.students), 'record')} to {root / ARCHIVE}.",
        *section("Still unmarked, as their records say", summary.unmarked, rest="grades.csv"),
        *summary.cautions(),
    ]
