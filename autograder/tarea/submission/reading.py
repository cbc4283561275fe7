"""Turn an upload into the work that will be graded."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from tarea.records import Upload, Work
from tarea.submission import nbgrader_work, otter_work
from tarea.submission.candidates import Candidate, Extent, assess
from tarea.submission.choosing import choose
from tarea.submission.entries import Entry
from tarea.submission.helpers import files_to_run_with, laid_out, other_files
from tarea.submission.notebooks import NotebookFile, read_notebook
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarea.submission.thumbnails import illustrated
from tarea.submission.unpacking import Contents, unpack


def read_work(upload: Upload, template: Template) -> Work:
    """The work in an upload. Raises Refusal, with a reason, if nothing certain can be graded."""
    contents, bundle = unpack(upload), template.bundle
    chosen, read = chosen_notebook(contents, template)
    far, packed = other_files(contents, chosen.entry), contents.is_packed(chosen.entry)
    # Otter's tests run beside the notebook, and may open a file that it never names.
    code = "\n".join([chosen.code, *bundle.tests.values()]) if bundle.otter else chosen.code
    files, folder = laid_out(
        files_to_run_with(chosen.neighbours, far, code, bundle.files, packed), chosen.entry
    )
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


def is_answered(upload: Upload, template: Template) -> bool:
    """Whether an upload has work on this assignment, and not just the blank or scratch work."""
    try:
        chosen, _ = chosen_notebook(unpack(upload), template)
    except Refusal as refusal:
        return refusal.status == "ambiguous"
    # An Otter zip has no blank notebook to compare it with.
    return chosen.extent == Extent.ANSWERED or not template.bundle.templates


def chosen_notebook(
    contents: Contents, template: Template
) -> tuple[Candidate, Callable[[Entry], NotebookFile]]:
    bundle = template.bundle
    # Figures can be most of a notebook's size, so only the last notebook read is cached.
    read = lru_cache(maxsize=1)(
        otter_work.read_notebook_or_script if bundle.otter else read_notebook
    )
    if bundle.nbgrader:
        return nbgrader_work.chosen(contents, bundle, read), read
    if bundle.otter:
        otter_work.offer_script(contents, bundle)
        return choose(contents, partial(otter_work.assess, bundle), read), read
    # Many notebooks may import the same large module, so it is searched only once.
    defined_in = cache(template.defined_in_module)
    return choose(contents, partial(assess, template, defined_in), read), read
