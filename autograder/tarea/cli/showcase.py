"""demo and benchmark."""

import itertools
from pathlib import Path
from typing import Any

import click

from tarea.course.catalogue import Course, find_course, shipped_course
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
    default=6,
    show_default=True,
    help="How many of each class Otter grades.",
)
@click.option("--scaling", is_flag=True, help="Also time one job, and ten times the class.")
@click.option(
    "--examples",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="For an Otter zip: the notebooks that its class repeats.",
)
@click.option(
    "--seeds", type=click.IntRange(1), default=3, show_default=True, help="Classes to time."
)
@click.option("--interfaces", is_flag=True, help="Also time build, audit and a student's notebook.")
@click.option("--tail", is_flag=True, help="Also time classes whose right helpers may be slow.")
def benchmark(names: tuple[str, ...], examples: Path | None, **options: Any) -> None:
    """Time `tarea grade` against stock `otter run` on a synthetic class.

    NAME is an assignment, an Otter zip, or `otter` for three synthetic Otter zips. `churn` is a
    homework that does seconds of its own work, and `readings` one with 200 MB of data.
    """
    from tarea.showcase.benchmark import benchmark
    from tarea.showcase.otter_benchmark import benchmark_zip
    from tarea.showcase.otter_class import KINDS
    from tarea.showcase.race import Plan

    course, plan = find_course(), Plan(**options)
    homeworks = Course(shipped_course().root / "benchmarks")
    for name in names or [*course.names(), *homeworks.names(), "otter"]:
        if name.lower().endswith(".zip"):
            if examples is None:
                raise click.UsageError("Give --examples DIR, with some notebooks that answer it.")
            runs = [benchmark_zip(name, examples, plan)]
        elif name == "otter" and name not in course.names():
            runs = [benchmark_zip(kind, None, plan) for kind in KINDS]
        else:
            is_homework = name in homeworks.names() and name not in course.names()
            runs = [benchmark((homeworks if is_homework else course).source(name), plan)]
        for line in itertools.chain(*runs):
            click.echo(line)
