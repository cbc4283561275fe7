"""Put a freshly forked process under all the guards, before it sees a student's code."""

import ctypes
import os
import resource
import signal
import struct
from contextlib import suppress
from pathlib import Path
from typing import Any

from tarea.sandbox import limits
from tarea.sandbox.guards import jail
from tarea.sandbox.guards.syscalls import compile_filter

_SET_DEATH_SIGNAL, _SET_SECCOMP, _SET_NO_NEW_PRIVILEGES = 1, 22, 38
_SECCOMP_FILTER = 2
_CAPABILITIES_VERSION = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)


def die_with_parent() -> None:
    _prctl(_SET_DEATH_SIGNAL, signal.SIGKILL)


class Guards:
    def __init__(self) -> None:
        self._forks = 0
        self._filter = b""
        self._landlock: Any = None
        self._trouble: Exception | None = None

    def prepare(self, request: dict[str, Any]) -> None:
        """In the parent: the work that all forks share."""
        self._forks += 1
        self._trouble = None
        try:
            self._filter = self._filter or compile_filter()
            if not request["jail"] and self._landlock is None:
                from tarea.sandbox.guards.landlock import Landlock

                self._landlock = Landlock(request["private"], Path(request["folder"]).parent)
        except Exception as error:
            self._trouble = error

    def confine(self, request: dict[str, Any], keep: int) -> None:
        """In the fork. `keep` is the one descriptor that stays open."""
        if self._trouble:
            raise self._trouble
        os.chdir(request["folder"])
        null = os.open(os.devnull, os.O_RDWR)
        with suppress(OSError):
            # If the machine runs out of memory, this process goes rather than the judge.
            Path("/proc/self/oom_score_adj").write_text("1000")
        address_space = _address_space()
        _prctl(_SET_NO_NEW_PRIVILEGES, 1)
        if not request["jail"]:
            self._landlock.apply()
        if self._landlock:
            self._landlock.release()
        inherited = set(map(int, os.listdir("/proc/self/fd"))) - {keep, null}
        if request["jail"]:
            jail.enter(request["jail"], self._forks)
        # Replaced rather than closed, since a library may still hold the number.
        for descriptor in inherited:
            os.dup2(null, descriptor)
        _limit_resources(address_space + request["memory_mb"] * limits.MEGABYTE)
        _check(_libc.capset(struct.pack("Ii", _CAPABILITIES_VERSION, 0), bytes(24)))
        # Only now, because a change of user clears it.
        die_with_parent()
        program = ctypes.create_string_buffer(self._filter)
        header = ctypes.create_string_buffer(
            struct.pack("HP", len(self._filter) // 8, ctypes.addressof(program))
        )
        _prctl(_SET_SECCOMP, _SECCOMP_FILTER, ctypes.addressof(header))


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
