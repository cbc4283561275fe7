"""Make every source of randomness repeatable, so that a submission always gets the same grade."""

import os
import random
from typing import Any

import numpy as np

# Feeds the generators that are made without a seed. Each still gets a different one.
_entropy = random.Random(0)


def take_over() -> None:
    seed_as_usual = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_as_usual(self, _entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    hidden_generator = random.random.__self__  # type: ignore[attr-defined]
    vars(random).update(seed=hidden_generator.seed, _urandom=_entropy.randbytes)
    vars(os).update(urandom=_entropy.randbytes)
    vars(np.random.bit_generator).update(randbits=_entropy.getrandbits)


# Bound now, because a notebook may assign to `np.random.seed` when it means to call it.
_SEEDERS = (random.seed, np.random.seed)


def reseed(seed: str) -> None:
    _entropy.seed(seed)
    for seeder in _SEEDERS:
        seeder(_entropy.getrandbits(32))
