"""What goes into the two zips. The same source always gives the same bytes."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from importlib.resources import files

from tarea import kit, markup
from tarea.course.catalogue import CONFIG
from tarea.course.compiling import Assignment
from tarea.course.stored import stored_files
from tarea.records import Cell, Limits
from tarealab.environment.pins import REQUIREMENTS, UNUSED, Pins
from tarealab.feedback.text import Text

Files = dict[str, bytes]

_SCRIPTS = ("setup.sh", "run_autograder")
FOR_JUPYTER = "\n# To open the notebook\njupyterlab\npip\n"
_START = '''\
"""python start.py"""

import sys
from pathlib import Path

if sys.version_info < (3, 10):
    sys.exit("{too_old}")

from tarealab.environment.start import main

if __name__ == "__main__":
    sys.exit(main(Path(__file__).resolve().parent, "{name}", "{language}"))
'''
_TOO_OLD = Text(es="Instala Python 3.11 o posterior.", en="Install Python 3.11 or later.")
_SUBMIT = '''\
"""python submit.py [NOTEBOOK]"""

from pathlib import Path

from tarealab.submit.command import main

# The files that the grader brings, and their checksums.
SUPPLIED = {supplied}
# The questions, and the checksums of their starter code.
STARTERS = {starters}
# The questions that count only as they are at their last check.
CHOICES = {choices}
# The grader's seconds for one statement or call, and its megabytes.
LIMITS = {limits.timeout:g}, {limits.memory_mb}

if __name__ == "__main__":
    folder = Path(__file__).resolve().parent
    raise SystemExit(main(folder, "{name}", "{language}", SUPPLIED, STARTERS, CHOICES, LIMITS))
'''
_README = Text(
    es="""\
# {title}

Necesitas Python 3.11 o posterior. En un terminal, dentro de esta carpeta:

    python start.py

Instala aparte las mismas versiones que usa el corrector, solo la primera vez, y abre el cuaderno.
Al terminar, guárdalo, ejecuta `python submit.py` y entrega `{name}-submission.zip`.

En Google Colab, sube `{name}.ipynb` y ejecuta su primera celda, que te pedirá este zip.
Al terminar, descarga el cuaderno y entrégalo tal cual.
""",
    en="""\
# {title}

You need Python 3.11 or later. In a terminal, inside this folder:

    python start.py

It installs the grader's own versions in a place of their own, once, and opens the notebook.
When you finish, save it, run `python submit.py` and hand in `{name}-submission.zip`.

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
            markup.METADATA_KEY: {"assignment": name, "language": language},
        },
    )
    return f"{nbformat.writes(notebook)}\n".encode()


def readable_copy(assignment: Assignment) -> Files:
    """The notebooks in every language, with what they need beside them when the kit is there."""
    name, templates = assignment.source.name, assignment.handouts
    notebooks = {
        f"{name}.{language}.ipynb": notebook_file(cells, name, language)
        for language, cells in templates.items()
    }
    return notebooks | _public_tests(assignment) | assignment.bundle.files


def student_files(
    assignment: Assignment,
    language: str,
    pins: Pins,
    choices: Sequence[str] = (),
    limits: Limits | None = None,
    unused: Sequence[str] = (),
) -> Files:
    """The student zip's files. `choices` are those found only by running the solution."""
    name, bundle = assignment.source.name, assignment.bundle
    readme = _README[language].format(name=name, title=bundle.outline.title[language])
    cells = {markup.question_of_tags(c.tags): c.source for c in bundle.templates[language]}
    submit = _SUBMIT.format(
        name=name,
        language=language,
        choices=json.dumps(list(choices)),
        limits=limits or Limits.model_validate(bundle.limits),
        supplied=_checksums(bundle.files),
        starters=_checksums({question: cells[question].encode() for question in assignment.tests}),
    )
    return {
        f"{name}.ipynb": notebook_file(assignment.handouts[language], name, language),
        "README.md": readme.encode(),
        REQUIREMENTS: f"{pins.text}{FOR_JUPYTER}\n{UNUSED} {' '.join(unused)}\n".encode(),
        "start.py": _START.format(
            name=name, language=language, too_old=_TOO_OLD[language]
        ).encode(),
        "submit.py": submit.encode(),
        **_public_tests(assignment),
        **bundle.files,
        **kit.contents(kit.LAB),
    }


def autograder_files(assignment: Assignment, language: str, pins: Pins) -> Files:
    """The Gradescope zip's files, laid out as `otter run` expects, with our scripts and engine."""
    scripts = files("tarea.gradescope")
    config = json.loads(assignment.source.config.read_text(encoding="utf-8-sig"))
    return {
        **{name: (scripts / name).read_bytes() for name in _SCRIPTS},
        REQUIREMENTS: pins.text.encode(),
        CONFIG: f"{json.dumps(config, indent=2)}\n".encode(),
        **stored_files(assignment.bundle, language),
        **under("files", kit.contents(kit.LAB)),
        **under("engine", kit.contents(kit.ENGINE, kit.LAB)),
    }


def under(folder: str, contents: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in contents.items()}


def zipped(contents: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(contents):
            # A fixed date and system make the zip's bytes the same on every machine.
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(entry, contents[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _checksums(contents: Mapping[str, bytes]) -> str:
    checksums = {name: zlib.crc32(content) for name, content in contents.items()}
    return json.dumps(checksums, indent=4, ensure_ascii=False)


def _public_tests(assignment: Assignment) -> Files:
    return {f"tests/{name}.py": text.encode() for name, text in assignment.public_tests.items()}
