"""Grade a class on this machine: natively if the guards hold here, and else in a container."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from tarea.environment.containers import Container
from tarea.errors import CannotConfine
from tarea.grading.capacity import why_unconfinable
from tarea.grading.protocol import Setup
from tarea.grading.remote import SERVICE, RemoteJudge
from tarea.records import Bundle, Options, Result, Upload
from tarealab.environment.pins import Pins


class Pool:
    """A local judge that starts at once, and warms up while the caller compiles the assignment."""

    def __init__(
        self, pins: Pins, options: Options, private: Sequence[Path] = (), may_contain: bool = True
    ) -> None:
        """Student code cannot read the paths in `private`."""
        self._pins, self._setup = pins, Setup(options=options, private=list(map(str, private)))
        self._may_contain, self._is_contained = may_contain, False
        self._judge: RemoteJudge | None = self._start()

    def ready(self, bundle: Bundle) -> RemoteJudge:
        """A judge whose guards hold, and which gives the solution full marks."""
        self._judge = self._judge or self._start()
        try:
            self._judge.load(bundle)
        except CannotConfine as why:
            self.close()
            if self._is_contained:
                either = f"The guards do not hold in the container either: {why}."
                raise CannotConfine(either) from None
            self._judge = self._contained(why)
            return self.ready(bundle)
        except BaseException:
            self.close()
            raise
        return self._judge

    def grade_all(
        self, bundle: Bundle, uploads: Iterable[tuple[str, Upload]], jobs: int | None
    ) -> Iterator[tuple[str, Result]]:
        """Grade the uploads, yielding results in any order."""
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
        if self._setup.options.confined and (why := why_unconfinable()):
            return self._contained(CannotConfine(why))
        return RemoteJudge.here(self._pins, self._setup)

    def _contained(self, why: CannotConfine) -> RemoteJudge:
        if not self._may_contain:
            raise why
        self._is_contained = True
        container = Container(self._pins, why)
        setup = Setup(options=self._setup.options)
        return RemoteJudge(container.running(SERVICE), setup, container.stop)


def native_judge(
    bundle: Bundle, pins: Pins, options: Options, private: Sequence[Path] = ()
) -> RemoteJudge:
    """A judge like that of `Pool.ready`, but never in a container."""
    return Pool(pins, options, private, may_contain=False).ready(bundle)
