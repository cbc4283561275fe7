"""grade."""

from pathlib import Path

import click

from tarea.cli.classroom import FOLDER, LANGUAGE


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
    help="Limit for one statement or one call. At first, 30.",
)
@click.option(
    "--memory",
    metavar="MB",
    type=click.IntRange(64, 2**20),
    help="Limit for one submission. At first, 2048.",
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
    scheduler: str | None,
    unconfined: bool,
) -> None:
    """Grade a class: notebooks, zips, folders or an LMS download.

    Writes grades.csv, report.html and a feedback page for each student, with marks.csv for the
    written answers and overrides.csv for changing a score. Run it again with late or new files:
    only what has changed is graded, and earlier students and marks are kept. The folder
    remembers its course, language, timeout and memory.
    """
    from tarea.batch.examiner import recall
    from tarea.batch.grading import grade_class
    from tarea.batch.progress import show_progress

    if timeout != timeout:
        raise click.BadParameter("it must be a number.", param_hint="--timeout")
    out = out or Path("graded", name)
    # Never remembered, since the next files may come from someone less trusted.
    confined = not unconfined
    examiner = recall(name, out, course, timeout=timeout, memory_mb=memory, confined=confined)
    examiner.jobs, examiner.scheduler = jobs, scheduler
    try:
        with show_progress() as progress:
            summary = grade_class(examiner, paths, out, language=lang, progress=progress)
    except KeyboardInterrupt:
        click.echo("\nStopped. The results so far are kept: run it again to go on.", err=True)
        raise SystemExit(130) from None
    click.echo("\n".join(summary.lines()))
    if summary.errors or summary.unwritten:
        raise SystemExit(1)
