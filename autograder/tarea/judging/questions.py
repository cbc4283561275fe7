"""A notebook's questions, from its first run to their verdicts.

The notebook runs once, to its end, and that shared run settles every question that passes there.
Each of the rest is then searched for its best attempt, in order and on a budget of its own.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing

from tarea.judging.budget import PATIENCE, Budget
from tarea.judging.carrying import carry_out
from tarea.judging.history import History
from tarea.judging.runs import Attempt, Notes, Start
from tarea.judging.search import Search
from tarea.judging.sitting import Sitting
from tarea.judging.verdicts import Verdict
from tarea.records import Effort
from tarealab.cases import Case
from tarealab.questions import is_function


def reach_verdicts(
    start: Start,
    cases: Mapping[str, Sequence[Case]],
    timeout: Callable[[int], float],
    effort: Effort = "all",
) -> tuple[dict[str, Verdict], History]:
    """Each question's verdict, and what the notebook's statements did.

    `timeout(n)` is the limit for one statement or call, if `n` of them must still fit in.
    """
    notes = Notes()
    run, history = carry_out(start, Attempt(), Budget(timeout(16)), History(), notes, cases)
    whole = Attempt(left_out=frozenset(history.left_out))
    searches = {name: Search(start, history, whole, cases[name], effort) for name in cases}
    with closing(Sitting(start, whole, history, notes, run)) as shared:
        budgets = {name: Budget(timeout(2 * len(cases))) for name in cases}
        # A public case shows the student's own messages, so it never follows a hidden input.
        for case in sorted(itertools.chain(*cases.values()), key=lambda case: case.hidden):
            search = searches[case.question]
            failing = {name for name in cases if not searches[name].shared.passed}
            # One that will be lent a helper goes no further with its own.
            if shared.run and not (case.question in failing and search.helpers(failing) & failing):
                search.share(shared, case, budgets[case.question])
    verdicts: dict[str, Verdict] = {}
    for name, search in searches.items():
        # A value that passed with a loan comes out right again with the same loan.
        helped = {
            q for q in verdicts if verdicts[q].lent and is_function(cases[q][0].signatures[q])
        }
        wrong = helped | {other for other, verdict in verdicts.items() if not verdict.passed}
        waiting = sum(not searches[other].is_settled for other in cases if other not in verdicts)
        verdicts[name] = search.best(wrong, Budget(timeout((PATIENCE + 1) * max(waiting, 1))))
    return verdicts, history
