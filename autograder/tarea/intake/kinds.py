"""Whether a folder or zip is one student's or a class."""

import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Protocol

from tarea.intake import canvas, gradescope, layouts, moodle
from tarea.intake.hand_ins import Intake
from tarea.intake.trees import DiskNode, Node, ZipNode
from tarea.records import Upload
from tarea.submission import limits, sniffing
from tarea.submission.archives import list_zip
from tarea.submission.entries import load
from tarea.submission.names import suffix
from tarea.submission.notebooks import read_notebook
from tarea.submission.refusal import Refusal
from tarealab.conventions import MANIFEST, SUBMISSION_ZIP, notebooks_run_by

_CLASS_LISTING = replace(limits.LISTED, most=500_000)
# What an LMS calls its download, and what people call a part of a class.
DOWNLOAD_NAME = re.compile(r"(?i)submissions\b.*|assignment_\d+_export\b.*")
_MOST_PARTS = 10
_SECTION_NAME = re.compile(
    r"(?i)(late|tard[eí](as?)?|atrasad[oa]s|secti?on|secci[oó]n)([\W_\d].*)?"
)


class Asked(Protocol):
    """The assignment that was to be handed in."""

    @property
    def name(self) -> str: ...

    def is_answered(self, upload: Upload) -> bool: ...


def claim_by_lms(nodes: Sequence[Node]) -> tuple[Intake, list[Node]]:
    intake, rest = gradescope.claim(nodes)
    intake.hand_ins += moodle.claim([node for node in rest if _is_moodles(node.name)])
    intake.hand_ins += canvas.claim([node for node in rest if not _is_moodles(node.name)])
    claimed = {node for hand_in in intake.hand_ins for _, node in hand_in.parts}
    return intake, [node for node in rest if node not in claimed]


def _is_moodles(name: str) -> bool:
    """The LMS writes the start of a name and the student the end, so the shorter prefix wins."""
    length = moodle.prefix_length(name)
    return length is not None and length < (canvas.prefix_length(name) or len(name) + 1)


def is_class(node: Node, asked: Asked) -> bool:
    """A class is an LMS download or several answered notebooks, unless `submit.py` packed them."""
    with ExitStack() as stack:
        nodes = _unwrapped(inside(node, stack))
        names = {other.name for other in nodes}
        if MANIFEST in names and not node.is_folder:
            return False
        if _is_download(nodes):
            return True
        found = layouts.works(nodes)
        if "submit.py" in names:
            if layouts.are_versions(found, asked.name):
                return False
            # Its zip is only the notebook beside it, packed.
            found = [work for work in found if not work.name.endswith(SUBMISSION_ZIP)]
        found = _without_parts(found)
        answered = (work for work in found if len(found) > 1 and is_answered(work, nodes, asked))
        return len(list(islice(answered, 2))) == 2


def _without_parts(found: list[Node]) -> list[Node]:
    """Without the notebooks that another runs. Many are a class anyway, and are left unread."""
    run: set[str] = set()
    for node in found if 1 < len(found) <= _MOST_PARTS else ():
        if not node.is_folder and suffix(node.name) == ".ipynb":
            with suppress(Refusal):
                (entry,) = node.files()
                entry.check_safe()
                limits.NOTEBOOK.check(entry.size)
                code = "\n".join(cell.source for cell in read_notebook(entry).cells)
                run |= notebooks_run_by(code) - {node.name.casefold()}
    return [node for node in found if node.name.casefold() not in run]


def classes_among(found: list[Node], asked: Asked, alone: bool) -> list[Node]:
    """Inside a class each is one student's, unless it is the only one or is named as a class."""
    return [
        node
        for node in found
        if (alone and len(found) == 1)
        or DOWNLOAD_NAME.fullmatch(node.name)
        or (node.is_folder and _SECTION_NAME.fullmatch(node.name))
        if is_class(node, asked)
    ]


def is_download(node: Node) -> bool:
    with ExitStack() as stack:
        return _is_download(_unwrapped(inside(node, stack)))


def is_answered(node: Node, neighbours: Sequence[Node], asked: Asked) -> bool:
    try:
        beside = [n for n in neighbours if suffix(n.name) == ".py" and not node.is_folder]
        return asked.is_answered(load(entry for each in (node, *beside) for entry in each.files()))
    except Refusal:
        return False


def _is_download(nodes: Sequence[Node]) -> bool:
    if gradescope.is_export(nodes) or any(_is_moodles(node.name) for node in nodes):
        return True
    # A student's own data_100_200_x.csv beside their notebook does not make one.
    claimed = {node for hand_in in canvas.claim(nodes) for _, node in hand_in.parts}
    return bool(claimed) and (
        any(layouts.is_work(node) or layouts.is_attempt(node) for node in claimed)
        and len(claimed) >= len(layouts.works([node for node in nodes if node not in claimed]))
    )


def _unwrapped(nodes: Sequence[Node]) -> Sequence[Node]:
    for _ in range(layouts.DEEPEST):
        if _is_download(nodes) or layouts.has_the_kit(nodes):
            break
        found = layouts.works(nodes) or [node for node in nodes if node.is_folder]
        if len(found) != 1 or not found[0].is_folder or found[0].escapes:
            break
        nodes = found[0].children()
    return nodes


def inside(node: Node, stack: ExitStack) -> Sequence[Node]:
    """What a folder or a zip on disk holds. A zip inside a zip is always one student's."""
    if not isinstance(node, DiskNode) or node.is_folder:
        return node.children()
    if not sniffing.is_zip(node.name, node.head(sniffing.HEAD_BYTES)):
        return []
    file = stack.enter_context(Path(node.location).open("rb"))  # noqa: SIM115
    try:
        entries, _ = list_zip(file, node.name, _CLASS_LISTING)
    except Refusal:
        # Its row will give the reason.
        return []
    return ZipNode(node.name, node.where, True, entries).children()
