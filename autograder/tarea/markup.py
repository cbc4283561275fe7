"""The tags and marks that the builder writes into a notebook, and that only the engine reads.

Those that a student's own tools read too are in `tarealab.conventions`.
"""

import re
from collections.abc import Iterable

START_CALL = 'tarealab.start("{name}", "{language}")'
CHECK_PATTERN = re.compile(r"""grader\.check\(\s*["']([\w.-]+)["']""")
# Notebook metadata: {"tarea": {"assignment": NAME, "language": LANGUAGE}}.
METADATA_KEY = "tarea"

# This ends the cell that asks a written question. The next cell, for the answer, has the tag.
WRITTEN_MARK = "<!-- tarea:written {name} -->"
WRITTEN_TAG = "written:{name}"
# The line that closes a written question's wording, in any language and for any points.
WORTH_PATTERN = re.compile(
    r"\*\*(?:Pregunta escrita|Written question): [^*\n]{1,30}\*\*"
    r"(?: Responde en la celda siguiente\.| Answer in the next cell\.)?"
)

# An answer cell has this tag, and also `answer:NAME`.
ANSWER_TAG = "answer"


def question_of_tags(tags: Iterable[str]) -> str:
    """The question that a cell's tags name, or an empty text if it is not an answer cell."""
    prefix = f"{ANSWER_TAG}:"
    return next((tag.removeprefix(prefix) for tag in tags if tag.startswith(prefix)), "")
