"""Synthetic assignments of Otter's and nbgrader's, and their classes, for benchmarks and tests."""

import itertools
import json
import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from tarea.authoring.packaging import zipped
from tarea.errors import TareaError
from tarea.kit import write_files

_SETUP = """\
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
_HIDDEN = "### BEGIN HIDDEN TESTS\nassert {}\n### END HIDDEN TESTS"
# Each question has a right answer, a wrong answer, a public assertion and a hidden one.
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
# What a notebook does before its questions.
WORKLOADS = {"light": _SETUP, "heavy": _SETUP + _FOREST}


def doctests(name: str, *cases: Mapping[str, Any], **fields: Any) -> str:
    test = {"name": name, "suites": [{"cases": list(cases), "type": "doctest"}], **fields}
    return f"OK_FORMAT = True\ntest = {test!r}\n"


def autograder(tests: Mapping[str, str], files: Mapping[str, str] = {}, **config: Any) -> bytes:
    texts = {f"tests/{stem}.py": source for stem, source in tests.items()}
    texts |= {"otter_config.json": json.dumps(config), **files}
    return zipped({name: text.encode() for name, text in texts.items()})


def notebook(cells: Sequence[str | Mapping[str, Any]], **metadata: Any) -> bytes:
    """A notebook file. Each cell is given as its code, or as the fields that are not the usual."""
    stored = []
    for number, cell in enumerate(cells):
        fields = {"source": cell} if isinstance(cell, str) else dict(cell)
        if "cell_type" not in fields:
            fields |= {"cell_type": "code", "outputs": [], "execution_count": None}
        stored.append({"id": f"c{number}", "metadata": {}, **fields})
    metadata.setdefault("kernelspec", {"name": "python3", "display_name": "Python 3"})
    whole = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": stored}
    return json.dumps(whole).encode()


def nbgrader_cell(source: str, grade_id: str, **role: Any) -> dict[str, Any]:
    usual = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    return {"source": source, "metadata": {"nbgrader": {**usual, "grade_id": grade_id, **role}}}


def write_otter_class(work: str, count: int, seed: int, folder: Path) -> Path:
    """Write an Otter zip and its class, which goes to submitted/. Returns the zip."""
    tests = {}
    for n, (_, _, public, hidden) in enumerate(_QUESTIONS):
        cases = ({"code": f">>> bool({c})\nTrue", "hidden": c is hidden} for c in (public, hidden))
        tests[f"q{n}"] = doctests(f"q{n}", *cases)
    write_files(folder, {"hw.zip": autograder(tests, seed=42)})
    for student, answers in _students(count, seed):
        cells = ["import otter\ngrader = otter.Notebook()", work]
        for n, answer in enumerate(answers):
            cells += [answer, f'grader.check("q{n}")']
        write_files(folder, {f"submitted/{student}.ipynb": notebook(cells)})
    return folder / "hw.zip"


def write_nbgrader_class(work: str, count: int, seed: int, folder: Path) -> Path:
    """Write an nbgrader course with its class in submitted/. Returns the assignment's folder."""
    notebooks = {f"submitted/{student}": answers for student, answers in _students(count, seed)}
    for home, answers in {"source": [right for right, *_ in _QUESTIONS], **notebooks}.items():
        cells = [nbgrader_cell(work, "opening", locked=True)]
        for n, (_, _, public, hidden) in enumerate(_QUESTIONS):
            test = f"assert {public}\n" + _HIDDEN.format(hidden) * (home == "source")
            cells.append(nbgrader_cell(answers[n], f"answer{n}", solution=True))
            cells.append(nbgrader_cell(test, f"q{n}", grade=True, points=1))
        write_files(folder, {f"{home}/hw/hw.ipynb": notebook(cells)})
    return folder / "source" / "hw"


def write_copies(autograder: Path, examples: Path, count: int, seed: int, folder: Path) -> Path:
    if not (found := sorted(examples.glob("*.ipynb"))):
        raise TareaError(f"{examples} holds no notebook.")
    for number, example in zip(range(count), itertools.cycle(found)):
        write_files(folder, {f"submitted/copy-{number:04}.ipynb": example.read_bytes()})
    return autograder


def _students(count: int, seed: int) -> Iterator[tuple[str, list[str]]]:
    """Each student's name and answers, of which three in ten are wrong."""
    rng = random.Random(seed)
    for number in range(1, count + 1):
        name = f"synthetic-{number:03}"
        answers = (wrong if rng.random() < 0.3 else right for right, wrong, *_ in _QUESTIONS)
        yield name, [f"# {name}\n{answer}" for answer in answers]
