"""Grade a class on this machine: natively if the guards hold here, and else in a container."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from tarea.errors import CannotConfine
from tarea.grading.capacity import why_unconfinable
from tarea.grading.protocol import Opening
from tarea.grading.remote import RemoteJudge
from tarea.records import Bundle, Options, Result, Upload
from tarealab.environment.pins import Pins


def native_judge(
    bundle: Bundle, pins: Pins, options: Options, private: Sequence[Path] = ()
) -> RemoteJudge:
    """One whose guards hold, and which gives the solution full marks."""
    if options.confined and (why := why_unconfinable()):
        raise CannotConfine(why)
    opening = Opening(options=options, private=list(map(str, private)))
    return _loaded(RemoteJudge.here(pins, opening), bundle)


def ready_judge(
    bundle: Bundle, pins: Pins, options: Options, private: Sequence[Path] = ()
) -> RemoteJudge:
    try:
        return native_judge(bundle, pins, options, private)
    except CannotConfine as why:
        judge = RemoteJudge.contained(pins, options, why)
    try:
        return _loaded(judge, bundle)
    except CannotConfine as why:
        raise CannotConfine(f"The guards do not hold in the container either: {why}.") from None


def _loaded(judge: RemoteJudge, bundle: Bundle) -> RemoteJudge:
    with ExitStack() as unless_ready:
        unless_ready.callback(judge.close)
        judge.load(bundle)
        unless_ready.pop_all()
    return judge


def grade_all(
    bundle: Bundle,
    pins: Pins,
    uploads: Iterable[tuple[str, Upload]],
    options: Options,
    *,
    jobs: int | None,
    private: Sequence[Path] = (),
    warm: RemoteJudge | None = None,
) -> Iterator[tuple[str, Result]]:
    """Results in any order. Student code cannot read what is `private`. `warm` goes first."""
    waiting = iter(uploads)
    faulted: deque[tuple[str, Upload]] = deque()

    def until_a_fault() -> Iterator[tuple[tuple[str, Upload], Upload]]:
        while not faulted and (following := next(waiting, None)):
            yield following, following[1]

    while True:
        with closing(warm or ready_judge(bundle, pins, options, private)) as judge:
            warm = None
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
