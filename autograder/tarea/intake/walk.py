"""The walk from the given paths down to the students."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack

from tarea.intake import layouts, loose, nbgrader
from tarea.intake.hand_ins import Intake
from tarea.intake.kinds import (
    DOWNLOAD_NAME,
    Asked,
    claim_by_lms,
    classes_among,
    inside,
    is_answered,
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
_HANDOUT = "It has the handout's name and no answer. If it is a student's, give it their name."
_BOTH = (
    "It gets a row of its own. To replace that student's download, forget it and grade it alone."
)


class Walk:
    def __init__(
        self, asked: Asked, open_zips: ExitStack, scripts: bool, notebooks: Sequence[str]
    ) -> None:
        self._scripts, self._notebooks = scripts, notebooks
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
        accounts = {h.identity.student for h in unique.values() if h.identity.origin != "file"}
        for hand_in in unique.values():
            if hand_in.identity.origin == "file" and hand_in.identity.student in accounts:
                self._found.unplaced.append(Unplaced(path=hand_in.parts[0][1].where, reason=_BOTH))
        hand_ins = settled(list(unique.values()))
        for hand_in in hand_ins:
            hand_in.identity.files = [self._shown(where) for where in hand_in.identity.files]
        unplaced = sorted({(self._shown(u.path), u.reason) for u in self._found.unplaced})
        return Intake(hand_ins, [Unplaced(path=path, reason=reason) for path, reason in unplaced])

    def _works(self, nodes: Sequence[Node]) -> list[Node]:
        found = layouts.works(nodes)
        return found if found or not self._scripts else list(filter(loose.has_module, nodes))

    def _shown(self, where: str) -> str:
        return where.removeprefix(self._common_folder)

    def paths(self, groups: list[list[DiskNode]]) -> None:
        common = os.path.commonprefix([f"{g[0].where.rpartition('/')[0]}/" for g in groups])
        self._common_folder = common[: common.rfind("/") + 1]
        for siblings in groups:
            rest = self._from_lms(siblings)
            self._given_folders([node for node in rest if node.is_folder])
            files = [node for node in rest if not node.is_folder]
            found = self._works(files)
            classes = self._given_classes(found)
            self._open(classes, depth=0)
            self._add(loose.claim(_without(files, classes), _without(found, classes), alone=False))

    def _given_folders(self, folders: list[Node]) -> None:
        """One with several answered notebooks is a class. So is any that is not plainly one
        student's: by the kit, by the handout's name, or by files named alike in `class/*/`."""
        works = {folder: layouts.works(folder.children()) for folder in folders}
        plain = {
            folder
            for folder, found in works.items()
            if layouts.are_versions(found, self._asked.name)
            or (found and layouts.has_the_kit(folder.children()))
            or (found and all(work.name in self._notebooks for work in found))
        }
        unsure = folders if len(folders) > 1 else plain
        small = [folder for folder in unsure if not is_class(folder, self._asked)]
        names = Counter(work.name for folder in small for work in works[folder])
        named_alike = max(names.values(), default=0) > 1
        for folder in folders:
            if folder in small and (named_alike or folder in plain):
                self._found.hand_ins.append(loose.one_student(folder))
            else:
                self._class(folder.children(), depth=0)

    def _given_classes(self, files: list[Node]) -> list[Node]:
        """Among a crowd of single submissions, a zip cannot claim other people's LMS accounts."""
        classes = [node for node in files if is_class(node, self._asked)]
        if 2 * len(classes) >= len(files):
            return classes
        posing = [n for n in classes if is_download(n) and not DOWNLOAD_NAME.fullmatch(n.name)]
        self._found.unplaced += [Unplaced(path=n.where, reason=_TAKEN_AS_ONE) for n in posing]
        return _without(classes, posing)

    def _class(self, nodes: Sequence[Node], depth: int) -> None:
        rest = self._from_lms(nodes)
        no_lms = len(rest) == len(nodes)
        rest = _without(rest, self._handouts(rest))
        found = self._works(rest)
        classes = classes_among(found, self._asked, no_lms) if depth < layouts.DEEPEST else []
        self._open(classes, depth)
        rest, found = _without(rest, classes), _without(found, classes)
        if not no_lms and 2 * len(rest) <= len(nodes):
            self._add(loose.beside_download(rest, found))
        else:
            self._add(loose.claim(rest, found, alone=no_lms and not classes))

    def _handouts(self, nodes: Sequence[Node]) -> list[Node]:
        """The notebook under the assignment's own name, unanswered, among other people's."""
        names = [f"{self._asked.name}{middle}.ipynb" for middle in ("", ".es", ".en")]
        named = [node for node in nodes if node.name in names]
        if not named or len(layouts.works(nodes)) <= len(named):
            return []
        blank = [node for node in named if not is_answered(node, nodes, self._asked)]
        self._found.unplaced += [Unplaced(path=node.where, reason=_HANDOUT) for node in blank]
        return blank

    def _open(self, classes: list[Node], depth: int) -> None:
        for node in classes:
            self._class(inside(node, self._open_zips), depth + 1)

    def _from_lms(self, nodes: Sequence[Node]) -> list[Node]:
        intake, rest = claim_by_lms(nodes)
        self._add(intake)
        if self._notebooks:
            intake, rest = nbgrader.claim(rest, self._asked.name, self._notebooks)
            self._add(intake)
        return rest

    def _add(self, intake: Intake) -> None:
        self._found.hand_ins += intake.hand_ins
        self._found.unplaced += intake.unplaced


def _without(nodes: Sequence[Node], others: Sequence[Node]) -> list[Node]:
    left_out = set(others)
    return [node for node in nodes if node not in left_out]
