"""Who may reach the app, and what a browser may do with its pages."""

import hmac
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from flask import Response

_HEADERS = {
    # If a student's markup ever got into a page, this would stop it from running or fetching.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = (
    "Open the address that `tarea mark` printed. It changes at each start.\n"
    "Abre la dirección que mostró `tarea mark`. Cambia cada vez que se inicia.\n"
)


def guarded(app: WSGIApplication, token: str) -> WSGIApplication:
    """Require the token at the start of each path. A cookie would reach other local servers too."""

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given, host = shift_path_info(environ) or "", environ.get("HTTP_HOST", "")
        # Any port will do, so that it works through an SSH tunnel.
        is_local = host.rsplit(":", 1)[0] in ("127.0.0.1", "localhost")
        ours = f"http://{host}"
        origin = environ.get("HTTP_ORIGIN", ours if environ["REQUEST_METHOD"] == "GET" else "")
        if is_local and origin == ours and hmac.compare_digest(given.encode(), token.encode()):
            return app(environ, start_response)
        return secured(Response(_REFUSAL, 403, mimetype="text/plain"))(environ, start_response)

    return guard


def secured(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
