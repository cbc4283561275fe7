"""Save and restore random generators: the two global ones, and those that a notebook names."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

States = dict[str, Any]


def states_in(namespace: Mapping[str, Any]) -> States:
    states: States = {"<random>": random.getstate(), "<numpy>": np.random.get_state()}
    for name, value in namespace.items():
        if type(value) is random.Random:
            states[name] = value.getstate()
        elif type(value) is np.random.RandomState:
            states[name] = value.get_state()
        elif type(value) is np.random.Generator:
            states[name] = value.bit_generator.state
    return states


def restore(namespace: Mapping[str, Any], states: States) -> None:
    """Restore each generator in place, so that whatever else holds it sees the change."""
    random.setstate(states["<random>"])
    np.random.set_state(states["<numpy>"])
    for name, state in states.items():
        if type(value := namespace.get(name)) is random.Random:
            value.setstate(state)
        elif type(value) is np.random.RandomState:
            value.set_state(state)
        elif type(value) is np.random.Generator:
            value.bit_generator.state = state


@contextmanager
def put_back(namespace: Mapping[str, Any]) -> Iterator[None]:
    """Restore the generators after the block, so that its draws do not change later ones."""
    before, states = dict(namespace), states_in(namespace)
    try:
        yield
    finally:
        restore(before, states)
