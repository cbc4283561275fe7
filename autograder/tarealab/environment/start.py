"""python start.py: set the assignment's environment up, and open its notebook."""

from __future__ import annotations

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tarealab.environment import CannotBuild
from tarealab.environment.building import provide
from tarealab.environment.pins import REQUIREMENTS, read_pins
from tarealab.text import tr, use_language


def main(folder: Path, assignment: str, language: str) -> int:
    """Other arguments go to JupyterLab, such as --no-browser."""
    use_language(language)
    try:
        environment = provide(read_pins(folder / REQUIREMENTS))
    except CannotBuild as problem:
        print(problem)
        return 1
    except KeyboardInterrupt:
        return 130
    # As activating it would, so that `!pip install` in a cell reaches this environment.
    path = os.pathsep.join([str(environment.python.parent), *os.get_exec_path()])
    variables = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PYTHONHOME")}
    variables |= {"PATH": path, "JUPYTER_PREFER_ENV_PATH": "1", "PYTHONNOUSERSITE": "1"}
    python, kernel = [str(environment.python), "-m"], f"Tarea ({assignment})"
    install = ["ipykernel", "install", "--user", "--name", f"tarea-{assignment}"]
    subprocess.run(
        [*python, *install, "--display-name", kernel], env=variables, capture_output=True
    )
    print(
        tr(
            es=f"Abriendo JupyterLab. Ctrl-C lo cierra. En VS Code, elige el kernel «{kernel}».",
            en=f'Opening JupyterLab. Ctrl-C closes it. In VS Code, choose the kernel "{kernel}".',
        ),
        flush=True,
    )
    notebook = [path.name for path in folder.glob(f"{assignment}.ipynb")]
    # Its usual log would push that line off the screen. In WSL or a container, people are root.
    options = ["--Application.log_level=ERROR", "--allow-root"]
    command = [*python, "jupyterlab", *notebook, *options, *sys.argv[1:]]
    with subprocess.Popen(command, cwd=folder, env=variables) as lab:
        while lab.returncode is None:
            # JupyterLab gets the Ctrl-C too, and asks before it closes.
            with suppress(KeyboardInterrupt):
                lab.wait()
    return lab.returncode
