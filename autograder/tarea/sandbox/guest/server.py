"""The student's process: it runs the statements and calls that the judge asks for."""

import dataclasses
import mmap
import os
import pickle
import socket
import sys
import threading
from contextlib import suppress
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell

from tarea.sandbox import limits, wire
from tarea.sandbox.guards.probes import try_all
from tarea.sandbox.guest import chance
from tarea.sandbox.guest.forms import form_of
from tarea.sandbox.guest.imprints import imprint, surroundings
from tarea.sandbox.guest.loans import Loans
from tarea.sandbox.guest.otter_server import OtterRequests
from tarea.sandbox.guest.reference import Reference
from tarealab.calling import Sink
from tarealab.crossing.objects import Objects, OtherParameters
from tarealab.diagnosis import summarise
from tarealab.plain import TooLarge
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
        self.for_otter: OtterRequests | None = None
        self.lending = threading.Lock()
        # What the statement under way has done, to be told even if it raises.
        self.seen: Message = {}
        self.recursion_limit = sys.getrecursionlimit()
        # Freed after a MemoryError, to leave room for reporting it.
        self.reserve: mmap.mmap | None = mmap.mmap(-1, 4 * limits.MEGABYTE)

    def serve(self) -> NoReturn:
        sys.argv = ["ipykernel_launcher.py"]
        self.send({"value": os.getpid()})
        chance.take_over()
        while True:
            self.answer_requests()

    def answer_requests(self) -> Message:
        """Until one to resume a statement that has paused."""
        sink = Sink()
        while True:
            request, self.seen = self.receive(), {}
            if request["do"] == "resume":
                return request
            sys.stdout = sys.stderr = sink
            sys.settrace(None)
            try:
                self.send(getattr(self, request.pop("do"))(**request))
            except BaseException as error:
                self.reserve = None
                sys.setrecursionlimit(self.recursion_limit)
                raised = summarise(error, last_place(error.__traceback__))
                self.send({"raised": dataclasses.asdict(raised), **self.seen})

    def pause(self, reply: Message) -> Message:
        """In the middle of a statement."""
        before = self.seen, sys.stdout, sys.stderr
        self.send(reply)
        request = self.answer_requests()
        self.seen, sys.stdout, sys.stderr = before
        return request

    def receive(self) -> Message:
        try:
            request: Message = pickle.load(self.reader)
        except (EOFError, pickle.UnpicklingError):
            os._exit(0)
        self.serial = request.pop("serial")
        return request

    def send(self, reply: Message) -> None:
        self.connection.sendall(wire.encode({"serial": self.serial, **reply}))

    def probe(self, targets: Message) -> Message:
        return {"value": try_all(targets)}

    def load(
        self,
        cells: list[tuple[int, str]],
        questions: dict[str, Any],
        lent: dict[str, Any],
        in_modules: list[str],
        seed: str,
        folder: str,
        is_reference: bool,
        stems: list[str] | None,
    ) -> Message:
        """`lent` has the form that each lent function's results are to take, if any.

        `stems` are the names of an Otter zip's test files.
        """
        os.makedirs(own := os.path.join(self.home, folder), exist_ok=True)
        os.chdir(own)
        paths.settle(self.home, cells)
        self.codes = split(cells, self.shell.transform_cell)
        if len(self.codes) > limits.STATEMENTS:
            raise TooLarge
        namespace, self.questions = self.shell.user_ns, questions
        loans = Loans(
            {name: questions[name] for name in lent}, lent, in_modules, self.ask, namespace
        )
        signatures = {name: asked["signature"] for name, asked in questions.items()}
        forbid = [rule for asked in questions.values() for rule in asked["forbid"]]
        wanted = {name for asked in questions.values() for name in asked["as_checked"]}
        groups = {name: [name, *asked["also"]] for name, asked in questions.items()}
        keep = {name: group for name, group in groups.items() if is_reference or wanted & {*group}}
        self.notebook = Notebook(namespace, signatures, self.codes, forbid, keep, loans)
        self.objects = Objects(namespace, self.notebook.answers, self.notebook.kept, self.call_back)
        self.reference = Reference(self.notebook, questions)
        if stems is None:
            chance.take_over_clock()
        else:
            # Otter's tests may time an answer, so they keep the real clock.
            self.for_otter = OtterRequests(namespace, self.home, stems, self.pause)
        chance.reseed(seed)
        return {}

    def otter(self, what: str, **request: Any) -> Message:
        return {"value": getattr(self.for_otter, what)(**request)}

    def outline(self) -> Message:
        return {"statements": [syntax.outline(code, self.notebook.answers) for code in self.codes]}

    def imprints(self, names: list[str]) -> Message:
        answers, namespace = self.notebook.answers, self.notebook.namespace
        found, around = {}, surroundings(self.home)
        for name in names:
            asked = self.questions[name]
            kept = {k: v for k, v in self.notebook.kept.items() if k in asked["as_checked"]}
            values = [kept.get(each, namespace.get(each)) for each in asked["values"]]
            found[name] = imprint((answers[name], values), answers, around)
            found[name] |= {"reads_data": True} if values else {}
            # Equal values may have been made in different ways.
            found[name] |= {"digest": None} if asked["forbid"] else {}
        return {"imprints": found}

    def execute(self, index: int, pause: int) -> Message:
        """With a `pause`, the statement gets no further than that check of its own."""

        def on_check() -> None:
            if len(Checks.asked) == pause:
                self.pause({})

        Checks.on_check = on_check
        if self.for_otter:
            self.for_otter.begin_statement()
        try:
            self.notebook.run(self.codes[index], self.seen)
        finally:
            sys.setrecursionlimit(max(sys.getrecursionlimit(), self.recursion_limit))
        return self.seen

    def perform(
        self, operation: str, arguments: Any, terms: Any, first: bool, seed: str
    ) -> Message:
        """For a test. `first` is whether it begins a case."""
        if first:
            self.objects.begin_case()
        if operation != "get":
            self.notebook.lend_again(self.questions)
        chance.reseed(seed)
        before = chance.numpy_state()
        sys.modules["matplotlib.pyplot"].close("all")
        try:
            reply = {"value": self.objects.perform(operation, arguments, terms)}
        except OtherParameters:
            return {"other_parameters": True}
        with suppress(Exception):
            reply["form"] = form_of(self.objects.last_result) if operation == "answer" else None
        return reply | {"drew": chance.drew_since(before)}

    def lend(
        self, name: str, operation: str, arguments: Any, seed: str, numpy_state: Any
    ) -> Message:
        """In the reference's process: what a student's code has asked of a lent answer."""
        chance.reseed(seed, numpy_state)
        value, form = self.reference.perform(name, operation, arguments)
        sys.modules["matplotlib.pyplot"].close("all")
        state = chance.numpy_state() if chance.drew_since(numpy_state) else None
        return {"value": value, "form": form, "numpy_state": state}

    def call_back(self, number: int, arguments: Any) -> Any:
        return self.ask(callback=number, value=arguments)

    def ask(self, **request: Any) -> Any:
        """Of the judge, in the middle of a statement or a call."""
        with self.lending:
            self.send({**request, "numpy_state": chance.numpy_state()})
            answer = self.receive()
        if "error" in answer:
            raise (AttributeError if request.get("operation") == "getattr" else ValueError)(
                answer["error"]
            )
        if answer.get("numpy_state") is not None:
            chance.resume(answer["numpy_state"])
        return answer["value"]
