"""The names and marks that the engine and a student's own tools must agree on."""

import re

from tarealab.feedback.text import Text

# The first cell names the assignment and the language, so both outlive the notebook's metadata.
START_PATTERN = re.compile(r"""tarealab\.start\(\s*["']([\w.-]+)["']\s*,\s*["'](\w+)["']""")

# This ends the cell that asks a written question. The next cell is for the answer.
WRITTEN_PATTERN = re.compile(r"<!--\s*tarea:written\s+([\w-]+)\s*-->")
WRITTEN_PLACEHOLDER = Text(
    es="✍️ *Escribe aquí tu respuesta (haz doble clic para editar).*",
    en="✍️ *Write your answer here (double-click to edit).*",
)

# A cell that only shows something. The grader skips it.
ILLUSTRATION_TAG = "illustration"

# What an inline test has of `tarealab.checks` with no import. `tr` is its `Text`.
CHECKS = {
    *("close", "is_close", "same_labels", "equal_up_to_sign", "require", "drawn_from", "fresh"),
    *("on_curve", "zero_curve", "numbers", "parts", "unlabelled", "show", "layer", "histogram"),
    *("at_least", "at_most", "calls_made_by", "printed", "after_call", "unchanged", "drawn"),
    *("recognise", "Failure", "File", "Mistake", "Text", "tr"),
}

# This follows the code of a cell of the solution, and then comes where the author wrote it.
LOCATION_MARK = "\n# Written in "
# The name under which the master's code finds a student's personal values.
PERSONAL_VALUES = "__tarea_personal__"
# The name under which a test file lists its cases.
CASES = "__tarea_cases__"

# The module of what supplied cells define when they are run for a test. Notebooks have their own.
SUPPLIED = "supplied"
PLOTS_MODULE = "lesson_plots"

# The case that is added to a question with no public one.
ANSWERED_CASE = "test_is_answered"
# The zip's name is the assignment's, followed by this.
SUBMISSION_ZIP = "-submission.zip"
# In a submission zip: {"format": 1, "assignment": NAME, "language": LANGUAGE, "notebook": FILE}.
MANIFEST = "tarea-submission.json"
MANIFEST_FORMAT = 1

# What is not taken from a submission: the kit's own files, and compiled code.
_KIT_FILES = {MANIFEST, "start.py", "submit.py", "requirements.txt", "otter_config.json"}
KIT_FOLDERS = ("tarealab/", "tests/")
PROGRAMS = {".pyc", ".pyd", ".so", ".dll", ".dylib", ".exe", ".otter"}
# The most that the files which a notebook uses may add up to.
MOST_DATA_BYTES = 50 * 2**20

_RUN = re.compile(r"""^[ \t]*%?run[ \t]+(?:-\w+[ \t]+)*(?:"([^"\n]+)"|'([^'\n]+)'|(\S+))""", re.M)


def is_the_kits(path: str) -> bool:
    return path.lower().startswith(KIT_FOLDERS) or path in _KIT_FILES


def scripts_run_by(code: str) -> list[str]:
    """The paths that the code gives to `%run`."""
    return ["".join(groups).replace("\\", "/") for groups in _RUN.findall(code)]


def notebooks_run_by(code: str) -> set[str]:
    """The lower-case names of the notebooks that the code gives to `%run`."""
    names = (path.rpartition("/")[2].casefold() for path in scripts_run_by(code))
    return {name for name in names if name.endswith(".ipynb")}


def line_defining(name: str, text: str) -> int | None:
    found = re.search(
        rf"^[ \t]*(?:(?:def|class)[ \t]+{name}[ \t]*[(:]|{name}[ \t]*=(?!=))", text, re.MULTILINE
    )
    return text.count("\n", 0, found.start()) + 1 if found else None
