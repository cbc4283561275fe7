"""From an upload to the work that will be graded."""

from functools import lru_cache

from tarea.records import Bundle, Upload, Work
from tarea.submission.candidates import Effort
from tarea.submission.choosing import choose
from tarea.submission.helpers import gather
from tarea.submission.notebooks import read_notebook
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarea.submission.thumbnails import illustrated
from tarea.submission.unpacking import unpack


def read_work(upload: Upload, bundle: Bundle) -> Work:
    """Raises Refusal, with a reason for the student, when there is nothing certain to grade."""
    # Figures can be most of a notebook's size, so only one notebook's are held at a time.
    read = lru_cache(maxsize=1)(read_notebook)
    chosen = choose(unpack(upload), Template(bundle), read)
    return Work(
        notebook=chosen.entry.path,
        cells=chosen.cells,
        files=gather(chosen.neighbours, chosen.code, bundle.files),
        language=chosen.language,
        written=illustrated(chosen.answers, read(chosen.entry)),
    )


def is_answered(upload: Upload, bundle: Bundle) -> bool:
    """Whether it holds work on this assignment, as against the blank, scratch work or data."""
    try:
        return choose(unpack(upload), Template(bundle), read_notebook).effort == Effort.ANSWERED
    except Refusal as refusal:
        return refusal.status == "ambiguous"
