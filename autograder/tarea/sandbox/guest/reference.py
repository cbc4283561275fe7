"""In the lender's process: give a student's code the reference's results, and never its code."""

import operator
from collections.abc import Mapping
from types import MethodType
from typing import Any

from tarea.sandbox.guest.forms import as_arrays, form_of
from tarealab.calling import taking_files
from tarealab.crossing import parcels
from tarealab.crossing.objects import Objects, as_plain_data
from tarealab.crossing.values import Sender, receive
from tarealab.plain import Coded, Opaque
from tarealab.running.notebook import Notebook
from tarealab.running.ownership import is_own
from tarealab.scripts import copied

_OPERATIONS = {f.__name__: f for f in (len, str, repr, bool, isinstance, next, operator.getitem)}


class Reference:
    """Only what the master itself defines gets a handle, since a library's could lead anywhere."""

    def __init__(self, notebook: Notebook, questions: Mapping[str, Any]) -> None:
        self._notebook, self._questions = notebook, questions
        self._objects = Objects({}, {}, {}, lambda number, arguments: None)

    def perform(self, name: str, operation: str, arguments: Any) -> tuple[Any, Any]:
        """The result as it crosses, and its form."""
        args, kwargs = receive(arguments, self._held)
        answer = self._notebook.answers[name]
        match operation, args:
            case "answer", _:
                function = taking_files(answer)
                try:
                    result = function(*args, **kwargs)
                except (TypeError, AttributeError):
                    args, kwargs = as_arrays((args, kwargs))
                    result = function(*args, **kwargs)
            case "get", ():
                group, kept = (name, *self._questions[name]["also"]), self._notebook.kept
                values = {each: kept[each] for each in group if each in kept}
                result = copied(values) if name in kept else {name: answer}
            case "getattr", (owner, str(attribute)) if (
                _is_the_masters(owner) and attribute[0] != "_"
            ):
                result = getattr(owner, attribute)
            case "call", (function, *rest) if _is_the_masters(function):
                result = function(*rest, **kwargs)
            case "iter", (owner,):
                return self._objects.hold(iter(owner)), None
            case "data", (owner,):
                return Sender(as_plain_data).send(owner), None
            case _:
                result = _OPERATIONS[operation](*args)
        return Sender(self._other).send(result), form_of(result)

    def _held(self, coded: Coded) -> Any:
        return self._objects.held(coded.parts) if coded.kind == "handle" else Opaque("object")

    def _other(self, value: Any, sender: Sender, depth: int) -> Any:
        if _is_the_masters(value):
            return self._objects.hold(value)
        return parcels.pack(value) or as_plain_data(value, sender, depth)


def _is_the_masters(value: Any) -> bool:
    owner = value.__self__ if isinstance(value, MethodType) else value
    return (
        is_own(value)
        or (owner if isinstance(owner, type) else type(owner)).__module__ == "__main__"
    )
