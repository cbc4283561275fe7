"""Whether a folder with no LMS names holds one student's work or a class."""

import re
from collections.abc import Sequence

from tarea.classroom.intake.trees import Node
from tarea.submission import sniffing
from tarea.submission.names import DOCUMENTS, OTHER_ARCHIVES, suffix
from tarealab.conventions import MANIFEST, START_PATTERN

DEEPEST = 8
# More notebooks with names of their own than one student's drafts.
MANY = 5

_KIT = frozenset({"tarealab", "submit.py"})
_SUPPORT_FOLDERS = frozenset(
    {"tarealab", "tests", "data", "datos", "images", "img", "figures", "figuras", "feedback"}
)
_VERSION_MARK = re.compile(r"\(\d+\)|(?<![a-z])(?:v|copy|copia|version|untitled) ?\d+")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_NAMES_OF_WORK = frozenset(
    "assignment attempt backup blank copy draft exercise final fixed homework hw lab main new "  # noqa: SIM905
    "notebook notebooks of old original project scratch solution solved src submission template "
    "test untitled work antiguo borrador copia corregido cuaderno de definitivo ejercicio entrega "
    "intento nuevo plantilla practica proyecto prueba pruebas práctica resuelto solucion solución "
    "tarea trabajo viejo en es student data datos helpers utils code codigo código bak".split()
)
_HEAD_WITH_START_CALL = 32_768


def stem(node: Node) -> str:
    name = node.name
    if node.is_folder:
        return name
    ending = re.search(r"(?i)(?:\.ipynb|\.tar)?\.(?:[a-z][a-z0-9]{0,4}|7z)$", name)
    return name[: ending.start()] or name if ending else name


def is_work(node: Node) -> bool:
    """Whether it is a notebook or a zip, or a folder with one somewhere below."""
    return _holds(node, DEEPEST)


def _holds(node: Node, depth: int) -> bool:
    if node.is_folder:
        children = sorted(node.children(), key=lambda child: child.is_folder) if depth else []
        return any(_holds(child, depth - 1) for child in children)
    if sniffing.named_as_notebook(node.name) or suffix(node.name) == ".zip":
        return True
    head = b"" if is_attempt(node) else node.head(sniffing.HEAD_BYTES)
    return sniffing.is_notebook(head) or sniffing.is_zip(node.name, head)


def is_attempt(node: Node) -> bool:
    """A file that someone meant as their submission, though it cannot be graded."""
    return not node.is_folder and suffix(node.name) in DOCUMENTS | OTHER_ARCHIVES


def is_support(node: Node) -> bool:
    name = node.name.lower()
    return node.is_folder and (name in _SUPPORT_FOLDERS or name.endswith("_files"))


def works(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if not node.escapes and is_work(node)]


def is_project(nodes: Sequence[Node]) -> bool:
    """An unpacked submission zip, or the student's folder with no one else's notebook in it."""
    names = {node.name for node in nodes}
    if MANIFEST in names:
        return True
    return not _KIT.isdisjoint(names) and not _named_for_people(works(nodes))


def is_class(nodes: Sequence[Node]) -> bool:
    if is_project(nodes):
        return False
    found = works(nodes)
    if len(found) < MANY and any(suffix(node.name) == ".py" for node in nodes):
        return False
    return _named_for_people(found)


def is_one_students_work(found: Sequence[Node]) -> bool:
    """Whether nothing in these names could tell one student from another."""
    return len(found) < MANY and not any(map(_personal_part, found))


def _named_for_people(found: list[Node]) -> bool:
    """ana and luis are two people. tarea, tarea (1) and tarea_final are one person's versions."""
    if len(found) < 2:
        return False
    if len(found) >= 2 * MANY:
        return True
    names = [_personal_part(node) for node in found]
    people = len(set(filter(None, names)))
    if any(not _without_assignment(node).strip() for node in found):
        # The handout under its own name: the others are more likely its owner's side work.
        return people >= MANY
    return people >= 2 and people > names.count(())


def _without_assignment(node: Node) -> str:
    name = stem(node).lower()
    notebooks = (child for child in node.children() if sniffing.named_as_notebook(child.name))
    head = next(notebooks, node).head(_HEAD_WITH_START_CALL)
    if call := START_PATTERN.search(head.decode(errors="replace").replace('\\"', '"')):
        return re.sub(r"[\W_]?".join(_WORD.findall(call[1].lower())), " ", name)
    return name


def _personal_part(node: Node) -> tuple[str, ...]:
    """The words of a name that are not about the assignment or the version."""
    name = _without_assignment(node)
    words = _WORD.findall(_VERSION_MARK.sub(" ", name))
    # student1 and student2 are people, where attempt1 and attempt2 are not.
    if "student" in words and any(map(str.isdigit, words)):
        return tuple(words)
    personal = tuple(word for word in words if word not in _NAMES_OF_WORK)
    return () if len(personal) == 1 and personal[0] in "123456789" else personal
