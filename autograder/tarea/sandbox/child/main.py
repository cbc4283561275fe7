"""The entry point of the warm parent or, where nothing forks, of one student's process.

This process is given no test, solution or submission, so its forks inherit none.
"""

import gc
import importlib
import json
import os
import pickle
import signal
import socket
import sys
import tempfile
import traceback
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell

from tarea.sandbox import scratch, wire
from tarea.sandbox.child import seeding
from tarea.sandbox.child.opening import run_opening
from tarea.sandbox.child.server import Server
from tarea.sandbox.launch import end_session
from tarealab.running.shell import make_shell

if TYPE_CHECKING:
    from tarea.sandbox.guards.confine import Guards

_PRELOADED = (
    "pandas seaborn scipy.stats scipy.optimize scipy.integrate scipy.spatial sklearn.datasets "
    "sklearn.decomposition sklearn.ensemble sklearn.impute sklearn.linear_model sklearn.metrics "
    "sklearn.model_selection sklearn.pipeline sklearn.preprocessing sklearn.svm sklearn.tree "
    "contourpy tarealab.plotting tarealab.checks.tables tarealab.rpc.tables "
    "IPython.core.pylabtools"
)
# These modules need system libraries, which a jail lacks, so they are imported beforehand.
_LINKED = "bz2 ctypes lzma pyexpat sqlite3 ssl uuid"


def main() -> None:
    config = json.load(sys.stdin)
    warnings.simplefilter("ignore")
    sys.argv = ["ipykernel_launcher.py"]
    gc.disable()
    if "port" in config:
        connection = socket.create_connection(("127.0.0.1", config["port"]))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.sendall(config["token"].encode())
        server = Server(make_shell(config["root"]))
        _enter_folder()
        server.serve(connection)
    else:
        from tarea.sandbox.guards.confine import Guards, adopt_orphans

        shell = make_shell(config["root"])
        _preload(_LINKED.split())
        if config["warm"]:
            _warm_up(shell)
        # Together these settings reap every process that ends, whoever forked it.
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        adopt_orphans()
        try:
            _fork_on_request(Server(shell), Guards(), socket.socket(fileno=config["control"]))
        finally:
            end_session(os.getpid())
            scratch.remove(config["root"])
            os._exit(0)


def _warm_up(shell: InteractiveShell) -> None:
    """Do once what each student's process would otherwise do the first time."""
    _preload(_PRELOADED.split())
    from matplotlib import pyplot
    from sklearn import linear_model, model_selection, svm, tree

    points, labels = [[0.0], [1.0], [2.0], [3.0]], [0, 0, 1, 1]
    for model in (tree.DecisionTreeClassifier(), svm.SVC(), linear_model.LogisticRegression()):
        model_selection.cross_val_score(model, points, labels, cv=2)
    pyplot.plot(labels)
    pyplot.close("all")
    shell.transform_cell("%matplotlib inline")
    seeding.reseed("")


def _preload(modules: list[str]) -> None:
    printing: Any = np.get_printoptions()
    for module in modules:
        with suppress(Exception):
            importlib.import_module(module)
        if np.get_printoptions() != printing:
            # A doctest would see these options, so only the notebook's own import may set them.
            np.set_printoptions(**{k: v for k, v in printing.items() if k != "override_repr"})
            for name in [name for name in sys.modules if name.partition(".")[0] == module]:
                del sys.modules[name]
    # The garbage collector would write to every inherited object, making each fork copy its page.
    gc.freeze()


def _fork_on_request(server: Server, guards: "Guards", control: socket.socket) -> None:
    gc.freeze()
    while True:
        message, descriptors, _, _ = socket.recv_fds(control, 1 << 20, 1)
        if not message:
            return
        if "preload" in (request := json.loads(message)):
            _preload(request["preload"])
            continue
        with socket.socket(fileno=descriptors[0]) as connection, suppress(OSError):
            guards.prepare(request)
            if seeding.fork() == 0:
                try:
                    control.close()
                    os.chdir(request["folder"])
                    if request["is_opening"]:
                        _become_a_parent(server, guards, connection)
                    else:
                        _become_a_student(server, guards, connection, request)
                finally:
                    os._exit(1)


def _become_a_student(
    server: Server, guards: "Guards", connection: socket.socket, request: dict[str, Any]
) -> None:
    try:
        guards.confine(request, connection)
    except Exception as error:
        reason = traceback.format_exception_only(error)[-1].strip()
        connection.sendall(wire.encode({"serial": 0, "value": reason}))
    else:
        _enter_folder()
        server.serve(connection)


def _become_a_parent(server: Server, guards: "Guards", control: socket.socket) -> None:
    """Run the supplied opening, unconfined since it is the author's, and fork students from it."""
    guards.count_memory_from_here()
    _enter_folder()
    with open(socket.recv_fds(control, 1, 1)[1][0], "rb") as file:
        load = pickle.load(file)
    if run_opening(server, load):
        gc.disable()
        control.send(b"ready")
        _fork_on_request(server, guards, control)


def _enter_folder() -> None:
    home = tempfile.tempdir = os.getcwd()
    os.environ.update(HOME=home, TMPDIR=home, MPLCONFIGDIR=home)
    sys.dont_write_bytecode = True
    gc.enable()
