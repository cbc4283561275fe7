"""Make sure that each student has one submission, and that no two have the same `student`."""

import os
from collections import Counter, defaultdict

from tarea.intake.trees import HandIn
from tarea.roster import numbered


def one_per_student(hand_ins: list[HandIn]) -> list[HandIn]:
    hand_ins = _joined(hand_ins)
    by_student: dict[str, list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        by_student[hand_in.identity.student].append(hand_in)
    taken = {student for student, namesakes in by_student.items() if len(namesakes) == 1}
    for namesakes in by_student.values():
        if len(namesakes) > 1:
            _tell_apart(sorted(namesakes, key=_steps), taken)
    return sorted(hand_ins, key=lambda h: (h.identity.student.casefold(), h.identity.student))


def _joined(hand_ins: list[HandIn]) -> list[HandIn]:
    """Join one LMS account's files from several downloads. If they differ, reading refuses it."""
    accounts: dict[tuple[str, str], HandIn] = {}
    distinct = []
    for hand_in in hand_ins:
        identity = hand_in.identity
        people = identity.members
        known = identity.lms_id or (people and all(p.email or p.sid for p in people))
        first = accounts.setdefault((identity.origin, identity.student), hand_in) if known else None
        if first is None or first is hand_in:
            distinct.append(hand_in)
        else:
            folder = f"other download {len(first.parts)}"
            first.parts += [(f"{folder}/{path}".rstrip("/"), node) for path, node in hand_in.parts]
            first.identity.late |= identity.late
    return distinct


def _steps(hand_in: HandIn) -> list[str]:
    return hand_in.places[0].split("/") if hand_in.parts else [""]


def _tell_apart(namesakes: list[HandIn], taken: set[str]) -> None:
    """Rename namesakes after the nearest folders that they do not share, as in `ana (monday)`.
    Those in one folder get their whole file names."""
    shared = len(os.path.commonprefix([_steps(hand_in)[:-1] for hand_in in namesakes]))
    folders = [tuple(_steps(hand_in)[shared:-1]) for hand_in in namesakes]
    sharing, depth = Counter(folders), 1
    while len({folder[-depth:] for folder in folders}) < len(sharing):
        depth += 1
    accounts = [hand_in for hand_in in namesakes if hand_in.identity.origin != "file"]
    taken.update(hand_in.identity.student for hand_in in accounts)
    for hand_in, folder in zip(namesakes, folders, strict=True):
        # An LMS account keeps its name, even if a loose file has the same one.
        if accounts == [hand_in]:
            continue
        identity = hand_in.identity
        wanted = _steps(hand_in)[-1] if sharing[folder] > 1 else identity.student
        if folder:
            wanted += f" ({', '.join(folder[-depth:])})"
        identity.student = next(name for name in numbered(wanted) if name not in taken)
        taken.add(identity.student)
        if identity.origin == "file":
            identity.name = identity.student
