"""From an upload to the work that will be graded."""

from functools import lru_cache

from tarea.records import Bundle, Upload, Work
from tarea.submission.candidates import Effort
from tarea.submission.choosing import choose
from tarea.submission.helpers import farther, gather, laid_out
from tarea.submission.manifests import is_packed
from tarea.submission.notebooks import read_notebook
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarea.submission.thumbnails import illustrated
from tarea.submission.unpacking import unpack


def read_work(upload: Upload, bundle: Bundle) -> Work:
    """Raises Refusal, with a reason for the student, when there is nothing certain to grade."""
    # Figures can be most of a notebook's size, so only one notebook's are held at a time.
    read = lru_cache(maxsize=1)(read_notebook)
    contents, template = unpack(upload), Template(bundle)
    chosen = choose(contents, template, read)
    far, packed = farther(contents, chosen.entry), is_packed(contents, chosen.entry)
    gathered = gather(chosen.neighbours, far, chosen.code, bundle.files, packed)
    files, folder = laid_out(gathered, chosen.entry)
    return Work(
        notebook=chosen.entry.path,
        cells=chosen.cells,
        files=files,
        folder=folder,
        untouched=template.untouched(chosen.cells),
        not_code=template.defined_in_text(chosen.cells),
        language=chosen.language,
        written=illustrated(chosen.answers, read(chosen.entry)),
    )


def is_answered(upload: Upload, bundle: Bundle) -> bool:
    """Whether it holds work on this assignment, as against the blank, scratch work or data."""
    try:
        return choose(unpack(upload), Template(bundle), read_notebook).effort == Effort.ANSWERED
    except Refusal as refusal:
        return refusal.status == "ambiguous"
