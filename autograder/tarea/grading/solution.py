"""What the judge learns from the solution: its loans, and which questions are choices."""

import pickle
from collections.abc import Sequence
from contextlib import suppress
from numbers import Integral
from typing import Any

import numpy as np

from tarea.execution.runs import Loan
from tarealab.feedback.questions import is_value
from tarealab.rpc import pickles
from tarealab.runtime import scripts
from tarealab.runtime.plain import TooLarge
from tarealab.testing.cases import Case

_LONGEST_LABEL = 40


def values_of(case: Case, solution: Sequence[str]) -> dict[str, Any]:
    """The solution's values for a question, as they are at its check. A function has none."""
    name = case.question
    if not (case.reference.module and is_value(case.signatures[name])):
        return {}
    made = scripts.solution_values(solution[: solution.index(f'grader.check("{name}")')])
    return {each: made[each] for each in (name, *case.rules.also) if each in made}


def loan_of(case: Case, values: dict[str, Any]) -> Loan:
    """A question's loan. `values` must come from the latest call to `values_of`."""
    pickled = None
    with suppress(TooLarge):
        pickled = pickles.pack(values, module="solution") if values else None
    generators = pickle.dumps(scripts.solution_generators()) if values else None
    return Loan([*values] or [case.question], case.reference.source, pickled, generators)


def has_few_options(value: Any) -> bool:
    """Whether three tries at it would be a guess: True or False, a single digit, or a label."""
    if isinstance(value, str):
        return len(value) <= _LONGEST_LABEL
    return isinstance(value, np.bool_) or (isinstance(value, Integral) and abs(int(value)) < 10)
