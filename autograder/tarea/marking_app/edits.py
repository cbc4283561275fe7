"""The requests that change the class. Each is answered only once its change is on disk.

A request carries the query of the page that sent it, which names the question and the student.
"""

import json
from collections.abc import Callable
from contextlib import nullcontext
from datetime import date, datetime, time
from typing import Any

from flask import Blueprint, request

from tarea.marking.actions import Action, Refused
from tarea.marking_app.context import current
from tarea.marking_app.queues import Group
from tarea.marking_app.seen import carried_over, require_unchanged
from tarea.records import Words
from tarea.store.records import StudentRecord
from tarea.tables import as_typed, read_number

edits = Blueprint("edits", __name__)

Edit = Callable[[Action], None]
_LONGEST_COMMENT = 10_000


def _edit(*subjects: str, holds_folder: bool = False) -> Callable[[Edit], Edit]:
    """Register an edit that is refused if one of these subjects has changed unseen."""

    def register(change: Edit) -> Edit:
        @edits.post(f"/{change.__name__}", endpoint=change.__name__)
        def handle() -> dict[str, object]:
            context, key = current(), request.form.get("key", "")
            session, seen = context.session, json.loads(request.form["seen"])
            with session.held() if holds_folder else nullcontext(), session.ledger.editing():
                before = context.hashes()
                require_unchanged(seen, before, [each.format(key=key) for each in subjects])
                change(action := session.action())
                after = context.hashes()
            if action.has_changed or holds_folder:
                context.publisher.ask()
            # The page gets the action's id so that it can undo the action.
            undoable = action.id if action.has_changed else None
            return {"action": undoable, "seen": carried_over(seen, before, after)}

        return change

    return register


@_edit("mark")
def mark(action: Action) -> None:
    changes: dict[str, Any] = {}
    if "points" in request.form:
        changes["points"] = _points()
    if "comment" in request.form:
        changes["comment"] = _text("comment")
    if "clear" in request.form:
        changes = {"points": None, "items": [], "comment": ""}
    for entry in _group().members.values():
        action.mark(entry, _question(), **changes)


@_edit("mark", "rubric")
def toggle(action: Action) -> None:
    for entry in _group().members.values():
        action.toggle(entry, _question(), request.form["key"])


@_edit("rubric", "having {key}")
def item(action: Action) -> None:
    comment: Words = {language: _text(language) for language in action.outline.languages}
    comment = {language: text for language, text in comment.items() if text}
    points = None if "remove" in request.form else _points() or 0.0
    action.set_item(_question(), request.form.get("key", ""), points, comment)


@_edit("rubric", "having *")
def start(action: Action) -> None:
    action.count_from(_question(), full=request.form["from"] == "full")


@_edit("scores")
def score(action: Action) -> None:
    """Score all of one student's questions, with one reason for all the overrides."""
    entry, reason = _student(), _text("comment")
    is_reworded, unused = reason != _text("was"), reason
    for question in current().session.maxima:
        field = f"points:{question}"
        points, was = _points(field), action.ledger.mark(entry.identity.student, question)
        is_override = points is not None and action.outline.is_automatic(question)
        unused = "" if is_override else unused
        if points == was.score and not (is_override and is_reworded):
            continue
        comment, items = reason if is_override else was.comment, [] if points is None else was.items
        try:
            action.mark(entry, question, points=points, comment=comment, items=items)
        except Refused as refused:
            refused.field = field if refused.field == "points" else refused.field
            raise
    if unused and is_reworded:
        raise Refused("not_a_number", field=f"points:{action.outline.questions[0].name}")


@_edit("adjustments")
def adjust(action: Action) -> None:
    student = _student().identity.student
    if "remove" in request.form:
        action.adjust(student, request.form["remove"], None, {})
    elif not (points := _points()):
        raise Refused("not_a_number", field="points")
    elif not (reason := _text("reason")):
        raise Refused("needs_reason", field="reason")
    else:
        action.adjust(student, "", points, {current().language: reason})


@_edit("extension", holds_folder=True)
def extend(action: Action) -> None:
    """Give a student an extension or remove it, as `tarea late --extend` does."""
    session, student = current().session, _student().identity.student
    if "remove" in request.form:
        session.late.extensions.pop(student, None)
    else:
        due = None if "always" in request.form else session.late.local(_due())
        session.late.extensions[student] = due
    session.late.save(session.folder)


@_edit()
def undo(action: Action) -> None:
    action.undo(request.form["action"])


@_edit("notes")
def dismiss(action: Action) -> None:
    action.ledger.notes.update(dict.fromkeys(action.ledger.notes, True))


def _question() -> str:
    return current().session.question(request.args["question"])


def _student() -> StudentRecord:
    return current().session.student(request.args["student"])


def _group() -> Group:
    queue = current().queue(_question())
    if (at := queue.position(request.args["student"])) is None:
        raise Refused("changed_elsewhere")
    return queue.groups[at]


def _points(field: str = "points") -> float | None:
    typed = request.form[field].strip()
    if typed and read_number(typed) is None:
        raise Refused("not_a_number", field=field)
    return read_number(typed)


def _due() -> datetime:
    day = request.form.get("day", None, date.fromisoformat)
    if day is None or not 2000 <= day.year < 2200:
        raise Refused("not_a_date", field="day")
    return datetime.combine(day, request.form.get("time", time(23, 59), time.fromisoformat))


def _text(field: str) -> str:
    """A field's text, normalised as it would be after a trip through the sheets."""
    text = as_typed(request.form.get(field, ""))
    if len(text) > _LONGEST_COMMENT:
        raise Refused("too_long", _LONGEST_COMMENT, field=field)
    return text
