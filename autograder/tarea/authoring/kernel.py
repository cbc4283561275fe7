"""The kernel of `tarea edit`, in which a master's test cells run on the master's own answers.

It runs in the assignment's environment. Nothing is graded here: that is for `tarea build`.
"""

import os
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, cast

import jupytext
from ipykernel.kernelapp import IPKernelApp

from tarealab.feedback.metric import Metric
from tarealab.feedback.text import Text, say, use_language
from tarealab.plotting import Plots
from tarealab.rpc.client import current
from tarealab.rpc.spying import spying
from tarealab.runtime import old_ipython, scripts
from tarealab.runtime.calling import taking_files
from tarealab.testing.inline import TEST_NAMES


class _TestCells:
    """IPython hooks that run each test cell in its own namespace, as the grader would."""

    def __init__(self, shell: Any, master: Path) -> None:
        self._shell, self._master, self._notebook = shell, master, shell.user_module
        self._answers: set[str] = set()
        self._copies: list[tuple[Any, Any]] = []
        self._cleanup = ExitStack()
        self.metrics: list[Metric] = []

    def before(self, cell: Any) -> None:
        current.set(cast(Any, self))
        kinds = {tag.partition(":")[0] for tag in self._tags(cell.raw_cell)}
        if "answer" in kinds:
            self._answers.update(re.findall(r"^def (\w+)", cell.raw_cell, re.MULTILINE))
        if kinds & {"test", "hidden"}:
            self._cleanup.enter_context(scripts.own_generators())
            self._cleanup.callback(self._run_in, self._notebook)
            self._run_in(self._names_for(cell.raw_cell))

    def after(self, result: Any) -> None:
        self._cleanup.close()
        while self.metrics:
            metric = self.metrics.pop()
            print(metric.failure() or say(metric.label(Text(en="The top step"))))

    def after_call(self, argument: Any) -> Any:
        return next((copy for given, copy in self._copies if given is argument), argument)

    def calls_made_by(self, answer: Any, args: Any, *targets: str) -> tuple[Any, list[Any]]:
        with spying(targets, vars(self._notebook)) as calls:
            return answer(*args), calls

    def _tags(self, source: str) -> list[str]:
        """A cell's tags. JupyterLab sends them, and for other editors the saved master is read."""
        sent = self._shell.kernel.get_parent()["metadata"]
        if "cellId" not in sent:
            saved = (cell for cell in jupytext.read(self._master).cells if cell.source == source)
            sent = next((cell.metadata for cell in saved), {})
        return list(sent.get("tags", ()))

    def _names_for(self, source: str) -> ModuleType:
        names, test = vars(self._notebook), ModuleType("__main__")
        answers = {name: names[name] for name in self._answers if callable(names.get(name))}
        # The test gets copies, so that it cannot change the data of the cells below it.
        used = {word for word in re.findall(r"\w+", source) if word in names} - {"solution"}
        vars(test).update(names | {name: scripts.copied(names[name]) for name in used})
        vars(test).update({name: self._on_copies(each) for name, each in answers.items()})
        solution = names | {name: taking_files(each) for name, each in answers.items()}
        vars(test).update(solution=SimpleNamespace(**solution))
        return test

    def _on_copies(self, answer: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(answer)
        def call(*args: Any, **kwargs: Any) -> Any:
            given = [*args, *kwargs.values()]
            copies = scripts.copied(given)
            self._copies = list(zip(given, copies, strict=True))
            by_name = dict(zip(kwargs, copies[len(args) :], strict=True))
            return taking_files(answer)(*copies[: len(args)], **by_name)

        return call

    def _run_in(self, module: ModuleType) -> None:
        self._shell.user_module, self._shell.user_ns = module, vars(module)


def main() -> None:
    """Run the kernel. The last arguments are the master, the course and the connection file."""
    master, course, connection = sys.argv[-3:]
    # The course's folder has data/, with the hidden files too. The master's has lesson_plots.py.
    os.chdir(course)
    sys.path.append(str(Path(master).parent))
    use_language("en")
    app = IPKernelApp.instance()
    app.initialize(["-f", connection, "--log-level=ERROR"])
    old_ipython.patch()
    shell: Any = app.shell
    cells = _TestCells(shell, Path(master))
    own = {"plots": Plots(), "solution": shell.user_module, "calls_made_by": cells.calls_made_by}
    shell.push(TEST_NAMES | own, interactive=False)
    shell.events.register("pre_run_cell", cells.before)
    shell.events.register("post_run_cell", cells.after)
    app.start()
