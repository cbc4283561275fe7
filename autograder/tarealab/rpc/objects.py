"""Where an answer lives: hold the objects that a test has handles on, and do what it asks."""

from __future__ import annotations

import io
import operator
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from tarealab.rpc import pickles
from tarealab.rpc.axes import read_axes
from tarealab.rpc.handles import ARITHMETIC, ORDER
from tarealab.rpc.spying import spying
from tarealab.rpc.values import Encoder, decode
from tarealab.runtime import forbidding
from tarealab.runtime.calling import accepts, quietly
from tarealab.runtime.plain import Tagged, as_builtin, plain
from tarealab.runtime.scripts import copied

_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("getitem", "setitem", *ARITHMETIC, *ORDER)},
    **{f.__name__: f for f in (getattr, setattr, len, iter, next, str, repr, isinstance)},
    "bool": bool,
    "state": lambda value: (type(value).__qualname__, object.__getstate__(value)),
    "call": lambda function, /, *args, **kwargs: function(*args, **kwargs),
    "drawn": read_axes,
    # A name's value, the data that an object holds, and two things that the latest call left.
    **dict.fromkeys(("get", "data", "argument", "printed"), lambda value: value),
}
_MOST_ANCESTORS = 12
_MOST_PRINTED = 100_000


class OtherParameters(Exception):
    """The function cannot take the arguments of the call."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(_MOST_PRINTED - self.tell(), 0)])
        return len(text)


def by_key(args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[int | str, Any]:
    """A call's arguments, each under its position or its keyword."""
    return dict([*enumerate(args), *kwargs.items()])


class Objects:
    """The server's side of a case. It reads names in `namespace`, or as checked in `kept`."""

    def __init__(
        self,
        namespace: dict[str, Any],
        questions: Collection[str],
        kept: Mapping[str, Any],
        call_back: Callable[[int, Any], Any],
    ) -> None:
        self._kept = kept
        self._namespace, self._questions, self._call_back = namespace, questions, call_back
        self._held: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}
        # The arguments of the latest call that had any, and what the latest call printed.
        self._given, self._printed = by_key((), {}), _Printed()

    def begin_case(self) -> None:
        self._held.clear()
        self._numbers.clear()

    def perform(self, operation: str, arguments: Any, options: Mapping[str, Any]) -> Any:
        """Do one operation. `options` says what is forbidden or watched, and what may come back."""
        args, kwargs = decode(arguments, self._open)
        answer = None
        if operation == "answer":
            operation, args = "call", (answer := self._named(args[0]), *args[1:])
        elif operation == "get":
            if args[0] not in options["as_checked"]:
                forbidding.check_value(
                    args[0], options["forbid"], options["supplied"], self._questions
                )
            is_kept = args[0] in options["as_checked"] and args[0] in self._kept
            args = (copied(self._kept[args[0]]) if is_kept else self._named(args[0]),)
        elif operation in ("argument", "printed"):
            args = (self._given[args[0]] if args else self._printed.getvalue(),)
        if operation == "call":
            self._given, self._printed = by_key(args[1:], kwargs) or self._given, _Printed()
        as_data = operation in ("data", "state") or not options["objects"]
        with (
            quietly(args, kwargs) as (args, kwargs),
            forbidding.refusing(options["forbid"], answer),
        ):
            errors = dict.fromkeys(("over", "divide", "invalid"), options["float_errors"])
            with spying(options["watch"], self._namespace) as calls, np.errstate(**errors):
                try:
                    with redirect_stdout(self._printed if options["prints"] else sys.stdout):
                        result = _OPERATIONS[operation](*args, **kwargs)
                except TypeError:
                    if answer is not None and not accepts(answer, args[1:], kwargs):
                        raise OtherParameters from None
                    raise
            other = as_plain_data if as_data else self.hold
            if operation == "iter":
                return self.hold(result)
            return Encoder(other, options["tables"]).encode(
                (result, calls) if options["watch"] else result
            )

    def hold(self, value: Any, *_: object) -> Tagged:
        """Give an object its handle's number, always the same, so that `is` works on handles."""
        number = self._numbers.setdefault(id(value), len(self._numbers))
        self._held[number] = value
        is_a_class = issubclass(type(value), type)
        mros = [
            [[str(kind.__module__), kind.__qualname__] for kind in mro[:_MOST_ANCESTORS]]
            for mro in (type(value).__mro__, value.__mro__ if is_a_class else ())
        ]
        return Tagged("handle", (number, *mros))

    def _named(self, name: str) -> Any:
        if name not in self._namespace:
            raise NameError(f"name {name!r} is not defined", name=name)
        return self._namespace[name]

    def _open(self, tagged: Tagged) -> Any:
        match tagged.kind, tagged.parts:
            case "handle", number:
                return self._held[number]
            case "answer", name:
                return self._named(name)
            case "callback", number:
                return lambda *args, **kwargs: decode(
                    self._call_back(number, Encoder(as_plain_data).encode((args, kwargs))),
                    self._open,
                )
        return pickles.unpack(tagged.parts, self._namespace)


def as_plain_data(value: Any, encoder: Encoder, depth: int) -> Any:
    """What an object holds, such as a generator's items, or else only the name of its type."""
    # A pandas array, such as `dates.unique()`, would become bare numbers if it went through NumPy.
    is_a_column = type(value).__module__.startswith("pandas") and hasattr(value, "_from_sequence")
    container: Sequence[Any] | Mapping[Any, Any] | None = as_builtin(
        iter(value) if is_a_column else value
    )
    return encoder.encode(plain(value) if container is None else container, depth)
