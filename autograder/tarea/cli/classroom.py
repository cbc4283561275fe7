"""The commands that work on a class: grade, report and export."""

from pathlib import Path

import click

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_LANGUAGE = click.option(
    "--lang",
    type=click.Choice(["es", "en", "auto"]),
    help="Language of the pages. At first it is auto: that of each notebook.",
)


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
@click.option(
    "--course", metavar="DIR", type=_FOLDER, help="The course to grade with, from now on."
)
@_LANGUAGE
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


@click.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
@_LANGUAGE
@click.option(
    "--separator",
    type=click.Choice([",", ";"]),
    help="Write the sheets with this from now on. Excel in Spanish expects ';'.",
)
@click.option(
    "--forget", metavar="STUDENT", multiple=True, help="Take this student out of the class."
)
def report(folder: Path, lang: str | None, separator: str | None, forget: tuple[str, ...]) -> None:
    """Merge marks.csv and overrides.csv into the grades and pages.

    Nothing is graded again, and the submissions are not needed.
    """
    from tarea.reports.publishing import report_class

    summary = report_class(folder, language=lang, separator=separator, forget=forget)
    click.echo("\n".join(summary.lines()))
    if summary.mark_problems or summary.unwritten:
        raise SystemExit(1)


@click.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
@click.option("--canvas", type=_FILE, help="Canvas's gradebook CSV. Writes DIR/canvas.csv.")
@click.option("--moodle", type=_FILE, help="Moodle's grading worksheet. Writes DIR/moodle.csv.")
@click.option("--column", metavar="NAME", help="The Canvas assignment: its title or its number.")
@click.option(
    "--automatic-only",
    is_flag=True,
    help="Leave the written questions out, and scale the automatic score alone.",
)
@click.option(
    "--match",
    metavar="STUDENT=ID",
    multiple=True,
    help="Give a student of grades.csv the row with this ID, login or email. Repeat for a group. "
    "The folder remembers it, and STUDENT= forgets it.",
)
def export(
    folder: Path,
    canvas: Path | None,
    moodle: Path | None,
    column: str | None,
    automatic_only: bool,
    match: tuple[str, ...],
) -> None:
    """Fill in your Canvas gradebook or Moodle worksheet, ready to upload.

    Grades are scaled to the assignment's maximum there. A student with unmarked written answers
    is left out, and so is anyone who cannot be matched for certain. All of them are listed.
    """
    from tarea.gradebooks.canvas import CanvasGradebook
    from tarea.gradebooks.exporting import export_class
    from tarea.gradebooks.moodle import MoodleWorksheet

    gradebook: CanvasGradebook | MoodleWorksheet
    if canvas and not moodle:
        gradebook = CanvasGradebook(canvas, column)
    elif moodle and not canvas and not column:
        gradebook = MoodleWorksheet(moodle)
    else:
        raise click.UsageError("Give either --canvas FILE [--column NAME] or --moodle FILE.")
    if not all("=" in pair for pair in match):
        raise click.BadParameter("write it as STUDENT=ID.", param_hint="--match")
    pairs = [(student, row) for student, _, row in (pair.rpartition("=") for pair in match)]
    outcome = export_class(folder, gradebook, automatic_only=automatic_only, matches=pairs)
    click.echo("\n".join(outcome.lines()))
    if not outcome.grades:
        raise SystemExit(1)
