"""python start.py: set the assignment's environment up, and open its notebook."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tarealab.environment import CannotBuild
from tarealab.environment.building import Environment, provide
from tarealab.environment.pins import REQUIREMENTS, read_pins
from tarealab.feedback.text import tr, use_language


def main(folder: Path, assignment: str, language: str) -> int:
    """Open the notebook. The command's arguments go to JupyterLab, such as --no-browser."""
    use_language(language)
    try:
        environment = provide(read_pins(folder / REQUIREMENTS))
    except CannotBuild as problem:
        print(problem)
        return 1
    except KeyboardInterrupt:
        return 130
    variables = activated(environment)
    python, kernel = [str(environment.python), "-m"], f"Tarea ({assignment})"
    install = ["ipykernel", "install", "--user", "--name", f"tarea-{assignment}"]
    subprocess.run(
        [*python, *install, "--display-name", kernel], env=variables, capture_output=True
    )
    print(
        tr(
            es="Abriendo JupyterLab. Para cerrarlo, pulsa Ctrl-C dos veces. "
            f"En VS Code, elige el kernel «{kernel}».",
            en="Opening JupyterLab. To close it, press Ctrl-C twice. "
            f'In VS Code, choose the kernel "{kernel}".',
        ),
        flush=True,
    )
    notebook = [path.name for path in folder.glob(f"{assignment}.ipynb")]
    return run_jupyterlab(environment, folder, [*notebook, *sys.argv[1:]], variables)


def activated(environment: Environment) -> dict[str, str]:
    """The variables of the activated environment, so that `!pip install` in a cell reaches it."""
    path = os.pathsep.join([str(environment.python.parent), *os.get_exec_path()])
    variables = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PYTHONHOME")}
    return variables | {"PATH": path, "JUPYTER_PREFER_ENV_PATH": "1", "PYTHONNOUSERSITE": "1"}


def run_jupyterlab(
    environment: Environment, folder: Path, arguments: Sequence[str], variables: Mapping[str, str]
) -> int:
    # JupyterLab's log would hide our advice. In WSL or a container, people are often root.
    options = ["--Application.log_level=ERROR", "--allow-root"]
    command = [str(environment.python), "-m", "jupyterlab", *options, *arguments]
    with subprocess.Popen(command, cwd=folder, env=variables) as lab:
        signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
        while lab.returncode is None:
            # JupyterLab gets the Ctrl-C too, and asks before it closes.
            with suppress(KeyboardInterrupt):
                lab.wait()
    return lab.returncode
