"""The commands that work on a graded class: report, export and late."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tarea.cli import times

if TYPE_CHECKING:
    from tarea.reports.summary import Summary

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
LANGUAGE = click.option(
    "--lang",
    type=click.Choice(["es", "en", "auto"]),
    help="Language of the pages. At first it is auto: that of each notebook.",
)


def conclude(summary: "Summary", lines: Iterable[str] | None = None) -> None:
    click.echo("\n".join(lines or summary.lines()))
    if summary.mark_problems or summary.unwritten:
        raise SystemExit(1)


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@LANGUAGE
@click.option(
    "--separator",
    type=click.Choice([",", ";"]),
    help="Write the sheets with this from now on. Excel in Spanish expects ';'.",
)
@click.option(
    "--forget", metavar="STUDENT", multiple=True, help="Take this student out of the class."
)
@click.option(
    "--reveal/--no-reveal",
    default=None,
    help="For after the deadline: show each student the simplest hidden test that they fail. "
    "The folder remembers it.",
)
def report(
    folder: Path,
    lang: str | None,
    separator: str | None,
    forget: tuple[str, ...],
    reveal: bool | None,
) -> None:
    """Merge marks.csv and overrides.csv into the grades and pages.

    Nothing is graded again, and the submissions are not needed.
    """
    from tarea.reports.publishing import report_class

    conclude(report_class(folder, language=lang, separator=separator, forget=forget, reveal=reveal))


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--canvas", type=_FILE, help="Canvas's gradebook CSV. Writes DIR/canvas.csv.")
@click.option("--moodle", type=_FILE, help="Moodle's grading worksheet. Writes DIR/moodle.csv.")
@click.option(
    "--column",
    metavar="NAME",
    help="The Canvas assignment: its title or its number. The folder remembers it.",
)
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
@click.option(
    "--feedback-only",
    is_flag=True,
    help="For practice work: return the feedback with no grade. It needs no marks or gradebook.",
)
@click.option(
    "--archive",
    is_flag=True,
    help="Write each student's printable record to DIR/archive. It needs no gradebook.",
)
def export(
    folder: Path,
    canvas: Path | None,
    moodle: Path | None,
    column: str | None,
    automatic_only: bool,
    match: tuple[str, ...],
    feedback_only: bool,
    archive: bool,
) -> None:
    """Fill in your Canvas gradebook or Moodle worksheet, ready to upload.

    It also writes canvas-feedback.zip or moodle-feedback.zip, which returns everyone's feedback
    in one upload.

    Grades are scaled to the assignment's maximum there. A student with unmarked written answers
    is left out, and so is anyone who cannot be matched for certain. All of them are listed.
    """
    from tarea.gradebooks.canvas import CanvasGradebook
    from tarea.gradebooks.exporting import export_class, export_feedback
    from tarea.gradebooks.moodle import MoodleWorksheet
    from tarea.reports.archive import archive_class

    gradebook: CanvasGradebook | MoodleWorksheet | None = None
    if canvas and not moodle:
        gradebook = CanvasGradebook(canvas, column)
    elif moodle and not canvas and not column:
        gradebook = MoodleWorksheet(moodle)
    elif canvas or moodle or not (feedback_only or archive):
        raise click.UsageError(
            "Give either --canvas FILE [--column NAME] or --moodle FILE. "
            "Only --feedback-only and --archive need neither."
        )
    if not all("=" in pair for pair in match):
        raise click.BadParameter("write it as STUDENT=ID.", param_hint="--match")
    pairs = [(student, row) for student, _, row in (pair.rpartition("=") for pair in match)]
    has_grades = True
    if feedback_only:
        click.echo("\n".join(export_feedback(folder, gradebook, pairs)))
    elif gradebook:
        lines, has_grades = export_class(folder, gradebook, pairs, automatic_only)
        click.echo("\n".join(lines))
    # The archive comes last, because Moodle's worksheet can change who is late.
    if archive:
        click.echo("\n".join(archive_class(folder)))
    if not has_grades:
        raise SystemExit(1)


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--due", metavar="TIME", type=times.read_time, help="'2031-03-02 14:00', or a day's end."
)
@click.option(
    "--zone",
    metavar="NAME",
    type=times.read_zone,
    help="Such as Europe/Madrid. At first, this machine's.",
)
@click.option(
    "--grace",
    "grace_minutes",
    metavar="MINUTES",
    type=click.IntRange(0, 10**6),
    help="Work that is no later than this is on time.",
)
@click.option(
    "--per-day", metavar="AMOUNT", type=times.read_amount, help="For each day or part of one."
)
@click.option(
    "--flat",
    metavar="AMOUNT",
    type=times.read_amount,
    help="Where only LATE is known, as with Canvas.",
)
@click.option(
    "--at-most", metavar="AMOUNT", type=times.read_amount, help="The most that anyone loses."
)
@click.option(
    "--extend",
    metavar="STUDENT=TIME",
    type=times.read_extension,
    multiple=True,
    help="A student's own due time. STUDENT=always excuses them, and STUDENT= forgets it.",
)
@click.option(
    "--handed-in",
    metavar="STUDENT=TIME",
    type=times.read_students_time,
    multiple=True,
    help="When a student handed in, if the download does not say. STUDENT= forgets it.",
)
@click.option("--off", is_flag=True, help="Drop the rule. Extensions and times are kept.")
def late(
    folder: Path,
    extend: Sequence[tuple[str, datetime | str | None]],
    handed_in: Sequence[tuple[str, datetime | None]],
    off: bool,
    **given: object,
) -> None:
    """Set or show the class's rule for late work.

    An AMOUNT is points, or a percentage of the assignment's: 0.5 or 10%. The folder remembers
    each option until it is given again. If Canvas has a late policy too, it may deduct again.
    """
    from tarea.reports.lateness import change_rule, describe

    dropped = dict.fromkeys(("due", "per_day", "flat", "at_most")) | {"grace_minutes": 0}
    fields = {name: value for name, value in given.items() if value is not None}
    changes = {**dropped, **fields} if off else fields
    rule, summary = change_rule(folder, changes, dict(extend), dict(handed_in))
    conclude(summary, describe(rule, summary))
