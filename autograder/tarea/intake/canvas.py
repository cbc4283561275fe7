"""Canvas's "Download submissions": NAME[_LATE]_USER_FILE_ORIGINAL, all in one folder."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tarea.intake.trees import HandIn, Node
from tarea.roster import Identity
from tarea.submission.names import suffix

_ENDING = r"_(?:(?P<file_id>[1-9]\d*)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_|late_)?anon_(?P<user>[A-Za-z0-9]+){_ENDING}")
_NAMED = re.compile(rf"(?P<name>[^\s.-]*?)(?P<late>_LATE|_late)?_(?P<user>[1-9]\d*){_ENDING}")
_AFTER_USER = re.compile(rf"(?P<user>[1-9]\d*){_ENDING}")
# Canvas adds this to the name when a student uploads a file of the same name again.
_REPEAT = re.compile(r"(?:-\d{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")
_SHORTEST_ID = 3


@dataclass(frozen=True, slots=True)
class _Name:
    name: str
    user: str
    # The file's id is empty for a text or a link.
    file_id: str
    file: str
    late: bool
    anonymous: bool


def prefix_length(name: str) -> int | None:
    """The length of the prefix that Canvas put on a file's name, or None if it has none."""
    readings = _readings(name)
    return len(name) - len(readings[0].file) if readings else None


def attachments(identity: Identity) -> list[tuple[int, str]]:
    """The id and the name of each of a student's files in the download, the newest first."""
    if identity.origin != "canvas" or identity.anonymous:
        return []
    names = (name for path in identity.files for name in _readings(path.rpartition("/")[2]))
    theirs = (name for name in names if name.user == identity.lms_id and name.file_id)
    return sorted({(int(name.file_id), name.file) for name in theirs}, reverse=True)


def submissions(nodes: Sequence[Node]) -> list[HandIn]:
    readings = {node: found for node in nodes if (found := _readings(node.name))}
    widths = Counter(len(r[0].file_id) for r in readings.values() if len(r) == 1 and r[0].file_id)
    width = widths.most_common(1)[0][0] if widths else None
    # A short number is usually a date or a version, unless most files have Canvas's form.
    is_download = 2 * len(readings) > max(len(nodes), 2)
    by_user: dict[str, list[tuple[_Name, Node]]] = defaultdict(list)
    for node, found in readings.items():
        name = _likelier(found, width)
        if is_download or not 0 < len(name.file_id) < _SHORTEST_ID:
            by_user[name.user].append((name, node))
    # One number under two names is a year or a course code, not a user.
    return [_hand_in(files) for files in by_user.values() if len({n.name for n, _ in files}) == 1]


def _readings(name: str) -> list[_Name]:
    """The ways to parse a name. The first number is the user's, or part of, say, `team_1`."""
    if match := _ANONYMOUS.fullmatch(name):
        return [_name(match, "anon", late=bool(match["late"]), anonymous=True)]
    match = _NAMED.fullmatch(name)
    if not match or match["name"] != match["name"].lower():
        return []
    readings = [_name(match, match["name"], late=bool(match["late"]))]
    if not match["late"] and (shifted := _AFTER_USER.fullmatch(name, match.end("user") + 1)):
        readings.append(_name(shifted, name[: match.end("user")], late=False))
    return readings


def _name(match: re.Match[str], name: str, *, late: bool, anonymous: bool = False) -> _Name:
    file = match["file"] or match["typed"]
    return _Name(name, match["user"], match["file_id"] or "", file, late, anonymous)


def _likelier(readings: list[_Name], usual_width: int | None) -> _Name:
    """Of two readings, the one whose user id is long enough and whose file id is as the others'."""
    first, second = readings[0], readings[-1]
    if len(first.user) >= _SHORTEST_ID or len(second.user) < _SHORTEST_ID:
        return first
    if usual_width is None or len(first.file_id) != usual_width:
        return second
    return second if len(second.file_id) == usual_width else first


def _hand_in(files: list[tuple[_Name, Node]]) -> HandIn:
    first = files[0][0]
    student = f"{first.name}_{first.user}"
    identity = Identity(
        student=student,
        name=student if first.anonymous or not first.name else first.name,
        origin="canvas",
        lms_id=first.user,
        anonymous=first.anonymous,
        late=any(name.late for name, _ in files),
    )
    parts = [(name.file, node) for name, node in files]
    # The notebook still imports `helper`, although Canvas now calls it helper-1.py.
    taken = {path for path, _ in parts}
    for name, node in sorted(files, key=lambda file: -int(file[0].file_id or 0)):
        original = _REPEAT.sub("", name.file)
        if original not in taken and suffix(original) not in (".ipynb", ".zip", ".pdf", ".html"):
            taken.add(original)
            parts.append((original, node))
    return HandIn(identity, parts)
