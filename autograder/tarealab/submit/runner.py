"""The child process that runs a notebook and its public tests, and reports each event."""

import json
import os
import sys
import warnings
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tarealab.feedback.failure import Failure
from tarealab.feedback.mistakes import STOPPED
from tarealab.feedback.text import as_text, use_language
from tarealab.grading import rule
from tarealab.grading.verdict import Verdict
from tarealab.rpc.student import LocalStudent
from tarealab.running import paths
from tarealab.running.history import History, Pause
from tarealab.running.notebook import Notebook
from tarealab.running.shell import make_shell
from tarealab.running.statements import last_location
from tarealab.running.watched import Watched
from tarealab.runtime import scripts
from tarealab.runtime.calling import Sink
from tarealab.runtime.diagnosis import diagnose, summarise
from tarealab.submit.rerun import cell_name
from tarealab.submit.watching import Watcher
from tarealab.testing.cases import Case, Outcome
from tarealab.testing.loading import cases_in


def main() -> None:
    request = json.load(sys.stdin)
    report = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdout = Sink()

    def tell(**event: object) -> None:
        report.write(json.dumps(event) + "\n")

    warnings.simplefilter("ignore")
    use_language(request["language"])
    files = (Path(request["tests"], f"{name}.py") for name in request["questions"])
    cases = {path.stem: cases_in(path.read_text("utf-8"), str(path)) for path in files}
    shell = make_shell(request["settings"])
    sys.argv, sys.stderr, sys.dont_write_bytecode = ["ipykernel_launcher.py"], Sink(), True
    # Stand-ins for paths elsewhere on the disk must not be left in the student's folder.
    root, elsewhere = (
        (request["root"], None) if request["root"] else (os.getcwd(), request["settings"])
    )
    paths.settle(root, request["cells"], elsewhere)
    Watcher(tell, set(request["packages"]), request["root"]).start()
    notebook, scripts.home = Notebook(shell, Watched.of(cases)), os.getcwd()
    notebook.load(request["cells"], request["illustrations"])
    cases |= {name: [case.as_choice() for case in cases[name]] for name in request["choices"]}
    places = rule.find_places(_Run(notebook, cases, request["left_out"], tell), cases)
    wrong: list[str] = []
    for name in cases:
        look, _ = rule.look_in_public(cases[name], places[name])
        verdict = Verdict(name, look.cases, look.outcomes)
        helpers = [each for each in verdict.helpers(notebook.namespace) if each in wrong]
        text = repr(replace(verdict, wrong_helpers=helpers))
        told = {"loss": look.loss[0], "unanswered": verdict.unanswered, "text": text}
        tell(question=name, verdict=told)
        wrong += [] if look.passed else [name]
    tell(done=True)
    os._exit(0)


def _what(error: BaseException) -> str:
    """The name of the missing package, or else the error's message."""
    is_a_package = isinstance(error, ModuleNotFoundError) and error.name
    return str(getattr(error, "name", "")) if is_a_package else summarise(error).message


class _Run:
    """A run of the notebook in this process, as `tarealab.grading.rule` needs one.

    Each statement and each case is a step, which is reported as it begins. If one hangs, the
    parent starts a new process and tells it to leave that step out.
    """

    def __init__(
        self,
        notebook: Notebook,
        cases: rule.Questions,
        left_out: list[str],
        tell: Callable[..., None],
    ) -> None:
        self.notebook, self.tell, self._cases, self._left_out = notebook, tell, cases, left_out
        self.history = History(notebook.statements)
        self._is_at_end = False

    def play(self, on_pause: Callable[[Pause], object]) -> bool:
        def pause_here(pause: Pause) -> None:
            self.history.note(pause)
            self._is_at_end = pause.is_end
            on_pause(pause)
            if not pause.is_end:
                self._begins_statement(pause.statement)

        self.notebook.on_pause = pause_here
        for index in range(len(self.history.statements)):
            if self._begins_statement(index):
                self._execute(index)
        pause_here(self.notebook.finish())
        return True

    def keep(self, names: Collection[str]) -> "_Place":
        """Take the cases now, as a real check does, since a student's machine may have no forks."""
        place = _Place(self)
        for name in () if self._is_at_end else sorted(names):
            place.take(self._cases[name])
        return place

    def begins(self, step: str, **about: object) -> bool:
        """Report that a step begins, or return False if it is to be left out."""
        if step not in self._left_out:
            self.tell(step=step, **about)
        return step not in self._left_out

    def _begins_statement(self, index: int) -> bool:
        return self.begins(f"{index}", cell=self.history.statements[index].cell)

    def _execute(self, index: int) -> None:
        try:
            self.notebook.run(index)
        except BaseException as error:
            raised = summarise(error, last_location(error.__traceback__))
            cell = raised.location[0] if raised.location else self.history.statements[index].cell
            if not self.history.why_missing(raised.name, index):
                self.tell(cell=cell, lacks=raised.lacks, what=_what(error), failed=True)
            self.history.problems[index] = failure = diagnose(raised)
            failure.detail = as_text(f"{cell_name(cell)}: {raised.message}")


class _Place:
    def __init__(self, run: _Run) -> None:
        self._run, self._statement = run, run.history.reached
        self.answers = run.history.answers
        self._outcomes: dict[str, list[Outcome]] = {}

    def take(self, cases: Sequence[Case]) -> list[Outcome]:
        name = cases[0].question
        if name not in self._outcomes:
            student = _Student(self._run.notebook, self._run.tell)
            self._outcomes[name] = [self._take(case, student) for case in cases]
        return self._outcomes[name]

    def close(self) -> None:
        pass

    def _take(self, case: Case, student: "_Student") -> Outcome:
        step = f"{case.question} {case.name} {self._statement}"
        if not self._run.begins(step, answer=case.question):
            return Outcome(case.label, Failure(STOPPED))
        outcome = case.run(student)
        if outcome.failure:
            cause = self._run.history.why_missing(outcome.failure.missing)
            outcome.failure = cause or outcome.failure
        return outcome


class _Student(LocalStudent):
    def __init__(self, notebook: Notebook, tell: Callable[..., None]) -> None:
        super().__init__(notebook.namespace)
        self._tell, self.kept = tell, notebook.kept

    def operate(self, question: str, operation: str, arguments: Any) -> Any:
        # Each call has the time limit to itself.
        self._tell(calling=question)
        return super().operate(question, operation, arguments)

    def failure_of(self, error: BaseException, in_use: str | None) -> Failure:
        raised = summarise(error, last_location(error.__traceback__))
        if raised.lacks and raised.location:
            self._tell(cell=raised.location[0], lacks=raised.lacks, what=_what(error))
        return super().failure_of(error, in_use)
