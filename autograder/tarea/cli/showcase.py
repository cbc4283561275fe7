"""demo and benchmark."""

from pathlib import Path

import click

from tarea.course.catalogue import find_course
from tarea.grading.capacity import default_jobs


@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="tarea-demo")
def demo(out: Path) -> None:
    """Build two assignments and grade a synthetic class, in tarea-demo/ by default."""
    from tarea.showcase.demo import demo

    demo(out)


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--count", type=click.IntRange(1), default=200, show_default=True, help="Class size.")
@click.option("--jobs", type=click.IntRange(1), default=default_jobs, help="Default: all cores.")
@click.option(
    "--otter-sample",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    help="How many of them Otter grades.",
)
@click.option("--scaling", is_flag=True, help="Also time one job, and ten times the class.")
def benchmark(
    names: tuple[str, ...], count: int, jobs: int, otter_sample: int, scaling: bool
) -> None:
    """Time `tarea grade` against stock `otter run` on a synthetic class."""
    from tarea.showcase.benchmark import benchmark

    for source in find_course().sources(names):
        for line in benchmark(source, count, jobs, otter_sample, scaling):
            click.echo(line)
