"""The grading engine. It holds the solutions, so students get `tarealab` instead."""

__version__ = "0.1.0"
