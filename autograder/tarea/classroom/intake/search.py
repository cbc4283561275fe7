"""The walk from the given paths down to the students. It never looks inside a student's work."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from enum import Enum, auto

from tarea.classroom.intake import canvas, gradescope, layouts, loose, moodle
from tarea.classroom.intake.hand_ins import Intake
from tarea.classroom.intake.naming import settled
from tarea.classroom.intake.trees import DiskNode, Node, ZipNode
from tarea.classroom.roster import Unplaced
from tarea.submission import limits, sniffing
from tarea.submission.archives import list_zip
from tarea.submission.refusal import Refusal

_CLASS_LISTING = replace(limits.LISTED, most=500_000)
_DOWNLOAD_NAME = re.compile(r"(?i)submissions\b.*|assignment_\d+_export\b.*")
_SECTION_NAME = re.compile(
    r"(?i)(late|tard[eí](as?)?|atrasad[oa]s|secti?on|secci[oó]n)([\W_\d].*)?"
)
_TAKEN_AS_ONE = (
    "It looks like a whole class, but it lies among single submissions, so it is graded as one "
    "student's. If it is a class, grade it on its own."
)


class Kind(Enum):
    STUDENT = auto()
    CLASS = auto()
    DOWNLOAD = auto()


class Search:
    def __init__(self, open_zips: ExitStack) -> None:
        self._open_zips = open_zips
        self._found = Intake()

    def intake(self) -> Intake:
        # One path may lie inside another.
        hand_ins = {
            (hand_in.identity.student, *(node.where for _, node in hand_in.parts)): hand_in
            for hand_in in self._found.hand_ins
        }
        unplaced = {(item.path, item.reason): item for item in self._found.unplaced}
        return Intake(settled(list(hand_ins.values())), [unplaced[k] for k in sorted(unplaced)])

    def paths(self, groups: list[list[DiskNode]]) -> None:
        for siblings in groups:
            # A folder's own name counts only as one of many, as the shell's * gives them.
            rest = (
                self._from_lms(siblings)
                if len(siblings) > 1 or not siblings[0].is_folder
                else siblings
            )
            for folder in (node for node in rest if node.is_folder):
                self._given_folder(folder)
            files = [node for node in rest if not node.is_folder]
            found = layouts.works(files)
            self._split(files, found, self._given_classes(found), depth=0, alone=False)

    def _given_folder(self, folder: Node) -> None:
        children = folder.children()
        if layouts.is_project(children):
            self._found.hand_ins.append(loose.one_student(folder))
        else:
            self._class(children, depth=0)

    def _given_classes(self, files: list[Node]) -> list[Node]:
        """A zip that is outnumbered by single submissions is one of them, whatever it holds."""
        several = [node for node in files if _kind(node) is not Kind.STUDENT]
        if 2 * len(several) >= len(files):
            return several
        trusted = [node for node in several if _DOWNLOAD_NAME.fullmatch(node.name)]
        for node in several:
            if node not in trusted:
                self._found.unplaced.append(Unplaced(path=node.where, reason=_TAKEN_AS_ONE))
        return trusted

    def _class(self, nodes: Sequence[Node], depth: int) -> None:
        rest = self._from_lms(nodes)
        found = layouts.works(rest)
        alone = len(rest) == len(nodes)
        inner = _classes_among(found, alone) if depth < layouts.DEEPEST else []
        self._split(rest, found, inner, depth, alone=alone and not inner)

    def _split(
        self,
        nodes: Sequence[Node],
        found: list[Node],
        inner: list[Node],
        depth: int,
        *,
        alone: bool,
    ) -> None:
        classes = set(inner)
        for node in inner:
            self._class(_inside(node, self._open_zips), depth + 1)
        singles = [node for node in found if node not in classes]
        self._add(loose.claim([n for n in nodes if n not in classes], singles, alone=alone))

    def _from_lms(self, nodes: Sequence[Node]) -> list[Node]:
        intake, rest = _claim_by_lms(nodes)
        self._add(intake)
        return rest

    def _add(self, intake: Intake) -> None:
        self._found.hand_ins += intake.hand_ins
        self._found.unplaced += intake.unplaced


def _claim_by_lms(nodes: Sequence[Node]) -> tuple[Intake, list[Node]]:
    intake, rest = gradescope.claim(nodes)
    intake.hand_ins += moodle.claim([node for node in rest if _is_moodles(node.name)])
    intake.hand_ins += canvas.claim([node for node in rest if not _is_moodles(node.name)])
    claimed = {node for hand_in in intake.hand_ins for _, node in hand_in.parts}
    return intake, [node for node in rest if node not in claimed]


def _is_moodles(name: str) -> bool:
    """The LMS writes the start of a name and the student the end, so the shorter prefix wins."""
    length = moodle.prefix_length(name)
    return length is not None and length < (canvas.prefix_length(name) or len(name) + 1)


def _classes_among(found: list[Node], alone: bool) -> list[Node]:
    """Wrappers, sections and downloads. Beside single students, only a telling name makes one."""
    if alone and all(_opens_in_a_folder(node, only=len(found) == 1) for node in found):
        return found
    classes = [
        node
        for node in found
        if _DOWNLOAD_NAME.fullmatch(node.name)
        or (node.is_folder and _SECTION_NAME.fullmatch(node.name))
        if _kind(node) is not Kind.STUDENT
    ]
    if len(found) == 2 and not classes:
        # A large section and a section of one.
        return [node for node in found if len(layouts.works(node.children())) >= 2 * layouts.MANY]
    return classes


def _opens_in_a_folder(node: Node, *, only: bool) -> bool:
    kind = _kind(node)
    if node.is_folder or kind is Kind.STUDENT:
        return kind is not Kind.STUDENT
    # In a folder, a zip is a student's unless it is plainly a download for several people.
    with ExitStack() as stack:
        nodes = _unwrapped(_inside(node, stack))
        if kind is Kind.CLASS:
            return only and len(layouts.works(nodes)) >= layouts.MANY
        return len(_claim_by_lms(nodes)[0].hand_ins) > 1 or bool(
            _DOWNLOAD_NAME.fullmatch(node.name)
        )


def _kind(node: Node) -> Kind:
    with ExitStack() as stack:
        nodes = _unwrapped(_inside(node, stack))
        if layouts.is_project(nodes):
            return Kind.STUDENT
        if _is_download(nodes):
            return Kind.DOWNLOAD
        return Kind.CLASS if layouts.is_class(nodes) else Kind.STUDENT


def _is_download(nodes: Sequence[Node]) -> bool:
    if gradescope.is_export(nodes) or any(_is_moodles(node.name) for node in nodes):
        return True
    return bool(canvas.claim(nodes))


def _unwrapped(nodes: Sequence[Node]) -> Sequence[Node]:
    for _ in range(layouts.DEEPEST):
        if _is_download(nodes) or layouts.is_project(nodes):
            break
        found = layouts.works(nodes) or [node for node in nodes if node.is_folder]
        if len(found) != 1 or not found[0].is_folder:
            break
        nodes = found[0].children()
    return nodes


def _inside(node: Node, stack: ExitStack) -> Sequence[Node]:
    """What a folder or a zip on disk holds. A zip inside a zip is always one student's."""
    if not isinstance(node, DiskNode) or node.is_folder:
        return node.children()
    if not sniffing.is_zip(node.name, node.head(sniffing.HEAD_BYTES)):
        return []
    try:
        entries, _ = list_zip(
            stack.enter_context(open(node.location, "rb")), node.name, _CLASS_LISTING
        )
    except Refusal:
        # Its row will give the reason.
        return []
    return ZipNode(node.name, node.where, True, entries).children()
