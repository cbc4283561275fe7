"""Tell whether a file or a folder is one student's work, an LMS download or a class."""

import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import islice
from typing import Protocol

from tarea.intake import canvas, gradescope, moodle
from tarea.intake.trees import Node, in_zip
from tarea.records import Upload
from tarea.submission import limits, sniffing
from tarea.submission.archives import list_zip
from tarea.submission.entries import load
from tarea.submission.names import DOCUMENTS, OTHER_ARCHIVES, suffix
from tarea.submission.notebooks import read_notebook
from tarea.submission.refusal import Refusal
from tarealab.conventions import MANIFEST, SUBMISSION_ZIP, notebooks_run_by

DEEPEST = 8
_CLASS_LISTING = replace(limits.LISTED, most=500_000)
_MOST_PARTS = 10


class Asked(Protocol):
    """The assignment that was to be handed in."""

    name: str
    # The files of an nbgrader assignment, by which its `submitted/` folder is known.
    notebooks: list[str]
    # Whether Python files are the submissions wherever there is no notebook or zip.
    takes_scripts: bool

    def is_answered(self, upload: Upload) -> bool: ...


def is_class(node: Node, asked: Asked) -> bool:
    """Whether the node is a class: an LMS download, or several answered notebooks."""
    with ExitStack() as stack:
        nodes = _unwrapped(inside(node, stack))
        names = {other.name for other in nodes}
        if MANIFEST in names and not node.is_folder:
            return False
        if _is_download(nodes):
            return True
        found = works(nodes)
        if "submit.py" in names:
            if are_versions(found, asked.name):
                return False
            # The zip that `submit.py` made is only a packed copy of the notebook beside it.
            found = [work for work in found if not work.name.endswith(SUBMISSION_ZIP)]
        found = _without_parts(found)
        answered = (work for work in found if len(found) > 1 and is_answered(work, nodes, asked))
        return len(list(islice(answered, 2))) == 2


def _without_parts(found: list[Node]) -> list[Node]:
    """The notebooks that no other one runs. If there are many, it is a class, and none is read."""
    run: set[str] = set()
    for node in found if 1 < len(found) <= _MOST_PARTS else ():
        if suffix(node.name) == ".ipynb" and (entry := node.entry):
            with suppress(Refusal):
                entry.check_safe()
                limits.NOTEBOOK.check(entry.size)
                code = "\n".join(cell.source for cell in read_notebook(entry).cells)
                run |= notebooks_run_by(code) - {node.name.casefold()}
    return [node for node in found if node.name.casefold() not in run]


def is_answered(node: Node, neighbours: Sequence[Node], asked: Asked) -> bool:
    try:
        beside = [n for n in neighbours if suffix(n.name) == ".py" and not node.is_folder]
        return asked.is_answered(load(entry for each in (node, *beside) for entry in each.files()))
    except Refusal:
        return False


def is_download(node: Node) -> bool:
    with ExitStack() as stack:
        return _is_download(_unwrapped(inside(node, stack)))


def _is_download(nodes: Sequence[Node]) -> bool:
    if gradescope.is_export(nodes) or any(map(is_moodles, nodes)):
        return True
    # A student's own data_100_200_x.csv must not make their folder look like a download.
    named = {node for hand_in in canvas.submissions(nodes) for _, node in hand_in.parts}
    has_work = any(_is_work(node) or is_attempt(node) for node in named)
    return has_work and len(named) >= len(works([n for n in nodes if n not in named]))


def is_moodles(node: Node) -> bool:
    """Whether Moodle gave this name. If Canvas's form fits too, the shorter prefix is the LMS's."""
    length = moodle.prefix_length(node.name)
    return length is not None and length < (canvas.prefix_length(node.name) or len(node.name) + 1)


def _unwrapped(nodes: Sequence[Node]) -> Sequence[Node]:
    """The nodes below any folders that only wrap them."""
    for _ in range(DEEPEST):
        if _is_download(nodes) or has_the_kit(nodes):
            break
        found = works(nodes) or [node for node in nodes if node.is_folder]
        if len(found) != 1 or not found[0].is_folder or found[0].escapes:
            break
        nodes = found[0].children()
    return nodes


def inside(node: Node, stack: ExitStack) -> Sequence[Node]:
    """What a folder or a zip on disk holds. A zip inside a zip is always one student's."""
    if node.location and sniffing.is_zip(node.name, node.head(sniffing.HEAD_BYTES)):
        file = stack.enter_context(open(node.location, "rb"))  # noqa: SIM115
        # If the zip cannot be listed, its row will give the reason.
        with suppress(Refusal):
            return in_zip(node.where, list_zip(file, node.name, _CLASS_LISTING)[0])
    return node.children()


def works(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if not node.escapes and _is_work(node)]


def _is_work(node: Node, depth: int = DEEPEST) -> bool:
    """Whether the node is a notebook or a zip, or a folder with one somewhere below."""
    if node.is_folder:
        children = sorted(node.children(), key=lambda child: child.is_folder) if depth else []
        return any(_is_work(child, depth - 1) for child in children)
    if sniffing.named_as_notebook(node.name) or suffix(node.name) == ".zip":
        return True
    head = b"" if is_attempt(node) else node.head(sniffing.HEAD_BYTES)
    return sniffing.is_notebook(head) or sniffing.is_zip(node.name, head)


def is_attempt(node: Node) -> bool:
    """Whether the node is a file, such as a PDF, that was meant as a submission but cannot run."""
    return not node.is_folder and suffix(node.name) in DOCUMENTS | OTHER_ARCHIVES


def has_module(node: Node) -> bool:
    return any(suffix(file.name) == ".py" for file in (node, *node.children()))


def has_the_kit(nodes: Sequence[Node]) -> bool:
    """Whether these nodes are in a student's own folder, or in their unpacked submission zip."""
    return any(node.name in (MANIFEST, "tarealab", "submit.py") for node in nodes)


def are_versions(found: Sequence[Node], assignment: str) -> bool:
    """Whether these are the handout under its own name, and only copies that are named after it."""
    names = [stem(node).lower() for node in found]
    return assignment.lower() in names and all(n.startswith(assignment.lower()) for n in names)


def stem(node: Node) -> str:
    ending = r"(?i)(?:\.ipynb|\.tar)?\.(?:[a-z][a-z0-9]{0,4}|7z)$"
    return node.name if node.is_folder else re.sub(ending, "", node.name) or node.name
