"""gradescope."""

from pathlib import Path

import click


@click.command()
@click.argument("root", type=click.Path(exists=True, file_okay=False, path_type=Path))
def gradescope(root: Path) -> None:
    """Grade ROOT/submission into ROOT/results, as the Gradescope zip does."""
    from tarea.gradescope.run import run

    run(root.resolve())
