"""Audit several assignments, and print what `tarea audit` finds."""

from collections.abc import Sequence

from click import echo, secho

from tarea.authoring.audit import QuestionAudit, audit, feedback_of, in_words
from tarea.authoring.judges import Judges
from tarea.authoring.personal import VALUES, audit_personal
from tarea.course.catalogue import Source
from tarea.course.compiling import read_assignment
from tarea.errors import TareaError


def audit_all(
    sources: Sequence[Source], only: Sequence[str], seeds: int, jobs: int, most: int, verbose: bool
) -> None:
    """Audit the questions in `only`, or else all, with at most `most` changes to each solution."""
    assignments = [read_assignment(source) for source in sources]
    if unknown := set(only).difference(*(assignment.tests for assignment in assignments)):
        raise TareaError(f"There is no question {min(unknown)!r}. See `tarea list`.")
    audits, broken = [], 0
    with Judges() as judges:
        for assignment in (each for each in assignments if not only or each.tests.keys() & only):
            judge = judges.of(assignment)
            echo(f"{assignment.source.name:28} right accepted   wrong caught   changes caught")
            for question in audit(assignment, judge, jobs, seeds, only, most):
                location = next(
                    t.cell.location for t in assignment.tasks if t.name == question.name
                )
                _print_question(question, location, verbose)
                audits.append(question)
            if assignment.bundle.outline.personal and not only:
                found = audit_personal(assignment, judge, jobs)
                broken += (failing := len(found.faults))
                echo(f"  The solution passes under {VALUES - failing} of {VALUES} personal values.")
                for line, why in sorted(found.faults.items()):
                    echo(f"    with {line}: {why}")
                same = ", ".join(found.same_for_all) or "none"
                echo(f"  Questions with the same answer for every student: {same}.")
    total = sum(len(question.answers) for question in audits)
    if faults := sum(len(question.faults) for question in audits):
        raise TareaError(f"{faults} of {total} answers were misjudged.")
    if broken:
        raise TareaError(f"The solution fails under {broken} personal values.")
    if total:
        echo(f"All {total} answers were judged as they should be.")
    if survivors := sum(len(question.survivors) for question in audits):
        echo(f"Changes that keep full marks: {survivors}. Test for those that are wrong.")


def _print_question(question: QuestionAudit, location: str, verbose: bool) -> None:
    right, wrong = ("{}/{}".format(*question.tally(kind)) for kind in (True, False))
    caught = f"{question.mutants - len(question.survivors)}/{question.mutants}"
    echo(f"  {question.name:26} {right:>14} {wrong:>14} {caught:>16}")
    for mutant in sorted(question.survivors, key=lambda mutant: (mutant.line, mutant.change)):
        secho(f"    keeps full marks: {location}, line {mutant.line}: {mutant.change}", fg="yellow")
    for answer in question.answers:
        result = question.results[answer]
        if answer in question.faults:
            secho(f"    {answer.location}: '{answer.title}' {question.faults[answer]}", fg="red")
        if verbose:
            echo(f"    {answer.title}: {result.score}")
            for case, feedback in feedback_of(result):
                echo(f"      {case}: {in_words(feedback)}")
    for answer in question.unexplained:
        secho(f"    told no cause: {answer.location}: '{answer.title}'", fg="yellow")
    if question.idle_cases and (question.answers or question.mutants):
        secho(f"    no wrong answer fails: {', '.join(question.idle_cases)}", fg="yellow")
