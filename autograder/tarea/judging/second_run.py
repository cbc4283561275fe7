"""Make the rule's second run, for the answers that it could help."""

from collections.abc import Collection, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import takewhile

from tarea.execution.runs import ConfinedRun, Loan
from tarea.judging.planner import Planner
from tarealab.grading import rule


def give_second_looks(
    first: ConfinedRun,
    grades: Mapping[str, rule.Grade],
    questions: rule.Questions,
    loans: Mapping[str, Loan],
    hopeless: Collection[str],
) -> None:
    """Make the second run, if it could change the grade of an answer that is not `hopeless`."""
    history, wrong = first.history, {name for name in grades if not grades[name].best.passed}
    if not wrong:
        return
    planner = Planner(history, questions)
    wrong_helpers = {name: [q for q in planner.uses(name) if q in wrong] for name in grades}
    misled = {name for name in grades if wrong_helpers[name]}
    # A wrong answer is the likelier cause of a failure than the form of a right value, on which
    # the student's later code may rely.
    sound = planner.values - wrong - misled
    needs = {}
    for name, grade in grades.items():
        if name not in hopeless and rule.gets_a_second_look(grade, wrong_helpers[name]):
            found = planner.needs(name, wrong, first.program.has_modules)
            found += [q for q in _draws_after(name, loans) if q in wrong and q not in found]
            needs[name] = [q for q in found if not (name in misled and q in sound)]
    plan = planner.plan(needs, misled)
    # A statement that hung or died may have done so in an answer that is now lent.
    lent = {step.question for step in plan if step.lends}
    left_out = {
        at: why
        for at, why in first.left_out.items()
        if lent.isdisjoint(history.closure(history.statements[at].reads))
    }
    loans = {name: replace(loans[name], is_wrong=name in wrong) for name in lent}
    with closing(ConfinedRun(first.program, left_out, loans)) as second:
        looks = rule.second_run(second, questions, plan)
    for name in filter(looks.__contains__, questions):
        look, grade = looks[name], grades[name]
        look.lent = [q for q in needs[name] if q in wrong and not grades[q].best.passed]
        grade.best = rule.counts(grade, look, wrong_helpers[name])
        look.conceal(grade.shown)


def _draws_after(name: str, loans: Mapping[str, Loan]) -> list[str]:
    """The earlier values after which the solution draws random numbers, on its way to this one."""
    earlier = takewhile(lambda each: each != name, loans)
    own = loans[name].generators
    return [each for each in earlier if own and loans[each].generators not in (None, own)]
