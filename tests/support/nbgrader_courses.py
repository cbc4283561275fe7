"""Cells of small nbgrader assignments."""

import re

from tarea.showcase.otter_class import nbgrader_cell


def answer(name, source="pass", **role):
    return nbgrader_cell(source, name, solution=True, **role)


def graded(name, shown, unshown="", points=2):
    region = f"\n### BEGIN HIDDEN TESTS\n{unshown}\n### END HIDDEN TESTS" * bool(unshown)
    return nbgrader_cell(shown + region, name, grade=True, locked=True, points=points)


def locked(name, source):
    return nbgrader_cell(source, name, locked=True)


def as_text(cell):
    return {**({"source": cell} if isinstance(cell, str) else cell), "cell_type": "markdown"}


def released(cells, **sources):
    """As a student has them: without the hidden tests, and with these cells' text changed."""

    def changed(cell):
        if isinstance(cell, str) or "metadata" not in cell:
            return cell
        shown = re.sub(r"(?s)\n### BEGIN HIDDEN.*?END HIDDEN TESTS", "", cell["source"])
        return cell | {"source": sources.get(cell["metadata"]["nbgrader"]["grade_id"], shown)}

    return list(map(changed, cells))
