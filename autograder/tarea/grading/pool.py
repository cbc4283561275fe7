"""Grade a class on this machine."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from tarea.grading.judge import Judge, open_host
from tarea.grading.workers import grade_each
from tarea.records import Bundle, Options, Result, Upload


@contextmanager
def ready_judge(bundle: Bundle, options: Options, private: Sequence[Path] = ()) -> Iterator[Judge]:
    """A grader whose guards hold, and which gives the solution full marks."""
    with closing(open_host(options, private)) as host:
        # The tests load here while the warm parent loads its libraries.
        judge = Judge(bundle, host, options)
        host.prove()
        judge.check_solution()
        yield judge


def grade_all(
    bundle: Bundle,
    uploads: Iterable[tuple[str, Upload]],
    options: Options,
    *,
    jobs: int,
    private: Sequence[Path] = (),
) -> Iterator[tuple[str, Result]]:
    """Results in any order. Student code cannot read what is `private`."""
    waiting = iter(uploads)
    faulted: deque[tuple[str, Upload]] = deque()

    def until_a_fault() -> Iterator[tuple[tuple[str, Upload], Upload]]:
        while not faulted and (following := next(waiting, None)):
            yield following, following[1]

    while True:
        with ready_judge(bundle, options, private) as judge:
            # After a fault of ours, all is set up anew and the submission gets a second try.
            while faulted:
                key, upload = faulted.popleft()
                yield from grade_each(judge, [(key, upload)], 1)
            for (key, upload), result in grade_each(judge, until_a_fault(), jobs):
                if result.is_worth_retrying:
                    faulted.append((key, upload))
                else:
                    yield key, result
        if not faulted:
            return
