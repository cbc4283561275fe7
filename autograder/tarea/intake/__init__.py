"""Who handed in what: loose files, folders, and Canvas, Moodle and Gradescope downloads."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tarea.intake.hand_ins import HandIn, Intake
from tarea.intake.kinds import Asked
from tarea.intake.trees import given
from tarea.intake.walk import Walk

__all__ = ["HandIn", "Intake", "discover"]


@contextmanager
def discover(
    paths: Sequence[Path],
    asked: Asked,
    *,
    skip: Sequence[Path] = (),
    scripts: bool = False,
    notebooks: Sequence[str] = (),
) -> Iterator[Intake]:
    """List the class. A student's files are read by `HandIn.load`, inside the `with` block.

    With `scripts`, Python files are the submissions wherever there is no notebook or zip.
    `notebooks` are the files of an nbgrader assignment.
    """
    with ExitStack() as open_zips:
        walk = Walk(asked, open_zips, scripts, notebooks)
        walk.paths(given(paths, skip))
        yield walk.intake()
