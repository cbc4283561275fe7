"""Synthetic Otter assignments, and classes that answer them, for the benchmark and the tests."""

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tarea.authoring.packaging import zipped

_SETUP = """\
import otter
grader = otter.Notebook()
import numpy as np
import pandas as pd
rng = np.random.default_rng(0)
sales = pd.DataFrame({"shop": rng.choice(list("abcd"), 2000), "units": rng.integers(1, 9, 2000)})
"""
_FOREST = """\
from sklearn.ensemble import RandomForestClassifier
X = rng.normal(size=(1500, 10))
forest = RandomForestClassifier(100, random_state=0).fit(X, X[:, 0] > X[:, 1] ** 2)
"""
# For each question: a right answer, a wrong one, a public claim and a hidden one.
_QUESTIONS = [
    ("prime = 2", "prime = 1", "isinstance(prime, int)", "prime == 2"),
    (
        "def square(x):\n    return x * x",
        "def square(x):\n    return 2 * x",
        "square(2) == 4",
        "square(-3) == 9",
    ),
    (
        "evens = np.arange(0, 20, 2)",
        "evens = np.arange(0, 21, 2)",
        "evens[0] == 0",
        "len(evens) == 10",
    ),
    (
        "sales['price'] = 3 * sales.units",
        "sales['price'] = 3 + sales.units",
        "sales.shape[1] == 3",
        "sales.price.max() == 24",
    ),
    (
        "sales['large'] = sales.units > 6",
        "sales['large'] = sales.units > 5",
        "sales.large.dtype == bool",
        "sales[sales.large].units.min() == 7",
    ),
    (
        "result = sales.groupby('shop').size()",
        "result = sales.groupby('shop').units.sum()",
        "len(result) == 4",
        "result.sum() == 2000",
    ),
    (
        "result = sorted(set(sales.shop))",
        "result = list(sales.shop)",
        "type(result) is list",
        "result == ['a', 'b', 'c', 'd']",
    ),
    (
        "def mean(x):\n    return sum(x) / len(x)",
        "def mean(x):\n    return sum(x) // len(x)",
        "mean([2, 4]) == 3",
        "mean([1, 2]) == 1.5",
    ),
]
_NAMES = ("prime", "square", "evens", "sales", "result", "mean")
KINDS = ("doctests", "exceptions", "forest")


def doctests(name: str, *cases: Mapping[str, Any], **fields: Any) -> str:
    test = {"name": name, "suites": [{"cases": list(cases), "type": "doctest"}], **fields}
    return f"OK_FORMAT = True\ntest = {test!r}\n"


def autograder(tests: Mapping[str, str], files: Mapping[str, str] = {}, **config: Any) -> bytes:
    texts = {f"tests/{stem}.py": source for stem, source in tests.items()}
    texts |= {"otter_config.json": json.dumps(config), **files}
    return zipped({name: text.encode() for name, text in texts.items()})


def notebook(cells: Sequence[str | Mapping[str, Any]], **metadata: Any) -> bytes:
    """A cell is its code, or whatever of its fields differ from a code cell's."""
    stored = []
    for number, cell in enumerate(cells):
        fields = {"source": cell} if isinstance(cell, str) else cell
        code: dict[str, Any] = {"cell_type": "code", "outputs": [], "execution_count": None}
        stored.append(
            {
                "id": f"c{number}",
                "metadata": {},
                **({} if "cell_type" in fields else code),
                **fields,
            }
        )
    metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": stored}
    ).encode()


def write_otter_class(
    kind: str, count: int, folder: Path, seed: int = 0
) -> tuple[Path, list[Path]]:
    """The zip and the notebooks, with three answers in ten wrong."""
    tests = {
        f"q{n}": _test(kind, f"q{n}", *claims) for n, (_, _, *claims) in enumerate(_QUESTIONS, 1)
    }
    (folder / "class").mkdir(parents=True)
    (folder / f"{kind}.zip").write_bytes(autograder(tests, seed=42))
    rng, paths = random.Random(seed), []
    for student in range(1, count + 1):
        cells = [
            f"# Synthetic student {student}\n{_SETUP}",
            *([_FOREST] if kind == "forest" else []),
        ]
        for number, (right, wrong, *_) in enumerate(_QUESTIONS, 1):
            cells += [wrong if rng.random() < 0.3 else right, f'grader.check("q{number}")']
        paths.append(folder / "class" / f"synthetic-{student:03}.ipynb")
        paths[-1].write_bytes(notebook(cells))
    return folder / f"{kind}.zip", paths


def _test(kind: str, name: str, public: str, hidden: str) -> str:
    claims = {False: public, True: hidden}
    if kind != "exceptions":
        return doctests(
            name, *({"code": f">>> bool({claims[h]})\nTrue", "hidden": h} for h in claims)
        )
    source = f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {name!r}\n"
    for is_hidden, claim in claims.items():
        takes = ", ".join(each for each in _NAMES if each in claim)
        source += f"@test_case(hidden={is_hidden})\ndef test_{is_hidden:d}({takes}):\n"
        source += f"    assert {claim}\n"
    return source
