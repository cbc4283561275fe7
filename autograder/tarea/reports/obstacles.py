"""Warnings about what stopped many notebooks and staff can remove: a limit, a package or a file."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tarea.records import Feedback, Result
from tarealab.feedback.text import Text, say

# An obstacle gets a warning if it stopped this share of the class, and at least two students.
_MANY = 1 / 4

_ADVICE = {
    "time": Text(
        es="{count} de {size} entregas superan el límite de tiempo. Si el trabajo que pides tarda "
        "tanto, corrige de nuevo con un `--timeout` mayor.",
        en="{count} of {size} submissions were stopped by the time limit. If the work that you ask "
        "for takes that long, grade again with a larger `--timeout`.",
    ),
    "memory": Text(
        es="{count} de {size} entregas superan el límite de memoria. Si el trabajo que pides "
        "necesita tanta, corrige de nuevo con un `--memory` mayor.",
        en="{count} of {size} submissions were stopped by the memory limit. If the work that you "
        "ask for needs that much, grade again with a larger `--memory`.",
    ),
    "package": Text(
        es="{count} de {size} entregas necesitan el paquete `{name}`, que el corrector no tiene. "
        "Añádelo a `packages:` en assignment.yml y corrige de nuevo. Para Otter o nbgrader, añade "
        "`--package {name}`, o el nombre que tenga en PyPI.",
        en="{count} of {size} submissions need the package `{name}`, which the grader lacks. Add "
        "it to `packages:` in assignment.yml and grade again. For Otter or nbgrader, add "
        "`--package {name}`, or the name that it has on PyPI.",
    ),
    "file": Text(
        es="{count} de {size} entregas leen el archivo `{name}`, que el corrector no tiene. "
        "Añádelo a `data:` en assignment.yml, a files/ en un zip de Otter o a la carpeta de la "
        "tarea de nbgrader, y corrige de nuevo.",
        en="{count} of {size} submissions read the file `{name}`, which the grader lacks. Add it "
        "to `data:` in assignment.yml, an Otter zip's files/ or the nbgrader assignment's "
        "folder, and grade again.",
    ),
    "network": Text(
        es="{count} de {size} entregas necesitan internet, y el corrector no tiene red. Entrega "
        "los datos como archivos de la tarea.",
        en="{count} of {size} submissions need the internet, and the grader has no network. Hand "
        "the data out as files of the assignment.",
    ),
}
_KINDS = dict.fromkeys(("timeout", "out_of_time", "skipped"), "time")
_KINDS |= {"memory": "memory", "no_network": "network"}
# These patterns match the messages of Python and the libraries for what is missing.
_MISSING = {
    "package": re.compile(r"No module named '(\w{1,60})|optional dependency '([\w-]{1,60})"),
    "file": re.compile(
        r"No such file or directory: '(?:[^'\n]*[/\\])?([^'`/\\\n]{1,80})'"
        r"|FileNotFoundError: (?:\S*/)?([^\s`/]{1,80}) not found"
    ),
}


class Obstacle(NamedTuple):
    kind: str
    # The package or the file, as a student's code named it.
    name: str = ""


def obstacle_in(feedback: Feedback) -> Obstacle | None:
    # An Otter zip's hidden case tells students nothing, so its cause is in the staff's fields.
    if kind := _KINDS.get(feedback.stopped_by or feedback.code):
        return Obstacle(kind)
    said = f"{say(feedback.detail or feedback.withheld or '', 'en')}\n{feedback.output or ''}"
    for kind, pattern in _MISSING.items():
        if found := pattern.search(said):
            return Obstacle(kind, found[1] or found[2])
    return None


def obstacles_met(result: Result) -> list[Obstacle]:
    """The obstacles that a submission met. There are none if it lost no points."""
    failed = [case.feedback for q in result.questions for case in q.cases if case.feedback]
    met = map(obstacle_in, [*failed, *result.problems] if failed else [])
    return sorted(set(filter(None, met)))


def warnings(students: Sequence[Iterable[Obstacle]]) -> list[Text]:
    """A warning for each obstacle that many of these students met, the commonest first."""
    counts, size = Counter(each for met in students for each in met), len(students)
    return [
        _ADVICE[kind].format(count=count, size=size, name=name)
        for (kind, name), count in counts.most_common()
        if count >= max(_MANY * size, min(2, size))
    ]
