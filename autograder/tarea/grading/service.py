"""The judge's process. It runs in the assignment's environment, and so do all that it starts."""

import _thread
import gc
import importlib
import math
import os
import queue
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from tarea.errors import CannotConfine, TareaError
from tarea.grading import protocol
from tarea.grading.capacity import default_jobs
from tarea.grading.protocol import Done, ErrorReply, Free, Graded, Job, Load, Many, Setup, Trial
from tarea.kit import write_files
from tarea.records import Upload
from tarea.sandbox.hosts import ConfiningHost, Host
from tarealab.conventions import PLOTS_MODULE


def main() -> None:
    # The libraries make many objects that last, and the collector would go over them often.
    gc.set_threshold(50_000)
    channel = _Channel()
    with suppress(KeyboardInterrupt, BrokenPipeError), _reporting_errors(channel):
        setup = channel.receive()
        assert isinstance(setup, Setup)
        with closing(_Service(setup, channel)) as service:
            # This import overlaps with the warm parent's own, and with the command's compiling.
            importlib.import_module("tarea.grading.nbgrader_judge")
            while True:
                with _reporting_errors(channel):
                    service.answer(channel.receive())
    sys.stdout.flush()
    # Tearing the libraries down would take longer than a submission does.
    os._exit(0)


@contextmanager
def _reporting_errors(channel: "_Channel") -> Iterator[None]:
    try:
        yield
    except (TareaError, OSError) as error:
        kind = type(error).__name__
        known = kind if kind in ("CannotConfine", "GraderFault") else "TareaError"
        channel.send(ErrorReply.model_validate({"error": known, "message": str(error)}))


def _note_opened(opened: set[str], event: str, arguments: tuple[object, ...]) -> None:
    if event == "open" and isinstance(path := arguments[0], str | Path):
        opened.add(os.path.abspath(path))


class _Service:
    def __init__(self, setup: Setup, channel: "_Channel") -> None:
        self._setup, self._channel = setup, channel
        self._folder = tempfile.TemporaryDirectory(prefix="tarea-", ignore_cleanup_errors=True)
        self._open_host(warm=True)

    def answer(self, request: protocol.Message) -> None:
        from tarea.grading.workers import grade_each

        send = self._channel.send
        match request:
            case Load():
                send(self._load(request))
            case Job(seconds=seconds):
                until = math.inf if seconds is None else time.monotonic() + seconds
                result = self._judge.grade(request.trial or request.upload, until)
                send(Graded(number=request.number, result=result))
            case Many(jobs=jobs):
                tasks = self._channel.tasks()
                for number, result in grade_each(self._judge, tasks, jobs or default_jobs()):
                    send(Graded(number=number, result=result))
                send(Done())

    def close(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        self._host.close()
        os.chdir(tempfile.gettempdir())
        self._folder.cleanup()

    def _load(self, request: Load) -> Done:
        from tarea.grading.judge import Judge
        from tarea.grading.nbgrader_judge import NbgraderJudge
        from tarea.grading.otter_judge import OtterJudge

        bundle, opened = request.bundle, set[str]()
        # The master's code finds its data where a notebook does. No student can look here.
        os.chdir(folder := Path(tempfile.mkdtemp(dir=self._folder.name)))
        write_files(folder, {} if bundle.otter else bundle.files | bundle.hidden_files)
        sys.modules.pop(PLOTS_MODULE, None)
        sys.path.insert(0, str(folder))
        if request.solved:
            sys.addaudithook(partial(_note_opened, opened))
        if bundle.reads_imports == self._is_warm:
            self._host.close()
            self._open_host(warm=not self._is_warm)
        kind = NbgraderJudge if bundle.nbgrader else OtterJudge if bundle.otter else Judge
        judge = self._judge = kind(bundle, self._host, self._setup.options)
        judge.host = self._proven_host()
        solved = judge.try_solution(request.solved) if request.solved else None
        if not solved:
            judge.check_solution()
        return Done(
            outline=judge.bundle.outline,
            choices=judge.choices,
            limits=judge.limits,
            solved=solved,
            opened=[name for name in bundle.files if os.path.abspath(name) in opened],
        )

    def _open_host(self, warm: bool) -> None:
        private = [Path(path) for path in self._setup.private]
        self._host = ConfiningHost(private, warm) if self._setup.options.confined else Host()
        self._is_warm, self._is_proven = warm, False

    def _proven_host(self) -> Host:
        try:
            if not self._is_proven:
                self._host.prove()
        except CannotConfine:
            if not self._setup.own_code:
                raise
            self._host.close()
            self._host = Host()
        self._is_proven = True
        return self._host


class _Channel:
    """Standard input and output, taken over so that a test's `print` or `input` cannot cross it."""

    def __init__(self) -> None:
        # The buffer is large because one line holds a whole upload.
        self._input = os.fdopen(os.dup(0), "rb", buffering=2**20)
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, message: protocol.Message) -> None:
        protocol.write(self._output, message)

    def receive(self) -> protocol.Message:
        if not (line := self._lines.get()).endswith(b"\n"):
            raise KeyboardInterrupt
        return protocol.parse(line)

    def tasks(self) -> Iterator[tuple[int, Upload | Trial]]:
        while True:
            self.send(Free())
            if not isinstance(task := self.receive(), Job):
                return
            yield task.number, task.trial or task.upload

    def _listen(self) -> None:
        """Queue the input's lines. Their end means that the command is gone, so all work stops."""
        for line in self._input:
            self._lines.put(line)
        if os.name == "posix":
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        else:
            _thread.interrupt_main()
        self._lines.put(b"")
