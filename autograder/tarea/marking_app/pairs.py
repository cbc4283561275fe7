"""The pages about copying: the pairs worth a look, and one of them side by side."""

from flask import Blueprint, request
from werkzeug.exceptions import NotFound

from tarea.copying import Pair, compare
from tarea.marking_app.context import current
from tarea.marking_app.rendering import link
from tarea.store.folder import key_of

pages = Blueprint("pairs", __name__)


@pages.get("/pairs")
def listed() -> str:
    return _render("pairs")


@pages.get("/pair")
def side_by_side() -> str:
    session = current().session
    for at, pair in enumerate(session.pairs()):
        if _keys(pair) == request.args.get("of"):
            return _render("pair", at=at, sides=compare(session.store, pair))
    raise NotFound


def _keys(pair: Pair) -> str:
    return "-".join(key_of(student) for student in (pair.first, pair.second) if student)


def _render(template: str, **values: object) -> str:
    context = current()
    return context.render(
        template,
        pairs=context.session.pairs(),
        key_of=key_of,
        name_of=lambda student: student and context.name(key_of(student)),
        pair_link=lambda pair: link("pair", of=_keys(pair)),
        **values,
    )
