"""Walk from the paths on the command line down to each student's files."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tarea.intake import canvas, gradescope, kinds, moodle, nbgrader
from tarea.intake.kinds import Asked, is_attempt, is_class, stem
from tarea.intake.naming import one_per_student
from tarea.intake.trees import HandIn, Node, given
from tarea.roster import Identity, Unplaced
from tarea.submission.names import suffix

_DOWNLOAD_NAME = re.compile(r"(?i)submissions\b.*|assignment_\d+_export\b.*")
_SECTION_NAME = re.compile(
    r"(?i)(late|tard[eí](as?)?|atrasad[oa]s|secti?on|secci[oó]n)([\W_\d].*)?"
)
_SUPPORT_FOLDER = re.compile(
    r"(?i)tarealab|tests|data|datos|images|img|figures|figuras|feedback|.*_files"
)

_TAKEN_AS_ONE = (
    "It looks like an LMS download, but it lies among single submissions, so it is graded as one "
    "student's. If it is a class, grade it on its own."
)
_HANDOUT = "It has the handout's name and no answer. If it is a student's, give it their name."
_BOTH = (
    "It gets a row of its own. To replace that student's download, forget it and grade it alone."
)
_NOT_A_SUBMISSION = "It is not a notebook or a zip, and no student's folder holds it."
_LOOSE_MODULE = (
    "It is in no student's folder. If a notebook imports it, put both in a folder named after "
    "the student."
)
_NO_NOTEBOOK = "This folder holds no notebook."
_NO_ACCOUNT = "It lies in an LMS download, but its name does not say whose it is."
_ESCAPES = "Its path leaves the zip, so it was not read."


@contextmanager
def discover(paths: Sequence[Path], asked: Asked, skip: Sequence[Path] = ()) -> Iterator["Intake"]:
    """The class under these paths. `HandIn.load` reads a student's files, inside the `with`."""
    with ExitStack() as open_zips:
        yield Intake(given(paths, skip), asked, open_zips)


