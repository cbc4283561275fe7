"""The web application: its pages and edits behind the guard."""

import mimetypes

from flask import Blueprint, Flask, Response, g, jsonify, request
from werkzeug.exceptions import NotFound

from tarea.errors import TareaError
from tarea.marking.actions import Refused
from tarea.marking_app import edits, views
from tarea.marking_app.context import Context, current
from tarea.marking_app.guard import guarded, secured
from tarea.marking_app.publishing import Publisher
from tarea.marking_app.rendering import environment
from tarea.marking_app.session import Session
from tarea.store.folder import Occupied


def create_app(session: Session, publisher: Publisher, token: str) -> Flask:
    # On Windows the registry may say text/plain, and a browser then refuses the script.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__, static_folder="assets")
    app.register_blueprint(views.pages)
    app.register_blueprint(edits.edits)
    app.register_blueprint(Blueprint("mathjax", "mathjax", "static/mathjax/es5", "/mathjax"))
    app.after_request(secured)

    @app.before_request
    def begin() -> None:
        g.context = Context.of_request(session, publisher)
        if request.endpoint not in ("static", "style"):
            session.refresh()

    @app.get("/style.css")
    def style() -> Response:
        sheet = environment("en").get_template("app/style.css")
        return Response(sheet.render(), mimetype="text/css")

    @app.get("/status")
    def status() -> dict[str, str]:
        return {"version": current().version, "files": current().wording.files[publisher.state]}

    for kind in (TareaError, OSError, NotFound):
        app.register_error_handler(kind, _failure)
    app.wsgi_app = guarded(app.wsgi_app, token)  # type: ignore[method-assign, assignment]
    return app


def _failure(error: Exception) -> tuple[str | Response, int]:
    """The response to an error: a message for an edit, and otherwise a page."""
    context, message, status, field = current(), str(error), 503, ""
    if isinstance(error, Refused):
        numbers = map(environment(context.language).filters["exact"], error.values)
        message = context.wording.refusals[error.why].format(*numbers)
        status, field = 409, error.field
    elif isinstance(error, NotFound):
        message, status = context.wording.not_found, 404
    elif isinstance(error, Occupied):
        message = context.wording.occupied
    if request.method == "POST":
        return jsonify(message=message, field=field), status
    return context.render("failure", message=message), status
