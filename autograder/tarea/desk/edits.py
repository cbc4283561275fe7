"""The requests that change the ledger. Each is answered only once it is on disk."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Blueprint, request

from tarea.desk.visit import current
from tarea.marking.actions import Action, Refused
from tarea.records import Words
from tarea.tables import as_typed, read_number

edits = Blueprint("edits", __name__)

_LONGEST_COMMENT = 10_000


def _edit(change: Callable[[Action], None]) -> Callable[[], dict[str, str]]:
    """The answer names the action for undoing it, unless it changed nothing."""

    @edits.post(f"/{change.__name__}")
    @wraps(change)
    def handle() -> dict[str, str]:
        visit = current()
        with visit.session.ledger.editing():
            change(action := visit.session.action())
        if not action.has_changed:
            return {}
        visit.publisher.ask()
        return {"action": action.id}

    return handle


@_edit
def mark(action: Action) -> None:
    form, pile = request.form, current().pile(request.form["question"])
    at = pile.position(form["student"])
    if at is None or pile.groups[at].seen != form["seen"]:
        raise Refused("changed_elsewhere")
    changes: dict[str, Any] = {}
    if "points" in form:
        changes["points"] = _points()
    if "comment" in form:
        changes["comment"] = _text("comment")
    if "clear" in form:
        changes = {"points": None, "items": [], "comment": ""}
    for entry in pile.groups[at].members.values():
        if "item" in form:
            action.toggle(entry, pile.question, form["item"])
        else:
            action.mark(entry, pile.question, **changes)


@_edit
def item(action: Action) -> None:
    session, form = current().session, request.form
    question, key = session.question(form["question"]), form.get("key", "")
    if key and session.rubric(question).seen(key) != form["was"]:
        raise Refused("changed_elsewhere")
    comment: Words = {language: _text(language) for language in session.outline.languages}
    comment = {language: text for language, text in comment.items() if text}
    action.set_item(question, key, None if "remove" in form else _points() or 0.0, comment)


@_edit
def start(action: Action) -> None:
    question = current().session.question(request.form["question"])
    action.count_from(question, full=request.form["from"] == "full")


@_edit
def adjust(action: Action) -> None:
    student = current().session.student(request.form["student"]).identity.student
    if "remove" in request.form:
        action.adjust(student, request.form["remove"], None, {})
    elif not (points := _points()):
        raise Refused("not_a_number")
    elif not (reason := _text("reason")):
        raise Refused("needs_reason")
    else:
        action.adjust(student, "", points, {current().language: reason})


@_edit
def undo(action: Action) -> None:
    action.undo(request.form["action"])


def _points() -> float | None:
    typed = request.form["points"].strip()
    if typed and read_number(typed) is None:
        raise Refused("not_a_number")
    return read_number(typed)


def _text(name: str) -> str:
    """In the form that it has after a trip through the sheets."""
    text = as_typed(request.form.get(name, ""))
    if len(text) > _LONGEST_COMMENT:
        raise Refused("too_long", _LONGEST_COMMENT)
    return text
