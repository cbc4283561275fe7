"""A process that runs a notebook as the grader does, with its public tests, and tells of it."""

from __future__ import annotations

import functools
import json
import os
import sys
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from tarealab import scripts
from tarealab.calling import Sink
from tarealab.cases import Case
from tarealab.diagnosis import diagnose, summarise
from tarealab.failure import Failure
from tarealab.loading import cases_in
from tarealab.questions import is_value
from tarealab.running import paths, syntax
from tarealab.running.causes import why_missing
from tarealab.running.notebook import Notebook
from tarealab.running.shell import Checks, make_shell
from tarealab.running.statements import Code, last_place, split
from tarealab.student import LocalStudent
from tarealab.submit.rerun import cell_name
from tarealab.submit.watching import Watcher
from tarealab.text import as_text, use_language
from tarealab.verdict import Verdict


def main() -> None:
    order = json.load(sys.stdin)
    report = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdout = Sink()

    def tell(**event: object) -> None:
        report.write(json.dumps(event) + "\n")

    warnings.simplefilter("ignore")
    use_language(order["language"])
    files = (Path(order["tests"], f"{name}.py") for name in order["questions"])
    cases = {path.stem: cases_in(path.read_text("utf-8"), str(path)) for path in files}
    shell = make_shell(order["settings"])
    codes = split(order["cells"], shell.transform_cell)
    sys.argv, sys.stderr, sys.dont_write_bytecode = ["ipykernel_launcher.py"], Sink(), True
    # At home, what stands for the rest of the disk must not be left in the student's folder.
    root, elsewhere = (order["root"], None) if order["root"] else (os.getcwd(), order["settings"])
    paths.settle(root, order["cells"], elsewhere)
    Watcher(tell, set(order["packages"]), order["root"]).start()
    signatures = next(iter(cases.values()))[0].signatures
    forbid = [rule for q in cases if is_value(signatures[q]) for rule in cases[q][0].rules.forbid]
    keep = {q: [q, *cases[q][0].rules.also] for q in cases if cases[q][0].rules.is_kept}
    notebook, scripts.home = Notebook(shell.user_ns, signatures, codes, forbid, keep), os.getcwd()
    _Run(notebook, cases, order["left_out"], tell).carry_out(codes)
    tell(done=True)
    os._exit(0)


def _loss(verdict: Verdict) -> tuple[float, int]:
    failed = [c.points for c, o in zip(verdict.cases, verdict.outcomes, strict=True) if o.failure]
    return sum(failed), len(failed)


def _what(error: BaseException) -> str:
    is_a_package = isinstance(error, ModuleNotFoundError) and error.name
    return str(getattr(error, "name", "")) if is_a_package else summarise(error).message


class _Run:
    """Tries the answers on the way, so that the notebook runs only once.

    A function is tried after its cell, at its checks and at the end, and its best stands. A value
    is as it was at its last check.
    """

    def __init__(
        self,
        notebook: Notebook,
        cases: dict[str, list[Case]],
        left_out: list[str],
        tell: Callable[..., None],
    ) -> None:
        self._notebook, self._cases, self._left_out, self._tell = notebook, cases, left_out, tell
        self._values = {name for name in cases if is_value(cases[name][0].signatures[name])}
        # For each answer: the statement from which it counts, and its best verdict since.
        self._since: dict[str, int] = {}
        self._best: dict[str, Verdict] = {}
        self._binds: list[set[str]] = []
        self._problems: dict[int, Failure] = {}

    def carry_out(self, codes: list[Code]) -> None:
        due: list[str] = []
        for index, code in enumerate(codes):
            Checks.on_check = functools.partial(self._at_a_check, index)
            seen = self._execute(index, code)
            for name in seen.get("defined", {}).keys() - self._values:
                self._start_afresh(name, index)
                due.append(name)
            due += [name for name in seen.get("checked", ()) if name and name not in self._values]
            while due and (seen.get("checked") or code.ends_its_cell):
                self._try(due.pop(0))
        for name in self._cases:
            # A value that was still blank at its check may have been written further down.
            if name in self._values and name in self._best and self._best[name].unanswered:
                del self._best[name]
            self._try(name)

    def _at_a_check(self, index: int) -> None:
        if isinstance(name := Checks.asked[-1][0], str) and name in self._values:
            self._start_afresh(name, index)
            self._try(name)

    def _start_afresh(self, name: str, index: int) -> None:
        self._since[name] = index
        self._best.pop(name, None)
        self._tell(question=name, verdict=None)

    def _execute(self, index: int, code: Code) -> dict[str, Any]:
        seen: dict[str, Any] = {}
        self._binds.append(syntax.read(code).binds)
        if self._begins(f"{index}", cell=int(code.cell)):
            try:
                self._notebook.run(code, seen)
            except BaseException as error:
                raised = summarise(error, last_place(error.__traceback__))
                cell = raised.place[0] if raised.place else int(code.cell)
                if not why_missing(raised.name, self._binds[:-1], self._problems):
                    self._tell(cell=cell, lacks=raised.lacks, what=_what(error), failed=True)
                self._problems[index] = failure = diagnose(raised)
                failure.detail = as_text(f"{cell_name(cell)}: {raised.message}")
        return seen

    def _try(self, name: str) -> None:
        best = self._best.get(name)
        is_settled = best and (best.passed or name in self._values)
        if is_settled or not self._begins(f"{name} {self._since.get(name)}", answer=name):
            return
        student, cases = _Student(self._notebook, self._tell), self._cases[name]
        verdict = Verdict(name, cases, [case.run(student) for case in cases])
        for outcome in verdict.outcomes:
            if outcome.failure:
                cause = why_missing(outcome.failure.missing, self._binds, self._problems)
                outcome.failure = cause or outcome.failure
        if not best or _loss(verdict) < _loss(best):
            helpers = filter(None, map(self._best.get, verdict.helpers(self._notebook.namespace)))
            wrong = [helper.question for helper in helpers if not helper.passed]
            verdict = self._best[name] = replace(verdict, wrong_helpers=wrong)
            told = {
                "loss": _loss(verdict)[0],
                "unanswered": verdict.unanswered,
                "text": repr(verdict),
            }
            self._tell(question=name, verdict=told)

    def _begins(self, step: str, **about: object) -> bool:
        if step not in self._left_out:
            self._tell(step=step, **about)
        return step not in self._left_out


class _Student(LocalStudent):
    def __init__(self, notebook: Notebook, tell: Callable[..., None]) -> None:
        super().__init__(notebook.namespace, notebook.answers)
        self._tell, self.kept = tell, notebook.kept

    def operate(self, question: str, operation: str, arguments: Any) -> Any:
        # Each call has the time limit to itself.
        self._tell(calling=question)
        return super().operate(question, operation, arguments)

    def failure_of(self, error: BaseException, in_use: str | None) -> Failure:
        raised = summarise(error, last_place(error.__traceback__))
        if raised.lacks and raised.place:
            self._tell(cell=raised.place[0], lacks=raised.lacks, what=_what(error))
        return super().failure_of(error, in_use)
