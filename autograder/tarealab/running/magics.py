"""IPython's magics, for a shell with no screen, no person and no other process."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magic import needs_local_scope

from tarealab.running import paths
from tarealab.running.statements import split

_NO_OPS = """
    pip conda mamba micromamba uv matplotlib pinfo pinfo2 pdef pdoc psource pfile debug pdb
    autoreload aimport tensorflow_version clear less more man autosave history hist store
"""
_SCRIPTS = "bash sh shell script python python3 cmd powershell"
# Extensions that only change how things are shown, or reload what a person edits.
_FOR_A_PERSON = ("autoreload", "storemagic", "google.colab")
_TIMEIT_OPTIONS = re.compile(r"(\s*-[a-z]*[nrp]\s*\d+|\s*-[tcqo]+\b)*")


def no_op(*args: object, **kwargs: object) -> None:
    pass


def register(shell: InteractiveShell) -> None:
    own: dict[str, Any] = {name: shell.find_magic(name) for name in ("run", "timeit", "load_ext")}

    def run(line: str) -> None:
        shell.shown_error = None  # type: ignore[attr-defined]
        line = line.replace("\\ ", "\0").replace("\\", "/").replace("\0", "\\ ")
        try:
            own["run"](line, file_finder=_script)
        except _Stop as missing:
            raise missing.args[0] from None
        if error := shell.shown_error:  # type: ignore[attr-defined]
            raise error

    @needs_local_scope
    def timeit(line: str, cell: str | None = None, local_ns: Any = None) -> Any:
        """Do `%timeit`: run the code once if its result is kept, and otherwise not at all."""
        options = _TIMEIT_OPTIONS.match(line)
        if options and "o" in options[0]:
            return own["timeit"](f"-q -o -n1 -r1 {line[options.end() :]}", cell, local_ns=local_ns)
        return None

    def load_ext(line: str) -> None:
        if not line.strip().startswith(_FOR_A_PERSON):
            own["load_ext"](line)

    for name in _NO_OPS.split():
        shell.register_magic_function(no_op, "line_cell", name)
    for name in _SCRIPTS.split():
        shell.register_magic_function(lambda line, cell: shell.system(cell), "cell", name)
    shell.register_magic_function(run, "line", "run")
    shell.register_magic_function(timeit, "line_cell", "timeit")
    for name in ("load_ext", "reload_ext"):
        shell.register_magic_function(load_ext, "line", name)


def run_notebook(shell: InteractiveShell, path: str) -> None:
    """Do `%run util.ipynb`. As in the notebook itself, a failed statement stops no other."""
    cells = json.loads(Path(path).read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    numbered = [(f"{n} of {os.path.basename(path)}", text) for n, text in enumerate(sources, 1)]
    errors = []
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    for code in split(numbered, shell.transform_cell):
        try:
            code.run(shell.user_ns)
        except RecursionError:
            raise
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]


class _Stop(BaseException):
    """Carries an error past IPython, which would reword it as a bare `Exception`."""


def _script(name: str) -> str:
    for path in (name, f"{name}.py"):
        if os.path.isfile(found := paths.readable(os.path.expanduser(path))):
            return found
    raise _Stop(FileNotFoundError(2, "No such file or directory", name))
