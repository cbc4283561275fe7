"""The commands that grade: grade and gradescope."""

import math
from contextlib import closing, suppress
from pathlib import Path

import click

from tarea.cli.classroom import FOLDER, LANGUAGE


def _requirement(text: str) -> str:
    """The value of --package. Click reports a ValueError as a bad option."""
    from packaging.requirements import Requirement

    if (asked := Requirement(text)).url:
        raise ValueError("give a package of PyPI's, such as networkx or numpy==1.26.4.")
    return str(asked)


def _points(pair: str) -> tuple[str, float]:
    name, _, points = pair.partition("=")
    with suppress(ValueError):
        if 0 <= (number := float(points.replace(",", "."))) < 1e6:
            return name.strip(), number
    raise ValueError("write it like question_4=2.")


@click.command()
@click.argument("name")
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "--out", metavar="DIR", type=click.Path(path_type=Path), help="By default, graded/NAME."
)
@click.option("--course", metavar="DIR", type=FOLDER, help="The course to grade with, from now on.")
@LANGUAGE
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(min=1),
    help="Submissions at a time. By default, one for each core.",
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 86400, min_open=True),
    help="Limit for one statement or one call, in place of the assignment's.",
)
@click.option(
    "--memory",
    metavar="MB",
    type=click.IntRange(64, 2**20),
    help="Limit for one submission, in place of the assignment's.",
)
@click.option(
    "--written",
    metavar="NAME=POINTS",
    multiple=True,
    type=_points,
    help="The points of an Otter zip's manual question, from now on. 0 leaves it out.",
)
@click.option(
    "--package",
    "packages",
    metavar="NAME[==VERSION]",
    multiple=True,
    type=_requirement,
    help="Add or pin a package for an Otter zip or an nbgrader assignment, from now on.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option(
    "--unconfined",
    is_flag=True,
    help="Run student code with your own access to files and network. Only if you trust it.",
)
def grade(
    name: str,
    paths: tuple[Path, ...],
    out: Path | None,
    course: Path | None,
    lang: str | None,
    jobs: int | None,
    timeout: float | None,
    memory: int | None,
    written: tuple[tuple[str, float], ...],
    packages: tuple[str, ...],
    scheduler: str | None,
    unconfined: bool,
) -> None:
    """Grade a class: notebooks, zips, folders or an LMS download.

    NAME is an assignment, the autograder zip of `otter assign` or `otter generate`, or an
    nbgrader assignment's folder, such as source/ps1.

    Writes grades.csv, report.html and a feedback page for each student, with marks.csv for the
    written answers and overrides.csv for changing a score. Run it again with late or new files:
    only what has changed is graded, and earlier students and marks are kept. The folder
    remembers its course, language, timeout, memory and packages.
    """
    from tarea.batch.grader import ClassGrader

    if timeout and math.isnan(timeout):
        raise click.BadParameter("it must be a number.", param_hint="--timeout")
    # --unconfined is never remembered, since the next files may come from someone less trusted.
    confined = not unconfined
    given = {"timeout": timeout, "memory_mb": memory, "confined": confined}
    grader: ClassGrader
    if name.lower().endswith(".zip") or _is_nbgraders(name):
        from tarea.batch.otter import load_otter_grader

        if course:
            raise click.UsageError("Otter's and nbgrader's assignments take no --course.")
        grader, out = load_otter_grader(Path(name), out, dict(written), packages, **given)
    elif packages:
        raise click.UsageError("List this assignment's `packages:` in its assignment.yml.")
    elif written:
        raise click.UsageError("--written is for an Otter zip. Give these points in the master.")
    else:
        from tarea.batch.course import load_course_grader

        out = out or Path("graded", name)
        grader = load_course_grader(name, out, course, **given)
    grader.jobs, grader.scheduler = jobs, scheduler
    grader.private += [*paths, out]
    try:
        with closing(grader):
            grader.warm_up(out)
            # These imports wait until now, so that the judge starts sooner.
            from tarea.batch.grading import grade_class
            from tarea.batch.progress import visible_progress

            summary = grade_class(grader, paths, out, language=lang, progress=visible_progress())
    except KeyboardInterrupt:
        click.echo("\nStopped. The results so far are kept: run it again to go on.", err=True)
        raise SystemExit(130) from None
    click.echo("\n".join(summary.lines()))
    if summary.errors or summary.unwritten:
        raise SystemExit(1)


@click.command()
@click.argument("root", type=FOLDER)
def gradescope(root: Path) -> None:
    """Grade ROOT/submission into ROOT/results, as the Gradescope zip does."""
    from tarea.gradescope.run import run

    run(root.resolve())


def _is_nbgraders(name: str) -> bool:
    """Whether NAME is an nbgrader folder: a path, or a folder here with nbgrader's notebooks."""
    if not Path(name).exists():
        return False
    from tarea.course.nbgrader_source import is_nbgraders

    return name == "source" or name != Path(name).name or is_nbgraders(Path(name))
