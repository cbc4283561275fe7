"""The student's process: it runs the statements and calls that the judge asks for."""

import dataclasses
import os
import socket
import sys
import threading
from contextlib import suppress
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell

from tarea.sandbox import limits, wire
from tarea.sandbox.guards.probes import try_all
from tarea.sandbox.guest import chance
from tarea.sandbox.guest.forms import as_arrays, form_of, in_form
from tarea.sandbox.guest.imprints import imprint
from tarea.sandbox.guest.loans import LentFunctions
from tarealab.calling import Sink, accepts, call_quietly
from tarealab.diagnosis import summarise
from tarealab.plain import TooLarge, plain
from tarealab.running import paths, syntax
from tarealab.running.notebook import Notebook
from tarealab.running.shell import Checks
from tarealab.running.statements import last_place, split

Message = dict[str, Any]


class Server:
    def __init__(self, shell: InteractiveShell, connection: socket.socket) -> None:
        self.shell = shell
        self.connection = connection
        self.reader = connection.makefile("rb")
        self.home = os.getcwd()
        self.serial = 0
        self.lending = threading.Lock()
        # What the statement under way has done, to be told even if it raises.
        self.seen: Message = {}
        self.recursion_limit = sys.getrecursionlimit()
        # Freed after a MemoryError, to leave room for reporting it.
        self.reserve: bytes | None = bytes(4 * limits.MEGABYTE)

    def serve(self) -> NoReturn:
        sys.argv = ["ipykernel_launcher.py"]
        self.send({"value": os.getpid()})
        chance.take_over()
        self.answer_requests()

    def answer_requests(self) -> NoReturn:
        sink = Sink()
        while True:
            request, self.seen = self.receive(), {}
            sys.stdout = sys.stderr = sink
            sys.settrace(None)
            try:
                self.send(getattr(self, request.pop("do"))(**request))
            except BaseException as error:
                self.reserve = None
                sys.setrecursionlimit(self.recursion_limit)
                raised = summarise(error, last_place(error.__traceback__))
                self.send({"raised": dataclasses.asdict(raised), **self.seen})

    def receive(self) -> Message:
        request: Message = wire.read(self.take, capped=False)
        self.serial = request.pop("serial")
        return request

    def take(self, size: int) -> bytes:
        data = self.reader.read(size)
        if len(data) < size:
            os._exit(0)
        return data

    def send(self, reply: Message) -> None:
        self.connection.sendall(wire.encode({"serial": self.serial, **reply}, capped=True))

    def probe(self, targets: Message) -> Message:
        return {"value": try_all(targets)}

    def load(
        self,
        cells: list[tuple[int, str]],
        answers: dict[str, str],
        lent: dict[str, Any],
        in_modules: list[str],
        seed: str,
        folder: str,
    ) -> Message:
        """`lent` has the form that each lent function's results are to take, if any."""
        os.makedirs(own := os.path.join(self.home, folder), exist_ok=True)
        os.chdir(own)
        paths.settle(self.home, cells)
        self.codes = split(cells, self.shell.transform_cell)
        if len(self.codes) > limits.STATEMENTS:
            raise TooLarge
        self.forms = lent
        loans = LentFunctions({name: answers[name] for name in lent}, in_modules, self.ask_lender)
        self.notebook = Notebook(self.shell.user_ns, answers, loans.names, loans.replace)
        chance.reseed(seed)
        return {}

    def outline(self) -> Message:
        return {"statements": [syntax.outline(code, self.notebook.answers) for code in self.codes]}

    def imprints(self, names: list[str]) -> Message:
        answers = self.notebook.answers
        return {"imprints": {name: imprint(answers[name], answers, self.home) for name in names}}

    def execute(self, index: int, pause: int) -> Message:
        """With a `pause`, the statement gets no further than that check of its own."""

        def on_check() -> None:
            if len(Checks.asked) == pause:
                self.send({})
                self.answer_requests()

        Checks.on_check = on_check
        try:
            self.notebook.run(self.codes[index], self.seen)
        finally:
            sys.setrecursionlimit(max(sys.getrecursionlimit(), self.recursion_limit))
        return self.seen

    def call(self, name: str, arguments: Any, seed: str) -> Message:
        function, (args, kwargs) = self.notebook.answers[name], arguments
        if not accepts(function, args, kwargs):
            return {"other_parameters": True}
        chance.reseed(seed)
        before = chance.numpy_state()
        sys.modules["matplotlib.pyplot"].close("all")
        reply: Message = {}

        def noting_the_form(*args: Any, **kwargs: Any) -> Any:
            result = function(*args, **kwargs)
            with suppress(Exception):
                reply["form"] = form_of(result)
            return result

        reply["value"] = call_quietly(noting_the_form, args, kwargs)
        return reply | {"drew": chance.drew_since(before)}

    def lend(self, name: str, arguments: Any, seed: str, numpy_state: Any) -> Message:
        """In the reference's process: a call that a student's code has made."""
        chance.reseed(seed, numpy_state)
        function = self.notebook.answers[name]
        try:
            value = plain(function(*arguments[0], **arguments[1]))
        except (TypeError, AttributeError):
            args, kwargs = as_arrays(arguments)
            value = plain(function(*args, **kwargs))
        sys.modules["matplotlib.pyplot"].close("all")
        state = chance.numpy_state() if chance.drew_since(numpy_state) else None
        return {"value": value, "form": form_of(value), "numpy_state": state}

    def ask_lender(self, name: str, arguments: Any) -> Any:
        with self.lending:
            self.send(
                {"lend": name, "value": plain(arguments), "numpy_state": chance.numpy_state()}
            )
            answer = self.receive()
        if "error" in answer:
            raise ValueError(f"{name}: {answer['error']}")
        if answer["numpy_state"] is not None:
            chance.resume(answer["numpy_state"])
        return in_form(self.forms[name], answer["value"])
