"""Make the rule's second run, for the answers that it could help."""

from collections.abc import Collection, Mapping
from contextlib import closing
from dataclasses import replace

from tarea.execution.runs import Loan, Run
from tarea.judging.planner import Planner
from tarealab import rule


def give_second_looks(
    first: Run,
    grades: Mapping[str, rule.Grade],
    questions: rule.Questions,
    loans: Mapping[str, Loan],
    untouched: Collection[str],
) -> None:
    """Make the second run, if it could change a grade. Starter code that is `untouched` cannot."""
    history, wrong = first.history, {name for name in grades if not grades[name].best.passed}
    if not wrong:
        return
    planner = Planner(history, questions)
    wrong_helpers = {name: [q for q in planner.uses(name) if q in wrong] for name in grades}
    needs = {
        name: planner.needs(name, wrong, first.program.has_modules)
        for name in grades
        if name not in untouched and rule.gets_a_second_look(grades[name], wrong_helpers[name])
    }
    plan = planner.plan(needs)
    # A statement that hung or died may have done so in an answer that is now lent.
    lent = {step.question for step in plan if step.lends}
    left_out = {
        at: why
        for at, why in first.left_out.items()
        if lent.isdisjoint(history.closure(history.statements[at].reads))
    }
    loans = {name: replace(loans[name], is_wrong=name in wrong) for name in lent}
    with closing(Run(first.program, left_out, loans)) as second:
        looks = rule.second_run(second, questions, plan)
    for name, look in looks.items():
        look.lent = wrong_helpers[name] or needs[name]
        grades[name].best = rule.counts(grades[name], look, wrong_helpers[name])
