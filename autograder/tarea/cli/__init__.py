"""The `tarea` command. Each command imports its own machinery, so that --help is instant."""

import atexit
import gc
import io
import os
import sys
from typing import Any

import click

import tarea
from tarea.cli import authoring, classroom, grading, marking, showcase
from tarea.errors import TareaError
from tarealab.environment import HEADLESS, CannotBuild


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (TareaError, CannotBuild, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(tarea.__version__, prog_name="tarea")
def main() -> None:
    """Build, grade and return machine-learning assignments."""
    if os.name == "posix" and sys.getfilesystemencoding() != "utf-8":
        # Students' names go into file names, whatever the locale.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    os.environ.update(HEADLESS)
    # Nearly all objects are the libraries' own, and going over them finds no garbage.
    gc.set_threshold(5_000, 10, 100)
    atexit.register(gc.freeze)


for _module in (authoring, classroom, grading, marking, showcase):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)
