"""The student's process: it runs the statements and calls that the judge asks for."""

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
from tarea.sandbox.child import seeding
from tarea.sandbox.child.loans import Loans
from tarea.sandbox.child.otter_server import OtterRequests
from tarea.sandbox.guards.probes import try_all
from tarealab.feedback.questions import is_value
from tarealab.rpc.objects import Objects, OtherParameters
from tarealab.running import paths
from tarealab.running.history import Pause
from tarealab.running.notebook import Notebook
from tarealab.running.statements import last_location
from tarealab.running.watched import Watched
from tarealab.runtime.calling import Sink
from tarealab.runtime.diagnosis import summarise
from tarealab.runtime.generators import restore
from tarealab.runtime.plain import Tagged

Message = dict[str, Any]
# These are bound now, because a notebook may replace what it finds in `os`.
_seek, _exit = os.lseek, os._exit


class Server:
    def __init__(self, shell: InteractiveShell) -> None:
        self.shell = shell
        self.notebook: Notebook | None = None
        self.serial = 0
        self.for_otter: OtterRequests | None = None
        self.calling_back = threading.Lock()
        self.recursion_limit = sys.getrecursionlimit()
        # The offset of each open file at the last fork, kept until this process next acts.
        self.offsets: dict[int, int] | None = None
        # This memory is freed after a MemoryError, to leave room for reporting it.
        self.reserve: mmap.mmap | None = mmap.mmap(-1, 4 * limits.MEGABYTE)

    def serve(self, connection: socket.socket) -> NoReturn:
        self.connect(connection)
        self.send({"value": os.getpid()})
        while True:
            self.answer_requests()
            self.send({})

    def connect(self, connection: socket.socket) -> None:
        self.connection, self.reader = connection, connection.makefile("rb")

    def answer_requests(self) -> Message:
        """Answer requests until one comes to resume a paused statement, and return that one."""
        sink = Sink()
        while True:
            request = self.receive()
            if (action := request.pop("do")) == "fork":
                self.fork()
                continue
            self.seek_back()
            if action == "resume":
                return request
            sys.stdout = sys.stderr = sink
            sys.settrace(None)
            try:
                self.send(getattr(self, action)(**request))
            except BaseException as error:
                self.reserve = None
                sys.setrecursionlimit(self.recursion_limit)
                self.send({"raised": summarise(error, last_location(error.__traceback__))})

    def pause(self, pause: Pause) -> Message:
        """Serve the judge in the middle of a statement, and return what it resumes with."""
        streams = sys.stdout, sys.stderr
        self.send({"pause": pause})
        request = self.answer_requests()
        sys.stdout, sys.stderr = streams
        return request

    def receive(self) -> Message:
        try:
            request: Message = pickle.load(self.reader)
        except (EOFError, pickle.UnpicklingError):
            _exit(0)
        self.serial = request.pop("serial")
        return request

    def send(self, reply: Message) -> None:
        self.connection.sendall(wire.encode({"serial": self.serial, **reply}))

    def fork(self) -> None:
        """Fork this process. The child goes on serving from here, on a connection of its own."""
        self.seek_back()
        self.offsets = {}
        for descriptor in range(limits.OPEN_FILES):
            with suppress(OSError):
                self.offsets[descriptor] = _seek(descriptor, 0, os.SEEK_CUR)
        # The judge sends the new connection only after this, so that `reader` cannot swallow it.
        self.send({})
        (descriptor,) = socket.recv_fds(self.connection, 1, 1)[1]
        theirs = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0, descriptor)
        if seeding.fork():
            theirs.close()
        else:
            self.reader.close()
            self.connection.close()
            self.connect(theirs)
            theirs.sendall(b"f")

    def seek_back(self) -> None:
        """Restore the offsets of the open files, which another fork may have moved."""
        for descriptor, offset in (self.offsets or {}).items():
            _seek(descriptor, offset, os.SEEK_SET)
        self.offsets = None

    def probe(self, targets: Message) -> Message:
        return {"value": try_all(targets)}

    def load(
        self,
        cells: list[tuple[int, str]],
        illustrations: set[int],
        watched: Watched,
        seed: str,
        folder: str,
        stems: list[str] | None,
    ) -> Message:
        """Load a notebook's cells. `stems` are the names of an Otter zip's test files."""
        home, namespace = os.getcwd(), self.shell.user_ns
        os.makedirs(own := os.path.join(home, folder), exist_ok=True)
        os.chdir(own)
        paths.settle(home, cells)
        # A fork of the process that ran the supplied opening has its notebook already.
        if self.notebook is None:
            self.notebook = Notebook(self.shell, watched)
            seeding.take_over()
            seeding.reseed(seed)
        done, self.signatures = len(self.notebook.statements), watched.signatures
        self.notebook.load(cells, illustrations)
        self.notebook.on_pause = self.pause
        self.objects = Objects(namespace, self.signatures, self.notebook.kept, self.call_back)
        self.loans = Loans(namespace)
        if stems is not None:
            self.for_otter = OtterRequests(namespace, stems, self.pause)
        return {"statements": self.notebook.statements, "done": done}

    def otter(self, what: str, **request: Any) -> Message:
        return {"value": getattr(self.for_otter, what)(**request)}

    def execute(self, index: int) -> Message:
        assert self.notebook
        if self.for_otter:
            self.for_otter.begin_statement()
        self.loans.renew(self.notebook.statements[index].calls)
        try:
            self.notebook.run(index)
        finally:
            sys.setrecursionlimit(max(sys.getrecursionlimit(), self.recursion_limit))
        return {}

    def finish(self) -> Message:
        assert self.notebook
        return {"pause": self.notebook.finish()}

    def lend(
        self,
        names: list[str],
        source: str,
        pickled: Tagged | None,
        generators: bytes,
        is_wrong: bool,
    ) -> Message:
        """Lend one answer. The first name is the question's, and the rest are its other values."""
        assert self.notebook
        if is_value(self.signatures[names[0]]):
            self.loans.lend_values(names, source, pickled)
            self.notebook.keep(names[0])
            # A wrong answer may have drawn more or fewer numbers than a right one does.
            restore(self.shell.user_ns, pickle.loads(generators))
        else:
            # If the answer is right, a function of the same name in a module is left as it is.
            self.loans.lend_code(names[0], source, in_modules=is_wrong)
        return {}

    def perform(
        self, operation: str, arguments: Any, options: Any, first: bool, seed: str
    ) -> Message:
        """Perform one operation for a test. `first` is whether the operation begins a case."""
        if first:
            self.objects.begin_case()
            self.loans.renew(self.signatures)
        seeding.reseed(seed)
        sys.modules["matplotlib.pyplot"].close("all")
        try:
            return {"value": self.objects.perform(operation, arguments, options)}
        except OtherParameters:
            return {"other_parameters": True}

    def call_back(self, number: int, arguments: Any) -> Any:
        """Call a function that the test passed in, which runs in the judge."""
        with self.calling_back:
            self.send({"callback": number, "value": arguments})
            answer = self.receive()
        if "error" in answer:
            raise ValueError(answer["error"])
        return answer["value"]
