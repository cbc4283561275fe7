"""The commands for marking by hand: mark and merge."""

import getpass
from pathlib import Path

import click

from tarea.cli.classroom import FOLDER, conclude


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "staff"


_MARKER = click.option(
    "--as",
    "marker",
    metavar="NAME",
    default=_login,
    help="Who the record says did it. By default, your login.",
)


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=0, help="By default, a free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@_MARKER
def mark(folder: Path, port: int, no_browser: bool, marker: str) -> None:
    """Mark written answers and override scores in your browser.

    Only this machine can reach the app. It saves each action at once, and keeps grades.csv and
    the pages up to date. Ctrl-C ends it.
    """
    from tarea.marking_app.serving import serve

    if not serve(folder, marker, port, open_browser=not no_browser, tell=click.echo):
        raise SystemExit(1)


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.argument("copies", metavar="COPY...", nargs=-1, required=True, type=FOLDER)
@_MARKER
def merge(folder: Path, copies: tuple[Path, ...], marker: str) -> None:
    """Take in the marks that others made in copies of the class folder.

    Rubrics, overrides, bonuses and deductions come too. Where both changed the same thing, DIR's
    stands and both are listed.
    """
    from tarea.marking.joining import join
    from tarea.reports.publishing import Publication
    from tarea.store.entries import open_class

    with open_class(folder) as store:
        summary = Publication(store).finish(join(store, copies, marker))
    conclude(summary)
