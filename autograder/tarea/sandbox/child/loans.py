"""Replace the student's earlier answers with the solution's, for the second run."""

import ast
import builtins
import inspect
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from types import FrameType
from typing import Any

from tarealab.rpc import pickles
from tarealab.runtime.names import names_in
from tarealab.runtime.ownership import is_own, is_own_file
from tarealab.runtime.plain import Tagged


class _Scope(dict[str, Any]):
    """The globals of the solution's code, which fall back on the student's notebook.

    The solution's own imports and helpers stay here, so that neither side can replace the other's.
    """

    def __init__(self, notebook: dict[str, Any], *own: dict[str, Any]) -> None:
        super().__init__(*own, __name__="__main__")
        self._notebook = notebook

    def __missing__(self, name: str) -> Any:
        return (vars(builtins) if name in vars(builtins) else self._notebook)[name]

    def execute(self, source: str) -> None:
        tree = ast.parse(source)
        names = names_in(tree)
        # A class body does not call `__missing__`, so these names are copied in while it runs.
        borrowed = (names.reads & self._notebook.keys()) - names.binds - self.keys()
        self.update({name: self[name] for name in borrowed})
        try:
            exec(compile(tree, "<string>", "exec", dont_inherit=True), self)
        finally:
            for name in borrowed:
                del self[name]


class Loans:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace, self._scope = namespace, _Scope(namespace)
        # The functions and classes that have been lent, and those to replace in modules too.
        self._code: dict[str, Any] = {}
        self._in_modules: set[str] = set()
        # The student's modules come after this many in `sys.modules`.
        self._libraries = len(sys.modules)

    def lend_values(self, names: Sequence[str], source: str, pickled: Tagged | None) -> None:
        """Set these names from the pickled `pickled`, or by running `source` if that fails."""
        with suppress(Exception):
            assert pickled
            return self._namespace.update(pickles.unpack(pickled.parts, self._scope))
        (scope := _Scope(self._namespace, self._scope)).execute(source)
        self._namespace.update({name: scope[name] for name in names})

    def lend_code(self, name: str, source: str, in_modules: bool) -> None:
        """Lend a function or a class, which replaces the student's now and at each redefinition."""
        self._scope.execute(source)
        self._code[name] = self._scope[name]
        self._replace(name, self._namespace)
        if in_modules:
            if not self._in_modules:
                sys.addaudithook(self._watch_for_modules)
            self._in_modules.add(name)
            for module in map(sys.modules.get, list(sys.modules)[self._libraries :]):
                if is_own_file(getattr(module, "__dict__", {}).get("__file__") or "<none>"):
                    self._replace_in_module(vars(module))

    def renew(self, called: Collection[str]) -> None:
        """Lend again each name that was redefined, or overwritten as in `gini = gini(y)`."""
        for name in self._code:
            if name in called or callable(self._namespace.get(name)):
                self._replace(name, self._namespace)

    def _replace(self, name: str, namespace: dict[str, Any]) -> None:
        """Replace one name. The student's function forwards to the lent one, so aliases do too."""
        own, lent = namespace.get(name), self._code[name]
        if own is not lent and is_own(own):
            function = inspect.unwrap(own)  # type: ignore[arg-type]
            if not (function.__closure__ or isinstance(function.__globals__, _Scope)):
                function.__code__, function.__kwdefaults__ = _forward.__code__, {"_lent": lent}
        namespace[name] = lent

    def _replace_in_module(self, namespace: dict[str, Any]) -> None:
        for name in self._in_modules:
            if callable(namespace.get(name)):
                self._replace(name, namespace)

    def _watch_for_modules(self, event: str, arguments: tuple[Any, ...]) -> None:
        """An audit hook that traces any file of the student's that runs, however it is started."""
        name = getattr(arguments[0], "co_filename", "<") if event == "exec" else "<"
        if not name.startswith("<") and is_own_file(name) and sys.gettrace() is None:
            sys.settrace(self._in_module)

    def _in_module(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_name != "<module>" or not is_own_file(frame.f_code.co_filename):
            return None
        self._replace_in_module(frame.f_globals)
        return self._in_module


def _forward(*args: Any, _lent: Callable[..., Any], **kwargs: Any) -> Any:
    return _lent(*args, **kwargs)
