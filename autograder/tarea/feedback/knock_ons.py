"""Trace an error back to the line at fault."""

from collections.abc import Collection

from tarealab.feedback.failure import Failure
from tarealab.feedback.mistakes import RAISED, STOPS
from tarealab.running.history import History
from tarealab.runtime.diagnosis import blamed


def at_its_source(history: History, failure: Failure, before: int | None = None) -> Failure:
    """Blame the line that gave a name its wrong value, if that value caused the failure."""
    for statement in reversed(history.statements[:before]) if failure.culprit else ():
        if failure.culprit and failure.culprit in statement.binds:
            return blamed(failure, failure.culprit, statement.position)
    return failure


def overwritten_at(history: History, name: str) -> tuple[int, int] | None:
    """The statement that made an answer blank again, if an earlier one had given it."""
    giving = [statement for statement in history.statements if name in statement.binds]
    return None if all(each.is_blank for each in giving[:-1]) else giving[-1].position


def stopped_work(history: History, name: str, questions: Collection[str]) -> Failure | None:
    """A statement that was making a value, above its last check, when it had to be stopped."""
    checks = [at for at, statement in enumerate(history.statements) if statement.checks == name]
    needed = {name}
    for at in reversed(range(checks[-1] if checks else len(history.statements))):
        statement, problem = history.statements[at], history.problems.get(at)
        if needed & (statement.binds | statement.mutates):
            if problem and problem.mistake.code in STOPS:
                return problem
            # What befell another answer is told under that one.
            needed = needed - statement.binds | statement.reads - ({*questions} - {name})
    return None


def cause_of(history: History, at: int) -> Failure | None:
    """The earlier problem that caused this statement's, if there is one."""
    problems, problem = history.problems, history.problems[at]
    if cause := history.why_missing(problem.missing, at):
        return cause
    earlier = [index for index in sorted(problems) if index < at]
    if problem.mistake.code != RAISED.code or not earlier:
        return None
    if twins := [index for index in earlier if problems[index].location == problem.location]:
        return problems[twins[0]]
    reads = set(history.statements[at].reads)
    for index in reversed(range(at)):
        statement = history.statements[index]
        if index in problems and reads & (statement.binds | statement.mutates):
            return problems[index]
        reads -= statement.binds
    return None
