"""One case's dealings with a student's answers: what it sends them, and how it reads replies."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, Protocol

import numpy as np

from tarealab.feedback import mistakes
from tarealab.feedback.evidence import Call, NoResult, note
from tarealab.feedback.failure import Failure
from tarealab.feedback.metric import Metric
from tarealab.feedback.questions import Baseline, Rules, Signatures, is_function, is_value
from tarealab.feedback.text import Text
from tarealab.rpc import handles, pickles
from tarealab.rpc.objects import OtherParameters, by_key
from tarealab.rpc.values import Encoder, decode
from tarealab.runtime import scripts
from tarealab.runtime.calling import Description
from tarealab.runtime.plain import MAX_VALUES, Opaque, Tagged

_YOURS_IS = Text(es="La tuya es `{name}({parameters})`.", en="Yours is `{name}({parameters})`.")
# What one case may draw out of iterators, since a test may well keep it all.
_MOST_ITEMS, _MOST_ITEM_VALUES = 100_000, 4 * MAX_VALUES
# A larger result is not kept for the search for a failure's cause.
_MOST_KEPT_VALUES = 100_000
# The client of the case that is running.
current: ContextVar[Client] = ContextVar("client")


class Student(Protocol):
    """Where a student's answers live. Values come and go as `tarealab.rpc.values` encodes them."""

    def begin(self, client: Client) -> None: ...

    def describe(self, name: str) -> Description: ...

    def operate(self, question: str, operation: str, arguments: Any) -> Any:
        """Call an answer, read a name, or act on a handle. Raises Failure or OtherParameters."""


