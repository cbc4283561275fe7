"""Export grades and feedback to Canvas and Moodle."""
