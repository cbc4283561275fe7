"""Seed every random generator, so that a submission gets the same grade at every run."""

import os
import random
from typing import Any

import numpy as np

# This seeds the generators that are made without a seed. Each still gets a different one.
_entropy = random.Random(0)
# These are bound now, because a notebook may assign to `np.random.seed` by mistake.
_SEEDERS = (random.seed, np.random.seed)
_seed_as_usual, _get_state, _set_state = random.Random.seed, random.getstate, random.setstate


def take_over() -> None:
    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed_as_usual(self, _entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    hidden_generator = random.random.__self__  # type: ignore[attr-defined]
    vars(random).update(seed=hidden_generator.seed, _urandom=_entropy.randbytes)
    vars(os).update(urandom=_entropy.randbytes)
    vars(np.random.bit_generator).update(randbits=_entropy.getrandbits)


def reseed(seed: str) -> None:
    _entropy.seed(seed)
    for seeder in _SEEDERS:
        seeder(_entropy.getrandbits(32))


def fork() -> int:
    """Fork, and keep the state of `random`, which Python would otherwise reseed in the child."""
    state, pid = _get_state(), os.fork()
    _set_state(state)
    return pid
