"""The author's commands: build, audit, new, edit, list and pins."""

from pathlib import Path

import click

from tarea.course.catalogue import PINS, find_course, shipped_course
from tarea.errors import TareaError
from tarea.grading.capacity import default_jobs

_COLAB = "https://raw.githubusercontent.com/googlecolab/backend-info/main/pip-freeze.txt"
_LANGUAGE = click.Choice(["es", "en"])


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--lang", type=_LANGUAGE, help="Build one language only.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="dist")
@click.option(
    "--notebooks",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write the notebooks and public tests, unzipped, to this folder.",
)
@click.option(
    "--solutions", is_flag=True, help="Also write the solutions, run, as a notebook and a page."
)
def build(
    names: tuple[str, ...], lang: str | None, out: Path, notebooks: Path | None, solutions: bool
) -> None:
    """Write the student zips and the Gradescope zips, to dist/ by default."""
    from tarea.authoring.build import build_all, write_readable_copies

    sources = find_course().sources(names)
    for path in build_all(sources, lang, out, solutions):
        click.echo(path)
    if notebooks:
        write_readable_copies(sources, notebooks)


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--question", "questions", multiple=True, help="Audit only this one.")
@click.option("--seeds", type=click.IntRange(1), default=1, help="Repeat under this many seeds.")
@click.option("--jobs", type=click.IntRange(1), default=default_jobs, help="Default: all cores.")
@click.option(
    "--changes",
    type=click.IntRange(0),
    default=20,
    show_default=True,
    help="Small changes to try on each solution.",
)
@click.option("--verbose", is_flag=True, help="Print the feedback that each answer gets.")
def audit(
    names: tuple[str, ...],
    questions: tuple[str, ...],
    seeds: int,
    jobs: int,
    changes: int,
    verbose: bool,
) -> None:
    """Test the tests: on the known right and wrong answers, and on small changes to the solution.

    It fails if a known answer is misjudged, or if a personal value breaks the solution.
    """
    from tarea.authoring.audit_report import audit_all

    audit_all(find_course().sources(names), questions, seeds, jobs, changes, verbose)


@click.command()
@click.argument("name")
@click.option("--lang", type=_LANGUAGE, help="Write it in one language only.")
@click.option(
    "--from", "model", metavar="LESSON", help="Copy this assignment, such as a shipped one."
)
def new(name: str, lang: str | None, model: str | None) -> None:
    """Start an assignment of your own, in solutions/NAME of the current folder."""
    from tarea.authoring.new import create

    if lang and model:
        raise click.UsageError("A copy keeps its languages. Change them in its assignment.yml.")
    source = find_course().source(model) if model else None
    folder = create(Path.cwd(), name, [lang] if lang else ["es", "en"], source)
    click.echo(f"Wrote {folder.relative_to(Path.cwd())}. Next:")
    click.echo(f"  tarea edit {name}\n  tarea audit {name}\n  tarea build {name}")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("name")
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def edit(name: str, options: tuple[str, ...]) -> None:
    """Open an assignment's master in JupyterLab, where all its cells run, tests included.

    OPTIONS go to JupyterLab, such as --no-browser.
    """
    from tarea.authoring import editing

    raise SystemExit(editing.edit(find_course().source(name), options))


@click.command(name="list")
def list_assignments() -> None:
    """Show the assignments, with their questions and points."""
    from tarea.course.compiling import read_assignment
    from tarea.course.faults import Faults
    from tarealab.feedback.text import say

    course, faults = find_course(), Faults()
    for source in course.sources(dict.fromkeys(course.names() + shipped_course().names())):
        outline = None
        with faults.noting():
            outline = read_assignment(source).bundle.outline
        if outline is None:
            continue
        click.secho(f"{outline.name}: {say(outline.title, 'en')}", bold=True, nl=False)
        written = sum(question.points for question in outline.written)
        languages = ", ".join(outline.languages)
        shipped = "" if source.course_root == course.root else "; shipped"
        click.echo(
            f" ({outline.points:g} automatic + {written:g} written points; {languages}{shipped})"
        )
        for question in outline.questions:
            click.echo(f"  {question.points:5g}  {question.signature}{' (bonus)' * question.bonus}")
        for prose in outline.written:
            click.echo(f"  {prose.points:5g}  {prose.name} (written)")
    faults.raise_if_any()


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--colab",
    "freeze",
    is_flag=False,
    flag_value=_COLAB,
    metavar="[FILE]",
    help="First move the course's pins.txt to Colab's published list, or to a saved copy of it.",
)
def pins(names: tuple[str, ...], freeze: str | None) -> None:
    """Show the Python and libraries of the course, or of the assignments named."""
    from tarea.course.pins import course_pins, pins_of
    from tarea.environment.colab import refreshed

    course = find_course()
    shown = course_pins(course.pins_file)
    if freeze:
        if course.root.resolve() != Path.cwd():
            raise TareaError("Run it in your course's folder, the one that holds solutions/.")
        before, shown = shown, refreshed(shown, freeze)
        Path(PINS).write_bytes(shown.text.encode())
        again = "It is unchanged." if shown == before else "Run `tarea audit`, and build again."
        click.echo(f"Wrote {PINS}. {again}")
    each = {name: pins_of(course.source(name)) for name in names} or {str(course.pins_file): shown}
    for title, pinned in each.items():
        click.secho(f"{title}: Python {pinned.python}", bold=True)
        click.echo("\n".join(f"  {line}" for line in (*pinned.indexes, *pinned.libraries)))
