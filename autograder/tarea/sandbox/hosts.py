"""Where students' processes come from: a warm, confining parent, or plain new interpreters."""

import json
import os
import pickle
import secrets
import socket
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tarea.errors import CannotConfine, GraderFault
from tarea.sandbox import scratch, wire
from tarea.sandbox.group import ProcessGroup
from tarea.sandbox.guards import jail, probes, readable
from tarea.sandbox.guards.forks import ForkGate
from tarea.sandbox.launch import end_session, launch
from tarea.sandbox.process import Stopped, StudentProcess

# Set this variable to "jail" or "none" to try only that kind of confinement, for testing.
_CHOICE = "TAREA_CONFINEMENT"
# This variable names a jail built ahead of time, for a kernel that has no Landlock.
JAIL_VARIABLE = "TAREA_JAIL"
# Set this variable to "no" to test grading on a machine where the judge cannot allow a fork.
_FORKS = "TAREA_FORKS"
_START_SECONDS = 300

Files = Mapping[str, bytes | None]


@dataclass
class Opening:
    """A parent that has run the handout's first cells, and the files that they left."""

    control: socket.socket
    files: Files


class Host:
    """A host that starts a new interpreter for each process, with no guards, on any system."""

    confinement = "none"

    def __init__(self) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="tarea-")).resolve()
        self.folders = self.root
        self._started: list[subprocess.Popen[bytes]] = []

    def prove(self) -> None:
        """Raise CannotConfine unless the guards, if any, hold."""

    def preload(self, modules: Sequence[str]) -> None:
        """Import these once for all processes, where they have a parent to share."""

    def open(self, files: Files, load: Mapping[str, Any]) -> Opening | None:
        """Run the cells of a `load` request once, if processes can be forked after them."""
        return None

    def start(self, files: Files, memory_mb: int, opening: Opening | None = None) -> StudentProcess:
        """A new process, in a folder of its own that holds `files`."""
        with ExitStack() as unless_started:
            try:
                folder = scratch.ScratchFolder(self.folders, files)
                unless_started.callback(folder.remove)
                connection, gate = self.connect(folder.path, memory_mb, opening)
                unless_started.enter_context(connection)
                if gate:
                    unless_started.callback(gate.close)
                connection.settimeout(_START_SECONDS)
                # The process sends this before any student code has run, so it can be trusted.
                greeting = wire.read(connection.makefile("rb", buffering=0).read)["value"]
                if not isinstance(greeting, int):
                    raise OSError(greeting)
                group = ProcessGroup(folder, greeting, gate, memory_mb)
            except Exception as error:
                raise GraderFault(f"A student's process could not start: {error}") from error
            unless_started.pop_all()
        return StudentProcess(connection, group, group.first)

    def connect(
        self, folder: Path, memory_mb: int, opening: Opening | None
    ) -> tuple[socket.socket, ForkGate | None]:
        """A connection to a new process that works in `folder`, and the gate for its forks."""
        token = secrets.token_hex()
        with socket.create_server(("127.0.0.1", 0)) as server:
            port = server.getsockname()[1]
            process = launch(folder, Path(os.devnull), root=str(folder), port=port, token=token)
            self._started.append(process)
            threading.Thread(target=process.wait, daemon=True).start()
            server.settimeout(1)
            while process.returncode is None:
                with suppress(TimeoutError):
                    connection, _ = server.accept()
                    connection.settimeout(60)
                    if connection.makefile("rb", buffering=0).read(len(token)) == token.encode():
                        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                        return connection, None
                    connection.close()
        raise GraderFault("Python could not start a student's process.")

    def close(self) -> None:
        for process in self._started:
            process.kill()
        scratch.remove(self.root)


