"""A command's handle on a judge's process, on this machine or in a container."""

import itertools
import os
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from tarea import errors, kit
from tarea.grading import protocol
from tarea.grading.capacity import why_unconfinable
from tarea.grading.protocol import Done, ErrorReply, Free, Graded, Job, Load, Many, Setup, Trial
from tarea.records import Bundle, Limits, Options, Outline, Result, Upload
from tarealab.environment import HEADLESS
from tarealab.environment.building import provide
from tarealab.environment.pins import Pins

Key = TypeVar("Key")

SERVICE = "tarea.grading.service"
_CLOSING_SECONDS = 5


class _Lost(errors.GraderFault):
    def __init__(self) -> None:
        super().__init__("the judge's process was lost")


class RemoteJudge:
    """A judge's process, which warms up in the background until `load` gives it an assignment."""

    def __init__(
        self, command: Sequence[str], setup: Setup, stop: Callable[[], None] = lambda: None
    ) -> None:
        self._stop = stop
        self.outline: Outline | None = None
        self.limits = Limits()
        # It gets a session of its own, so that Ctrl-C reaches only this process.
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            env=os.environ | HEADLESS,
        )
        self.pid = self._process.pid
        self._send(setup)

    @classmethod
    def here(cls, pins: Pins, setup: Setup) -> "RemoteJudge":
        return cls([str(provide(pins).python), "-I", *kit.running(SERVICE)], setup)

    @classmethod
    def for_own_code(cls, pins: Pins) -> "RemoteJudge":
        """A judge for the author's code. It is confined where that works, as in real grading."""
        options = Options(confined=not why_unconfinable())
        return cls.here(pins, Setup(options=options, own_code=True))

    def load(self, bundle: Bundle, solved: Trial | None = None) -> Done:
        """Prove the guards, and run the solution, which settles the limits."""
        self._send(Load(bundle=bundle, solved=solved))
        reply = self._receive()
        assert isinstance(reply, Done)
        self.outline, self.limits = reply.outline, reply.limits
        return reply

    def grade(self, submission: Upload | Trial, seconds: float | None = None) -> Result:
        """Grade one submission. Its code is stopped after `seconds`, and keeps what it earned."""
        self._send(_task(0, submission, seconds))
        try:
            reply = self._receive()
        except _Lost as lost:
            return protocol.fault(lost)
        assert isinstance(reply, Graded)
        return reply.result

    def grade_each(
        self, submissions: Iterable[tuple[Key, Upload | Trial]], jobs: int | None
    ) -> Iterator[tuple[Key, Result]]:
        """Yield results as they come. Only `jobs` submissions are held at a time."""
        waiting, numbers = iter(submissions), itertools.count()
        under_way: dict[int, Key] = {}
        self._send(Many(jobs=jobs))
        try:
            while not isinstance(reply := self._receive(), Done):
                if isinstance(reply, Graded):
                    yield under_way.pop(reply.number), reply.result
                elif isinstance(reply, Free) and (following := next(waiting, None)):
                    under_way[number := next(numbers)] = following[0]
                    self._send(_task(number, following[1]))
                else:
                    self._send(Done())
        except _Lost as lost:
            for key in itertools.chain(under_way.values(), (key for key, _ in waiting)):
                yield key, protocol.fault(lost)

    def close(self) -> None:
        assert self._process.stdin and self._process.stdout
        for stream in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                stream.close()
        try:
            self._process.wait(_CLOSING_SECONDS)
        except (subprocess.TimeoutExpired, KeyboardInterrupt):
            self._stop()
            self._process.kill()
            self._process.wait()

    def _send(self, message: protocol.Message) -> None:
        assert self._process.stdin
        # A process that has ended shows when its reply is read.
        with suppress(OSError):
            protocol.write(self._process.stdin, message)

    def _receive(self) -> protocol.Message:
        assert self._process.stdout
        if not (line := self._process.stdout.readline()).endswith(b"\n"):
            raise _Lost
        if isinstance(reply := protocol.parse(line), ErrorReply):
            raise getattr(errors, reply.error)(reply.message)
        return reply


def _task(number: int, submission: Upload | Trial, seconds: float | None = None) -> Job:
    if isinstance(submission, Trial):
        return Job(number=number, trial=submission, seconds=seconds)
    return Job(number=number, upload=submission, seconds=seconds)