class Intake:
    """The students' files, as `hand_ins`, and what belongs to no student, as `unplaced`."""

    def __init__(self, groups: list[list[Node]], asked: Asked, open_zips: ExitStack) -> None:
        self._asked, self._open_zips = asked, open_zips
        self._found: list[HandIn] = []
        self._listed: set[tuple[str, str]] = set()
        for siblings in groups:
            rest = self._from_lms(siblings)
            self._given_folders([node for node in rest if node.is_folder])
            self._given_files([node for node in rest if not node.is_folder])

        # A student is found twice if one of the given paths lies inside another, so repeats go.
        unique = {(h.identity.student, h.places): h for h in self._found}
        accounts = {h.identity.student for h in self._found if h.identity.origin != "file"}
        loose = (h for h in self._found if h.identity.origin == "file")
        self._list((h.parts[0][1] for h in loose if h.identity.student in accounts), _BOTH)
        self.hand_ins = one_per_student(list(unique.values()))

        # Paths are shown from the folder that holds all those that were given.
        common = os.path.commonprefix([f"{g[0].where.rpartition('/')[0]}/" for g in groups])
        start = common.rfind("/") + 1
        for hand_in in self.hand_ins:
            hand_in.identity.files = [where[start:] for where in hand_in.places]
        self.unplaced = [Unplaced(path=at[start:], reason=why) for at, why in sorted(self._listed)]

    def _given_folders(self, folders: list[Node]) -> None:
        """Take each folder of the command line as a class, unless it has at most one answered
        notebook and also the kit, the handout's name, or the same file names as the others."""
        works = {folder: kinds.works(folder.children()) for folder in folders}
        like_the_handout = {
            folder
            for folder, found in works.items()
            if kinds.are_versions(found, self._asked.name)
            or (found and kinds.has_the_kit(folder.children()))
            or (found and all(work.name in self._asked.notebooks for work in found))
        }
        unsure = folders if len(folders) > 1 else like_the_handout
        not_classes = [folder for folder in unsure if not is_class(folder, self._asked)]
        names = Counter(work.name for folder in not_classes for work in works[folder])
        named_alike = max(names.values(), default=0) > 1
        for folder in folders:
            if folder in not_classes and (named_alike or folder in like_the_handout):
                self._found.append(_one_student(folder))
            else:
                self._class(folder, depth=0)

    def _given_files(self, files: list[Node]) -> None:
        found = self._works(files)
        classes = [node for node in found if is_class(node, self._asked)]
        if 2 * len(classes) < len(found):
            # Among many single submissions, a zip must not claim other people's LMS accounts.
            unnamed = (node for node in classes if not _DOWNLOAD_NAME.fullmatch(node.name))
            unsure = list(filter(kinds.is_download, unnamed))
            self._list(unsure, _TAKEN_AS_ONE)
            classes = _without(classes, unsure)
        for node in classes:
            self._class(node, depth=1)
        self._loose(_without(files, classes), _without(found, classes), alone=False)

    def _class(self, folder: Node, depth: int) -> None:
        """Take all that a class holds as students' work, but open a class that lies inside it
        if it is the only work there or is named as a download or a section."""
        nodes = kinds.inside(folder, self._open_zips)
        rest = self._from_lms(nodes)
        no_lms = len(rest) == len(nodes)
        rest = _without(rest, self._handouts(rest))
        found = self._works(rest)
        classes = [
            node
            for node in found
            if (no_lms and len(found) == 1)
            or _DOWNLOAD_NAME.fullmatch(node.name)
            or (node.is_folder and _SECTION_NAME.fullmatch(node.name))
            if depth < kinds.DEEPEST and is_class(node, self._asked)
        ]
        for node in classes:
            self._class(node, depth + 1)
        rest, found = _without(rest, classes), _without(found, classes)
        if no_lms or 2 * len(rest) > len(nodes):
            self._loose(rest, found, alone=no_lms and not classes)
        else:
            # These were added to an LMS download. All are listed, and notebooks are graded too.
            self._found += map(_one_student, found)
            self._list(found, f"{_NO_ACCOUNT} It is graded under that name.")
            self._list(_without(rest, found), _NO_ACCOUNT)

    def _from_lms(self, nodes: Sequence[Node]) -> list[Node]:
        """Take the submissions that an LMS has named, and return the other nodes."""
        hand_ins, rest = gradescope.submissions(nodes, self._list)
        hand_ins += moodle.submissions([node for node in rest if kinds.is_moodles(node)])
        hand_ins += canvas.submissions([node for node in rest if not kinds.is_moodles(node)])
        self._found += hand_ins
        rest = _without(rest, (node for hand_in in hand_ins for _, node in hand_in.parts))
        if self._asked.notebooks:
            hand_ins, rest = nbgrader.submissions(rest, self._asked, self._list)
            self._found += hand_ins
        return rest

    def _loose(self, nodes: list[Node], works: list[Node], *, alone: bool) -> None:
        """Take the students who are known only by the name of their file or folder.

        The nodes are `alone` if they are all that their folder holds.
        """
        hand_ins, stems = list(map(_one_student, works)), Counter(map(stem, works))
        by_stem = {h.identity.student: h for h in hand_ins if stems[h.identity.student] == 1}
        folder_each, strays = any(node.is_folder for node in works), []
        for node in _without(nodes, works):
            if node.escapes:
                self._list([node], _ESCAPES)
            elif is_attempt(node) and stem(node) in by_stem:
                by_stem[stem(node)].parts.append((node.name, node))
            elif _is_someones(node, folder_each):
                hand_ins.append(_one_student(node))
                by_stem.setdefault(stem(node), hand_ins[-1])
            else:
                strays.append(node)
        self._found += hand_ins
        if alone and len(hand_ins) == 1 and not folder_each and any(map(kinds.has_module, strays)):
            hand_ins[0].parts += [(node.name, node) for node in strays]
            return
        for node in strays:
            if_a_file = _LOOSE_MODULE if suffix(node.name) == ".py" else _NOT_A_SUBMISSION
            self._list([node], _NO_NOTEBOOK if node.is_folder else if_a_file)

    def _handouts(self, nodes: list[Node]) -> list[Node]:
        """The unanswered notebooks that have the assignment's name, among students' work."""
        names = [f"{self._asked.name}{middle}.ipynb" for middle in ("", ".es", ".en")]
        named = [node for node in nodes if node.name in names]
        if not named or len(kinds.works(nodes)) <= len(named):
            return []
        blank = [node for node in named if not kinds.is_answered(node, nodes, self._asked)]
        self._list(blank, _HANDOUT)
        return blank

    def _works(self, nodes: list[Node]) -> list[Node]:
        scripts = filter(kinds.has_module, nodes) if self._asked.takes_scripts else ()
        return kinds.works(nodes) or list(scripts)

    def _list(self, nodes: Iterable[Node], reason: str) -> None:
        self._listed |= {(node.where, _ESCAPES if node.escapes else reason) for node in nodes}


def _one_student(node: Node) -> HandIn:
    identity = Identity(student=stem(node), name=stem(node), origin="file")
    return HandIn(identity, [("" if node.is_folder else node.name, node)])


def _is_someones(node: Node, folder_each: bool) -> bool:
    """Whether a node with no notebook still gets a row, to say why it has no score."""
    if not node.is_folder:
        return is_attempt(node) or bool((entry := node.entry) and entry.special)
    is_support = _SUPPORT_FOLDER.fullmatch(node.name)
    return not is_support and (folder_each or any(map(is_attempt, node.children())))


def _without(nodes: Sequence[Node], others: Iterable[Node]) -> list[Node]:
    left_out = set(others)
    return [node for node in nodes if node not in left_out]
