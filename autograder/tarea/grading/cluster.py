"""Grade a class on a Dask cluster. Each worker builds the environment, and has a judge in it."""

import socket
import sys
import threading
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tarea.errors import CannotConfine, TareaError
from tarea.grading.pool import Pool
from tarea.grading.protocol import fault
from tarea.grading.remote import RemoteJudge
from tarea.kit import kit_fingerprint
from tarea.records import Bundle, Options, Result, Upload
from tarealab.environment import CannotBuild
from tarealab.environment.building import cached
from tarealab.environment.pins import Pins

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_SECONDS = 15
_NO_WORKER_SECONDS = 120


@dataclass(frozen=True)
class _ClusterJob:
    """All that a worker needs, so that it needs no shared disk."""

    token: str
    kit: str
    bundle: str
    options: str
    pins: Pins


def grade_all(
    bundle: Bundle,
    pins: Pins,
    uploads: Iterable[tuple[str, Upload]],
    options: Options,
    *,
    scheduler: str,
) -> Iterator[tuple[str, Result]]:
    """Grade on the cluster, yielding results in any order. Dask replaces a lost worker."""
    run = _ClusterJob(
        uuid.uuid4().hex,
        kit_fingerprint(),
        bundle.model_dump_json(),
        options.model_dump_json(),
        pins,
    )
    with _connect(scheduler) as client:
        try:
            _wait_for_a_worker(client)
            _refuse_other_kits(client)
            yield from _gather(client, run, iter(uploads))
            notices = client.run(_other_python, pins, on_error="ignore")
            if worker := next(filter(notices.get, notices), None):
                print(f"On the worker {worker}: {notices[worker]}", file=sys.stderr)
        finally:
            with suppress(Exception):
                client.run(_release, run.token, on_error="ignore")


def _connect(scheduler: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise TareaError(
            '--scheduler needs Dask. In the checkout: pip install ".[cluster]"'
        ) from None
    try:
        return Client(scheduler, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise TareaError(f"No Dask scheduler answers at {scheduler}: {error}") from error


def _wait_for_a_worker(client: "Client") -> int:
    """Wait until there is a worker, and return the number of threads that the workers have."""
    deadline = time.monotonic() + _NO_WORKER_SECONDS
    while not (threads := sum(client.nthreads().values())):
        if time.monotonic() > deadline:
            raise TareaError(f"The scheduler has had no worker for {_NO_WORKER_SECONDS} s.")
        time.sleep(0.5)
    return int(threads)


def _refuse_other_kits(client: "Client") -> None:
    # A local function travels as code, so it runs on a worker with any kit or none.
    def kit_there() -> str:
        try:
            from tarea.kit import kit_fingerprint
        except ImportError:
            return "none"
        return kit_fingerprint()

    for worker, kit in client.run(kit_there, on_error="ignore").items():
        _require_kit(kit_fingerprint(), kit, f"The worker {worker}")


def _require_kit(wanted: str, found: str, worker: str) -> None:
    if found != wanted:
        raise TareaError(
            f"{worker} is refused: its kit version is {found}, and this run needs {wanted}. "
            "Install the same wheel on every machine, or stop that worker."
        )


def _gather(
    client: "Client", run: _ClusterJob, uploads: Iterator[tuple[str, Upload]]
) -> Iterator[tuple[str, Result]]:
    from distributed import wait

    pending: dict[Any, str] = {}
    while True:
        room = 3 * _wait_for_a_worker(client)
        while len(pending) < room and (following := next(uploads, None)):
            future = client.submit(_grade, run, following[1], pure=False)
            pending[future] = following[0]
        if not pending:
            return
        with suppress(TimeoutError):
            wait(list(pending), timeout=5, return_when="FIRST_COMPLETED")
        for future in [future for future in pending if future.done()]:
            yield pending.pop(future), _result(future)


def _result(future: Any) -> Result:
    try:
        return Result.model_validate_json(future.result())
    except TareaError:
        raise
    except Exception as error:
        return fault(f"{type(error).__name__}: {error}")


# Each worker keeps its loaded judges here, by run and thread.
_warm: dict[tuple[str, int], RemoteJudge] = {}


def _grade(run: _ClusterJob, upload: Upload) -> str:
    _require_kit(run.kit, kit_fingerprint(), "A worker that joined later")
    key = run.token, threading.get_ident()
    for is_last_try in (False, True):
        if key not in _warm:
            bundle = Bundle.model_validate_json(run.bundle)
            options = Options.model_validate_json(run.options)
            try:
                _warm[key] = Pool(run.pins, options).ready(bundle)
            except (CannotBuild, CannotConfine) as error:
                raise TareaError(f"On the worker {socket.gethostname()}: {error}") from None
        result = _warm[key].grade(upload)
        if is_last_try or not result.is_worth_retrying:
            break
        _warm.pop(key).close()
    return result.model_dump_json()


def _other_python(pins: Pins) -> str | None:
    return environment.notice if (environment := cached(pins)) else None


def _release(token: str) -> None:
    for key in [key for key in list(_warm) if key[0] == token]:
        _warm.pop(key).close()
