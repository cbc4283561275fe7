"""The walk from the given paths down to the students."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack

from tarea.classroom.intake import layouts, loose
from tarea.classroom.intake.hand_ins import Intake
from tarea.classroom.intake.kinds import (
    DOWNLOAD_NAME,
    Kind,
    claim_by_lms,
    classes_among,
    inside,
    kind_of,
)
from tarea.classroom.intake.naming import settled
from tarea.classroom.intake.trees import DiskNode, Node
from tarea.classroom.roster import Unplaced

_TAKEN_AS_ONE = (
    "It looks like a whole class, but it lies among single submissions, so it is graded as one "
    "student's. If it is a class, grade it on its own."
)


class Search:
    def __init__(self, open_zips: ExitStack) -> None:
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
        """Each is a class, unless it is a student's project or one of `class/*/`."""
        children = {folder: folder.children() for folder in folders}
        names = Counter(child.name for nodes in children.values() for child in nodes)
        folder_each = any(
            names[node.name] > 1 and layouts.is_work(node) and layouts.is_one_students_work([node])
            for nodes in children.values()
            for node in nodes
        )
        for folder, nodes in children.items():
            project = layouts.is_project(nodes)
            found = layouts.works(nodes) if project or folder_each else []
            if (project and len(found) == 1) or (
                (project or folder_each) and layouts.is_one_students_work(found)
            ):
                self._found.hand_ins.append(loose.one_student(folder))
            else:
                self._class(nodes, depth=0)

    def _given_classes(self, files: list[Node]) -> list[Node]:
        """A zip that is outnumbered by single submissions is one of them, whatever it holds."""
        several = [node for node in files if kind_of(node) is not Kind.STUDENT]
        if 2 * len(several) >= len(files):
            return several
        trusted = [node for node in several if DOWNLOAD_NAME.fullmatch(node.name)]
        for node in several:
            if node not in trusted:
                self._found.unplaced.append(Unplaced(path=node.where, reason=_TAKEN_AS_ONE))
        return trusted

    def _class(self, nodes: Sequence[Node], depth: int) -> None:
        rest = self._from_lms(nodes)
        found = layouts.works(rest)
        no_lms = len(rest) == len(nodes)
        classes = classes_among(found, no_lms) if depth < layouts.DEEPEST else []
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
