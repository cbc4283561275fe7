"""Judges in this process, for a homework whose master is given as text."""

from contextlib import contextmanager

from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.course.lesson import with_answers
from tarea.grading.judge import Judge
from tarea.grading.protocol import Trial
from tarea.kit import write_files
from tarea.records import Cell, Options
from tarea.sandbox.process import StudentProcess


class Homework:
    def __init__(self, master, host, folder, manifest="", **options):
        files = {"master.py": master, "assignment.yml": manifest}
        write_files(folder / "solutions/hw", {name: text.encode() for name, text in files.items()})
        self.assignment = read_assignment(Course(folder).source("hw"))
        self.judge = Judge(self.assignment.bundle, host, Options(**options))
        self.judge.check_solution()
        self.full = {q.name: q.points for q in self.assignment.bundle.outline.questions}

    def cells(self, *last, after=None, checks=True, **answers):
        """The solved notebook with these answers. `after` has cells to follow some checks."""
        found = []
        for cell in with_answers(self.assignment.blank, self.assignment.solved_cells | answers):
            name = cell.source.removeprefix('grader.check("').removesuffix('")')
            found += [cell] if checks or name not in self.full else []
            found += [Cell(kind="code", source=source) for source in (after or {}).get(name, ())]
        return [*found, *(Cell(kind="code", source=source) for source in last)]

    def grade(self, *last, **changes):
        return self.judge.grade(Trial(self.cells(*last, **changes)))

    def lost(self, result):
        assert result.status == "graded", result.for_staff
        return {q.name for q in result.questions if q.score < self.full[q.name]}


@contextmanager
def requests():
    """All that students' processes are asked meanwhile."""
    asked, ask = [], StudentProcess.ask

    def noting(process, seconds, **request):
        asked.append(request)
        return ask(process, seconds, **request)

    StudentProcess.ask = noting
    try:
        yield asked
    finally:
        StudentProcess.ask = ask


@contextmanager
def without_forks(host):
    before, host.may_fork = host.may_fork, False
    try:
        yield
    finally:
        host.may_fork = before


# One question of each kind, most of them built on earlier ones.
LAB = """\
# %% [markdown]
# # Lab

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

np.random.seed(0)
rng = np.random.default_rng(1)
raw = pd.DataFrame({"town": list("abcabcab"), "x": [1, 2, 3, 4, None, 6, 7, 9], "y": range(8)})

# %% tags=["answer:table"]
table = raw.dropna()  # SOLUTION

# %% tags=["test:1"]
assert list(table.columns) == ["town", "x", "y"]

# %% tags=["hidden:1"]
close(table, solution.table)

# %% tags=["illustration"]
print(np.random.normal(), rng.normal())

# %% tags=["answer:noisy"]
noisy = table["x"].sum() + np.random.normal() + rng.normal()  # SOLUTION

# %% tags=["test:1"]
assert abs(noisy - 32) < 5

# %% tags=["hidden:1"]
close(noisy, solution.noisy)

# %% tags=["answer:town"]
town = table.groupby("town")["x"].min().idxmin()  # SOLUTION

# %% tags=["hidden:1"]
assert town == solution.town

# %% tags=["answer:letter"]
letter = "b"  # SOLUTION

# %% tags=["test:0"]
assert letter in "abc"

# %% tags=["hidden:1"]
assert letter == solution.letter


# %% tags=["answer"]
def fitted(estimator, t):
    return estimator.fit(t[["x"]], t["y"])


# %% tags=["test:1"]
close(fitted(Ridge(0), pd.DataFrame({"x": [0, 1], "y": [1, 3]})).coef_, [2])

# %% tags=["answer:model"]
model = fitted(Ridge(2), table)  # SOLUTION

# %% tags=["test:1"]
assert model.alpha == 2

# %% tags=["hidden:1"]
close(model.coef_, solution.model.coef_)

# %% tags=["answer:ax"]
fig, ax = plt.subplots()
ax.plot(table["x"], model.predict(table[["x"]]))  # SOLUTION

# %% tags=["test:1"]
assert len(ax.lines) == 1

# %% tags=["hidden:1"]
close(ax.lines[0].get_ydata(), solution.ax.lines[0].get_ydata())
"""
WRONG = {
    "table": "table = raw.fillna(0)",
    "noisy": "noisy = table['x'].mean() + np.random.normal() + rng.normal()",
    "town": "town = table.groupby('town')['x'].min().idxmax()",
    "letter": "letter = 'a'",
    "fitted": "def fitted(estimator, t): return estimator.fit(t[['x']], -t['y'])",
    "model": "model = fitted(Ridge(30), table)",
    "ax": "fig, ax = plt.subplots()\nax.bar(table['x'], table['y'])",
}
