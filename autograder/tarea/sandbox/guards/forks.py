"""Let a student's process fork only when the judge asks it to.

The kernel holds each `fork` until whoever has the process's seccomp listener answers. The process
hands that listener to the judge before any student code runs.
"""

import errno
import os
import select
import struct
from contextlib import suppress

# These are from <linux/seccomp.h>: two requests, their structures, and the flag to continue.
_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_NOTICE_BYTES, _ANSWER = 80, struct.Struct("QqiI")
_CONTINUE = 1


class ForkGate:
    """The judge's end of the listener. It serves a process and all that are forked from it."""

    def __init__(self, listener: int) -> None:
        self._listener = listener
        # The process whose next fork is allowed.
        self.permitted: int | None = None

    def fileno(self) -> int:
        return self._listener

    def answer(self) -> None:
        """Allow the fork that is waiting if it is the permitted one, and else refuse it."""
        # Windows has no such module, and imports this one without using it.
        import fcntl

        waiting = select.poll()
        waiting.register(self, select.POLLIN)
        if not any(events & select.POLLIN for _, events in waiting.poll(0)):
            return
        # Either request fails if a signal has interrupted the fork meanwhile.
        with suppress(FileNotFoundError):
            notice = fcntl.ioctl(self, _RECEIVE, bytes(_NOTICE_BYTES))
            number, pid = struct.unpack_from("QI", notice)
            if pid == self.permitted:
                self.permitted = None
                fcntl.ioctl(self, _SEND, _ANSWER.pack(number, 0, 0, _CONTINUE))
            else:
                fcntl.ioctl(self, _SEND, _ANSWER.pack(number, 0, -errno.EPERM, 0))

    def close(self) -> None:
        os.close(self._listener)
