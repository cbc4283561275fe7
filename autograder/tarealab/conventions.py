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
