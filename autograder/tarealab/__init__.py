"""What a student receives: checks, plots and the packer. It never imports the engine."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tarealab.feedback.text import use_language

if TYPE_CHECKING:
    from tarealab.notebook import Grader
    from tarealab.plotting import Plots


def start(assignment: str, language: str) -> tuple[Grader, Plots]:
    """The notebook's `grader` and `plots`. `assignment` is there for the grader to read."""
    # Imported here, so that the engine can read this package's constants without loading NumPy.
    from tarealab.environment.installed import check_versions

    use_language(language)
    check_versions()
    from tarealab.notebook import Grader
    from tarealab.plotting import Plots

    return Grader(), Plots()
