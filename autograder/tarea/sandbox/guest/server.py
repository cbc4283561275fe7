"""The student's process: it runs the statements and calls that the judge asks for."""

import dataclasses
import os
import socket
import sys
import threading
from collections.abc import Callable
from types import CodeType
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell

from tarea.sandbox import limits, wire
from tarea.sandbox.guards.probes import try_all
from tarea.sandbox.guest import chance
from tarea.sandbox.guest.moments import Moment, Moments
from tarea.sandbox.guest.statements import last_place, split
from tarea.sandbox.messages import Function
from tarealab.calling import Sink, accepts, call_quietly, describe, names_used
from tarealab.diagnosis import summarise
from tarealab.plain import TooLarge, plain

Message = dict[str, Any]


class Server:
    def __init__(self, shell: InteractiveShell, connection: socket.socket) -> None:
        self.shell = shell
        self.namespace: dict[str, Any] = shell.user_ns
        self.connection = connection
        self.reader = connection.makefile("rb")
        self.home = os.getcwd()
        self.serial = 0
        self.borrowing = threading.Lock()
        self.answers: dict[str, tuple[Any, list[Moment]]] = {}
        self.recursion_limit = sys.getrecursionlimit()
        # Freed after a MemoryError, to leave room for reporting it.
        self.reserve: bytes | None = bytes(4 * limits.MEGABYTE)

    def serve(self) -> NoReturn:
        sys.path.insert(0, self.home)
        sys.argv = ["ipykernel_launcher.py"]
        sink = Sink()
        self.connection.sendall(wire.encode({"serial": 0, "value": os.getpid()}))
        while True:
            request = self.receive()
            sys.stdout = sys.stderr = sink
            try:
                self.send(getattr(self, request.pop("do"))(**request))
            except BaseException as error:
                self.reserve = None
                sys.setrecursionlimit(self.recursion_limit)
                raised = summarise(error, last_place(error.__traceback__))
                self.send({"raised": dataclasses.asdict(raised)})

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

    def plan(self, cells: list[tuple[int, str]], answers: list[str], seed: str) -> Message:
        self.steps = split(cells, answers, self.shell.transform_cell)
        if len(self.steps) > limits.STATEMENTS:
            raise TooLarge
        self.last_checks = {name: at for at, step in enumerate(self.steps) for name in step.checks}
        self.moments = Moments(self.namespace, answers, self.home)
        self.cell = 0
        chance.reseed(seed)
        return {"statements": [vars(step.statement) for step in self.steps]}

    def run(self, index: int) -> Message:
        step = self.steps[index]
        if step.statement.cell != self.cell:
            self.cell = step.statement.cell
            self.moments.after_cell({name for name, at in self.last_checks.items() if at >= index})
        try:
            if isinstance(step.code, CodeType):
                exec(step.code, self.namespace)
            elif step.code is not None:
                raise step.code
        finally:
            sys.setrecursionlimit(max(sys.getrecursionlimit(), self.recursion_limit))
            self.moments.after_step(step)
        return {}

    def finish(self) -> Message:
        self.moments.after_cell(set())
        sys.modules["matplotlib.pyplot"].close("all")
        functions = {}
        for name in self.moments.histories:
            function, place, moments = self.moments.finish(name)
            self.answers[name] = function, moments
            uses = [sorted(names_used(function, moment.names)) for moment in moments]
            functions[name] = dataclasses.asdict(Function(describe(function), place, uses))
        return {"functions": functions}

    def call(
        self, name: str, moment: int, arguments: Any, borrowed: list[str], seed: str
    ) -> Message:
        function, moments = self.answers[name]
        args, kwargs = arguments
        if not accepts(function, args, kwargs):
            return {"other_parameters": True}
        chance.reseed(seed)
        state = moments[min(moment, len(moments) - 1)]
        state.restore(self.namespace)
        self.namespace.update({helper: self.stand_in(helper) for helper in borrowed})
        try:
            return {"value": call_quietly(function, args, kwargs)}
        finally:
            # A function may keep state in globals from one call to the next, as it would live.
            state.keep(self.namespace, borrowed)

    def stand_in(self, name: str) -> Callable[..., Any]:
        def borrowed(*args: Any, **kwargs: Any) -> Any:
            with self.borrowing:
                self.send({"borrow": name, "value": plain((args, kwargs))})
                answer = self.receive()
            if "error" in answer:
                raise ValueError(f"{name}: {answer['error']}")
            return answer["value"]

        return borrowed
