"""build, audit, new, edit, list and pins."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tarea.course.catalogue import PINS, find_course, shipped_course
from tarea.errors import TareaError
from tarea.grading.capacity import default_jobs

if TYPE_CHECKING:
    from tarea.authoring.audit import QuestionAudit
    from tarea.authoring.personal import PersonalAudit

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
    from tarea.authoring.audit import audit as audit_assignment
    from tarea.authoring.judges import Judges
    from tarea.authoring.personal import audit_personal
    from tarea.course.compiling import read_assignment

    assignments = [read_assignment(source) for source in find_course().sources(names)]
    if unknown := set(questions).difference(*(assignment.tests for assignment in assignments)):
        raise TareaError(f"There is no question {min(unknown)!r}. See `tarea list`.")
    audits, broken = [], 0
    with Judges() as judges:
        for assignment in assignments:
            if questions and not assignment.tests.keys() & set(questions):
                continue
            judge = judges.of(assignment)
            click.echo(
                f"{assignment.source.name:28} right accepted   wrong caught   changes caught"
            )
            for question in audit_assignment(assignment, judge, jobs, seeds, questions, changes):
                place = next(t.cell.place for t in assignment.tasks if t.name == question.name)
                _print_audit(question, place, verbose)
                audits.append(question)
            if assignment.bundle.outline.personal and not questions:
                broken += _print_personal(audit_personal(assignment, judge, jobs))
    total = sum(len(question.answers) for question in audits)
    if faults := sum(len(question.faults) for question in audits):
        raise TareaError(f"{faults} of {total} answers were misjudged.")
    if broken:
        raise TareaError(f"The solution fails under {broken} personal values.")
    if total:
        click.echo(f"All {total} answers were judged as they should be.")
    if survivors := sum(len(question.survivors) for question in audits):
        click.echo(f"Changes that keep full marks: {survivors}. Test for those that are wrong.")


def _print_personal(found: "PersonalAudit") -> int:
    """Returns how many values break the solution."""
    from tarea.authoring.personal import VALUES

    click.echo(f"  The solution passes under {VALUES - len(found.faults)} of {VALUES} values.")
    for line, why in sorted(found.faults.items()):
        click.echo(f"    with {line}: {why}")
    click.echo(f"  The same answer for every student: {', '.join(found.same_for_all) or 'none'}.")
    return len(found.faults)


def _print_audit(question: "QuestionAudit", place: str, verbose: bool) -> None:
    from tarea.authoring.audit import feedback_of, in_words

    right, wrong = ("{}/{}".format(*question.tally(kind)) for kind in (True, False))
    caught = f"{question.mutants - len(question.survivors)}/{question.mutants}"
    click.echo(f"  {question.name:26} {right:>14} {wrong:>14} {caught:>16}")
    for mutant in sorted(question.survivors, key=lambda mutant: (mutant.line, mutant.change)):
        click.secho(
            f"    keeps full marks: {place}, line {mutant.line}: {mutant.change}", fg="yellow"
        )
    for answer in question.answers:
        result = question.results[answer]
        if answer in question.faults:
            click.secho(f"    {answer.place}: '{answer.title}' {question.faults[answer]}", fg="red")
        if verbose:
            click.echo(f"    {answer.title}: {result.score}")
            for case, feedback in feedback_of(result):
                click.echo(f"      {case}: {in_words(feedback)}")
    for answer in question.unexplained:
        click.secho(f"    told no cause: {answer.place}: '{answer.title}'", fg="yellow")
    if question.idle_cases and (question.answers or question.mutants):
        click.secho(f"    no wrong answer fails: {', '.join(question.idle_cases)}", fg="yellow")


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
    from tarea.course.compiling import compile_assignment
    from tarea.course.slips import Faults
    from tarealab.feedback.text import say

    course, faults = find_course(), Faults()
    for source in course.sources(dict.fromkeys(course.names() + shipped_course().names())):
        outline = None
        with faults.noting():
            outline = compile_assignment(source).outline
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
