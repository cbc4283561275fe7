"""The notebook or script that answers an Otter zip, which has no template to compare it with."""

import re
from dataclasses import replace

from tarea.records import Bundle, Cell
from tarea.submission import limits, reasons
from tarea.submission.candidates import Candidate, Extent
from tarea.submission.entries import Entry
from tarea.submission.manual import find_manual
from tarea.submission.names import suffix
from tarea.submission.notebooks import NotebookFile, read_notebook
from tarea.submission.unpacking import Contents

_USES_OTTER = re.compile(r"\botter\b|\.check\(")


def offer_script(contents: Contents, bundle: Bundle) -> None:
    """As in Otter, a Python file stands in for a notebook if there is none."""
    if not (contents.notebooks or contents.damage):
        supplied = {"__init__.py", *bundle.files}
        scripts = [e for e in contents.others if suffix(e.path) == ".py" and e.name not in supplied]
        top = min((script.path.count("/") for script in scripts), default=0)
        contents.notebooks += [script for script in scripts if script.path.count("/") == top]


def read_notebook_or_script(entry: Entry) -> NotebookFile:
    if suffix(entry.path) != ".py":
        return read_notebook(entry)
    limits.CODE.check(entry.size)
    source = entry.read().decode("utf-8-sig", "replace").replace("\r\n", "\n")
    if not source.strip():
        raise reasons.empty_file(file=entry.path)
    return NotebookFile([Cell(kind="code", source=source)], [[]], "", "", "")


def assess(bundle: Bundle, candidate: Candidate, notebook: NotebookFile) -> Candidate:
    name = bundle.otter and bundle.otter.assignment
    if name and notebook.otter_assignment not in ("", name):
        other = notebook.otter_assignment[:100]
        raise reasons.other_assignment(file=candidate.entry.path, other=other, name=name)
    extent = Extent.ANSWERED if _USES_OTTER.search(candidate.code) else Extent.TOUCHED
    return replace(candidate, extent=extent, answers=find_manual(notebook.cells, bundle.tests))
