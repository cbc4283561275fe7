"""What a file or folder is, by its name and its first bytes."""

import re
from collections.abc import Sequence

from tarea.intake.trees import Node
from tarea.submission import sniffing
from tarea.submission.names import DOCUMENTS, OTHER_ARCHIVES, suffix
from tarealab.conventions import MANIFEST

DEEPEST = 8
_SUPPORT_FOLDERS = frozenset(
    {"tarealab", "tests", "data", "datos", "images", "img", "figures", "figuras", "feedback"}
)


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


def has_the_kit(nodes: Sequence[Node]) -> bool:
    """As a student's own folder has, or their unpacked submission zip."""
    return any(node.name in (MANIFEST, "tarealab", "submit.py") for node in nodes)


def are_versions(found: Sequence[Node], assignment: str) -> bool:
    """Whether these are the handout under its own name, and none but copies named after it."""
    names = [stem(node).lower() for node in found]
    return assignment.lower() in names and all(n.startswith(assignment.lower()) for n in names)
