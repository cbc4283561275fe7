"""Open a master in JupyterLab, in its assignment's environment."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tarea import kit
from tarea.authoring.packaging import FOR_JUPYTER
from tarea.course.catalogue import Source
from tarea.course.pins import pins_of
from tarea.errors import TareaError
from tarealab.environment import HEADLESS
from tarealab.environment.building import Environment, provide
from tarealab.environment.pins import parse
from tarealab.environment.start import activated, run_jupyterlab

# A .py file would otherwise open as plain text.
_AS_NOTEBOOK = {
    "@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"python": "Jupytext Notebook"}}
}


def edit(source: Source, options: Sequence[str]) -> int:
    """Run JupyterLab with these options, and return its status. The master need not build."""
    if source.course_root.resolve() != Path.cwd():
        raise TareaError(
            f"{source.name} is one of the kit's own lessons. "
            f"Make your copy first: tarea new {source.name} --from {source.name}"
        )
    # This is the same environment that `start.py` builds for students.
    pins = parse(pins_of(source).text + FOR_JUPYTER)
    assert pins
    environment, master = provide(pins), source.master
    command = [str(environment.python), *kit.running("tarea.authoring.kernel")]
    command += [str(master), str(source.course_root), "{connection_file}"]
    # The kernel has the usual name, so that a saved master opens on any machine.
    kernel: dict[str, object] = {"argv": command, "display_name": "Python 3", "language": "python"}
    # ipykernel would choose this backend, but only after ours has imported Matplotlib.
    kernel["env"] = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    with tempfile.TemporaryDirectory() as folder:
        settings = {"kernels/python3/kernel.json": kernel, "overrides.json": _AS_NOTEBOOK}
        kit.write_files(Path(folder), {k: json.dumps(v).encode() for k, v in settings.items()})
        arguments = [
            master.name,
            f"--config={Path(__file__).with_name('lab_config.py')}",
            f"--LabApp.app_settings_dir={folder}",
            f"--LabApp.workspaces_dir={folder}",
        ]
        print(f"Opening {master} in JupyterLab. To close it, press Ctrl-C twice.", flush=True)
        variables = for_notebooks(environment) | {"JUPYTER_PATH": folder}
        return run_jupyterlab(environment, source.folder, [*arguments, *options], variables)


def for_notebooks(environment: Environment) -> dict[str, str]:
    """An environment's variables, without the grader's own, which would hide the plots."""
    return {name: value for name, value in activated(environment).items() if name not in HEADLESS}
