"""Serve the app on the loopback interface until it is stopped."""

import logging
import os
import secrets
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from waitress.server import create_server

from tarea.errors import TareaError
from tarea.marking_app.app import create_app
from tarea.marking_app.publishing import Publisher
from tarea.marking_app.session import Session

_LARGEST_REQUEST = 2**20


def serve(
    root: Path, marker: str, port: int, *, open_browser: bool, tell: Callable[[str], None]
) -> bool:
    """Run the app. Returns False if it ends with something that the instructor must put right."""
    session, token = Session(root, marker), secrets.token_urlsafe(24)
    publisher = Publisher(session.folder, tell)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise TareaError(f"Port {port} cannot be used: {cause}. Leave --port out.") from None
    # The server has one thread, so requests queue by design, and the warnings are silenced.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(session, publisher, token),
        sockets=[listener],
        threads=1,
        max_request_body_size=_LARGEST_REQUEST,
    )
    # A kill or a closed terminal ends the app as Ctrl-C does, unless that signal is ignored.
    for number in (getattr(signal, name, signal.SIGTERM) for name in ("SIGTERM", "SIGHUP")):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    publisher.start()
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/{token}/"
    tell(f"Marking {session.outline.name} as {marker}, at\n\n    {address}\n\nCtrl-C ends it.")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run()
    server.close()
    try:
        is_sound = publisher.finish()
    except KeyboardInterrupt:
        is_sound = False
    if is_sound:
        tell(f"\n{root / 'grades.csv'} and the pages are up to date.")
    else:
        tell(f"\nYour marks are saved. Run `tarea report {root}` to see what is left to put right.")
    if old := publisher.last.old_exports:
        tell(f"Out of date, so run `tarea export` before uploading: {', '.join(old)}.")
    return is_sound
