"""Whether a folder or zip is one student's, a class, or an LMS download."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from tarea.classroom.intake import canvas, gradescope, layouts, moodle
from tarea.classroom.intake.hand_ins import Intake
from tarea.classroom.intake.trees import DiskNode, Node, ZipNode
from tarea.submission import limits, sniffing
from tarea.submission.archives import list_zip
from tarea.submission.refusal import Refusal

_CLASS_LISTING = replace(limits.LISTED, most=500_000)
DOWNLOAD_NAME = re.compile(r"(?i)submissions\b.*|assignment_\d+_export\b.*")
_SECTION_NAME = re.compile(
    r"(?i)(late|tard[eí](as?)?|atrasad[oa]s|secti?on|secci[oó]n)([\W_\d].*)?"
)


class Kind(Enum):
    STUDENT = auto()
    CLASS = auto()
    DOWNLOAD = auto()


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


def classes_among(found: list[Node], alone: bool) -> list[Node]:
    """Wrappers, sections and downloads. Beside single students, only a telling name makes one."""
    if _hold_the_same_names(found):
        return []
    if alone and all(_opens_in_a_folder(node, only=len(found) == 1) for node in found):
        return found
    classes = [
        node
        for node in found
        if DOWNLOAD_NAME.fullmatch(node.name)
        or (node.is_folder and _SECTION_NAME.fullmatch(node.name))
        if kind_of(node) is not Kind.STUDENT
    ]
    if len(found) == 2 and not classes:
        # A large section and a section of one.
        return [node for node in found if len(layouts.works(node.children())) >= 2 * layouts.MANY]
    return classes


def _hold_the_same_names(found: list[Node]) -> bool:
    """Then they are students with the same handouts, not sections with the same students."""
    if len(found) < 3 or not all(node.is_folder for node in found):
        return False
    names = [node.name for node in layouts.works(found[0].children())]
    same = all(names == [n.name for n in layouts.works(node.children())] for node in found[1:])
    return same and kind_of(found[0]) is not Kind.DOWNLOAD


def _opens_in_a_folder(node: Node, *, only: bool) -> bool:
    kind = kind_of(node)
    if node.is_folder or kind is Kind.STUDENT:
        return kind is not Kind.STUDENT
    # In a folder, a zip is a student's unless it is plainly a download for several people.
    with ExitStack() as stack:
        nodes = _unwrapped(inside(node, stack))
        if kind is Kind.CLASS:
            return only and len(layouts.works(nodes)) >= layouts.MANY
        return len(claim_by_lms(nodes)[0].hand_ins) > 1 or bool(DOWNLOAD_NAME.fullmatch(node.name))


def kind_of(node: Node) -> Kind:
    with ExitStack() as stack:
        nodes = _unwrapped(inside(node, stack))
        if layouts.is_project(nodes):
            return Kind.STUDENT
        if _is_download(nodes):
            return Kind.DOWNLOAD
        return Kind.CLASS if layouts.is_class(nodes) else Kind.STUDENT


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
        if _is_download(nodes) or layouts.is_project(nodes):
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
