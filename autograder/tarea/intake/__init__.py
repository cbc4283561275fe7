"""Who handed in what: loose files, folders, and Canvas, Moodle and Gradescope downloads."""

from tarea.intake.trees import HandIn
from tarea.intake.walk import discover

__all__ = ["HandIn", "discover"]
