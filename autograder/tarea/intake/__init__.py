"""Who handed in what: loose files, folders, and Canvas, Moodle and Gradescope downloads."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tarea.intake.hand_ins import HandIn, Intake
from tarea.intake.kinds import Asked
from tarea.intake.search import Search
from tarea.intake.trees import given

__all__ = ["HandIn", "Intake", "discover"]


@contextmanager
def discover(paths: Sequence[Path], asked: Asked, *, skip: Sequence[Path] = ()) -> Iterator[Intake]:
    """List the class. A student's files are read by `HandIn.load`, inside the `with` block."""
    with ExitStack() as open_zips:
        search = Search(asked, open_zips)
        search.paths(given(paths, skip))
        yield search.intake()
