"""The commands that show the kit on synthetic classes: demo and benchmark."""

import importlib.util
import itertools
from functools import partial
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
    "--sample",
    "--otter-sample",
    type=click.IntRange(0),
    default=6,
    show_default=True,
    help="How many of each class the other tool grades.",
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
    """Time `tarea grade` against stock `otter run` or `nbgrader autograde` on a synthetic class.

    NAME is an assignment, an Otter zip, or `otter` or `nbgrader` for a light and a heavy synthetic
    assignment of that tool's. `churn` is a homework that does seconds of its own work, and
    `readings` one with 200 MB of data.
    """
    from tarea.showcase import otter_class
    from tarea.showcase.benchmark import benchmark
    from tarea.showcase.race import Plan, race_a_tool

    course, plan = find_course(), Plan(**options)
    homeworks = Course(shipped_course().root / "benchmarks")
    tools = {"otter": otter_class.write_otter_class, "nbgrader": otter_class.write_nbgrader_class}
    for name in names or [*course.names(), *homeworks.names(), *tools]:
        if name.lower().endswith(".zip"):
            if examples is None:
                raise click.UsageError("Give --examples DIR, with some notebooks that answer it.")
            copies = partial(otter_class.write_copies, Path(name), examples)
            runs = [race_a_tool(name, copies, plan)]
        elif name == "nbgrader" and not importlib.util.find_spec("nbgrader"):
            runs = [iter(["nbgrader: not timed. That needs `pip install nbgrader`."])]
        elif name in tools and name not in course.names():
            runs = [
                race_a_tool(f"{name}, {weight}", partial(tools[name], work), plan)
                for weight, work in otter_class.WORKLOADS.items()
            ]
        else:
            is_homework = name in homeworks.names() and name not in course.names()
            runs = [benchmark((homeworks if is_homework else course).source(name), plan)]
        for line in itertools.chain(*runs):
            click.echo(line)