class Client:
    def __init__(
        self,
        student: Student,
        question: str,
        signatures: Signatures,
        rules: Rules,
        baseline: Baseline,
    ) -> None:
        self._student, self.question, self.signatures = student, question, signatures
        self.rules, self.baseline = rules, baseline
        self._handles: dict[int, handles.Handle] = {}
        self._callbacks: list[Callable[..., Any]] = []
        self._items = self._item_values = 0
        self.watched: list[Any] = []
        self.metrics: list[Metric] = []
        self._passed: dict[int | str, Any] = {}
        self._stdout = sys.stdout
        # Whether the case has its verdict, and the calls only look for the cause.
        self.is_probing = False
        self.options: dict[str, Any] = {
            "forbid": list(rules.forbid),
            "watch": [],
            "prints": False,
            # What NumPy is to do about an overflow and the like. None leaves that as it is.
            "float_errors": None,
            "as_checked": list(rules.as_checked),
            "supplied": list(rules.supplied),
            "objects": baseline.returns_objects or not baseline.is_known,
            "tables": baseline.returns_tables or not baseline.is_known,
        }

    def resolve(self, name: str) -> Any:
        """What a case gets for a name of the student's."""
        if name in scripts.personal and name not in self.rules.personal:
            return scripts.personal[name]
        signature = self.signatures.get(name, name)
        if is_function(signature):
            return Proxy(self, name)
        undefined = mistakes.UNDEFINED_NAME.format(name=name)
        if not is_value(signature) and not self._student.describe(name).defined:
            raise Failure(undefined, missing=name)
        try:
            return self._answered(name, self.ask("get", name))
        except Failure as failure:
            if failure.missing == name and failure.mistake.code == mistakes.UNKNOWN_NAME.code:
                raise Failure(undefined, missing=name) from None
            raise

    def require_answer(self, name: str) -> Description:
        description = self._student.describe(name)
        if not description.defined:
            raise Failure(mistakes.UNDEFINED.format(signature=self.signatures[name]), missing=name)
        if description.blank:
            raise Failure(mistakes.UNANSWERED.format(name=name), missing=name)
        return description

    def call(self, name: str, args: Any, kwargs: Any) -> Any:
        description, signature = self.require_answer(name), self.signatures[name]
        encoder = Encoder(self._other)
        encoded = encoder.encode((name, *args)), encoder.encode(dict(kwargs))
        call = Call(tuple(args), dict(kwargs))
        if name == self.question:
            note(call)
        try:
            with self._calling(args, kwargs):
                result = self._decoded(reply := self._student.operate(name, "answer", encoded))
        except OtherParameters:
            yours = _YOURS_IS.format(name=name, parameters=description.parameters)
            raise Failure(mistakes.SIGNATURE.format(signature=signature), yours) from None
        if self.options["watch"]:
            if type(result) is not tuple or len(result) != 2 or type(result[1]) is not list:
                raise Failure(mistakes.UNUSABLE.format(name=name))
            result, self.watched = result
        call.result = result if _size(reply) <= _MOST_KEPT_VALUES else NoResult.UNKNOWN
        if result is None and name not in self.rules.may_return_none:
            raise Failure(mistakes.NO_RETURN.format(name=name))
        return self._answered(name, result)

    def ask(self, operation: str, /, *args: Any, **kwargs: Any) -> Any:
        given = Encoder(self._other).encode((args, kwargs))
        with self._calling(args[1:], kwargs) if operation == "call" else nullcontext():
            encoded = self._student.operate(self.question, operation, given)
        if operation == "next":
            self._items += 1
            self._item_values += _size(encoded)
            if self._items > _MOST_ITEMS or self._item_values > _MOST_ITEM_VALUES:
                raise Failure(mistakes.TOO_LARGE.format(limit=_MOST_ITEMS))
            return self._decoded(encoded)
        result = self._decoded(encoded)
        return result if operation == "get" else self._answered(self.question, result)

    def after_call(self, argument: Any) -> Any:
        for key in (key for key, passed in self._passed.items() if passed is argument):
            return self.ask("argument", key)
        raise CannotPass("it asks about something that is no argument of the latest call")

    @contextmanager
    def _calling(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Iterator[None]:
        """Record a call's arguments, and pass on its prints if the test has redirected them."""
        self._passed = by_key(args, kwargs) or self._passed
        self.options["prints"] = sys.stdout is not self._stdout
        yield
        if self.options["prints"]:
            print(self.ask("printed"), end="")

    def call_back(self, number: int, encoded: Any) -> Any:
        """Call a function that the test passed in. It runs unconfined, so it is given no text."""
        args, kwargs = decode(encoded, _no_object)
        if _has_text([args, list(kwargs.values())]):
            raise TypeError("a function that a test passes takes only numbers, arrays and tables")
        return Encoder(self._other).encode(self._callbacks[number](*args, **kwargs))

    def _answered(self, name: str, value: Any) -> Any:
        if value is ... or (type(value) is tuple and any(part is ... for part in value)):
            raise Failure(mistakes.UNANSWERED.format(name=name), missing=name)
        return value

    def _decoded(self, encoded: Any) -> Any:
        try:
            value = decode(encoded, self._handle)
        except Exception:
            raise Failure(mistakes.UNUSABLE.format(name=self.question)) from None
        if not self.baseline.is_known:
            self.baseline.returns_tables |= _holds(encoded, "pandas ")
            self.baseline.returns_objects |= _holds(encoded, "handle")
        return value

    def _handle(self, tagged: Tagged) -> Any:
        number, mro, class_mro = tagged.parts
        if tagged.kind != "handle" or not self.options["objects"]:
            return Opaque("object")
        if number not in self._handles:
            self._handles[number] = handles.make(int(number), mro, class_mro, self.ask)
        return self._handles[number]

    def _other(self, value: Any, *_: object) -> Any:
        if handles.is_handle(value):
            return Tagged("handle", handles.number_of(value))
        if type(value) is Proxy:
            return Tagged("answer", value.__name__)
        if pickled := pickles.pack(value):
            return pickled
        if not callable(value) or isinstance(value, type):
            raise CannotPass(f"it passes a {type(value).__name__}, which cannot reach an answer")
        self._callbacks.append(value)
        return Tagged("callback", len(self._callbacks) - 1)


class CannotPass(Exception):
    pass


class Proxy:
    """What a case calls in place of the student's function."""

    def __init__(self, client: Client, name: str) -> None:
        self.client, self.__name__ = client, name

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.client.call(self.__name__, args, kwargs)


def calls_made_by(
    answer: Proxy, args: Sequence[Any], *targets: str
) -> tuple[Any, list[tuple[str, tuple[Any, ...]]]]:
    """The result of `answer(*args)`, and each call that it made to a target, with its arguments.

    A target is a function of the notebook's, or a library's such as `sklearn.svm.SVC.fit`.
    """
    client = answer.client
    client.options["watch"] = list(targets)
    try:
        result = answer(*args)
    finally:
        client.options["watch"] = []
    pairs = (call for call in client.watched if type(call) is tuple and len(call) == 2)
    return result, [
        (name, given) for name, given in pairs if type(name) is str and type(given) is tuple
    ]


def _parts(encoded: Any) -> Any:
    if type(encoded) is Tagged:
        return [encoded.parts]
    return (
        encoded.values()
        if type(encoded) is dict
        else encoded
        if type(encoded) in (list, tuple)
        else ()
    )


def _holds(encoded: Any, kind: str) -> bool:
    is_one = type(encoded) is Tagged and encoded.kind.startswith(kind)
    return is_one or any(_holds(part, kind) for part in _parts(encoded))


def _size(encoded: Any) -> int:
    own = (
        encoded.size if type(encoded) is np.ndarray else len(encoded) if type(encoded) is str else 1
    )
    return own + sum(map(_size, _parts(encoded)))


def _has_text(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.DataFrame | pandas.Series):
        return False
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "UO"
    items = value if isinstance(value, set | frozenset) else _parts(value)
    return isinstance(value, str | bytes) or any(map(_has_text, items))


def _no_object(tagged: Tagged) -> Any:
    return Opaque("object")
