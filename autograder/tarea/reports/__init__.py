"""What a graded class is shown as: grades.csv, the pages, and the summary on the terminal."""
