"""Make every source of randomness repeatable, so that a submission always gets the same grade.

The clock and the process's number count as such, because people seed generators from them.
"""

import asyncio
import ctypes
import functools
import os
import random
import time
import timeit
from typing import Any

import numpy as np
import time_machine
from numpy.typing import NDArray

_SECOND = 10**9
_NEW_YEAR_2026 = 1_767_225_600 * _SECOND
# Above any real one, so that a signal aimed at it reaches nobody.
_PID = 2**22 + 1
_real_sleep, _real_monotonic, _cpu_time = time.sleep, time.monotonic, time.process_time

# Feeds the generators that are made without a seed. Each still gets a different one.
_entropy = random.Random(0)
_generators_made = 0


class _Clock:
    """It counts sleep, and whole seconds of computing. Its fractions only count its readings.

    So it is never a second out, and yet a quick call reads the same times at every run.
    """

    def __init__(self) -> None:
        self._now = self._start = self._readings = 0
        self._cpu = 0.0
        self._case: str | None = None

    def restart(self, case: str) -> None:
        """A case's calls follow one another closely, and owe nothing to other cases."""
        if case != self._case:
            self._case, self._now = case, _NEW_YEAR_2026 + _entropy.getrandbits(16) * _SECOND
        self._start, self._cpu, self._readings = self._now + _SECOND // 100, _cpu_time(), 0

    def read(self) -> int:
        self._readings += 1
        fraction = _SECOND * self._readings // (self._readings + 997)
        self._now = self._start + int(_cpu_time() - self._cpu) * _SECOND + fraction
        return self._now

    def sleep(self, seconds: float) -> None:
        _real_sleep(seconds)
        self._start += int(seconds * _SECOND)


_clock = _Clock()


def _seed_for_numpy(bits: int) -> int:
    global _generators_made
    _generators_made += 1
    return _entropy.getrandbits(bits)


def take_over() -> None:
    seed_as_usual = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_as_usual(self, _entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    hidden_generator = random.random.__self__  # type: ignore[attr-defined]
    vars(random).update(seed=hidden_generator.seed, _urandom=_entropy.randbytes)
    vars(os).update(urandom=_entropy.randbytes, getpid=lambda: _PID)
    vars(np.random.bit_generator).update(randbits=_seed_for_numpy)


@functools.cache
def take_over_clock() -> None:
    # It reaches what a Python patch cannot, such as `datetime.now`.
    vars(time_machine.travel(0.0).start()).update(time_ns=_clock.read)
    for name in ("monotonic", "perf_counter", "process_time", "thread_time"):
        vars(time).update({name: lambda: _clock.read() / _SECOND, f"{name}_ns": _clock.read})
    vars(time).update(sleep=_clock.sleep, ctime=lambda at=None: time.asctime(time.localtime(at)))
    vars(timeit).update(default_timer=time.perf_counter)
    vars(os).update(times=lambda: os.times_result((0, 0, 0, 0, time.monotonic())))
    asyncio.BaseEventLoop.time = lambda self: _real_monotonic()  # type: ignore[method-assign]


# Bound now, because a notebook may assign to `np.random.seed` when it means to call it.
_SEEDERS = (random.seed, np.random.seed)
_twister: Any = np.random.mtrand._rand._bit_generator
_WORDS = 624
# The global generator's words, then its place among them. `get_state` would double a lent call.
_state: NDArray[np.uint32] = np.ctypeslib.as_array(
    (ctypes.c_uint32 * (_WORDS + 1)).from_address(_twister.ctypes.state_address)
)


def numpy_state() -> NDArray[np.uint32]:
    return _state.copy()


def resume(state: NDArray[np.uint32]) -> None:
    """Go on from another process's `numpy_state`: a lent function draws as its caller would."""
    # A place past the words would read other memory.
    _state[:-1], _state[-1] = state[:-1], min(int(state[-1]), _WORDS)


def drew_since(state: NDArray[np.uint32]) -> bool:
    """Whether NumPy's global generator has moved, or an unseeded one was made in this call."""
    return _generators_made > 0 or _state.tobytes() != state.tobytes()


def reseed(seed: str, caller: NDArray[np.uint32] | None = None) -> None:
    """`seed` is a path that ends in the number of the call."""
    global _generators_made
    _generators_made = 0
    _entropy.seed(seed)
    for seeder in _SEEDERS:
        seeder(_entropy.getrandbits(32))
    if caller is not None:
        resume(caller)
    _clock.restart(seed.rpartition("/")[0])
