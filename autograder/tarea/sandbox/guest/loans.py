"""Put a lent answer where the student's is defined, so that all that follows sees it.

A lent function or class only forwards to the judge. The reference's code never comes here.
"""

import ast
import functools
import inspect
import os
import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from tarea.sandbox.guest.forms import in_form, labelled_as, tables_among
from tarealab.crossing import handles, parcels
from tarealab.crossing.objects import as_plain_data
from tarealab.crossing.values import Sender, receive
from tarealab.plain import Coded, File, Opaque
from tarealab.questions import is_function
from tarealab.running.ownership import is_own, is_own_file


class Loans:
    def __init__(
        self,
        questions: Mapping[str, Any],
        forms: Mapping[str, Any],
        in_modules: list[str],
        ask: Callable[..., Any],
        namespace: Mapping[str, Any],
    ) -> None:
        self.names: Collection[str] = list(questions)
        self._questions, self._forms, self._ask, self._namespace = questions, forms, ask, namespace
        self._in_modules = [
            name for name in in_modules if is_function(questions[name]["signature"])
        ]
        self._handles: dict[int, handles.Handle] = {}
        if self._in_modules:
            sys.addaudithook(self._watch_for_modules)

    def made_with(self, name: str) -> list[str]:
        return list(self._questions[name]["also"])

    def values(self, name: str) -> Mapping[str, Any]:
        """What cannot be lent stays as the student made it."""
        with suppress(Exception):
            lent = self._forward(name, "get")
            return {each: value for each, value in lent.items() if type(value) is not Opaque}
        return {}

    def _forward(self, name: str, operation: str, /, *args: Any, **kwargs: Any) -> Any:
        def other(value: Any, sender: Sender, depth: int) -> Any:
            if handles.is_handle(value):
                return Coded("handle", handles.number_of(value))
            return as_plain_data(value, sender, depth)

        def opened(coded: Coded) -> Any:
            if coded.kind != "handle":
                return parcels.unpack(coded.parts, self._namespace)
            number, line, own_line = coded.parts
            made = handles.make(number, line, own_line, functools.partial(self._forward, name))
            return self._handles.setdefault(number, made)

        # A reference that is written for arrays would read a table by its labels.
        sent = Sender(other, self._questions[name]["tables"]).send((args, kwargs))
        had_table = bool(tables_among(args))
        return receive(
            self._ask(lend=name, operation=operation, value=sent, had_table=had_table), opened
        )

    def replace(self, name: str, own: Any) -> Callable[..., Any]:
        """The lent function to bind in place of `own`, which from now on forwards to it too."""
        translate = _translator(own, self._questions[name]["signature"])

        def lent(*args: Any, **kwargs: Any) -> Any:
            args, kwargs = translate(args, kwargs)
            result = in_form(form := self._forms[name], self._call(name, args, kwargs))
            return result if form is None else labelled_as(result, args)

        lent.__name__, lent.__qualname__, lent.__module__ = name, name, "__main__"
        function = inspect.unwrap(own) if is_own(own) else None
        if function and not function.__closure__:
            function.__code__, function.__kwdefaults__ = _forward.__code__, {"_lent": lent}
        for attribute in ("cache_clear", "cache_info"):
            with suppress(AttributeError):
                setattr(lent, attribute, getattr(own, attribute))
        return lent

    def _call(self, name: str, args: Any, kwargs: Any) -> Any:
        try:
            return self._forward(name, "answer", *args, **kwargs)
        except ValueError:
            if not any(map(_is_a_file, (*args, *kwargs.values()))):
                raise
        # The reference's process has none of the student's files.
        named = {key: _with_its_text(value) for key, value in kwargs.items()}
        return self._forward(name, "answer", *map(_with_its_text, args), **named)

    def _watch_for_modules(self, event: str, arguments: tuple[Any, ...]) -> None:
        """However a file of the student's comes to be run, follow it line by line."""
        name = getattr(arguments[0], "co_filename", "<") if event == "exec" else "<"
        if not name.startswith("<") and is_own_file(name) and sys.gettrace() is None:
            sys.settrace(self._in_module)

    def _in_module(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_name != "<module>" or not is_own_file(frame.f_code.co_filename):
            return None
        for name in self._in_modules:
            if is_own(value := frame.f_globals.get(name)):
                frame.f_globals[name] = self.replace(name, value)
        return self._in_module


def _forward(*args: Any, _lent: Callable[..., Any], **kwargs: Any) -> Any:
    return _lent(*args, **kwargs)


def _is_a_file(value: Any) -> bool:
    return isinstance(value, str | os.PathLike) and os.path.isfile(value)


def _with_its_text(value: Any) -> Any:
    if not _is_a_file(value):
        return value
    return File(Path(value).name, Path(value).read_bytes().decode(errors="surrogateescape"))


def _translator(own: Any, signature: str) -> Callable[[Any, Any], Any]:
    """From a call of the student's function, with its own names and defaults, to the question's."""
    asked: Any = ast.parse(f"def {signature}: pass").body[0]
    names = [parameter.arg for parameter in asked.args.args]
    required = names[: len(names) - len(asked.args.defaults)]
    try:
        theirs = inspect.signature(own)
    except (TypeError, ValueError):
        return lambda *call: call
    parameters = theirs.parameters
    is_plain = all(p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in parameters.values())
    by_name = parameters.keys() >= set(names)
    renamed = dict(zip(names if by_name else parameters, names, strict=False))
    is_as_asked = list(parameters) == names

    def translate(args: Any, kwargs: Any) -> Any:
        if not is_plain or (is_as_asked and len(args) >= len(required)):
            return args, kwargs
        try:
            given, call = theirs.bind(*args, **kwargs).arguments, {}
        except TypeError:
            # The caller follows the question, where the student's function does not.
            return args, kwargs
        for name, parameter in parameters.items():
            value = given.get(name, parameter.default)
            if name in given or renamed.get(name) in required:
                # An extra argument that is not its default may change the meaning, so it stays.
                is_default = type(value) is type(parameter.default) and value == parameter.default
                if name in renamed or is_default is not True:
                    call[renamed.get(name, name)] = value
        return (), call

    return translate
