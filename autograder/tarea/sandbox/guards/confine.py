"""Put a freshly forked process under all the guards, before it sees a student's code."""

import ctypes
import os
import resource
import signal
import socket
import struct
from contextlib import suppress
from pathlib import Path
from typing import Any

from tarea.sandbox import limits
from tarea.sandbox.guards import jail
from tarea.sandbox.guards.syscalls import compile_filter, compile_listener

_SET_DEATH_SIGNAL, _SET_SECCOMP, _SET_SUBREAPER, _SET_NO_NEW_PRIVILEGES = 1, 22, 36, 38
_SECCOMP_FILTER = 2
# These are the operation and the flag with which the `seccomp` call makes a listener.
_SET_MODE_FILTER, _NEW_LISTENER = 1, 8
_CAPABILITIES_VERSION = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)


def die_with_parent() -> None:
    _prctl(_SET_DEATH_SIGNAL, signal.SIGKILL)


def adopt_orphans() -> None:
    _prctl(_SET_SUBREAPER, 1)


class Guards:
    def __init__(self) -> None:
        # The main filter, for a process that has a listener and for one that has none.
        self._filters: dict[bool, bytes] = {}
        self._listener: tuple[bytes, int] | None = None
        self._landlock: Any = None
        self._failure: Exception | None = None
        self._address_space = 0

    def prepare(self, request: dict[str, Any]) -> None:
        """Do the work that all forks share. This runs in the parent."""
        self._failure = None
        try:
            if not self._filters:
                self._filters = {each: compile_filter(each) for each in (False, True)}
                # An old libseccomp or kernel has no listeners. Places are then replays.
                with suppress(OSError):
                    self._listener = compile_listener()
            if not request["jail"] and self._landlock is None:
                from tarea.sandbox.guards.landlock import Landlock

                self._landlock = Landlock(request["private"], Path(request["folder"]).parent)
        except Exception as error:
            self._failure = error

    def count_memory_from_here(self) -> None:
        """Count memory from now on, so that each student is charged for the supplied opening."""
        self._address_space = _address_space()

    def confine(self, request: dict[str, Any], connection: socket.socket) -> None:
        """Confine this fork, which is already in its folder. Only the connection stays open."""
        has_listener = self._hand_over_listener(connection, request["may_fork"])
        if self._failure:
            raise self._failure
        os.setpgid(0, 0)
        null = os.open(os.devnull, os.O_RDWR)
        with suppress(OSError):
            # If the machine runs out of memory, the kernel kills this process and not the judge.
            Path("/proc/self/oom_score_adj").write_text("1000")
        address_space = self._address_space or _address_space()
        if not request["jail"]:
            self._landlock.apply()
        if self._landlock:
            self._landlock.release()
        inherited = set(map(int, os.listdir("/proc/self/fd"))) - {connection.fileno(), null}
        if request["jail"]:
            jail.enter(request["jail"])
        # Descriptors are replaced and not closed, since a library may still hold the number.
        for descriptor in inherited:
            os.dup2(null, descriptor)
        _limit_resources(address_space + request["memory_mb"] * limits.MEGABYTE)
        _check(_libc.capset(struct.pack("Ii", _CAPABILITIES_VERSION, 0), bytes(24)))
        # This comes after entering the jail, because a change of user clears the setting.
        die_with_parent()
        program = _Program(self._filters[has_listener])
        _prctl(_SET_SECCOMP, _SECCOMP_FILTER, program.address)

    def _hand_over_listener(self, connection: socket.socket, may_fork: bool) -> bool:
        """Send the judge one byte, together with the seccomp listener if the kernel gives one."""
        _prctl(_SET_NO_NEW_PRIVILEGES, 1)
        listener = -1
        if self._listener and may_fork:
            program, call = _Program(self._listener[0]), self._listener[1]
            arguments = (call, _SET_MODE_FILTER, _NEW_LISTENER, program.address)
            listener = _libc.syscall(*map(ctypes.c_ulong, arguments))
        if listener < 0:
            connection.sendall(b"l")
            return False
        socket.send_fds(connection, [b"l"], [listener])
        os.close(listener)
        return True


class _Program:
    """A seccomp program as the kernel takes it. The address is valid while this object lives."""

    def __init__(self, code: bytes) -> None:
        self._code = ctypes.create_string_buffer(code)
        header = struct.pack("HP", len(code) // 8, ctypes.addressof(self._code))
        self._header = ctypes.create_string_buffer(header)
        self.address = ctypes.addressof(self._header)


def _address_space() -> int:
    return int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()


def _limit_resources(memory: int) -> None:
    for kind, amount in (
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_FSIZE, limits.FILE_BYTES),
        (resource.RLIMIT_NOFILE, limits.OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(kind)[1]
        allowed = amount if ceiling == resource.RLIM_INFINITY else min(amount, ceiling)
        resource.setrlimit(kind, (allowed, allowed))


def _prctl(*arguments: int) -> None:
    _check(_libc.prctl(*map(ctypes.c_ulong, (*arguments, 0, 0, 0, 0)[:5])))


def _check(status: int) -> None:
    if status != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
