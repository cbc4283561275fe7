"""Make sure that each student has one submission, and that no two have the same `student`."""

from collections import Counter, defaultdict

from tarea.intake.trees import HandIn


def settled(hand_ins: list[HandIn]) -> list[HandIn]:
    by_student: dict[str, list[HandIn]] = defaultdict(list)
    for hand_in in _joined(hand_ins):
        hand_in.identity.files = list(dict.fromkeys(node.where for _, node in hand_in.parts))
        by_student[hand_in.identity.student].append(hand_in)
    taken = {student for student, namesakes in by_student.items() if len(namesakes) == 1}
    for namesakes in by_student.values():
        if len(namesakes) > 1:
            _tell_apart(sorted(namesakes, key=_steps), taken)
    distinct = [hand_in for namesakes in by_student.values() for hand_in in namesakes]
    return sorted(distinct, key=lambda h: (h.identity.student.casefold(), h.identity.student))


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
    return hand_in.identity.files[0].split("/") if hand_in.identity.files else [""]


def _tell_apart(namesakes: list[HandIn], taken: set[str]) -> None:
    """Rename namesakes by the nearest part of the path that differs, as in `ana (monday)`."""
    # An LMS account keeps its name, even if a loose file has the same one.
    if sum(hand_in.identity.origin != "file" for hand_in in namesakes) == 1:
        taken.add(namesakes[0].identity.student)
        namesakes = [hand_in for hand_in in namesakes if hand_in.identity.origin == "file"]
    # A file at the top of a class also keeps its name when a namesake is in a folder below.
    top = min(namesakes, key=lambda hand_in: len(_steps(hand_in)))
    above = _steps(top)[:-1]
    below = [h for h in namesakes if _steps(h)[:-2][: len(above)] == above]
    if len(below) == len(namesakes) - 1 and top.identity.student not in taken:
        taken.add(top.identity.student)
        namesakes = [hand_in for hand_in in namesakes if hand_in is not top]
    folders = [_steps(hand_in)[:-1] for hand_in in namesakes]
    distinct_folders = len(set(map(tuple, folders)))
    depth = 1
    while len({tuple(folder[-depth:]) for folder in folders}) < distinct_folders:
        depth += 1
    sharing = Counter(map(tuple, folders))
    for hand_in, folder in zip(namesakes, folders, strict=True):
        identity = hand_in.identity
        wanted = _steps(hand_in)[-1] if sharing[tuple(folder)] > 1 else identity.student
        if distinct_folders > 1 or len(namesakes) == 1:
            wanted += f" ({', '.join(folder[-depth:])})"
        student, number = wanted, 1
        while student in taken:
            number += 1
            student = f"{wanted} ({number})"
        taken.add(student)
        identity.student = student
        if identity.origin == "file":
            identity.name = student
