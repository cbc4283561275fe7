"""An IPython shell with no kernel, in which what needs a screen, a person or a process is idle."""

import builtins
import concurrent.futures
import multiprocessing.pool
import sys
import threading
from types import ModuleType
from typing import Any, ClassVar

import matplotlib
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import tarealab
from tarealab.notebook import Plots


def _idle(*args: object, **kwargs: object) -> None:
    pass


class _Shell(InteractiveShell):
    system = _idle
    ask_exit = _idle
    enable_gui = _idle

    def getoutput(self, *args: object, **kwargs: object) -> list[str]:
        return []

    def enable_matplotlib(self, gui: object = None) -> tuple[None, str]:
        return None, "agg"

    def init_virtualenv(self) -> None:
        pass


class Checks:
    """The notebook's `grader`. The judge runs the tests, so this only notes where it is asked."""

    # Each question that the statement under way has checked, and if that was inside a function.
    asked: ClassVar[list[tuple[object, bool]]] = []
    on_check: ClassVar[Any] = _idle

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    def check(self, question: object, *args: object, **kwargs: object) -> "Checks":
        self.asked.append((question, sys._getframe(1).f_code.co_name != "<module>"))
        Checks.on_check()
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return _idle


def make_shell(folder: str) -> InteractiveShell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell = _Shell.instance(config=config, ipython_dir=folder)
    for magic in ("pip", "conda", "mamba", "uv", "matplotlib", "pinfo", "pinfo2", "timeit"):
        shell.register_magic_function(_idle, "line_cell", magic)
    shell.display_formatter.format = lambda *args, **kwargs: ({}, {})  # type: ignore[union-attr,method-assign]
    _replace_graders()
    _keep_figures_unseen()
    _keep_pools_in_process()
    return shell


def _replace_graders() -> None:
    otter = sys.modules["otter"] = ModuleType("otter")
    vars(otter).update(Notebook=Checks)
    vars(tarealab).update(start=lambda *args, **kwargs: (Checks(), Plots()))
    # A check marks its place even where the first cell is gone.
    vars(builtins).update(grader=Checks())


def _keep_figures_unseen() -> None:
    matplotlib.use("agg")
    from matplotlib import font_manager, pyplot
    from matplotlib.figure import Figure

    # The system's fonts cannot be read from here, and seaborn would choose one.
    fonts = font_manager.fontManager
    fonts.ttflist = [f for f in fonts.ttflist if f.fname.startswith(matplotlib.get_data_path())]
    vars(pyplot).update(show=lambda *args, **kwargs: pyplot.close("all"), pause=_idle)
    Figure.tight_layout = Figure.show = _idle  # type: ignore[method-assign]


def _keep_pools_in_process() -> None:
    """No process may start here. One thread does a pool's work, in a repeatable order."""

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
