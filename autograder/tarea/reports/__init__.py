"""The outputs for a graded class: grades.csv, the pages, and the summary on the terminal."""
