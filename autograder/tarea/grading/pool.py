"""Grade a class on this machine: natively if the guards hold here, and else in a container."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from tarea.errors import CannotConfine
from tarea.grading.capacity import why_unconfinable
from tarea.grading.protocol import Setup
from tarea.grading.remote import RemoteJudge
from tarea.records import Bundle, Options, Result, Upload
from tarealab.environment.pins import Pins


class Pool:
    """Its judge starts at once, and warms up while the caller compiles the assignment."""

    def __init__(self, pins: Pins, options: Options, private: Sequence[Path] = ()) -> None:
        """Student code cannot read what is `private`."""
        self._pins, self._options, self._private = pins, options, private
        self._is_contained = False
        self._judge: RemoteJudge | None = self._start()

    def ready(self, bundle: Bundle) -> RemoteJudge:
        """A judge whose guards hold, and which gives the solution full marks."""
        self._judge = self._judge or self._start()
        try:
            self._judge.load(bundle)
        except CannotConfine as why:
            self.close()
            if self._is_contained:
                raise CannotConfine(
                    f"The guards do not hold in the container either: {why}."
                ) from None
            self._judge = self._contained(why)
            return self.ready(bundle)
        except BaseException:
            self.close()
            raise
        return self._judge

    def grade_all(
        self, bundle: Bundle, uploads: Iterable[tuple[str, Upload]], jobs: int | None
    ) -> Iterator[tuple[str, Result]]:
        """Results in any order."""
        waiting = iter(uploads)
        faulted: deque[tuple[str, Upload]] = deque()

        def until_a_fault() -> Iterator[tuple[tuple[str, Upload], Upload]]:
            while not faulted and (following := next(waiting, None)):
                yield following, following[1]

        while True:
            with closing(self):
                judge = self.ready(bundle)
                # After a fault of ours, all is set up anew and the submission gets a second try.
                while faulted:
                    yield from judge.grade_each([faulted.popleft()], 1)
                for (key, upload), result in judge.grade_each(until_a_fault(), jobs):
                    if result.is_worth_retrying:
                        faulted.append((key, upload))
                    else:
                        yield key, result
            if not faulted:
                return

    def close(self) -> None:
        if self._judge:
            self._judge.close()
        self._judge = None

    def _start(self) -> RemoteJudge:
        try:
            return _started(self._pins, self._options, self._private)
        except CannotConfine as why:
            return self._contained(why)

    def _contained(self, why: CannotConfine) -> RemoteJudge:
        self._is_contained = True
        return RemoteJudge.contained(self._pins, self._options, why)


def native_judge(
    bundle: Bundle, pins: Pins, options: Options, private: Sequence[Path] = ()
) -> RemoteJudge:
    """As `Pool.ready`, but never in a container."""
    with ExitStack() as unless_ready:
        judge = unless_ready.enter_context(closing(_started(pins, options, private)))
        judge.load(bundle)
        unless_ready.pop_all()
    return judge


def _started(pins: Pins, options: Options, private: Sequence[Path]) -> RemoteJudge:
    if options.confined and (why := why_unconfinable()):
        raise CannotConfine(why)
    return RemoteJudge.here(pins, Setup(options=options, private=list(map(str, private))))
