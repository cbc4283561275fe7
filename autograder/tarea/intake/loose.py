"""Hand-ins that are known only by the name of their file or folder."""

from collections import Counter
from collections.abc import Sequence

from tarea.intake import layouts
from tarea.intake.hand_ins import HandIn, Intake
from tarea.intake.trees import Node
from tarea.roster import Identity, Unplaced
from tarea.submission.names import suffix

_NOT_A_SUBMISSION = "It is not a notebook or a zip, and no student's folder holds it."
_LOOSE_MODULE = (
    "It is in no student's folder. If a notebook imports it, put both in a folder named after "
    "the student."
)
_NO_NOTEBOOK = "This folder holds no notebook."
_NO_ACCOUNT = "It lies in an LMS download, but its name does not say whose it is."
_GRADED_BY_NAME = " It is graded under that name."
_ESCAPES = "Its path leaves the zip, so it was not read."


def one_student(node: Node) -> HandIn:
    name = layouts.stem(node)
    identity = Identity(student=name, name=name, origin="file")
    return HandIn(identity, [("" if node.is_folder else node.name, node)])


def claim(nodes: Sequence[Node], found: Sequence[Node], *, alone: bool) -> Intake:
    """`found` are the nodes that are work. `alone`: the nodes are all that their folder holds."""
    intake = Intake([one_student(node) for node in found])
    stems = Counter(layouts.stem(node) for node in found)
    by_stem = {h.identity.student: h for h in intake.hand_ins if stems[h.identity.student] == 1}
    folder_each = any(node.is_folder for node in found)
    placed = set(found)
    strays = []
    for node in nodes:
        if node in placed:
            continue
        if node.escapes:
            intake.unplaced.append(Unplaced(path=node.where, reason=_ESCAPES))
        elif layouts.is_attempt(node) and layouts.stem(node) in by_stem:
            by_stem[layouts.stem(node)].parts.append((node.name, node))
        elif _is_someones(node, folder_each):
            intake.hand_ins.append(one_student(node))
            by_stem.setdefault(layouts.stem(node), intake.hand_ins[-1])
        else:
            strays.append(node)

    only = intake.hand_ins[0] if alone and len(intake.hand_ins) == 1 else None
    if only and not folder_each and any(map(has_module, strays)):
        only.parts += [(node.name, node) for node in strays]
    else:
        intake.unplaced += [Unplaced(path=node.where, reason=_why(node)) for node in strays]
    return intake


def beside_download(nodes: Sequence[Node], found: Sequence[Node]) -> Intake:
    """What was added to an LMS download. All of it is listed, and notebooks are graded too."""
    intake = Intake([one_student(node) for node in found])
    graded = set(found)
    for node in nodes:
        reason = _NO_ACCOUNT + (_GRADED_BY_NAME if node in graded else "")
        intake.unplaced.append(
            Unplaced(path=node.where, reason=_ESCAPES if node.escapes else reason)
        )
    return intake


def _is_someones(node: Node, folder_each: bool) -> bool:
    if not node.is_folder:
        return layouts.is_attempt(node) or node.is_link()
    if layouts.is_support(node):
        return False
    return folder_each or any(map(layouts.is_attempt, node.children()))


def has_module(node: Node) -> bool:
    return any(suffix(file.name) == ".py" for file in (node, *node.children()))


def _why(node: Node) -> str:
    if node.is_folder:
        return _NO_NOTEBOOK
    return _LOOSE_MODULE if suffix(node.name) == ".py" else _NOT_A_SUBMISSION
