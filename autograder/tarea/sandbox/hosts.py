"""Where students' processes come from: a warm, confining parent, or plain new interpreters."""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tarea.errors import CannotConfine, GraderFault
from tarea.sandbox import scratch
from tarea.sandbox.guards import jail, probes, readable
from tarea.sandbox.launch import launch
from tarea.sandbox.process import Stopped, StudentProcess

# Narrows the kinds of confinement that are tried, to test the others: "jail", or "none".
_CHOICE = "TAREA_CONFINEMENT"
# A jail built ahead of time, to be used if the kernel has no Landlock.
JAIL_VARIABLE = "TAREA_JAIL"


class Host:
    """Starts a new interpreter for each process, with no guards. It works on any system."""

    confinement = "none"

    def __init__(self) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="tarea-")).resolve()
        self.folders = self.root
        self._started: list[subprocess.Popen[bytes]] = []

    def prove(self) -> None:
        """Raise CannotConfine unless the guards, if any, hold."""

    def preload(self, modules: Sequence[str]) -> None:
        """Import these once for all processes, where they have a parent to share."""

    def start(self, files: Mapping[str, bytes], memory_mb: int) -> StudentProcess:
        """A new process, in a folder of its own that holds `files`."""
        folder = scratch.create(self.folders, files)
        return StudentProcess(self.connect(folder, memory_mb), folder, files, memory_mb)

    def connect(self, folder: Path, memory_mb: int) -> socket.socket:
        """A connection to a new process that works in `folder`."""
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
                        return connection
                    connection.close()
        raise GraderFault("Python could not start a student's process.")

    def close(self) -> None:
        for process in self._started:
            process.kill()
        scratch.remove(self.root)


class ConfiningHost(Host):
    """Forks each process from a parent that has the libraries loaded. Forks of the judge share it.

    The parent warms up in the background until `prove` is called.
    """

    def __init__(self, private: Sequence[Path], warm: bool = True) -> None:
        """Unless it is `warm`, each process imports its own libraries."""
        if sys.platform != "linux":
            raise CannotConfine("the guards need Linux")
        super().__init__()
        self._private = [path.resolve() for path in private]
        # A class can be thousands of paths, and only those among the libraries need carving out.
        roots = [folder.resolve() for folder in readable.python_folders()] + [Path(sys.base_prefix)]
        self._private_within_libraries = [
            str(path) for path in self._private if any(map(path.is_relative_to, roots))
        ]
        self._jail = ""
        self._log = self.root / "parent.log"
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._parent = launch(
                self.root, self._log, root=str(self.root), control=theirs.fileno(), warm=warm
            )

    def prove(self) -> None:
        """Settle on the first kind of confinement whose guards all hold when tried."""
        troubles = []
        for self.confinement in ("landlock", "jail"):
            if os.environ.get(_CHOICE, self.confinement) != self.confinement:
                trouble = f"{_CHOICE} rules it out"
            elif self.confinement == "jail" and os.geteuid() != 0:
                trouble = "it needs root"
            else:
                trouble = self._try_guards()
            if not trouble:
                return
            troubles.append(f"{self.confinement}: {trouble}")
        raise CannotConfine("; ".join(troubles))

    def preload(self, modules: Sequence[str]) -> None:
        # A parent that could not start says why in `prove`.
        with suppress(OSError):
            self._control.send(json.dumps({"preload": modules}).encode())

    def connect(self, folder: Path, memory_mb: int) -> socket.socket:
        request = {
            "folder": str(folder),
            "memory_mb": memory_mb,
            "jail": self._jail,
            "private": self._private_within_libraries,
        }
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._control, [json.dumps(request).encode()], [theirs.fileno()])
        return ours

    def close(self) -> None:
        self._control.close()
        self._parent.kill()
        self._parent.wait()
        scratch.remove(self.root)

    def _try_guards(self) -> str:
        try:
            if self.confinement == "jail":
                self._jail = os.environ.get(JAIL_VARIABLE) or str(self.root / "jail")
                jail.build(Path(self._jail), self._private_within_libraries)
                self.folders = Path(self._jail, jail.SCRATCH)
            process = self.start({}, 256)
            try:
                with probes.targets(self._private) as targets:
                    reply = process.ask(60, do="probe", targets=targets)
            finally:
                process.close()
        except (GraderFault, OSError, Stopped) as error:
            if self._parent.poll() is not None:
                last_words = self._log.read_text(errors="replace").strip()[-500:]
                raise GraderFault(f"The warm parent could not start: {last_words}") from error
            return str(error)
        return reply.raised.message if reply.raised else probes.explained(reply.value, self.folders)
