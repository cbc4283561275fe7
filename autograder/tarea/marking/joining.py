"""Merge in the marks that were made in another copy of the class folder.

Each field is compared with the last version that both copies have. If only one copy changed it,
that change counts. If both did, ours is kept and the conflict is reported. No version is lost.
"""

import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from stat import S_IWUSR
from tempfile import TemporaryDirectory
from typing import Any

from tarea.errors import TareaError
from tarea.marking.ledger import Ledger
from tarea.marking.merging import describe
from tarea.marking.revisions import Revision, Version, timestamp
from tarea.marking.sheets import Marks, collect_marks
from tarea.store.entries import Store, open_class
from tarea.store.folder import Folder
from tarealab.feedback.text import say

# These fields make sense only together, so both must come from the same copy.
_SCORE = ("points", "items")
_WHAT = {"marks": "{}, {}", "rubrics": "The rubric of {}", "adjustments": "An adjustment for {}"}


def join(store: Store, copies: Sequence[Path], by: str) -> list[str]:
    """Merge the copies, and return the lines to print. If one cannot be read, none is merged."""
    outline = store.require_class().outline
    others = {copy: _marks_in(copy, store) for copy in copies}
    ours = collect_marks(store)
    lines = list(ours.notices)
    with ours.ledger.editing():
        unshared: list[tuple[str, str, Revision]] = []
        for copy, theirs in others.items():
            unshared += _unshared(ours.ledger, theirs.ledger)
            unshared += _unshared(theirs.ledger, ours.ledger)
            unknown = {*theirs.ledger.marks, *theirs.ledger.adjustments} - store.entries.keys()
            messages = [
                *theirs.notices,
                *_join(ours.ledger, theirs.ledger, by),
                *(f"{s} is not in this class, so their marks wait." for s in sorted(unknown)),
            ]
            lines += [f"{copy}: {line}" for line in messages]
        ours.ledger.rescore(outline, by, timestamp())
        lines += dict.fromkeys(_moved_unseen(unshared, ours.ledger))
    return lines


def _marks_in(copy: Path, store: Store) -> Marks:
    """The marks of a copy, including what was typed in its sheets."""
    ours = store.require_class().outline.name
    if copy.samefile(store.folder.root):
        raise TareaError(f"{copy} is the folder itself. Name a copy of it.")
    Folder(copy).require()
    with _writable(copy) as readable, open_class(readable) as other:
        if (name := other.require_class().outline.name) != ours:
            raise TareaError(f"{copy} holds the grades of {name}, not of {ours}.")
        marks = collect_marks(other)
    if marks.problems:
        raise TareaError("\n".join([f"Put this right in {copy} first:", *marks.problems]))
    return marks


@contextmanager
def _writable(copy: Path) -> Iterator[Path]:
    """The copy, or a duplicate if it is read-only, since reading a folder's sheets writes to it."""
    state = Folder(copy).state
    if os.access(state, os.W_OK) and state.stat().st_mode & S_IWUSR:
        yield copy
        return
    with TemporaryDirectory() as scratch:
        bulk = shutil.ignore_patterns("uploads", "feedback", "*.zip", "*.html")
        duplicate = Path(shutil.copytree(copy, Path(scratch, "copy"), ignore=bulk))
        for path in (duplicate, *duplicate.rglob("*")):
            path.chmod(0o700)
        yield duplicate


def _join(ledger: Ledger, other: Ledger, by: str) -> Iterator[str]:
    changed, action = 0, secrets.token_hex(4)
    for kind, table in other.tables().items():
        for owner, histories in table.items():
            for key, theirs in histories.items():
                ours = ledger.tables()[kind].setdefault(owner, {}).setdefault(key, [])
                if not (news := [version for version in theirs if version not in ours]):
                    continue
                blank = type(theirs[0])()
                base = next((version for version in reversed(theirs) if version in ours), blank)
                mine = ours[-1] if ours else blank
                joined, has_conflict = _joined(base, mine, theirs[-1])
                ours += news
                if joined.choice != ours[-1].choice:
                    author = mine.by if joined.choice == mine.choice else by
                    ours.append(joined.signed(author, timestamp(), action))
                changed += joined.choice != mine.choice
                if has_conflict:
                    yield (
                        f"{_WHAT[kind].format(owner, key)}: two edits conflict. {_describe(mine)} "
                        f"stands, and the copy's {_describe(theirs[-1])} does not."
                    )
    yield f"changes taken: {changed}."


def _joined(base: Version, ours: Version, theirs: Version) -> tuple[Version, bool]:
    """The three-way merge of two versions, and whether they conflict."""
    taken: dict[str, Any] = {}
    for names in (_SCORE, ("comment",), ("own",)):
        was, mine, new = (
            {name: value for name, value in version.choice.items() if name in names}
            for version in (base, ours, theirs)
        )
        if mine == was != new:
            taken |= new
        elif was != mine != new != was:
            # Ours is kept whole, since one copy's comment would not fit the other's score.
            return ours, True
    if isinstance(ours, Revision) and isinstance(theirs, Revision):
        # A mark belongs to the answer that was in view when its score was given.
        was_kept = ours.choice == base.choice
        if was_kept or "points" in taken:
            taken |= {"answer": theirs.answer, "earned": theirs.earned, "applied": theirs.applied}
    return ours.replace(**taken), False


def _unshared(ledger: Ledger, other: Ledger) -> Iterator[tuple[str, str, Revision]]:
    """The latest marks of this ledger that the `other` lacks, and so that its marker never saw."""
    for student, histories in ledger.marks.items():
        for question, history in histories.items():
            if history[-1] not in other.history(student, question):
                yield student, question, history[-1]


def _moved_unseen(marks: Sequence[tuple[str, str, Revision]], joined: Ledger) -> Iterator[str]:
    """Report each of these marks whose score or wording the other copy's rubric has changed."""
    for student, question, given in marks:
        now = joined.mark(student, question)
        stands = given.items and (now.items, now.points) == (given.items, given.points)
        is_reworded = given.applied not in (None, now.applied) and now.applied is not None
        if stands and (now.score != given.score or is_reworded):
            moved = now.score != given.score and f"is now {describe(now.score)}"
            change = f"{_describe(given)} {moved or 'reads otherwise'}"
            yield f"{student}, {question}: {change}, since its rubric was changed in another copy."


def _describe(version: Any) -> str:
    points = version.score if isinstance(version, Revision) else version.points
    comment = say(version.comment, "en")
    parts = describe(points), comment and describe(comment), version.by and f"by {version.by}"
    return " ".join(filter(None, parts))
