"""Trace an error back to the line at fault."""

from tarealab.diagnosis import blamed
from tarealab.failure import Failure
from tarealab.mistakes import RAISED
from tarealab.running.history import History


def at_its_source(history: History, failure: Failure, before: int | None = None) -> Failure:
    """If a name of the notebook's held the wrong thing, blame the line that gave it that."""
    for statement in reversed(history.statements[:before]) if failure.culprit else ():
        if failure.culprit and failure.culprit in statement.binds:
            return blamed(failure, failure.culprit, statement.position)
    return failure


def cause_of(history: History, at: int) -> Failure | None:
    """The earlier problem that this statement's follows from."""
    problems, problem = history.problems, history.problems[at]
    if cause := history.why_missing(problem.missing, at):
        return cause
    earlier = [index for index in sorted(problems) if index < at]
    if problem.mistake.code != RAISED.code or not earlier:
        return None
    if twins := [index for index in earlier if problems[index].place == problem.place]:
        return problems[twins[0]]
    reads = set(history.statements[at].reads)
    for index in reversed(range(at)):
        statement = history.statements[index]
        if index in problems and reads & (statement.binds | statement.mutates):
            return problems[index]
        reads -= statement.binds
    return None
