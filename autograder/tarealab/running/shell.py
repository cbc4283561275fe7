"""An IPython shell with no kernel. Whatever needs a screen, a person or a process does nothing."""

import builtins
import concurrent.futures
import getpass
import multiprocessing.pool
import os
import sys
import threading
from types import ModuleType
from typing import Any, ClassVar

import matplotlib
import pandas
import wrapt
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from tarealab.plotting import Plots
from tarealab.running import commands, magics, paths
from tarealab.running.magics import no_op
from tarealab.runtime import old_ipython
from tarealab.runtime.diagnosis import NobodyTypes


class _Shell(InteractiveShell):
    # What `%run` has shown in place of raising it.
    shown_error: BaseException | None = None
    ask_exit = no_op
    enable_gui = no_op

    def system(self, cmd: str) -> None:
        commands.run(self.var_expand(cmd, depth=1))

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList:
        return SList(commands.run(self.var_expand(cmd, depth=depth + 1)))

    def showtraceback(self, *args: object, **kwargs: object) -> None:
        error = sys.exc_info()[1]
        self.shown_error = None if isinstance(error, SystemExit) else error

    def safe_execfile_ipy(
        self, fname: str, shell_futures: bool = False, raise_exceptions: bool = False
    ) -> None:
        if not fname.lower().endswith(".ipynb"):
            return super().safe_execfile_ipy(fname, shell_futures, raise_exceptions)  # type: ignore[no-any-return]
        magics.run_notebook(self, fname)

    def enable_matplotlib(self, gui: object = None) -> tuple[None, str]:
        return None, "agg"

    def init_virtualenv(self) -> None:
        pass


class Checks:
    """The notebook's `grader`. The tests run apart, so this only notes where it is asked."""

    # Each check calls this with its question.
    on_check: ClassVar[Any] = no_op

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    def check(self, question: object, *args: object, **kwargs: object) -> "Checks":
        Checks.on_check(question)
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return no_op


def make_shell(folder: str) -> InteractiveShell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell = _Shell.instance(config=config, ipython_dir=folder)
    # `%cd` and `%store` write here, and the real one is out of a confined process's reach.
    shell.db = {}
    # Newer versions of IPython put an `open` of their own here.
    shell.user_ns.pop("open", None)
    old_ipython.patch()
    magics.register(shell)
    paths.take_over()
    vars(builtins).update(input=_nobody_types, breakpoint=no_op)
    vars(os).update(system=_system)
    vars(getpass).update(getpass=_nobody_types)
    shell.display_formatter.format = lambda *args, **kwargs: ({}, {})  # type: ignore[union-attr,method-assign]
    vars(shell.display_pub).update(publish=no_op, clear_output=no_op)
    # pandas would take this for a terminal, and print a wide table as a kernel never does.
    pandas.set_option("display.max_columns", 20)
    _replace_graders()
    _keep_figures_unseen()
    _keep_pools_in_process()
    return shell


def _system(command: str) -> int:
    commands.run(command)
    return 0


def _nobody_types(*args: object, **kwargs: object) -> str:
    sys.audit("builtins.input", None)
    raise NobodyTypes("nobody is there to type")


def _replace_graders() -> None:
    otter = sys.modules["otter"] = ModuleType("otter")
    vars(otter).update(Notebook=Checks)
    vars(sys.modules["tarealab"]).update(start=lambda *args, **kwargs: (Checks(), Plots()))
    # A check marks its place even where the first cell is gone.
    vars(builtins).update(grader=Checks())


def _keep_figures_unseen() -> None:
    matplotlib.use("agg")
    from matplotlib import font_manager, pyplot
    from matplotlib.figure import Figure

    # The system's fonts cannot be read from here, and seaborn would choose one.
    fonts = font_manager.fontManager
    fonts.ttflist = [f for f in fonts.ttflist if f.fname.startswith(matplotlib.get_data_path())]
    vars(pyplot).update(show=lambda *args, **kwargs: pyplot.close("all"), pause=no_op)
    Figure.tight_layout = Figure.show = no_op  # type: ignore[method-assign]
    wrapt.register_post_import_hook(_keep_plotly_unseen, "plotly.io")
    # tqdm would leave a thread behind, and a process that has threads cannot be forked.
    wrapt.register_post_import_hook(
        lambda std: setattr(std.tqdm, "monitor_interval", 0), "tqdm.std"
    )


def _keep_plotly_unseen(plotly_io: Any) -> None:
    plotly_io.show = no_op


def _keep_pools_in_process() -> None:
    """Have one thread do a process pool's work, in a repeatable order, since none may fork."""

    def pool(
        context: object, size: object = None, initializer: Any = None, initargs: Any = (), **_: Any
    ) -> Any:
        return multiprocessing.pool.ThreadPool(1, initializer, initargs)

    def executor(
        max_workers: object = None, mp_context: object = None, **setup: Any
    ) -> concurrent.futures.Executor:
        return concurrent.futures.ThreadPoolExecutor(1, **setup)

    contexts: Any = multiprocessing.context.BaseContext
    contexts.Pool = pool
    # Even a pool of threads asks for a lock between processes, which lives in /dev/shm.
    contexts.Lock = lambda context: threading.Lock()
    vars(multiprocessing).update(Pool=multiprocessing.get_context("spawn").Pool)
    vars(concurrent.futures).update(ProcessPoolExecutor=executor)
