"""The author's commands in this process, so that several can share one warm judge."""

from contextlib import chdir, nullcontext
from unittest.mock import patch

from click.testing import CliRunner

from tarea.cli import main


def run_with(judges, folder, *arguments, status=0):
    """What the command says when it is run in that folder."""
    # The group's own callback sets up the whole process, which here is pytest's.
    with (
        patch.object(main, "callback", None),
        patch("tarea.authoring.build.Judges", lambda: nullcontext(judges)),
        chdir(folder),
    ):
        ended = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert ended.exit_code == status, ended.output
    return ended.output
