"""What goes into the two zips. The same source always gives the same bytes."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path

import tarea
import tarealab
from tarea.course.catalogue import CONFIG, package_files
from tarea.course.compiling import Assignment
from tarea.course.lesson import OTTER
from tarea.course.stored import stored_files
from tarea.records import Cell
from tarealab import conventions
from tarealab.text import Text

Files = dict[str, bytes]

_SCRIPTS = ("setup.sh", "run_autograder")
_REQUIREMENTS = f"""\
{OTTER}
ipykernel
jupyterlab
matplotlib>=3.8
numpy>=1.26
pandas>=2.1
scikit-learn>=1.5
scipy>=1.11
seaborn>=0.13
sympy>=1.12
"""
_SUBMIT = '''\
"""python submit.py [NOTEBOOK]"""

from pathlib import Path

from tarealab.submit.command import main

if __name__ == "__main__":
    raise SystemExit(main(Path(__file__).resolve().parent, "{name}", "{language}"))
'''
_README = Text(
    es="""\
# {title}

Necesitas Python 3.10 o posterior. En un terminal, dentro de esta carpeta:

    python -m pip install -r requirements.txt
    python -m jupyterlab {name}.ipynb

Al terminar, guarda el cuaderno, ejecuta `python submit.py` y entrega `{name}-submission.zip`.

En Google Colab, sube `{name}.ipynb` y ejecuta su primera celda, que te pedirá este zip.
Al terminar, descarga el cuaderno y entrégalo tal cual.
""",
    en="""\
# {title}

You need Python 3.10 or later. In a terminal, inside this folder:

    python -m pip install -r requirements.txt
    python -m jupyterlab {name}.ipynb

When you finish, save the notebook, run `python submit.py` and hand in `{name}-submission.zip`.

On Google Colab, upload `{name}.ipynb` and run its first cell, which asks for this zip.
When you finish, download the notebook and hand it in as it is.
""",
)


def notebook_file(cells: Sequence[Cell], name: str, language: str) -> bytes:
    import nbformat

    makers = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    notebook = nbformat.v4.new_notebook(
        cells=[
            makers[cell.kind](
                cell.source, id=f"cell-{number}", metadata={"tags": cell.tags} if cell.tags else {}
            )
            for number, cell in enumerate(cells, 1)
        ],
        metadata={
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
            conventions.METADATA_KEY: {"assignment": name, "language": language},
        },
    )
    return f"{nbformat.writes(notebook)}\n".encode()


def readable_copy(assignment: Assignment) -> Files:
    """The notebooks in every language, with what they need beside them when the kit is there."""
    name, templates = assignment.source.name, assignment.bundle.templates
    notebooks = {
        f"{name}.{language}.ipynb": notebook_file(cells, name, language)
        for language, cells in templates.items()
    }
    return notebooks | _public_tests(assignment) | assignment.bundle.files


def student_files(assignment: Assignment, language: str) -> Files:
    name, bundle = assignment.source.name, assignment.bundle
    readme = _README[language].format(name=name, title=bundle.outline.title[language])
    return {
        f"{name}.ipynb": notebook_file(bundle.templates[language], name, language),
        "README.md": readme.encode(),
        "requirements.txt": _REQUIREMENTS.encode(),
        "submit.py": _SUBMIT.format(name=name, language=language).encode(),
        **_public_tests(assignment),
        **bundle.files,
        **_package(tarealab.__file__),
    }


def autograder_files(assignment: Assignment, language: str) -> Files:
    """Laid out as `otter run` expects, with our own scripts and engine beside."""
    scripts = files("tarea.gradescope")
    config = json.loads(assignment.source.config.read_text(encoding="utf-8-sig"))
    return {
        **{name: (scripts / name).read_bytes() for name in (*_SCRIPTS, "requirements.txt")},
        CONFIG: f"{json.dumps(config, indent=2)}\n".encode(),
        **stored_files(assignment.bundle, language),
        **under("files", _package(tarealab.__file__)),
        **under("engine", _package(tarea.__file__) | _package(tarealab.__file__)),
    }


def under(folder: str, contents: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in contents.items()}


def zipped(contents: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(contents):
            # The default date is a constant. The system is set so that Windows builds the same.
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(entry, contents[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _public_tests(assignment: Assignment) -> Files:
    return {f"tests/{name}.py": text.encode() for name, text in assignment.public_tests.items()}


def _package(init_file: str) -> Files:
    folder = Path(init_file).parent
    paths = package_files(folder)
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in paths}
