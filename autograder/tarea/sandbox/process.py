"""The judge's handle on one student's process: it asks, waits, and enforces the limits."""

import functools
import math
import pickle
import selectors
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, TypeVar

import psutil
from pydantic import TypeAdapter, ValidationError

from tarea.errors import GraderFault
from tarea.sandbox import limits, scratch, wire
from tarea.sandbox.messages import Reply

Cause = Literal["time", "crash", "memory", "disk", "threads"]

_T = TypeVar("_T")

_TICK, _MOMENT = 0.05, 0.001
_CHUNK = 1 << 16
_START_SECONDS = 300
_BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class Stopped(Exception):
    """The process has ended, or has been ended."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause: Cause = cause


@functools.cache
def _replies() -> TypeAdapter[Reply]:
    return TypeAdapter(Reply)


class StudentProcess:
    def __init__(
        self, connection: socket.socket, folder: Path, files: Mapping[str, bytes], memory_mb: int
    ) -> None:
        self._connection = connection
        self._folder = folder
        self._files = files
        self._serial = 0
        self._received = bytearray()
        self._process: psutil.Process | None = None
        # Seconds spent computing or asleep. Waiting for a core does not count, so a busy
        # machine gives the same verdicts as an idle one.
        self.clock = 0.0
        self.held_megabytes = 0.0
        self._deadline = 0.0
        # By time.monotonic(): when to stop it whatever its own clock says.
        self.until = math.inf
        self._sampled_at = time.monotonic()
        connection.settimeout(_START_SECONDS)
        try:
            # Sent before any student code has run, so it can be believed.
            greeting = wire.read(connection.makefile("rb", buffering=0).read)["value"]
            if not isinstance(greeting, int):
                raise OSError(greeting)
            self._process = psutil.Process(greeting)
            self._cpu = sum(self._process.cpu_times()[:2])
            self._most_memory = self._process.memory_info().rss + (memory_mb + 512) * 2**20
            self.weigh()
        except Exception as error:
            self.close()
            raise GraderFault(f"A student's process could not start: {error}") from error

    def ask(self, seconds: float, **request: Any) -> Reply:
        """Send a request and wait `seconds` of the process's own time for the reply."""
        self._serial += 1
        self._deadline = self.clock + seconds
        self._sampled_at = max(self._sampled_at, time.monotonic() - _TICK)
        # It may trust the judge, though not the other way round.
        message = pickle.dumps({"serial": self._serial, **request}, 5)
        try:
            self._give(message)
            reply = _replies().validate_python(wire.read(self._take))
            if reply.serial != self._serial:
                raise wire.Garbled("out of turn")
        except (wire.Garbled, ValidationError, ConnectionError, psutil.NoSuchProcess):
            self.close()
            raise Stopped("crash") from None
        except BaseException:
            self.close()
            raise
        return reply

    def weigh(self) -> float:
        """The megabytes of address space that it holds, which is what its limit counts."""
        with suppress(psutil.Error):
            if self._process:
                self.held_megabytes = self._process.memory_info().vms / limits.MEGABYTE
        return self.held_megabytes

    def close(self) -> None:
        if self._process is not None:
            with suppress(psutil.Error):
                self._process.kill()
            self._process = None
        self._connection.close()
        scratch.remove(self._folder)

    def _give(self, message: bytes) -> None:
        rest = memoryview(message)
        while rest:
            rest = rest[self._watching(self._connection.send, rest) :]

    def _take(self, size: int) -> bytes:
        while len(self._received) < size:
            if not (chunk := self._watching(self._connection.recv, _CHUNK)):
                raise ConnectionResetError
            self._received += chunk
        data = bytes(memoryview(self._received)[:size])
        del self._received[:size]
        return data

    def _watching(self, transfer: Callable[[Any], _T], argument: Any) -> _T:
        """Wait for the socket, and look at the process at every tick."""
        while True:
            until_the_tick = self._sampled_at + _TICK - time.monotonic()
            self._connection.settimeout(max(until_the_tick, _MOMENT))
            try:
                result = transfer(argument)
            except TimeoutError:
                self._look(is_silent=True)
                continue
            if until_the_tick <= 0:
                self._look(is_silent=False)
            return result

    def _look(self, is_silent: bool) -> None:
        """One that has spoken is waiting for the judge, and that sleep is not its own."""
        now, process = time.monotonic(), self._process
        if process is None:
            return
        # Capped, in case the judge itself was held up.
        waited, self._sampled_at = min(now - self._sampled_at, 2 * _TICK), now
        with process.oneshot():
            cpu = sum(process.cpu_times()[:2])
            asleep = is_silent and process.status() not in _BUSY
            threads, memory = process.num_threads(), process.memory_info().rss
        # Elsewhere psutil calls every live process running, so there all of its time counts.
        asleep = not psutil.LINUX or (asleep and not self._has_spoken())
        self.clock += max(cpu - self._cpu, waited if asleep else 0.0)
        self._cpu = cpu
        if self.clock > self._deadline or now > self.until:
            raise Stopped("time")
        if threads > limits.THREADS:
            raise Stopped("threads")
        if memory > self._most_memory:
            raise Stopped("memory")
        if scratch.is_overfull(self._folder, process.pid, self._files):
            raise Stopped("disk")

    def _has_spoken(self) -> bool:
        with selectors.DefaultSelector() as selector:
            selector.register(self._connection, selectors.EVENT_READ)
            return bool(selector.select(0))
