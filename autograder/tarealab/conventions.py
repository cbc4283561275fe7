"""The marks in a student's notebook that the builder writes and the readers look for."""

import re

from tarealab.text import Text

# The first cell names the assignment and the language, so both outlive the notebook's metadata.
START_CALL = 'tarealab.start("{name}", "{language}")'
START_PATTERN = re.compile(r"""tarealab\.start\(\s*["']([\w.-]+)["']\s*,\s*["'](\w+)["']""")

# Notebook metadata: {"tarea": {"assignment": NAME, "language": LANGUAGE}}.
METADATA_KEY = "tarea"

# Ends the cell that asks a written question. The next cell is for the answer, and has the tag.
WRITTEN_MARK = "<!-- tarea:written {name} -->"
WRITTEN_PATTERN = re.compile(r"<!--\s*tarea:written\s+([\w-]+)\s*-->")
WRITTEN_TAG = "written:{name}"
WRITTEN_PLACEHOLDER = Text(
    es="✍️ *Escribe aquí tu respuesta (haz doble clic para editar).*",
    en="✍️ *Write your answer here (double-click to edit).*",
)

ANSWER_TAG = "answer"
# A cell that only shows something. The grader skips it while it is unchanged.
ILLUSTRATION_TAG = "illustration"

PLOTS_MODULE = "lesson_plots"

# In a submission zip: {"format": 1, "assignment": NAME, "language": LANGUAGE, "notebook": FILE}.
MANIFEST = "tarea-submission.json"
MANIFEST_FORMAT = 1

# What is not taken from a submission: the kit's own files, and compiled code.
_KIT_FILES = {MANIFEST, "start.py", "submit.py", "requirements.txt", "otter_config.json"}
KIT_FOLDERS = ("tarealab/", "tests/")
PROGRAMS = {".pyc", ".pyd", ".so", ".dll", ".dylib", ".exe", ".otter"}
# Of the files that a notebook uses.
MOST_DATA_BYTES = 50 * 2**20

_RUN = re.compile(r"""^[ \t]*%?run[ \t]+(?:-\w+[ \t]+)*(?:"([^"\n]+)"|'([^'\n]+)'|(\S+))""", re.M)


def is_the_kits(path: str) -> bool:
    return path.lower().startswith(KIT_FOLDERS) or path in _KIT_FILES


def scripts_run_by(code: str) -> list[str]:
    """The paths that it gives to `%run`."""
    return ["".join(groups).replace("\\", "/") for groups in _RUN.findall(code)]


def notebooks_run_by(code: str) -> set[str]:
    """Their names, in lower case. Each is a part of the notebook that runs it."""
    names = (path.rpartition("/")[2].casefold() for path in scripts_run_by(code))
    return {name for name in names if name.endswith(".ipynb")}


def line_defining(name: str, text: str) -> int | None:
    found = re.search(rf"^[ \t]*def[ \t]+{name}[ \t]*\(", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None
