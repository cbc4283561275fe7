"""Which earlier answers may be lent to a question."""

import itertools
from collections.abc import Iterator, Sequence

from tarea.judging.history import History
from tarea.records import Imprint
from tarealab.cases import Case

# With more helpers than this, they are mixed only one at a time.
_MOST_MIXED = 3


def helpers_of(
    cases: Sequence[Case],
    history: History,
    imprints: Sequence[Imprint],
    by_accident: bool,
    wrong: set[str],
) -> frozenset[str]:
    """The earlier questions that it may depend on. Too many only cost time. Never its own."""
    name, questions = cases[0].question, list(cases[0].signatures)
    found = {other for imprint in imprints for other in imprint.answers}
    found.update(*(wrong.intersection(case.takes) for case in cases if history.is_answered(name)))
    # A value, or the lack of one, may come from any statement that uses a helper.
    indirectly = by_accident or any(imprint.reads_data for imprint in imprints)
    for statement in history.statements:
        defines_another = statement.idle and not set(statement.binds).isdisjoint(questions)
        if name in statement.binds or (indirectly and not defines_another):
            found.update(statement.mentions)
    found.difference_update(cases[0].rules.unlent)
    # A case that takes only other functions would be passed by the reference's.
    found.difference_update(*(case.takes for case in cases if name not in case.takes))
    return frozenset(found.intersection(questions[: questions.index(name)]))


def mixes(helpers: frozenset[str]) -> Iterator[frozenset[str]]:
    """For an answer that needs one helper of the student's own, and another lent."""
    for size in range(1, len(helpers) if len(helpers) <= _MOST_MIXED else 2):
        yield from map(frozenset, itertools.combinations(sorted(helpers), size))
