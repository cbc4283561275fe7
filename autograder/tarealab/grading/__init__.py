"""The rule that decides a grade, and the verdict that a student's own check shows."""
