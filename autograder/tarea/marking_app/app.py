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
        return Response(
            environment("en").get_template("app/style.css").render(), mimetype="text/css"
        )

    @app.get("/status")
    def status() -> dict[str, str]:
        return {"version": current().version, "files": current().wording.files[publisher.state]}

    @app.errorhandler(Refused)
    def refused(error: Refused) -> tuple[str | Response, int]:
        numbers = map(environment(current().language).filters["exact"], error.values)
        return _failure(current().wording.refusals[error.why].format(*numbers), 409, error.field)

    @app.errorhandler(NotFound)
    def missing(error: NotFound) -> tuple[str | Response, int]:
        return _failure(current().wording.not_found, 404)

    @app.errorhandler(Occupied)
    def occupied(error: Occupied) -> tuple[str | Response, int]:
        return _failure(current().wording.occupied, 503)

    @app.errorhandler(TareaError)
    @app.errorhandler(OSError)
    def failed(error: Exception) -> tuple[str | Response, int]:
        return _failure(str(error), 503)

    app.wsgi_app = guarded(app.wsgi_app, token)  # type: ignore[method-assign, assignment]
    return app


def _failure(message: str, status: int, field: str = "") -> tuple[str | Response, int]:
    if request.method == "POST":
        return jsonify(message=message, field=field), status
    return current().render("failure", message=message), status
