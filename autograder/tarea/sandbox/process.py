"""The judge's handle on one student's process: it asks, waits, and enforces the limits."""

import functools
import math
import pickle
import selectors
import socket
import struct
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import psutil
from pydantic import TypeAdapter, ValidationError

from tarea.sandbox import limits, wire
from tarea.sandbox.group import ProcessGroup
from tarea.sandbox.messages import Reply

StopReason = Literal["time", "crash", "memory", "disk", "threads"]

_TICK, _MOMENT = 0.05, 0.001
_CHUNK = 1 << 16
_FORK_SECONDS = 5
_BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
_CREDENTIALS = struct.Struct("iII")
# The poll selector holds no descriptor, unlike the default one. Windows has only select.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class Stopped(Exception):
    """The process has ended, or has been ended."""

    def __init__(self, cause: StopReason) -> None:
        super().__init__(cause)
        self.cause: StopReason = cause


@functools.cache
def _replies() -> TypeAdapter[Reply]:
    return TypeAdapter(Reply)


class StudentProcess:
    def __init__(
        self, connection: socket.socket, group: ProcessGroup, process: psutil.Process
    ) -> None:
        self.group = group
        self._connection, self._process = connection, process
        self._serial = 0
        self._received = bytearray()
        # Seconds spent computing or asleep. Waiting for a core does not count, so a busy
        # machine gives the same verdicts as an idle one.
        self.clock = 0.0
        self._cpu, self._deadline = sum(process.cpu_times()[:2]), 0.0
        # The time.monotonic() at which to stop the process, whatever its own clock says.
        self.until = math.inf
        self._sampled_at = time.monotonic()
        connection.setblocking(False)
        self._readable = self._selector_for(connection, selectors.EVENT_READ)

    @property
    def is_alive(self) -> bool:
        return self._process in self.group

    def ask(self, seconds: float, **request: Any) -> Reply:
        """Send a request and wait `seconds` of the process's own time for the reply."""
        self._serial += 1
        # A request can be a pickle, because the process may trust the judge. A reply cannot.
        rest = memoryview(pickle.dumps({"serial": self._serial, **request}, 5))
        with self._awake(seconds):
            while rest:
                try:
                    rest = rest[self._connection.send(rest) :]
                except BlockingIOError:
                    self._wait(self._selector_for(self._connection, selectors.EVENT_WRITE))
            reply = _replies().validate_python(wire.read(self._take))
            if reply.serial != self._serial:
                raise wire.Garbled("out of turn")
            self.group.folder.check_room()
        return reply

    def fork(self) -> "StudentProcess | None":
        """A suspended copy of the process, or None if the machine, its threads or size forbid it.

        Raises Stopped if the fork goes wrong, which ends the whole group.
        """
        group, gate = self.group, self.group.gate
        if not (gate and self.is_alive):
            return None
        ours, theirs = socket.socketpair()
        try:
            with theirs, self._awake(_FORK_SECONDS):
                if not (self._has_one_thread() and group.has_room(self._process)):
                    ours.close()
                    return None
                # With this option the kernel says which process writes, and that cannot be forged.
                ours.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
                self.ask(_FORK_SECONDS, do="fork")
                gate.permitted = self._process.pid
                socket.send_fds(self._connection, [b"f"], [theirs.fileno()])
                theirs.close()
                self._wait(self._selector_for(ours, selectors.EVENT_READ))
                said, notes, _, _ = ours.recvmsg(1, socket.CMSG_SPACE(_CREDENTIALS.size))
                if not (said and notes) or gate.permitted:
                    raise ConnectionResetError
                child = group.adopt(_CREDENTIALS.unpack(notes[0][2])[0], self._process)
                copy = StudentProcess(ours, group, child)
        except BaseException:
            ours.close()
            group.end(group.first)
            raise
        copy.until = self.until
        return copy

    def close(self) -> None:
        self.group.end(self._process)
        self._connection.close()

    @contextmanager
    def _awake(self, seconds: float) -> Iterator[None]:
        """Wake the process and give it this long to answer. Any error ends it."""
        self._deadline = self.clock + seconds
        self._sampled_at = max(self._sampled_at, time.monotonic() - _TICK)
        try:
            if not self.is_alive:
                raise ConnectionResetError
            self.group.wake(self._process)
            yield
        except (wire.Garbled, ValidationError, OSError, psutil.Error):
            try:
                if self.is_alive:
                    self.group.folder.check_room()
            finally:
                self.close()
            raise Stopped("crash") from None
        except BaseException:
            self.close()
            raise

    def _has_one_thread(self) -> bool:
        """Whether the process has one thread, as a fork would. A closing pool gets a moment."""
        deadline = time.monotonic() + _TICK
        while self._process.num_threads() > 1:
            if time.monotonic() > deadline:
                return False
            time.sleep(_MOMENT)
        return True

    def _take(self, size: int) -> bytes:
        while len(self._received) < size:
            self._wait(self._readable)
            if not (chunk := self._connection.recv(_CHUNK)):
                raise ConnectionResetError
            self._received += chunk
        data = bytes(memoryview(self._received)[:size])
        del self._received[:size]
        return data

    def _selector_for(self, line: socket.socket, event: int) -> selectors.BaseSelector:
        selector: selectors.BaseSelector = _Selector()
        selector.register(line, event)
        if self.group.gate:
            selector.register(self.group.gate, selectors.EVENT_READ)
        return selector

    def _wait(self, selector: selectors.BaseSelector) -> None:
        """Wait for the socket. Meanwhile answer any fork, and check the limits at every tick."""
        gate = self.group.gate
        while True:
            until_the_tick = self._sampled_at + _TICK - time.monotonic()
            ready = [key.fileobj for key, _ in selector.select(max(until_the_tick, _MOMENT))]
            if gate and gate in ready:
                gate.answer()
            if until_the_tick <= 0 or not ready:
                self._enforce_limits(selector)
            if any(each is not gate for each in ready):
                return

    def _enforce_limits(self, selector: selectors.BaseSelector) -> None:
        """Advance the process's clock and enforce its limits. Waiting for the judge is free."""
        now, process = time.monotonic(), self._process
        # The wait is capped, in case the judge itself was held up.
        waited, self._sampled_at = min(now - self._sampled_at, 2 * _TICK), now
        with process.oneshot():
            cpu = sum(process.cpu_times()[:2])
            asleep = process.status() not in _BUSY
            threads, memory = process.num_threads(), process.memory_info().rss
        # Off Linux, psutil calls every live process running, so all of the time counts there.
        asleep = not psutil.LINUX or (asleep and not selector.select(0))
        self.clock += max(cpu - self._cpu, waited if asleep else 0.0)
        self._cpu, usage = cpu, self.group.usage
        usage.bytes = max(usage.bytes, memory - self.group.inherited)
        self.group.folder.check_room()
        if self.clock > self._deadline or now > self.until:
            raise Stopped("time")
        if threads > limits.THREADS:
            raise Stopped("threads")
        if memory > self.group.most_memory:
            raise Stopped("memory")
        if self.group.folder.is_overfull(process.pid):
            raise Stopped("disk")
