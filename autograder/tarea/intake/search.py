"""The walk from the given paths down to the students."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack

from tarea.intake import layouts, loose
from tarea.intake.hand_ins import Intake
from tarea.intake.kinds import (
    DOWNLOAD_NAME,
    Asked,
    claim_by_lms,
    classes_among,
    inside,
    is_class,
    is_download,
)
from tarea.intake.naming import settled
from tarea.intake.trees import DiskNode, Node
from tarea.roster import Unplaced

_TAKEN_AS_ONE = (
    "It looks like an LMS download, but it lies among single submissions, so it is graded as one "
    "student's. If it is a class, grade it on its own."
)


class Search:
    def __init__(self, asked: Asked, open_zips: ExitStack) -> None:
        self._asked = asked
        self._open_zips = open_zips
        self._found = Intake()
        self._common_folder = ""

    def intake(self) -> Intake:
        # One path may lie inside another.
        unique = {
            (hand_in.identity.student, *(node.where for _, node in hand_in.parts)): hand_in
            for hand_in in self._found.hand_ins
        }
        hand_ins = settled(list(unique.values()))
        for hand_in in hand_ins:
            hand_in.identity.files = [self._shown(where) for where in hand_in.identity.files]
        unplaced = sorted({(self._shown(u.path), u.reason) for u in self._found.unplaced})
        return Intake(hand_ins, [Unplaced(path=path, reason=reason) for path, reason in unplaced])

    def _shown(self, where: str) -> str:
        return where.removeprefix(self._common_folder)

    def paths(self, groups: list[list[DiskNode]]) -> None:
        common = os.path.commonprefix([f"{g[0].where.rpartition('/')[0]}/" for g in groups])
        self._common_folder = common[: common.rfind("/") + 1]
        for siblings in groups:
            rest = self._from_lms(siblings)
            self._given_folders([node for node in rest if node.is_folder])
            files = [node for node in rest if not node.is_folder]
            found = layouts.works(files)
            classes = self._given_classes(found)
            self._open(classes, depth=0)
            self._add(loose.claim(_without(files, classes), _without(found, classes), alone=False))

    def _given_folders(self, folders: list[Node]) -> None:
        """Each is a class, unless it is plainly one student's, with one answered notebook at most.

        It is that if it has the kit, or is one of `class/*/` and files are named alike in them.
        """
        children = {folder: folder.children() for folder in folders}
        names = Counter(work.name for nodes in children.values() for work in layouts.works(nodes))
        named_alike = len(folders) > 1 and max(names.values(), default=0) > 1
        for folder, nodes in children.items():
            may_be_one = named_alike or (layouts.has_the_kit(nodes) and layouts.works(nodes))
            if may_be_one and not is_class(folder, self._asked, given=True):
                self._found.hand_ins.append(loose.one_student(folder))
            else:
                self._class(nodes, depth=0)

    def _given_classes(self, files: list[Node]) -> list[Node]:
        """Among a crowd of single submissions, a zip cannot claim other people's LMS accounts."""
        classes = [node for node in files if is_class(node, self._asked, given=True)]
        if 2 * len(classes) >= len(files):
            return classes
        posing = [n for n in classes if is_download(n) and not DOWNLOAD_NAME.fullmatch(n.name)]
        self._found.unplaced += [Unplaced(path=n.where, reason=_TAKEN_AS_ONE) for n in posing]
        return _without(classes, posing)

    def _class(self, nodes: Sequence[Node], depth: int) -> None:
        rest = self._from_lms(nodes)
        found = layouts.works(rest)
        no_lms = len(rest) == len(nodes)
        classes = classes_among(found, self._asked, no_lms) if depth < layouts.DEEPEST else []
        self._open(classes, depth)
        rest, found = _without(rest, classes), _without(found, classes)
        if not no_lms and 2 * len(rest) <= len(nodes):
            self._add(loose.beside_download(rest, found))
        else:
            self._add(loose.claim(rest, found, alone=no_lms and not classes))

    def _open(self, classes: list[Node], depth: int) -> None:
        for node in classes:
            self._class(inside(node, self._open_zips), depth + 1)

    def _from_lms(self, nodes: Sequence[Node]) -> list[Node]:
        intake, rest = claim_by_lms(nodes)
        self._add(intake)
        return rest

    def _add(self, intake: Intake) -> None:
        self._found.hand_ins += intake.hand_ins
        self._found.unplaced += intake.unplaced


def _without(nodes: Sequence[Node], others: Sequence[Node]) -> list[Node]:
    left_out = set(others)
    return [node for node in nodes if node not in left_out]