class ConfiningHost(Host):
    """A host that forks each process from a warm parent, which has the libraries loaded.

    The parent warms up in the background until `prove` is called. Forks of the judge share it.
    """

    def __init__(self, private: Sequence[Path], warm: bool = True) -> None:
        """Start the parent. Unless it is `warm`, each process imports its own libraries."""
        if sys.platform != "linux":
            raise CannotConfine("the guards need Linux")
        super().__init__()
        self._private = [path.resolve() for path in private]
        # A class can be thousands of paths, and only those inside the libraries need hiding.
        roots = [folder.resolve() for folder in readable.python_folders()] + [Path(sys.base_prefix)]
        self._private_within_libraries = [
            str(path) for path in self._private if any(map(path.is_relative_to, roots))
        ]
        self._jail = ""
        self.may_fork = os.environ.get(_FORKS) != "no"
        self._log = self.root / "parent.log"
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._parent = launch(
                self.root, self._log, root=str(self.root), control=theirs.fileno(), warm=warm
            )

    def prove(self) -> None:
        """Settle on the first kind of confinement whose guards all hold when tried."""
        failures = []
        for self.confinement in ("landlock", "jail"):
            if os.environ.get(_CHOICE, self.confinement) != self.confinement:
                failure = f"{_CHOICE} rules it out"
            elif self.confinement == "jail" and os.geteuid() != 0:
                failure = "it needs root"
            else:
                failure = self._try_guards()
            if not failure:
                self.may_fork = self.may_fork and self._forks_work()
                return
            failures.append(f"{self.confinement}: {failure}")
        raise CannotConfine("; ".join(failures))

    def preload(self, modules: Sequence[str]) -> None:
        # A parent that could not start says why in `prove`.
        with suppress(OSError):
            self._control.send(json.dumps({"preload": modules}).encode())

    def open(self, files: Files, load: Mapping[str, Any]) -> Opening | None:
        folder = scratch.ScratchFolder(self.folders, files)
        control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with ExitStack() as stack:
            stack.callback(folder.remove)
            with theirs:
                self._request(self._control, theirs, folder.path, is_opening=True)
            # The request goes in a file, since it can be larger than one message may be.
            request = stack.enter_context(tempfile.TemporaryFile())
            pickle.dump(load, request)
            request.seek(0)
            with suppress(OSError):
                socket.send_fds(control, [b"o"], [request.fileno()])
                if control.recv(16):
                    opening = Opening(control, folder.save())
                    weakref.finalize(opening, control.close)
                    return opening
        control.close()
        return None

    def connect(
        self, folder: Path, memory_mb: int, opening: Opening | None
    ) -> tuple[socket.socket, ForkGate | None]:
        ours, theirs = socket.socketpair()
        with theirs:
            parent = opening.control if opening else self._control
            self._request(parent, theirs, folder, is_opening=False, memory_mb=memory_mb)
        ours.settimeout(_START_SECONDS)
        listeners = socket.recv_fds(ours, 1, 1)[1]
        return ours, ForkGate(listeners[0]) if listeners else None

    def close(self) -> None:
        self._control.close()
        self._parent.kill()
        end_session(self._parent.pid)
        self._parent.wait()
        scratch.remove(self.root)

    def _request(
        self, parent: socket.socket, connection: socket.socket, folder: Path, **request: object
    ) -> None:
        request |= {"folder": str(folder), "jail": self._jail, "may_fork": self.may_fork}
        request |= {"private": self._private_within_libraries}
        socket.send_fds(parent, [json.dumps(request).encode()], [connection.fileno()])

    def _forks_work(self) -> bool:
        """Whether a fork succeeds. A kernel before 5.5 has listeners, but cannot resume a call."""
        with suppress(Stopped), closing(self.start({}, 256)) as process:
            if copy := process.fork():
                copy.close()
                return True
        return False

    def _try_guards(self) -> str:
        try:
            if self.confinement == "jail":
                self._jail = os.environ.get(JAIL_VARIABLE) or str(self.root / "jail")
                jail.build(Path(self._jail), self._private_within_libraries)
                self.folders = Path(self._jail, jail.SCRATCH)
            process = self.start({}, 256)
            # The probe writes only an empty file, so it needs no free space.
            process.group.folder.promised_bytes = 0
            try:
                with probes.targets(self._private) as targets:
                    reply = process.ask(60, do="probe", targets=targets)
            finally:
                process.close()
        except (GraderFault, OSError, Stopped) as error:
            if self._parent.poll() is not None:
                log = self._log.read_text(errors="replace").strip()[-500:]
                raise GraderFault(f"The warm parent could not start: {log}") from error
            return str(error)
        return reply.raised.message if reply.raised else probes.explained(reply.value, self.folders)
